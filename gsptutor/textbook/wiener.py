"""The regularised kernel of an undirected graph, and the Wiener filter that it turns out to be."""

import numpy as np

from gsptutor.textbook.frequencies import normalized_laplacian
from gsptutor.textbook.types import Array


def kernel(W: Array, alpha: float, sigma: float) -> Array:
    """Return C = ((1 + α) I - α D^(-σ) W D^(σ-1))⁻¹, the matrix for which F = C Y."""
    d = W.sum(axis=1).astype(float)
    step = np.diag(d**-sigma) @ W @ np.diag(d ** (sigma - 1))
    return np.linalg.inv((1 + alpha) * np.eye(len(W)) - alpha * step)


def regularize(W: Array, y: Array, alpha: float, sigma: float) -> Array:
    """Return C y: close to y, and smooth on the graph."""
    return kernel(W, alpha, sigma) @ y


def wiener_gains(signal_power: Array, noise_power: Array) -> Array:
    """Return the gain with the least expected error at each frequency."""
    return signal_power / (signal_power + noise_power)


def wiener_response(omega2: Array, alpha: float) -> Array:
    """Return the Wiener gains for a signal of power 1/ω² in white noise of power α."""
    return 1 / (1 + alpha * omega2)


def wiener_covariance(W: Array) -> Array:
    """Return the covariance of that signal: variance 1/ω² at each frequency, and 0 at ω = 0."""
    return np.linalg.pinv(normalized_laplacian(W), rtol=1e-12)


def expected_error(omega2: Array, alpha: float, noise: float) -> float:
    """Return the mean squared error per node after filtering it, in noise of deviation `noise`."""
    gains = wiener_response(omega2, alpha)
    lost = alpha**2 * omega2 * gains**2  # This is (1 - gain)² / ω², written to allow ω = 0.
    let_in = gains**2 * noise**2
    return float(np.mean(lost + let_in))


def sinkhorn(W: Array, rounds: int) -> Array:
    """Make the rows sum to 1, then the columns, and repeat: in the end both do."""
    for _ in range(rounds):
        W = W / W.sum(axis=1, keepdims=True)
        W = W / W.sum(axis=0, keepdims=True)
    return W


def interpolating_polynomial(lambdas: Array, alpha: float) -> Array:
    """Return h_0, h_1, ...: the polynomial that equals the gain at each of these eigenvalues."""
    powers = np.vander(lambdas, increasing=True)
    return np.linalg.solve(powers, 1 / (1 + alpha - alpha * lambdas))
