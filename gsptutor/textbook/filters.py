"""Diffusion filters: H = Σ h_k S^k, a weighted sum over hops."""

import numpy as np
from scipy.linalg import expm

from gsptutor.textbook.types import Array
from gsptutor.textbook.walks import walk_matrix


def pagerank_filter(h: float, K: int) -> Array:
    """Return h_k = (1 - h) h^k for k = 0, ..., K."""
    return (1 - h) * h ** np.arange(K + 1)


def heat_filter(t: float, K: int) -> Array:
    """Return h_k = e^(-t) t^k / k! for k = 0, ..., K."""
    h = [np.exp(-t)]
    for k in range(1, K + 1):
        h.append(h[-1] * t / k)
    return np.array(h)


def diffuse(W: Array, p0: Array, h: Array) -> Array:
    """Return the sum over k of h[k] S^k p0. Each column of p0 is a start of its own."""
    S = walk_matrix(W)
    total, p = np.zeros(p0.shape), p0
    for coefficient in h:
        total += coefficient * p
        p = S @ p
    return total


def pagerank_scores(W: Array, p0: Array, h: float) -> Array:
    """Return the PageRank filter summed over all hops: (1 - h) (I - h S)⁻¹ p0."""
    return (1 - h) * np.linalg.solve(np.eye(len(W)) - h * walk_matrix(W), p0)


def heat_scores(W: Array, p0: Array, t: float) -> Array:
    """Return the heat filter summed over all hops: exp(-t (I - S)) p0."""
    return expm(-t * (np.eye(len(W)) - walk_matrix(W))) @ p0


def hop_response(h: Array, omega2: Array) -> Array:
    """Return the gain Σ h_k (1 - ω²)^k of the filter h at each frequency in omega2."""
    gains = np.zeros(len(omega2))
    for k, coefficient in enumerate(h):
        gains += coefficient * (1 - omega2) ** k
    return gains
