"""Classifying by one system in the Laplacian, on a connected graph."""

import numpy as np

from gsptutor.textbook.types import Array


def harmonic(W: Array, labels: dict[int, int]) -> Array:
    """Return the F that equals Y on the labelled nodes, and has L F = 0 on the others."""
    A = np.diag(W.sum(axis=1)) - W
    Y = np.zeros((len(W), max(labels.values()) + 1))
    for node, c in labels.items():
        A[node] = np.eye(len(W))[node]  # This node's equation becomes F[node] = Y[node].
        Y[node, c] = 1
    return np.linalg.solve(A, Y)


def poisson(W: Array, labels: dict[int, int]) -> Array:
    """Return the F with L F = Y - mean(Y) on the labelled nodes, 0 elsewhere, and dᵀF = 0."""
    d = W.sum(axis=1)
    Y = np.eye(max(labels.values()) + 1)[list(labels.values())]  # One row for each label.
    sources = np.zeros((len(W), Y.shape[1]))
    sources[list(labels)] = Y - Y.mean(axis=0)
    F = np.linalg.pinv(np.diag(d) - W, hermitian=True) @ sources
    return np.asarray(F - d @ F / d.sum())
