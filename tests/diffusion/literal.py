"""Slow, dense versions of the diffusions, written straight from their definitions."""

import numpy as np


def weights(g):
    w = g.adjacency.toarray()
    return w + np.diag(w.sum(axis=1) == 0)


def walk(g, laziness=0.0):
    w = weights(g)
    return laziness * np.eye(len(g)) + (1 - laziness) * w.T / w.sum(axis=1)


def normalized_laplacian(g):
    w = weights(g.to_undirected())
    return np.eye(len(g)) - w / np.sqrt(np.outer(w.sum(axis=1), w.sum(axis=1)))


def kernel(g, alpha, sigma):
    w = weights(g.to_undirected())
    d = w.sum(axis=1)
    between = np.diag(d**-sigma) @ w @ np.diag(d ** (sigma - 1))
    return np.linalg.inv((1 + alpha) * np.eye(len(g)) - alpha * between)


def spectral_filter(g, response):
    values, vectors = np.linalg.eigh(normalized_laplacian(g))
    values[np.abs(values) < 1e-12] = 0
    return vectors * response(values) @ vectors.T


def series(g, start, coefficients):
    """Σ h_k S^k start. With nothing subtracted, even its tiniest entries are right."""
    step, total = walk(g), 0
    for coefficient in coefficients:
        total, start = total + coefficient * start, step @ start
    return total
