"""PageRank, heat and the regularised kernel, with no limit on the hops.

Each is right at every node, relative to that node's own value. Far from the labels the scores are
tiny, yet their order still decides the class.
"""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.arguments import MAX_ENTRIES
from gsptutor.diffusion.chebyshev import chebyshev_kernel
from gsptutor.diffusion.filters import heat_filter, hop_sum, pagerank_filter
from gsptutor.diffusion.solver import solve, solve_directed
from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import walk_matrix, walk_weights
from gsptutor.graph.types import Floats, GraphLike, Progress
from gsptutor.graph.values import node_values

#: Up to this α, on all but small graphs, summing a series beats solving the system.
SERIES_ALPHA, SMALL_NODES = 30, 200


def pagerank_scores(
    g: GraphLike, starts: Any, damping: float = 0.9, *, progress: Progress | None = None
) -> Floats:
    """Return Σ (1 - h) h^k S^k starts = (1 - h) (I - h S)⁻¹ starts, for (N,) or (N, C) starts.

    >>> pagerank_scores(nx.path_graph(2), [1, 0], damping=0.25)
    array([0.8, 0.2])
    """
    graph = as_graph(g)
    damping = check_number(damping, "damping", 0, below=1)
    return restarted(graph, _columns(graph, starts, "starts"), damping / (1 - damping), progress)


def heat_scores(
    g: GraphLike, starts: Any, time: float = 5.0, *, progress: Progress | None = None
) -> Floats:
    """Return Σ e^-t t^k / k! S^k starts = exp(-t (I - S)) starts, for (N,) or (N, C) starts.

    >>> heat_scores(nx.path_graph(2), [1, 0], time=np.log(2))
    array([0.625, 0.375])
    """
    graph = as_graph(g)
    return hop_sum(graph, _columns(graph, starts, "starts"), heat_filter(time), progress)


def regularize(
    g: GraphLike, signal: Any, alpha: float, *, sigma: float = 0.5, progress: Progress | None = None
) -> Floats:
    """Return C y, where C = D^(1/2-σ) (I + α Ln)⁻¹ D^(σ-1/2): close to y, and smooth on the graph.

    σ = 1 is the standard Laplacian method, σ = 1/2 the normalised one and the Wiener filter, and
    σ = 0 PageRank with damping α/(1 + α). Only σ = 1 leaves a constant unchanged, so with any
    other remove a measured signal's mean first. A directed graph uses (W + Wᵀ)/2.

    >>> gt.regularize(nx.path_graph(3), [0, 3, 0], alpha=1, sigma=1)
    array([1., 2., 1.])
    """
    graph = as_graph(g).to_undirected()
    alpha, y = check_number(alpha, "alpha", 0), _columns(graph, signal, "signal")
    scale = degree_powers(graph, sigma)
    # C = D^-σ ((1 + α) I - α S)⁻¹ D^σ: PageRank between two scalings.
    return (restarted(graph, (y.T * scale).T, alpha, progress).T / scale).T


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


def restarted(
    graph: Graph, starts: Floats, alpha: float, progress: Progress | None = None
) -> Floats:
    """Return ((1 + α) I - α S)⁻¹ starts: a walker that makes α moves, on average, per restart."""
    if not (alpha and starts.any()):
        return starts
    if alpha <= SERIES_ALPHA and len(graph) > SMALL_NODES:
        if graph.directed:
            return hop_sum(graph, starts, pagerank_filter(alpha / (1 + alpha)), progress)
        return chebyshev_kernel(graph, np.ascontiguousarray(starts), alpha, progress)
    if graph.directed:
        if alpha > 1e10:
            raise ValueError(
                "Restarts this rare are lost in rounding on a directed graph."
                " For the limit, use stationary_distribution with restart=0."
            )
        walk = (1 + alpha) * sparse.eye_array(len(graph)) - alpha * walk_matrix(graph)
        return solve_directed(walk, starts, progress=progress)
    weights, degrees = walk_weights(graph)
    # Beyond this, 1 + α rounds to α, and the system turns singular.
    capped = min(alpha, 1e14)
    system = sparse.diags_array((1 + capped) * degrees) - capped * weights
    if alpha <= 1e8:
        return (solve(system, starts, progress=progress).T * degrees).T
    # So large an α leaves rounding errors in the settled part, which is known: set it apart.
    settled = spread_by_degree(graph, starts)
    rest = (solve(system, starts - settled, progress=progress).T * degrees).T * (capped / alpha)
    return settled + rest - spread_by_degree(graph, rest)


def spread_by_degree(graph: Graph, x: Floats) -> Floats:
    """Share out each component's total by degree: where a walk on an undirected graph settles."""
    degrees, parts = walk_weights(graph)[1], graph.components
    totals = np.zeros((parts.max() + 1, *x.shape[1:]))
    np.add.at(totals, parts, x)
    shares: Floats = (totals[parts].T * (degrees / np.bincount(parts, degrees)[parts])).T
    return shares


def _columns(graph: Graph, values: Any, name: str) -> Floats:
    columns = node_values(graph, values, name)
    # Four arrays of this size are in use at once.
    remedy, unit = "Pass fewer signals or classes at once.", "nodes × columns"
    check_size(columns.size, MAX_ENTRIES // 4, "A converged diffusion", remedy, unit=unit)
    return columns
