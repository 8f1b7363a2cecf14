"""Sparse linear systems."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg, splu

from gsptutor.graph.types import Floats, Progress


def solve(matrix: Any, right_sides: Any, *, progress: Progress | None = None) -> Floats:
    """Solve a sparse symmetric positive definite system."""
    b = np.asarray(right_sides, dtype=float)
    if len(b) <= 5000:
        return solve_directed(matrix, b)
    jacobi = sparse.diags_array(1 / matrix.diagonal())
    columns = [cg(matrix, c, rtol=1e-14, M=jacobi)[0] for c in b.reshape(len(b), -1).T]
    return np.transpose(columns).reshape(b.shape)


def solve_directed(matrix: Any, right_sides: Floats) -> Floats:
    """Solve an unsymmetric system."""
    options = {"SymmetricMode": True}
    lu = splu(sparse.csc_array(matrix), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options)
    return lu.solve(right_sides)
