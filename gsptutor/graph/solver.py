"""Sparse linear systems, solved so that every entry is right, however tiny.

No one method serves every graph, so these are tried in turn:

1. Plain iteration is quick on well-connected graphs, but crawls along paths and meshes.
2. Elimination is quick on those, and on small graphs, but fills the memory on well-connected ones.
3. Multigrid is quick on meshes too wide for that.
4. Iteration guided by the heaviest spanning tree copes with long tails and very uneven weights.
5. That, with a rougher multigrid, takes what is left.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import norm
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, cg, gcrotmk

from gsptutor.graph.factors import SINGULAR, factorise, is_mesh, is_thin
from gsptutor.graph.operators import scaled
from gsptutor.graph.progress import report
from gsptutor.graph.types import Floats, Sparse

#: Each equation must hold to this share of the sizes of its own terms.
TOLERANCE = 1e-12
#: Smaller values are at the end of what a float can hold, and count as zero.
UNDERFLOW = 1e-295

type Method = Callable[[Floats], Floats]


class _TooSlowError(Exception):
    """The next method should take over."""


def solver_for(matrix: Sparse, *, symmetric: bool = True) -> Method:
    """Return a function from b to the x with A x = b. It keeps to the first method that works."""
    methods = _methods(matrix, symmetric)
    method = next(methods)

    def solve(b: Floats) -> Floats:
        nonlocal method
        while True:
            try:
                return method(b)
            except _TooSlowError:
                method = next(methods)

    return solve


def _methods(matrix: Sparse, symmetric: bool) -> Iterator[Method]:
    size = matrix.shape[0]
    if size <= 500 or (size <= 4_000 and matrix.nnz <= 6 * size):
        yield factorise(matrix)
    # From here on, each method is set up only once the one before it has proved too slow.
    # The iterations work on the system scaled to a unit diagonal. Its unknowns are sorted by the
    # lengths of their rows, because the processor runs faster through rows of equal length.
    order = np.argsort(np.diff(matrix.indptr), kind="stable")
    back, rows = np.argsort(order).astype(matrix.indices.dtype), matrix[order]
    rows = sparse.csr_array((rows.data, back.take(rows.indices), rows.indptr), matrix.shape)
    scale = matrix.diagonal()[order] ** -0.5
    unit = scaled(rows, scale, scale)

    def iterate(guess: Method | None, pace: int = 50, limit: int = 500) -> Method:
        run = partial(_iterate, unit, symmetric, guess, pace, limit)
        return lambda b: (scale * run(scale * b[order]))[back]

    yield iterate(None)
    if size <= 4_000 or is_thin(matrix):
        yield factorise(matrix)
    # Classical multigrid is for matrices like Laplacians, positive only on the diagonal.
    if symmetric and np.count_nonzero(matrix.data > 0) == size and is_mesh(matrix):
        on_mesh = mesh_multigrid(rows).aspreconditioner()
        yield iterate(lambda left: on_mesh(left / scale) / scale, pace=5)
    tree = _on_tree(rows, unit)
    yield iterate(tree)
    if size <= 7_000:  # Even full factors of this size fit in memory, though they take a while.
        yield factorise(matrix)
    cycle = _rough_multigrid(unit.copy(), scale) if symmetric else np.zeros_like
    yield iterate(lambda left: tree(left) + cycle(left), pace=1_000, limit=10_000)
    raise ValueError(SINGULAR)


def _iterate(
    unit: Sparse, symmetric: bool, guess: Method | None, pace: int, limit: int, b: Floats
) -> Floats:
    """Solve by conjugate gradients, or by GCROT if not symmetric, preconditioned by ``guess``.

    These stop on a norm, which small entries do not move. So solve again for what is left in the
    equations that still fail: each round reaches far smaller entries. Give up after ``limit``
    products, or if a digit costs more than ``pace`` products on average.
    """
    method, gain, products_a_step = (cg, 1e-14, 1) if symmetric else (gcrotmk, 1e-8, 10)
    preconditioner = guess and LinearOperator(unit.shape, guess, dtype=float)
    sizes = sparse.csr_array((np.abs(unit.data), unit.indices, unit.indptr), unit.shape)
    # A long row cannot be summed without some rounding.
    tolerance = TOLERANCE + np.finfo(float).eps * np.diff(unit.indptr)
    x, products, this_round = np.zeros(len(b)), 0, 0

    def watch(change: Floats) -> None:
        nonlocal products, this_round
        products, this_round = products + products_a_step, this_round + products_a_step
        report(products / (products + 100))
        digits, remainder = divmod(this_round, pace)
        if not remainder and not norm(left - unit @ change) < norm(left) * 0.1**digits:
            raise _TooSlowError

    for _ in range(100):
        left = b - unit @ x
        allowed = tolerance * (sizes @ np.abs(x) + np.abs(b)) + UNDERFLOW
        if not (failing := ~(np.abs(left) <= allowed)).any():
            return x
        if products > limit:
            break
        largest = np.abs(left[failing]).max()
        left = np.where(failing, left, 0) / largest
        this_round = 0
        wanted = 0.1 * allowed[failing].min() / largest
        with np.errstate(all="ignore"):
            change, _ = method(unit, left, rtol=gain, atol=wanted, M=preconditioner, callback=watch)
        x += largest * change
    raise _TooSlowError


def _on_tree(matrix: Sparse, unit: Sparse) -> Method:
    """Solve with only the diagonal and the heaviest spanning tree, whose factors stay sparse."""
    tree = csgraph.minimum_spanning_tree(-sparse.triu(abs(matrix) + abs(matrix.T), 1))
    kept = sparse.csr_array((tree + tree.T + sparse.eye_array(matrix.shape[0])).astype(bool))
    # This order takes leaves before their parents.
    order = csgraph.reverse_cuthill_mckee(kept, symmetric_mode=True)
    solve, back = factorise((unit * kept)[order][:, order], "NATURAL"), np.argsort(order)
    return lambda left: solve(left[order])[back]


def mesh_multigrid(matrix: Sparse) -> Any:
    """Return PyAMG's ever coarser copies of a mesh, on which long distances become short."""
    from pyamg import ruge_stuben_solver

    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    # The second pass keeps it quick when the weights are very uneven.
    return ruge_stuben_solver(matrix, CF=("RS", {"second_pass": True}), coarse_solver="splu")


def _rough_multigrid(unit: Sparse, scale: Floats) -> Any:
    """Coarsen by merging neighbours, which stays sparse on a well-connected graph too."""
    from pyamg import smoothed_aggregation_solver

    unit.indices, unit.indptr = sparse.safely_cast_index_arrays(unit)
    return smoothed_aggregation_solver(unit, B=1 / scale, smooth=None).aspreconditioner()
