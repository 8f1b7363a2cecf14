"""The lowest eigenvalues of a connected graph's Laplacian, and their eigenvectors."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import numpy as np
from scipy import linalg, sparse
from scipy.linalg.blas import dgemv
from scipy.sparse.linalg import LinearOperator, eigsh

from gsptutor.graph import operators
from gsptutor.graph.factors import factorise, is_thin
from gsptutor.graph.products import (
    Matrix,
    chebyshev_points,
    chebyshev_series,
    chebyshev_sum,
    chebyshev_terms,
)
from gsptutor.graph.progress import interruptibly, stage
from gsptutor.graph.solver import solver_for
from gsptutor.graph.types import Floats, Sparse

#: The full spectrum of this many nodes takes 200 MB to keep, and 1 GB to find.
MAX_FULL_NODES = 5_000


def lowest_eigenpairs(matrix: Sparse, flat: Floats, count: int) -> tuple[Floats, Floats]:
    """Return ``count`` eigenvalues, and eigenvectors as columns, given that of eigenvalue zero.

    In each eigenvector, the first entry of largest size is positive.
    """
    null = flat / linalg.norm(flat)
    if count == 1:
        return np.zeros(1), null[:, None]
    if len(null) <= min(400 + 10 * count, MAX_FULL_NODES):
        values, vectors = _dense_lowest(matrix, null, count)
    else:
        values, vectors = _lanczos(matrix, _lifting_lowest(matrix, count), null, count)
    sizes = np.abs(vectors)
    largest = np.argmax(sizes >= (1 - 1e-6) * sizes.max(axis=0), axis=0)
    return values, vectors * np.sign(vectors[largest, np.arange(count)])


def count_below(centred: Matrix, share: float) -> float:
    """Estimate, on the low side, how many eigenvalues lie in this lowest share of their range.

    ``centred`` is I - 2 L / top. White noise has power 1 at each frequency, so the power that a
    low-pass filter lets through is a count.
    """
    degree = int(20 / share**0.5)
    if degree > 1000:  # The estimate would take as long as finding them.
        return 0
    frequencies = (1 - chebyshev_points(degree)) / 2
    low_pass = chebyshev_series(1 - (frequencies / share).clip(max=1) ** 8)
    noise = np.random.default_rng(0).standard_normal(centred.shape[:1])
    with stage(0, 0.1):
        return float(np.sum(chebyshev_sum(centred, noise, low_pass) ** 2))


def _dense_lowest(matrix: Sparse, null: Floats, count: int) -> tuple[Floats, Floats]:
    """Find all the eigenpairs with LAPACK, and keep the lowest."""
    # Shift the zero below the other eigenvalues, or its vector would mix with a weak bridge's.
    dense = matrix.toarray(order="F")
    dense -= np.outer(matrix.diagonal().max() * null, null).T
    # Unlike SciPy's, NumPy's solver lets other threads run, so it can be waited for.
    eigh = partial(np.linalg.eigh, dense, UPLO="U")
    values, vectors = interruptibly(eigh) if len(null) > 500 else eigh()
    values[0], vectors[:, 0] = 0, null
    return values[:count], vectors[:, :count]


def _lanczos(
    matrix: Sparse, operator: Callable[[Floats], Floats], null: Floats, count: int
) -> tuple[Floats, Floats]:
    """Find them by the Lanczos method, as the eigenvectors that the operator magnifies most.

    One search can miss copies of a repeated eigenvalue. So search again, at right angles to all
    that was found, until nothing lower turns up.
    """
    size, calls = len(null), 0
    values, rows = np.zeros(1), null[None]

    def unexplored(x: Floats) -> Floats:
        # x - Rᵀ R x, in SciPy's BLAS like eigsh: switching to NumPy's sets their threads competing.
        found, vector = np.asarray(rows.T, np.float64), np.ravel(x).astype(np.float64)
        return np.asarray(vector - dgemv(1.0, found, dgemv(1.0, found, vector, trans=1)))

    def apply(x: Floats) -> Floats:
        nonlocal calls
        calls += 1
        share = calls / (calls + 20 * count)
        with stage(share, share):
            return unexplored(operator(unexplored(x)))

    rng = np.random.default_rng(0)
    rest, asked = LinearOperator((size, size), apply, dtype=float), count - 1
    while True:
        start, space = rng.normal(size=size), max(2 * asked + 1, 20)
        new = eigsh(rest, asked, which="LA", v0=start, ncv=space, tol=1e-13)[1]
        new_values = np.einsum("ij,ij->j", new, matrix @ new).clip(0)
        if len(values) == count and new_values.min() >= values[-1] * (1 - 1e-9):
            return values, rows.T
        asked = 1 if len(values) == 1 else min(2 * asked, count - 1)
        lowest = np.argsort(np.r_[values, new_values], kind="stable")[:count]
        values, rows = np.r_[values, new_values][lowest], np.vstack([rows, new.T])[lowest]


def _lifting_lowest(matrix: Sparse, count: int) -> Callable[[Floats], Floats]:
    """Return a function of L whose largest eigenvalues are at the lowest of L."""
    identity = sparse.eye_array(matrix.shape[0])
    shifted = sparse.csr_array(matrix + 1e-12 * matrix.diagonal().max() * identity)
    if is_thin(matrix):
        return factorise(shifted)
    # By interlacing, none of those wanted is above the top eigenvalue of a block on as many nodes.
    few = np.argsort(matrix.diagonal())[:count]
    low = 1.1 * linalg.eigvalsh(matrix[few][:, few].toarray())[-1]
    high = max(operators.largest_frequency(matrix), 2 * low)
    # No polynomial of modest degree can part eigenvalues that crowd near 0, but the inverse does.
    whole_range = sparse.coo_array(identity - matrix * (2 / high)).T
    if high > 5_000 * low or count_below(whole_range, low / high / 300) > count:
        return solver_for(shifted)
    # This Chebyshev polynomial stays within ±1 from low to high, and soars below low.
    centred = sparse.coo_array(((high + low) * identity - 2 * matrix) / (high - low)).T
    degree = 1 + int(3 * (high / low) ** 0.5)
    return lambda x: next(islice(chebyshev_terms(centred, x), degree, None))
