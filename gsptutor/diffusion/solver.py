"""Sparse linear systems, from five unknowns to millions.

No one method serves every graph. Elimination is quick on small or thin graphs, but fills the memory
on well-connected ones. Conjugate gradients are quick on those, but crawl along paths and meshes.
Multigrid takes what is left: graphs that are both wide and long.
"""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.iteration import Iteration
from gsptutor.graph.factors import SINGULAR, factorise, is_thin
from gsptutor.graph.progress import part
from gsptutor.graph.types import Floats, Progress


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
        raise ValueError(SINGULAR)
    if size <= 500 or (size <= 4_000 and matrix.nnz <= 6 * size):
        return factorise(matrix)(b)

    iteration = Iteration(matrix, symmetric=symmetric)
    columns = b.reshape(size, -1).T
    x = np.zeros_like(columns)
    for k, column in enumerate(columns):
        while not iteration.refine(x[k], column, part(progress, k, len(columns))):
            # Even full factors of 7,000 unknowns fit in memory, though they take a while.
            if size <= (7_000 if iteration.is_last_resort else 4_000) or is_thin(matrix):
                return factorise(matrix)(b)
            if iteration.is_last_resort:
                raise ValueError(SINGULAR)
            iteration.try_harder()
    return x.T.reshape(b.shape)
