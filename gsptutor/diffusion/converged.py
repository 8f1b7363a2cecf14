"""PageRank, heat and the regularised kernel, with no limit on the hops.

Each is right at every node, relative to that node's own value. Far from the labels the scores are
tiny, yet their order still decides the class.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.blas import daxpy

from gsptutor.diffusion.arguments import MAX_ENTRIES
from gsptutor.diffusion.filters import heat_filter, hop_sum, pagerank_filter, walk_within
from gsptutor.diffusion.response import TOLERANCE
from gsptutor.diffusion.solver import solve
from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import walk_matrix, walk_weights
from gsptutor.graph.parts import group_sums
from gsptutor.graph.products import chebyshev_terms
from gsptutor.graph.progress import report, watched
from gsptutor.graph.solver import UNDERFLOW
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.graph.values import node_values

#: Up to this α, on all but small graphs, summing a series beats solving the system.
SERIES_ALPHA, SMALL_NODES = 30, 200


@watched
def pagerank_scores(g: GraphLike, starts: Any, damping: float = 0.9) -> Floats:
    """Return Σ (1 - h) h^k S^k starts = (1 - h) (I - h S)⁻¹ starts, for (N,) or (N, C) starts.

    Twin: ``gt.textbook.pagerank_scores``.

    >>> pagerank_scores(nx.path_graph(2), [1, 0], damping=0.25)
    array([0.8, 0.2])
    """
    graph = as_graph(g)
    damping = check_number(damping, "damping", 0, below=1)
    return restarted(graph, _columns(graph, starts, "starts"), damping / (1 - damping))


@watched
def heat_scores(g: GraphLike, starts: Any, time: float = 5.0) -> Floats:
    """Return Σ e^-t t^k / k! S^k starts = exp(-t (I - S)) starts, for (N,) or (N, C) starts.

    Twin: ``gt.textbook.heat_scores``.

    >>> heat_scores(nx.path_graph(2), [1, 0], time=np.log(2))
    array([0.625, 0.375])
    """
    graph = as_graph(g)
    return hop_sum(graph, _columns(graph, starts, "starts"), heat_filter(time))


@watched
def regularize(g: GraphLike, signal: Any, alpha: float, *, sigma: float = 0.5) -> Floats:
    """Return C y, where C = D^(1/2-σ) (I + α Ln)⁻¹ D^(σ-1/2): close to y, and smooth on the graph.

    σ = 1 is the standard Laplacian method, σ = 1/2 the normalised one and the Wiener filter, and
    σ = 0 PageRank with damping α/(1 + α). Only σ = 1 leaves a constant unchanged, so with any
    other remove a measured signal's mean first. A directed graph uses (W + Wᵀ)/2.

    Twin: ``gt.textbook.regularize``.

    >>> gt.regularize(nx.path_graph(3), [0, 3, 0], alpha=1, sigma=1)
    array([1., 2., 1.])
    """
    graph = as_graph(g).to_undirected()
    alpha, y = check_number(alpha, "alpha", 0), _columns(graph, signal, "signal")
    scale = degree_powers(graph, sigma)
    # C = D^-σ ((1 + α) I - α S)⁻¹ D^σ: PageRank between two scalings.
    return (restarted(graph, (y.T * scale).T, alpha).T / scale).T


def degree_powers(graph: Graph, sigma: float) -> Floats:
    """Return d^σ, times a constant that keeps it within what floats can hold."""
    logs = check_number(sigma, "sigma") * np.log(walk_weights(graph)[1])
    if np.ptp(logs) > 500:
        raise ValueError(
            f"sigma={sigma:g} overflows on these degrees. Use one nearer 0, or drop the nodes whose"
            " edges are all far lighter than the rest."
        )
    powers: Floats = np.exp(logs - (logs.max() + logs.min()) / 2)
    return powers


def restarted(graph: Graph, starts: Floats, alpha: float) -> Floats:
    """Return ((1 + α) I - α S)⁻¹ starts: a walker that makes α moves, on average, per restart."""
    if not (alpha and starts.any()):
        return starts
    if alpha <= SERIES_ALPHA and len(graph) > SMALL_NODES:
        if graph.directed:
            return hop_sum(graph, starts, pagerank_filter(alpha / (1 + alpha)))
        return _restarted_by_series(graph, starts, alpha)
    if graph.directed:
        if alpha > 1e10:
            raise ValueError(
                "Restarts this rare are lost in rounding on a directed graph."
                " For the limit, use stationary_distribution with restart=0."
            )
        walk = (1 + alpha) * sparse.eye_array(len(graph)) - alpha * walk_matrix(graph)
        return solve(walk, starts, symmetric=False)
    weights, degrees = walk_weights(graph)
    # Beyond this, 1 + α rounds to α, and the system turns singular.
    capped = min(alpha, 1e14)
    system = sparse.diags_array((1 + capped) * degrees) - capped * weights
    if alpha <= 1e8:
        return (solve(system, starts).T * degrees).T
    # So large an α leaves rounding errors in the settled part, which is known: set it apart.
    settled = spread_by_degree(graph, starts)
    rest = (solve(system, starts - settled).T * degrees).T * (capped / alpha)
    return settled + rest - spread_by_degree(graph, rest)


def _restarted_by_series(graph: Graph, starts: Floats, alpha: float) -> Floats:
    """Sum the Chebyshev series (T_0 + 2 Σ r^k T_k)/q, where q = √(1 + 2α) and r = (q - 1)/(q + 1).

    What is left of the equation at a node is of the size of the last two terms there. So the sum
    goes on until those are negligible beside that node's own start and result.
    """
    root = (1 + 2 * alpha) ** 0.5
    ratio = 2 * alpha / (root + 1) ** 2
    near, walk = walk_within(graph, starts, 750 * root)  # By then r^k has underflowed.
    terms = chebyshev_terms(walk, np.ascontiguousarray(starts[near]))
    before = next(terms)
    sizes = np.abs(before).ravel()
    total, weight, next_look = before.flatten() / 2, 1.0, 0.1 * TOLERANCE
    for k, term in enumerate(terms):
        report(k / (k + 10 * root))
        weight *= ratio
        total = daxpy(np.asarray(term, np.float64).ravel(), total, a=weight)  # Adds in place.
        if weight <= next_look:  # A look costs as much as a term, so look only when it may pass.
            last = weight * (np.abs(term) + np.abs(before)).ravel()
            worst = (last / np.maximum(np.abs(total) + sizes, UNDERFLOW + last)).max()
            if not worst > TOLERANCE:
                break
            next_look = weight * max(0.5 * TOLERANCE / worst, 1e-5)
        before = term
    total[np.abs(total) < UNDERFLOW] = 0
    result = np.zeros_like(starts)
    result[near] = (total * (2 / root)).reshape(before.shape)
    return result


def spread_by_degree(graph: Graph, x: Floats) -> Floats:
    """Share out each component's total by degree: where a walk on an undirected graph settles."""
    degrees, parts = walk_weights(graph)[1], graph.components
    shares = degrees / group_sums(degrees, parts)[parts]
    return np.asarray(group_sums(x, parts)[parts].T * shares).T


def _columns(graph: Graph, values: Any, name: str) -> Floats:
    columns = node_values(graph, values, name)
    # Four arrays of this size are in use at once.
    remedy, unit = "Pass fewer signals or classes at once.", "nodes × columns"
    check_size(columns.size, MAX_ENTRIES // 4, "A converged diffusion", remedy, unit=unit)
    return columns
