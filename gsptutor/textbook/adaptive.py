"""Class-adaptive diffusion, with the cost of Berberidis, Nikolakopoulos and Giannakis."""

import numpy as np
from scipy import optimize

from gsptutor.textbook.classifying import class_scores, starts
from gsptutor.textbook.types import Array


def adaptive_cost(h: Array, W: Array, labels: dict[int, int], c: int, gamma: float) -> float:
    """Return Σ (y_i/M - f_i)²/d_i over the M labels, plus γ fᵀ D⁻¹ L D⁻¹ f, for class c."""
    d = W.sum(axis=1)
    S, L = W.T / d, np.diag(d) - W
    f = class_scores(S, starts(len(W), labels), h)[:, c]
    misfit = sum(((label == c) / len(labels) - f[i]) ** 2 / d[i] for i, label in labels.items())
    return float(misfit + gamma * (f / d) @ L @ (f / d))


def adaptive_filter(W: Array, labels: dict[int, int], c: int, K: int, gamma: float = 15) -> Array:
    """Return the h_0, ..., h_K ≥ 0 that sum to 1 and give class c its lowest cost."""
    equal = np.full(K + 1, 1 / (K + 1))
    unit = adaptive_cost(equal, W, labels, c, gamma)  # Costs are tiny; the solver wants about 1.

    def cost(h: Array) -> float:
        return adaptive_cost(h, W, labels, c, gamma) / unit

    in_range, sum_to_1 = [(0, 1)] * (K + 1), optimize.LinearConstraint(np.ones(K + 1), 1, 1)
    return optimize.minimize(cost, equal, bounds=in_range, constraints=sum_to_1, tol=1e-14).x
