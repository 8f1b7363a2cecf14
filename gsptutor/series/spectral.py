"""The spectral order."""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lobpcg

from gsptutor.graph.core import Graph
from gsptutor.graph.factors import is_thin
from gsptutor.graph.lowest import lowest_eigenpairs
from gsptutor.graph.parts import for_each_part
from gsptutor.graph.progress import report
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, Ints, Sparse
from gsptutor.series.nodemap import NodeMap, inverse

#: Edges fainter than this share of the heaviest are lost in rounding, and count as this much.
FAINTEST = 1e-10
MAX_ITERATIONS = 1_000


def spectral_map(g: Graph) -> NodeMap:
    """Sort each component by its Fiedler vector, the eigenvector of D - W after the constant one.

    Of all centred unit vectors it minimises Σ w_ij (x_i - x_j)², a smooth stand-in for the cost.

    Twin: ``gt.textbook.spectral_order``.

    >>> gt.map_nodes(nx.Graph(["ab", "cd", "bd"]), method="spectral").order
    ['a', 'b', 'd', 'c']
    """
    notes = set()

    def sort(weights: Sparse) -> Ints:
        size = weights.shape[0]
        if size <= 2:
            return np.arange(size)
        # Loops are no part of D - W, so they must not count as the heaviest edge.
        is_edge = weights.indices != np.repeat(np.arange(size), np.diff(weights.indptr))
        weights.data = (weights.data / weights.data[is_edge].max()).clip(FAINTEST) * is_edge
        matrix = sparse.csr_array(sparse.diags_array(weights @ np.ones(size)) - weights)
        if size <= 500 or is_thin(matrix):
            fiedler = lowest_eigenpairs(matrix, np.ones(size), 2)[1][:, 1]
        else:
            fiedler, converged = _descend(matrix)
            if not converged:
                notes.add(f"The Fiedler vector is an estimate, after {MAX_ITERATIONS:,} steps.")
        return np.argsort(tied_ranks(-fiedler, floor=1e-11 * np.abs(fiedler).max()), kind="stable")

    nodes, orders = for_each_part(g, sort)
    sizes = [len(order) for order in orders]
    order = nodes[np.repeat(np.cumsum(sizes) - sizes, sizes) + np.concatenate(orders)]
    return NodeMap.of(g, inverse(order), "spectral", notes=tuple(notes))


def _descend(matrix: Sparse) -> tuple[Floats, bool]:
    """Minimise xᵀLx by LOBPCG, on a graph too well connected to factorise. Say if it converged.

    For one vector and nine digits this is several times quicker than ``lowest_eigenpairs``.
    Dividing each step by the degrees keeps hubs and nearly cut-off nodes from stalling it.
    """
    size, degrees, steps = matrix.shape[0], matrix.diagonal(), 0

    def precondition(x: Floats) -> Floats:
        nonlocal steps
        steps += 1
        report(steps / (steps + 100))
        return np.asarray(x.ravel() / degrees)

    with warnings.catch_warnings(action="ignore"):  # Not converging is reported in a note.
        vectors = lobpcg(
            matrix,
            np.random.default_rng(0).normal(size=(size, 1)),
            M=LinearOperator((size, size), precondition, dtype=float),
            Y=np.ones((size, 1)),
            tol=1e-9 * degrees.mean(),
            maxiter=MAX_ITERATIONS,
            largest=False,
        )[1]
    return np.asarray(vectors[:, 0], dtype=float), steps < MAX_ITERATIONS
