"""From a time series to a graph and back."""

from itertools import pairwise

import numpy as np

from gsptutor.textbook.frequencies import laplacian
from gsptutor.textbook.types import Array
from gsptutor.textbook.walks import random_walk
from gsptutor.textbook.wiener import kernel


def quantile_bins(x: Array, Q: int) -> Array:
    """Return each sample's bin, from 0 for the lowest to Q - 1 for the highest."""
    # Ranks run from 0 to len(x) - 1. Equal samples all get the mean of their ranks.
    ranks = np.array([np.sum(x < value) + (np.sum(x == value) - 1) / 2 for value in x])
    boundaries = np.arange(1, Q) * (len(x) - 1) / Q
    return np.sum(ranks[:, None] > boundaries, axis=1)


def transition_counts(bins: Array, Q: int) -> Array:
    """Return W, where W[i, j] counts how often bin i is followed by bin j."""
    W = np.zeros((Q, Q))
    for i, j in pairwise(bins):
        W[i, j] += 1
    return W


def series_to_graph(x: Array, Q: int) -> Array:
    """Return the weights of the quantile graph."""
    return transition_counts(quantile_bins(x, Q), Q)


def graph_to_series(
    W: Array, intervals: Array, start: int, length: int, rng: np.random.Generator
) -> Array:
    """Walk the graph, and at each node draw a sample from that node's (low, high)."""
    return np.array([rng.uniform(*intervals[i]) for i in random_walk(W, start, length - 1, rng)])


def ordering_cost(W: Array, order: list[int]) -> float:
    """Return the sum over the edges of weight times length, each edge counted once."""
    ranks = np.argsort(order)
    lengths = np.abs(ranks[:, None] - ranks[None, :])
    return float(np.sum(W * lengths) / 2)


def spectral_order(W: Array) -> Array:
    """Sort the nodes by the Fiedler vector, the eigenvector of D - W after the constant one."""
    _, U = np.linalg.eigh(laplacian(W))
    return np.argsort(U[:, 1])


def ssl_amplitudes(W: Array, u: int, v: int, alpha: float, sigma: float) -> Array:
    """Return each node's amplitude: near 1 at anchor u, and near -1 at anchor v."""
    F = kernel(W, alpha, sigma)
    return (F[:, u] - F[:, v]) / (F[:, u] + F[:, v])


def mean_squared_step(x: Array) -> float:
    """Return the mean of (x[t+1] - x[t])²."""
    return float(np.mean(np.diff(x) ** 2))


def autocorrelation(x: Array, lags: int) -> Array:
    """Return r(k) = Σ y[t] y[t+k] / Σ y[t]² for k = 0, ..., lags, where y is x less its mean."""
    y = x - x.mean()
    return np.array([y[: len(y) - k] @ y[k:] for k in range(lags + 1)]) / (y @ y)
