"""Sparse LU factors, and when they are worth finding."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from gsptutor.graph.types import Floats, Sparse

SINGULAR = (
    "The system is singular, or too nearly so. Check for weights that differ by many powers of ten;"
    " a Laplacian needs a positive term on its diagonal in each component."
)


def factorise(matrix: Sparse) -> Callable[[Floats], Floats]:
    """Return a function that solves systems with this matrix, which must need no pivoting."""
    options = {"SymmetricMode": True}
    try:
        return splu(matrix.tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0, options=options).solve
    except RuntimeError:
        raise ValueError(SINGULAR) from None


def is_thin(matrix: Sparse) -> bool:
    """Tell whether the factors stay sparse, as on paths and meshes, but not on social networks.

    In breadth-first order, elimination fills each row only from its first entry to the diagonal.
    """
    pattern = sparse.csr_array(abs(matrix) + abs(matrix).T + sparse.eye_array(matrix.shape[0]))
    rank = np.argsort(csgraph.reverse_cuthill_mckee(pattern, symmetric_mode=True))
    widths = (rank - np.minimum.reduceat(rank[pattern.indices], pattern.indptr[:-1])).astype(float)
    # The second bound is on the work. Meshes, about √N wide, need far less than it suggests.
    return bool(widths.sum() < 1e8 and widths @ widths < max(1e10, 9 * len(widths) ** 2))
