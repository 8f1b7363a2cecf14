"""Polynomials of a sparse matrix, applied to signals one product at a time.

Products are quickest with the matrix as a list of entries, column by column. ``M.tocoo().T`` gives
that form for a symmetric M, and ``walk_entries`` for the walk matrix.
"""

from collections.abc import Iterator
from copy import copy

import numpy as np
from scipy import sparse

from gsptutor.graph.progress import report
from gsptutor.graph.types import Floats, Sparse

type Matrix = Sparse | sparse.coo_array


def powers(matrix: Matrix, x: Floats) -> Iterator[Floats]:
    """Yield x, A x, A² x, ... without end.

    >>> terms = powers(gt.walk_matrix(nx.path_graph(2)), np.array([1.0, 0.0]))
    >>> next(terms), next(terms)
    (array([1., 0.]), array([0., 1.]))
    """
    while True:
        yield x
        x = (matrix @ x).reshape(x.shape)


def chebyshev_terms(matrix: Matrix, x: Floats) -> Iterator[Floats]:
    """Yield T_0(A) x, T_1(A) x, ... without end, by T_(k+1) = 2 A T_k - T_(k-1).

    If the eigenvalues of A lie in [-1, 1], these approximate a smooth function of A with about the
    square root of the number of terms that plain powers need.
    """
    twice = copy(matrix)  # It shares the indices.
    twice.data = 2 * matrix.data
    yield x
    before, term = x, (twice @ x).reshape(x.shape) / 2
    while True:
        yield term
        after = (twice @ term).reshape(x.shape)
        after -= before
        before, term = term, after


def chebyshev_points(degree: int) -> Floats:
    """Return ``degree + 1`` points from 1 down to -1, which crowd towards both ends."""
    return np.sin(np.linspace(np.pi / 2, -np.pi / 2, degree + 1))


def chebyshev_series(values: Floats) -> Floats:
    """Return the c_k for which Σ c_k T_k takes these values at the Chebyshev points.

    Since T_k(cos θ) = cos kθ, they are the cosine transform of the values.

    >>> chebyshev_series(chebyshev_points(2) ** 2)
    array([0.5, 0. , 0.5])
    """
    mirrored = np.concatenate([values, values[-2:0:-1]])
    series = np.fft.rfft(mirrored, axis=0).real / (len(values) - 1)
    series[[0, -1]] /= 2
    return series


def chebyshev_sum(matrix: Matrix, x: Floats, series: Floats) -> Floats:
    """Return Σ series[k] T_k(A) x. Several series, in columns, add a last axis to the result."""
    terms = chebyshev_terms(matrix, x)
    columns = series.reshape(len(series), -1).astype(x.dtype)
    total = np.zeros((columns.shape[1], x.size), x.dtype)
    # Terms are gathered in batches of up to 32 MB, and each batch is added as one matrix product.
    count = min(len(series), 16 * len(total), 1 + 4_000_000 // max(x.size, 1))
    batch = np.empty((count, x.size), x.dtype)
    for done in range(0, len(series), count):
        report(done / len(series))
        weights = columns[done : done + count]
        for k in range(len(weights)):
            batch[k] = next(terms).ravel()
        total += weights.T @ batch[: len(weights)]
    return total.T.reshape(x.shape + series.shape[1:])
