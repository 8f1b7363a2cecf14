"""The Laplacians of an undirected graph, and the Fourier transform. L may be either Laplacian."""

from collections.abc import Callable

import numpy as np

from gsptutor.textbook.types import Array


def laplacian(W: Array) -> Array:
    """Return L = D - W."""
    return np.diag(W.sum(axis=1)) - W


def normalized_laplacian(W: Array) -> Array:
    """Return Ln = I - D^(-1/2) W D^(-1/2)."""
    roots = np.sqrt(W.sum(axis=1))
    return np.eye(len(W)) - W / np.outer(roots, roots)


def roughness(W: Array, x: Array) -> float:
    """Return xᵀ L x: the sum, over the edges, of the weight times the squared difference."""
    differences = x[:, None] - x[None, :]
    return float((W * differences**2).sum() / 2)


def spectrum(L: Array) -> tuple[Array, Array]:
    """Solve L u = ω² u. Return the frequencies ω², rising, and U, whose columns are the u."""
    omega2, U = np.linalg.eigh(L)
    return omega2, U


def fourier(L: Array, x: Array) -> Array:
    """Return Uᵀ x: how much of each eigenvector the signal holds."""
    _, U = np.linalg.eigh(L)
    return U.T @ x


def inverse_fourier(L: Array, coefficients: Array) -> Array:
    """Return U c: the signal with these Fourier coefficients."""
    _, U = np.linalg.eigh(L)
    return U @ coefficients


def filter_signal(L: Array, x: Array, response: Callable[[Array], Array]) -> Array:
    """Return x with each Fourier coefficient multiplied by the response at its frequency."""
    omega2, U = np.linalg.eigh(L)
    return U @ np.diag(response(omega2)) @ U.T @ x
