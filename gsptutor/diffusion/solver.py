"""Sparse linear systems, from five unknowns to millions.

No one method serves every graph. Elimination is quick on small or thin graphs, but fills the memory
on well-connected ones. Conjugate gradients are quick on those, but crawl along paths and meshes.
Multigrid takes what is left: graphs that are both wide and long.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg, gcrotmk

from gsptutor.graph.spectrum import factorise, is_thin
from gsptutor.graph.types import Floats, Progress, Sparse

#: Each equation must hold to this share of the sizes of its own terms.
TOLERANCE = 1e-12
#: Values this far below the largest are at the end of what a float can hold.
UNDERFLOW = 1e-290
#: Iterations on one right side, before and after looking for a better method.
FIRST_TRY, LAST_TRY = 500, 20_000


def solve(matrix: Any, right_sides: Any, *, progress: Progress | None = None) -> Floats:
    """Solve A x = b for a sparse symmetric positive definite A, and b of shape (N,) or (N, C).

    Each equation is met relative to its own terms, so tiny entries of x are right too.

    >>> solve([[2, -1], [-1, 2]], [3, 0])
    array([2., 1.])
    """
    return _solve(matrix, right_sides, progress, symmetric=True)


def solve_directed(matrix: Any, right_sides: Any, *, progress: Progress | None = None) -> Floats:
    """Solve (I - Q) x = b, where Q is a directed walk that loses mass."""
    return _solve(matrix, right_sides, progress, symmetric=False)


def _solve(given: Any, right_sides: Any, progress: Progress | None, *, symmetric: bool) -> Floats:
    matrix, b = sparse.csr_array(given, dtype=float), np.asarray(right_sides, dtype=float)
    size = matrix.shape[0]
    if b.ndim not in (1, 2) or matrix.shape != (len(b), len(b)):
        raise ValueError(f"A matrix of shape {matrix.shape} cannot have right sides of {b.shape}.")
    if not (np.isfinite(matrix.data).all() and np.isfinite(b).all()):
        raise ValueError("The system holds NaN or infinite values. All must be finite.")
    if not b.size:
        return b.copy()
    if matrix.diagonal().min() <= 0:
        raise _singular()
    if size <= 500 or (size <= 4_000 and matrix.nnz <= 6 * size):
        return _eliminated(matrix, b)

    iteration = _Iteration(matrix, cg if symmetric else gcrotmk)
    columns = b.reshape(size, -1).T
    x = np.zeros_like(columns)
    for k, column in enumerate(columns):

        def report(share: float, k: int = k) -> None:
            if progress:
                progress((k + share) / len(columns))

        while not iteration.refine(x[k], column, report):
            if iteration.budget == LAST_TRY:
                raise _singular()
            if size <= 4_000 or is_thin(matrix):
                return _eliminated(matrix, b)
            iteration.try_harder()
    return x.T.reshape(b.shape)


def _eliminated(matrix: Sparse, b: Floats) -> Floats:
    try:
        return factorise(matrix)(b)
    except RuntimeError:
        raise _singular() from None


def _singular() -> ValueError:
    return ValueError(
        "The system is singular, or too nearly so. Check for weights that differ by a factor of"
        " 1e15 or more; a Laplacian needs a positive term on its diagonal in each component."
    )


class _Iteration:
    """An iterative method on the system scaled to a unit diagonal."""

    def __init__(self, matrix: Sparse, method: Callable[..., tuple[Floats, int]]) -> None:
        self.scale = matrix.diagonal() ** -0.5
        # Entry by entry and column by column: the quickest product when most rows are short.
        self.matrix = matrix.tocoo().T if method is cg else matrix.tocoo()
        self.matrix.data = self.matrix.data * self.scale[self.matrix.row]
        self.matrix.data *= self.scale[self.matrix.col]
        self.sizes = sparse.coo_array((np.abs(self.matrix.data), self.matrix.coords), matrix.shape)
        # A long row cannot be summed without some rounding.
        self.tolerance = TOLERANCE + np.finfo(float).eps * np.diff(matrix.indptr)
        self.method, self.budget, self.preconditioner = method, FIRST_TRY, None

    def try_harder(self) -> None:
        self.budget = LAST_TRY
        if self.method is cg:
            from pyamg import smoothed_aggregation_solver

            rows = sparse.csr_array(self.matrix)
            rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
            # Smoothing the coarse levels would make them dense on a well-connected graph.
            levels = smoothed_aggregation_solver(rows, B=1 / self.scale, smooth=None)
            self.preconditioner = levels.aspreconditioner()

    def refine(self, x: Floats, b: Floats, report: Progress) -> bool:
        """Improve x in place, and tell whether every equation now holds.

        Iterative methods stop on a norm, which small entries do not move. So solve again for what
        is left in the equations that still fail: each round reaches entries 1e14 times smaller.
        """
        b, steps = b * self.scale, 0

        def count_step(_: Floats) -> None:
            nonlocal steps
            steps += 1 if self.method is cg else 20
            report(steps / (steps + 100))

        while True:
            y = x / self.scale
            left = b - self.matrix @ y
            terms = self.sizes @ np.abs(y) + np.abs(b)
            allowed = self.tolerance * terms + UNDERFLOW * terms.max()
            if not (failing := ~(np.abs(left) <= allowed)).any():
                return True
            if steps >= self.budget or not np.isfinite(left).all():
                return False
            left *= failing
            largest = np.abs(left).max()
            shrink = max(
                1e-14, 0.1 * allowed[failing].min() / largest / np.linalg.norm(left / largest)
            )
            most = (self.budget - steps) // (1 if self.method is cg else 20)
            with np.errstate(all="ignore"):
                change, _ = self.method(
                    self.matrix,
                    left / largest,
                    rtol=shrink,
                    maxiter=most,
                    M=self.preconditioner,
                    callback=count_step,
                )
                x += largest * self.scale * change
