"""Sparse LU factors, and when they are worth finding."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from gsptutor.graph.types import Floats, Sparse

SINGULAR = (
    "The system is singular, or too nearly so. Check for weights that differ by many powers of ten;"
    " a Laplacian needs a positive term on its diagonal in each component."
)


def factorise(
    matrix: Sparse, ordering: Literal["MMD_AT_PLUS_A", "NATURAL"] = "MMD_AT_PLUS_A"
) -> Callable[[Floats], Floats]:
    """Return a function that solves systems with this matrix, which must need no pivoting."""
    options = {"SymmetricMode": True}
    try:
        return splu(matrix.tocsc(), ordering, diag_pivot_thresh=0, options=options).solve
    except RuntimeError:
        raise ValueError(SINGULAR) from None


def is_thin(matrix: Sparse) -> bool:
    """Tell whether factors are quick to find: on trees and meshes, but not on social networks."""
    size, pattern = matrix.shape[0], _pattern(matrix)
    lengths = np.diff(pattern.indptr).astype(float)
    if lengths @ lengths > 1e8 + 1000 * size:  # The search for an order is slow around hubs.
        return False
    cycles = (pattern.nnz - size) // 2 - size + csgraph.connected_components(pattern)[0]
    if cycles < 2_000:  # Trees and chains go with no fill, and little else is left.
        return True
    widths = _widths(pattern)
    # The first bound is on memory, the second on work. It lets meshes, about √N wide, through.
    return bool(widths.sum() < 1e8 and widths @ widths < max(1e10, 9 * size**2))


def is_mesh(matrix: Sparse) -> bool:
    """Tell whether the graph is nowhere much wider than a cube with as many nodes."""
    return bool(_widths(_pattern(matrix)).max() < 3 * matrix.shape[0] ** (2 / 3))


def _pattern(matrix: Sparse) -> Sparse:
    return sparse.csr_array(abs(matrix) + abs(matrix).T + sparse.eye_array(matrix.shape[0]))


def _widths(pattern: Sparse) -> Floats:
    """Return how far back each node's first neighbour is, in breadth-first order.

    Elimination in that order fills each row only from there to the diagonal.
    """
    rank = np.argsort(csgraph.reverse_cuthill_mckee(pattern, symmetric_mode=True))
    return np.asarray(rank - np.minimum.reduceat(rank[pattern.indices], pattern.indptr[:-1]), float)
