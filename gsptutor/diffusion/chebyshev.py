"""Filters as sums of Chebyshev polynomials of the walk matrix, Σ c_k T_k(S).

On an undirected graph S has its eigenvalues in [-1, 1], where these polynomials approximate a
smooth function with about the square root of the number of terms that plain powers of S need.
"""

from collections.abc import Iterator

import numpy as np
from scipy import fft
from scipy.linalg.blas import daxpy

from gsptutor.diffusion.filters import walk_entries
from gsptutor.diffusion.iteration import UNDERFLOW
from gsptutor.diffusion.response import TOLERANCE, Response, gains_at, probes
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Progress


def chebyshev_terms(graph: Graph, x: Floats) -> Iterator[Floats]:
    """Yield T_0(S) x, T_1(S) x, ... without end, by T_(k+1) = 2 S T_k - T_(k-1)."""
    twice = walk_entries(graph)
    twice.data *= 2
    before, term = x, (twice @ x).reshape(x.shape) / 2
    yield before
    while True:
        yield term
        after = (twice @ term).reshape(x.shape)
        after -= before
        before, term = term, after


def chebyshev_series(response: Response, degree: int) -> Floats | None:
    """Return the (K + 1, R) coefficients of the responses, or None if ``degree`` is too low."""
    gains = gains_at(response, probes(degree)).reshape(degree + 1, -1)
    series: Floats = fft.dct(gains, type=1, axis=0) / degree
    series[0] /= 2
    # The upper half must be negligible, or the samples were too far apart to be trusted.
    lower, upper = np.abs(series[: degree // 2]), np.abs(series[degree // 2 :])
    allowed = TOLERANCE * np.abs(gains).max(axis=0)
    if (upper.max(axis=0) > 1e-3 * allowed).any():
        return None
    is_needed = (np.cumsum(lower[::-1], axis=0) > allowed).any(axis=1)
    return series[: max(1, np.count_nonzero(is_needed))]


def chebyshev_sum(graph: Graph, x: Floats, series: Floats, progress: Progress | None) -> Floats:
    """Return Σ series[k] T_k(S) x, for one signal x and each column of the series: (N, R)."""
    terms, total = chebyshev_terms(graph, x), np.zeros((series.shape[1], len(x)))
    batch = np.empty((min(32, len(series)), len(x)))
    for done in range(0, len(series), len(batch)):
        if progress:
            progress(done / len(series))
        weights = series[done : done + len(batch)]
        for k in range(len(weights)):
            batch[k] = next(terms)
        total += weights.T @ batch[: len(weights)]
    return total.T


def chebyshev_kernel(graph: Graph, x: Floats, alpha: float, progress: Progress | None) -> Floats:
    """Return ((1 + α) I - α S)⁻¹ x, right at every node.

    With q = √(1 + 2α) and r = (q - 1)/(q + 1), the series is (T_0 + 2 Σ r^k T_k)/q. What is left
    of the equation at a node is of the size of the last two terms there, so the sum goes on until
    those are negligible beside that node's own value.
    """
    root = (1 + 2 * alpha) ** 0.5
    ratio = 2 * alpha / (root + 1) ** 2
    terms = chebyshev_terms(graph, x)
    before = next(terms)
    total, weight = before.flatten() / 2, 1.0
    next_look = 0.1 * TOLERANCE
    for k, term in enumerate(terms):
        if progress:
            progress(k / (k + 10 * root))
        weight *= ratio
        total = daxpy(np.asarray(term, np.float64).ravel(), total, a=weight)
        if weight <= next_look:
            last = weight * (np.abs(term) + np.abs(before)).ravel()
            worst = (last / np.maximum(np.abs(total), UNDERFLOW + last)).max()
            if not worst > TOLERANCE:
                break
            next_look = weight * max(0.5 * TOLERANCE / worst, 1e-5)
        before = term
    total[np.abs(total) < UNDERFLOW] = 0
    return np.asarray(total * (2 / root)).reshape(x.shape)
