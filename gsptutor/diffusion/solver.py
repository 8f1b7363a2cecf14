"""The linear systems that diffusions meet. ``graph/solver.py`` has the methods."""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.factors import SINGULAR
from gsptutor.graph.progress import track, watched
from gsptutor.graph.solver import solver_for
from gsptutor.graph.types import Bools, Floats, Ints, Sparse


@watched
def solve(matrix: Any, right_sides: Any, *, symmetric: bool = True) -> Floats:
    """Solve A x = b for a sparse symmetric positive definite A, and b of shape (N,) or (N, C).

    Each equation is met relative to its own terms, so tiny entries of x are right too. With
    ``symmetric=False``, A may be I - Q, where Q is a directed walk that loses mass.

    >>> solve([[2, -1], [-1, 2]], [3, 0])
    array([2., 1.])
    """
    matrix, b = sparse.csr_array(matrix, dtype=float), np.asarray(right_sides, dtype=float)
    if b.ndim not in (1, 2) or matrix.shape != (len(b), len(b)):
        raise ValueError(f"A matrix of shape {matrix.shape} cannot have right sides of {b.shape}.")
    if not (np.isfinite(matrix.data).all() and np.isfinite(b).all()):
        raise ValueError("The system holds NaN or infinite values. All must be finite.")
    if not b.size:
        return b.copy()
    if matrix.diagonal().min() <= 0:
        raise ValueError(SINGULAR)
    solver = solver_for(matrix, symmetric=symmetric)
    return np.array([solver(x) for x in track(b.reshape(len(b), -1).T)]).T.reshape(b.shape)


def solve_held(laplacian: Sparse, held: Ints | Bools, right_sides: Floats) -> Floats:
    """Solve L x = b at the free nodes, with x = 0 at the held ones. Each component needs one.

    >>> solve_held(gt.laplacian(nx.path_graph(3)), np.array([0]), np.array([0, 0, 1]))
    array([0., 1., 2.])
    """
    free, x = np.delete(np.arange(len(right_sides)), held), np.zeros(right_sides.shape)
    x[free] = solve(laplacian[free][:, free], right_sides[free])
    return x
