"""A whole signal from samples at some nodes. y is NaN elsewhere, and L may be either Laplacian."""

import numpy as np

from gsptutor.textbook.types import Array


def recover(L: Array, y: Array, bandwidth: int) -> Array:
    """Return the signal of the lowest `bandwidth` frequencies that best fits the samples."""
    sampled = ~np.isnan(y)
    _, U = np.linalg.eigh(L)
    low = U[:, :bandwidth]
    coefficients = np.linalg.lstsq(low[sampled], y[sampled])[0]
    return low @ coefficients


def inpaint(L: Array, y: Array, alpha: float) -> Array:
    """Return (M + α L)⁻¹ M y, where the diagonal M is 1 at sampled nodes and 0 elsewhere."""
    sampled = ~np.isnan(y)
    M, My = np.diag(1.0 * sampled), np.where(sampled, y, 0)
    if alpha == 0:  # The limit: x = y at the samples, and L x = 0 at the other nodes.
        return np.linalg.solve(M + (np.eye(len(L)) - M) @ L, My)
    return np.linalg.solve(M + alpha * L, My)
