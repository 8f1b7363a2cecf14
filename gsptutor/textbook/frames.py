"""Compressed sensing (CS-AL): section 3.1 of Das, Isufi and Leus.

The vector c is 1 at the kept nodes and 0 elsewhere.
"""

import numpy as np
from scipy import optimize

from gsptutor.textbook.types import Array


def equiangular_target(N: int, M: int) -> Array:
    """Return G, with 1 on the diagonal and Welch's bound √((N - M)/(M (N - 1))) elsewhere."""
    G = np.full((N, N), np.sqrt((N - M) / (M * (N - 1))))
    np.fill_diagonal(G, 1)
    return G


def frame_misfit(c: Array, H: Array, G: Array, R: Array | None = None) -> float:
    """Return ‖Hᵀ diag(c) H - G‖², plus cᵀ Hᵀ R H c if there is a penalty R = λL."""
    misfit = np.sum((H.T @ np.diag(c) @ H - G) ** 2)
    return float(misfit if R is None else misfit + (H @ c) @ R @ (H @ c))


def frame_cost(H: Array, picked: list[int]) -> float:
    """Return the squared distance from the picks' Gram matrix to the equiangular target."""
    A = H[picked]
    return float(np.sum((A.T @ A - equiangular_target(len(H), len(picked))) ** 2))


def compressed_sensing(H: Array, budget: int, G: Array, R: Array | None = None) -> list[int]:
    """From all nodes, remove each time the one that leaves the lowest misfit. Return the rest."""
    c, units = np.ones(len(H)), np.eye(len(H))
    while c.sum() > budget:
        c[min(np.flatnonzero(c), key=lambda i: frame_misfit(c - units[i], H, G, R))] = 0
    return np.flatnonzero(c).tolist()


def convex_relaxation(H: Array, budget: int, G: Array, R: Array | None = None) -> Array:
    """Return the c of lowest misfit when each c_i may lie in [0, 1], and they sum to the budget."""
    N = len(H)
    in_range, on_budget = [(0, 1)] * N, optimize.LinearConstraint(np.ones(N), budget, budget)
    equal = np.full(N, budget / N)
    return optimize.minimize(
        frame_misfit, equal, (H, G, R), bounds=in_range, constraints=on_budget, tol=1e-14
    ).x
