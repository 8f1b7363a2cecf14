"""PageRank, heat and the regularised kernel."""

from typing import Any

from scipy import sparse

from gsptutor.diffusion.filters import heat_filter, hop_sum
from gsptutor.diffusion.solver import solve, solve_directed
from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import walk_matrix, walk_weights
from gsptutor.graph.types import Floats, GraphLike, Progress
from gsptutor.graph.values import node_values


def pagerank_scores(
    g: GraphLike, starts: Any, damping: float = 0.9, *, progress: Progress | None = None
) -> Floats:
    """Return (1 - h) (I - h S)⁻¹ starts."""
    graph = as_graph(g)
    damping = check_number(damping, "damping", 0, below=1)
    return restarted(graph, node_values(graph, starts, "starts"), damping / (1 - damping), progress)


def heat_scores(
    g: GraphLike, starts: Any, time: float = 5.0, *, progress: Progress | None = None
) -> Floats:
    """Return exp(-t (I - S)) starts."""
    graph = as_graph(g)
    return hop_sum(graph, node_values(graph, starts, "starts"), heat_filter(time), progress)


def regularize(
    g: GraphLike, signal: Any, alpha: float, *, sigma: float = 0.5, progress: Progress | None = None
) -> Floats:
    """Return C times the signal."""
    graph = as_graph(g).to_undirected()
    alpha, sigma = check_number(alpha, "alpha", 0), check_number(sigma, "sigma")
    scale = walk_weights(graph)[1] ** sigma
    return (restarted(graph, (node_values(graph, signal, "signal").T * scale).T, alpha).T / scale).T


def restarted(
    graph: Graph, starts: Floats, moves: float, progress: Progress | None = None
) -> Floats:
    """Solve ((1 + α) I - α S) x = starts."""
    if graph.directed:
        system = (1 + moves) * sparse.eye_array(len(graph)) - moves * walk_matrix(graph)
        return solve_directed(sparse.csr_array(system), starts)
    weights, degrees = walk_weights(graph)
    system = sparse.diags_array((1 + moves) * degrees) - moves * weights
    return (solve(system, starts).T * degrees).T
