"""Each classifier as its formula reads, with dense matrices."""

from itertools import combinations

import numpy as np
from scipy.linalg import expm


def indicator(g, labels):
    classes = sorted(set(labels.values()))
    return np.array([[labels.get(node) == c for c in classes] for node in g.nodes], dtype=float)


def starts(g, labels):
    return indicator(g, labels) / indicator(g, labels).sum(axis=0)


def walk(g):
    weights = g.adjacency.toarray()
    weights += np.diag(weights.sum(axis=1) == 0)
    return weights.T / weights.sum(axis=1)


def laplacian(g):
    weights = g.adjacency.toarray()
    return np.diag(weights.sum(axis=1)) - weights


def hop_filter(g, labels, coefficients):
    powers = (h * np.linalg.matrix_power(walk(g), k) for k, h in enumerate(coefficients))
    return sum(powers) @ starts(g, labels)


def pagerank(g, labels, damping=0.9):
    return (1 - damping) * np.linalg.solve(np.eye(len(g)) - damping * walk(g), starts(g, labels))


def heat(g, labels, time=5):
    return expm(time * (walk(g) - np.eye(len(g)))) @ starts(g, labels)


def regularized(g, labels, alpha=9, sigma=0.5):
    shift = np.diag(g.degrees**-sigma) @ g.adjacency.toarray() @ np.diag(g.degrees ** (sigma - 1))
    return np.linalg.solve((1 + alpha) * np.eye(len(g)) - alpha * shift, indicator(g, labels))


def harmonic(g, labels):
    is_labelled = np.array([node in labels for node in g.nodes])
    system = np.where(is_labelled[:, None], np.eye(len(g)), laplacian(g))
    return np.linalg.solve(system, indicator(g, labels))


def poisson(g, labels):
    sources = indicator(g, labels)
    is_labelled = sources.any(axis=1)
    sources[is_labelled] -= sources[is_labelled].mean(axis=0)
    scores = np.linalg.pinv(laplacian(g), hermitian=True) @ sources
    return scores - g.degrees @ scores / g.degrees.sum()


def adaptive_programmes(g, labels, hops, smoothness):
    """Yield each class's hops P, and the A and b for which its cost is hᵀAh - 2bᵀh + constant."""
    is_labelled = indicator(g, labels).any(axis=1)
    loss, inverse = np.diag(is_labelled / g.degrees), np.diag(1 / g.degrees)
    for y, start in zip(indicator(g, labels).T, starts(g, labels).T, strict=True):
        terms = np.column_stack(
            [np.linalg.matrix_power(walk(g), k) @ start for k in range(hops + 1)]
        )
        quadratic = terms.T @ (loss + smoothness * inverse @ laplacian(g) @ inverse) @ terms
        yield terms, quadratic, terms.T @ loss @ y / len(labels)


def adaptive(g, labels, hops=10, smoothness=15):
    """Try every set of hops that could be the ones in use."""
    scores = []
    for terms, quadratic, linear in adaptive_programmes(g, labels, hops, smoothness):
        candidates = []
        for count in range(1, hops + 2):
            for used in map(list, combinations(range(hops + 1), count)):
                ones = np.ones((count, 1))
                system = np.block([[quadratic[np.ix_(used, used)], ones], [ones.T, 0]])
                h = np.zeros(hops + 1)
                h[used] = np.linalg.lstsq(system, np.append(linear[used], 1))[0][:-1]
                if h.min() >= 0:
                    candidates.append(h / h.sum())
        scores.append(terms @ min(candidates, key=lambda h: h @ quadratic @ h - 2 * linear @ h))
    return np.column_stack(scores)
