"""The default selector and classifier, on a connected graph. Long graphs need a smaller t."""

import numpy as np
from scipy.sparse.csgraph import connected_components, shortest_path

from gsptutor.textbook.frequencies import normalized_laplacian
from gsptutor.textbook.types import Array


def fingerprint_filter(W: Array, t: float = 0.02) -> Array:
    """Return Φ = (Ln + tI)⁻¹ (I - Ln/2)²: two lazy steps, then PageRank."""
    Ln, identity = normalized_laplacian(W), np.eye(len(W))
    lazy_step = identity - Ln / 2
    return np.linalg.inv(Ln + t * identity) @ lazy_step @ lazy_step


def constant_mode(W: Array) -> Array:
    """Return the matrix that keeps only a signal's frequency 0, whose eigenvector is √d."""
    d = W.sum(axis=1)
    return np.sqrt(np.outer(d, d)) / d.sum()


def fingerprint_cosines(W: Array, t: float = 0.02) -> Array:
    """Return the cosines between the rows of Φ, without the constant mode."""
    Z = fingerprint_filter(W, t) @ (np.eye(len(W)) - constant_mode(W))
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    return Z @ Z.T


def core_nodes(W: Array) -> list[int]:
    """Cut leaves until none is left, and return the nodes that remain."""
    linked, sizes = (W > 0) & ~np.eye(len(W), dtype=bool), np.ones(len(W))
    while (linked.sum(axis=1) == 1).any():
        leaf = np.argmax(linked.sum(axis=1) == 1)
        sizes[linked[leaf]] += sizes[leaf]
        linked[leaf] = linked[:, leaf] = False
    remains = linked.any(axis=1)
    if sizes[~remains].max(initial=0) >= linked.sum() / 2:
        return list(range(len(W)))  # A tree with as many edges as the rest is the graph itself.
    return np.flatnonzero(remains).tolist()


def coverage(W: Array, budget: int, t: float = 0.02) -> list[int]:
    """Pick each time the trusted node that most raises everyone's best cosine with a pick."""
    core = core_nodes(W)
    cosines = fingerprint_cosines(W[np.ix_(core, core)], t)
    neighbours = (W[core] > 0).sum(axis=1)
    counts = 1 + (np.delete(W[core], core, axis=1) > 0).sum(axis=1)  # A node and its trees.
    best, picked = np.zeros(len(core)), list[int]()
    for _ in range(budget):
        scores = neighbours / (neighbours + 4) * (np.maximum(cosines - best, 0) @ counts)
        scores[picked] = -1
        picked.append(int(scores.round(9).argmax()))  # The first of any that tie.
        best = np.maximum(best, cosines[picked[-1]])
    return [core[k] for k in picked]


def class_pulls(W: Array, Y: Array, t: float = 0.02) -> Array:
    """Return how far each node's fingerprint points along the sum of each class's labels'.

    Y has a row for each node and a column for each class, and is 1 at the labels.
    """
    Phi, constant = fingerprint_filter(W, t), constant_mode(W)
    M = Y / (Phi @ Y)  # A label among others of its class weighs less.
    K = Phi @ Phi @ (np.eye(len(W)) - constant)
    K += constant * np.trace(M.T @ K @ K @ M) / np.trace(M.T @ K @ M)  # As loud as a typical mode.
    return K @ M / np.sqrt(np.diag(M.T @ K @ M))


def without_islands(W: Array, Y: Array, votes: Array) -> Array:
    """Let a node whose class does not join it to a label vote for the nearest class that does."""
    classes, d = votes.argmax(axis=1), W.sum(axis=1)
    _, regions = connected_components(W * (classes[:, None] == classes))
    joined = np.isin(regions, regions[Y.any(axis=1)])
    distances = shortest_path(np.sqrt(np.outer(d, d)) / np.where(W > 0, W, np.inf))
    nearest = classes[joined][distances[:, joined].argmin(axis=1)]
    return np.where(joined[:, None], votes, np.eye(Y.shape[1])[nearest])


def centroid(W: Array, labels: dict[int, int], t: float = 0.02) -> Array:
    """Let each node back the class that pulls it most, and vote by three lazy steps."""
    Y = np.zeros((len(W), max(labels.values()) + 1))
    Y[list(labels), list(labels.values())] = 1
    backers = np.eye(Y.shape[1])[class_pulls(W, Y, t).argmax(axis=1)]
    backers[list(labels)] = Y[list(labels)]
    step = (np.eye(len(W)) + W / W.sum(axis=1, keepdims=True)) / 2
    step[list(labels)] = np.eye(len(W))[list(labels)]  # A walk that meets a label stops.
    return without_islands(W, Y, step @ step @ step @ without_islands(W, Y, backers))
