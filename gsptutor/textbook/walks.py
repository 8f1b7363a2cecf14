"""Random walks. Every node must have an edge that leaves it."""

import numpy as np

from gsptutor.textbook.types import Array


def walk_matrix(W: Array) -> Array:
    """Return S = Wᵀ D⁻¹, where S[j, i] is the chance of stepping from node i to node j."""
    degrees = W.sum(axis=1)
    return W.T / degrees


def lazy_walk_matrix(S: Array, laziness: float) -> Array:
    """Return the walk matrix of a walker who stays put with chance `laziness`."""
    return laziness * np.eye(len(S)) + (1 - laziness) * S


def landing_probabilities(W: Array, p0: Array, steps: int) -> Array:
    """Return p(0), ..., p(steps) as rows, where p(k) = S^k p(0)."""
    S = walk_matrix(W)
    p = [p0]
    for _ in range(steps):
        p.append(S @ p[-1])
    return np.array(p)


def stationary_distribution(W: Array) -> Array:
    """Return π = d / Σd, which a step leaves unchanged on an undirected graph."""
    degrees = W.sum(axis=1)
    return degrees / degrees.sum()


def random_walk(W: Array, start: int, steps: int, rng: np.random.Generator) -> list[int]:
    """Return the nodes that one walker visits."""
    S = walk_matrix(W)
    visited = [start]
    for _ in range(steps):
        visited.append(int(rng.choice(len(W), p=S[:, visited[-1]])))
    return visited
