"""Picks that most reduce the variance of a smooth random signal, of covariance (L + δI)⁻¹."""

import numpy as np

from gsptutor.textbook.types import Array


def v_optimal(W: Array, budget: int, delta: float = 0.01) -> list[int]:
    """Pick each time the largest Σ_i C_ik²/C_kk, which most lowers the total variance, trace C."""
    C = np.linalg.inv(np.diag(W.sum(axis=1) + delta) - W)
    picked: list[int] = []
    for _ in range(budget):
        free = [k for k in range(len(W)) if k not in picked]
        best = max(free, key=lambda k: np.sum(C[:, k] ** 2) / C[k, k])
        C -= np.outer(C[best], C[best]) / C[best, best]  # What is left once that node is seen.
        picked.append(best)
    return picked


def sigma_optimal(W: Array, budget: int, delta: float = 0.01) -> list[int]:
    """Pick each time the largest (Σ_i C_ik)²/C_kk, which most lowers the sum's variance, 1ᵀC1."""
    C = np.linalg.inv(np.diag(W.sum(axis=1) + delta) - W)
    picked: list[int] = []
    for _ in range(budget):
        free = [k for k in range(len(W)) if k not in picked]
        best = max(free, key=lambda k: np.sum(C[:, k]) ** 2 / C[k, k])
        C -= np.outer(C[best], C[best]) / C[best, best]  # What is left once that node is seen.
        picked.append(best)
    return picked
