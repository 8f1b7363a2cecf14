"""Sparse sensing (SS-AL): section 3.2 of Das, Isufi and Leus.

Labelling node i reads row h_i of the filter H. For noise levels σ_i, divide each row by its σ_i.
"""

import numpy as np

from gsptutor.textbook.types import Array


def pagerank_matrix(S: Array, damping: float = 0.9, K: int = 10) -> Array:
    """Return the filter H = Σ (1 - h) h^k S^k, for k = 0, ..., K, where h is the damping."""
    terms = [(1 - damping) * damping**k * np.linalg.matrix_power(S, k) for k in range(K + 1)]
    return np.asarray(sum(terms))


def information(H: Array, picked: list[int], eps: float) -> float:
    """Return f(V) = log det(I + Σ h_i h_iᵀ / eps), summed over the picked rows of H."""
    A = H[picked]
    return float(np.linalg.slogdet(np.eye(H.shape[1]) + A.T @ A / eps)[1])


def gains(H: Array, picked: list[int], eps: float) -> Array:
    """Return log(1 + h_iᵀ J⁻¹ h_i) for every node i, where J comes from the picked rows."""
    A = H[picked]
    inverse = np.linalg.inv(A.T @ A + eps * np.eye(H.shape[1]))
    return np.array([np.log(1 + h @ inverse @ h) for h in H])


def sparse_sensing(H: Array, budget: int, eps: float = 1e-6) -> list[int]:
    """Return different nodes, each the one that adds the most information to those before it."""
    picked: list[int] = []
    for _ in range(budget):
        scores = gains(H, picked, eps)
        scores[picked] = -np.inf
        picked.append(int(np.argmax(scores)))
    return picked
