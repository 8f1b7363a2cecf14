"""Sinkhorn scaling: weights whose rows and columns all sum to 1."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.diffusion.solver import solve
from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph, as_graph, with_weights
from gsptutor.graph.operators import scaled
from gsptutor.graph.progress import track, watched
from gsptutor.graph.types import Floats, GraphLike, Node, Sparse

SWEEPS, NEWTON_STEPS = 100, 100


@watched
def sinkhorn(g: GraphLike, *, loops: float = 0.0) -> Graph:
    """Return the graph with doubly stochastic weights diag(r) W diag(c).

    Not every pattern of edges allows this: a star's leaves each need weight 1 on their one edge,
    which is too much for the centre. ``loops`` first adds a loop of that weight to every node,
    after which every undirected graph can be scaled.

    Twin: ``gt.textbook.sinkhorn``.

    >>> sinkhorn(nx.cycle_graph(3)).adjacency.toarray()
    array([[0. , 0.5, 0.5],
           [0.5, 0. , 0.5],
           [0.5, 0.5, 0. ]])
    """
    graph = as_graph(g)
    size, loops = len(graph), check_number(loops, "loops", 0)
    weights = sparse.csr_array(graph.adjacency + loops * sparse.eye_array(size))
    if obstacle := _obstacle(weights, graph.nodes):
        remedy = "g.to_undirected() with loops=1" if graph.directed else "loops=1"
        raise ValueError(
            f"No scaling makes these weights doubly stochastic: {obstacle}."
            f" Pass {remedy}, which adds a loop to every node and always works."
        )
    if graph.directed:
        # Rows and columns become the two sides of one undirected graph.
        blocks: list[list[Sparse | None]] = [[None, weights], [weights.T.tocsr(), None]]
        sides = sparse.csr_array(sparse.block_array(blocks))
        left, right = _balance(sides).reshape(2, size)
    else:
        left = right = _balance(weights)
    note = "The weights are scaled to be doubly stochastic."
    return with_weights(graph, scaled(weights, left, right), note)


def _obstacle(weights: Sparse, nodes: tuple[Node, ...]) -> str:
    """Say why no scaling exists, if none does.

    One exists when each edge is part of a perfect matching of rows to columns (Sinkhorn and Knopp).
    """
    row_of = csgraph.maximum_bipartite_matching(weights, perm_type="row")
    if row_of.min() < 0:
        return f"too few nodes link to node {nodes[row_of.argmin()]!r} and others like it"
    # An edge can join the matching if it lies on a cycle of swaps.
    parts = csgraph.connected_components(weights[row_of], connection="strong")[1]
    rows, columns = weights.nonzero()
    if (stuck := np.flatnonzero(parts[np.argsort(row_of)[rows]] != parts[columns])).size:
        edge = nodes[rows[stuck[0]]], nodes[columns[stuck[0]]]
        return f"the edge {edge!r} would need weight 0"
    return ""


def _balance(weights: Sparse) -> Floats:
    """Return x for which the rows of diag(x) W diag(x) sum to 1, for symmetric W."""
    x: Floats = 1 / np.sqrt(weights.sum(axis=1))
    for step in track(range(SWEEPS + NEWTON_STEPS)):
        sums = x * (weights @ x)
        if np.abs(sums - 1).max() < 1e-13:
            return x
        if step < SWEEPS:
            x = x / np.sqrt(sums)
        else:
            # Sweeps crawl on long, thin graphs, so Newton's method on log x finishes the work.
            slopes = scaled(weights, x, x) + sparse.diags_array(sums * (1 + 1e-12))
            change = solve(slopes, 1 - sums)
            x = x * np.exp(change / max(1, np.abs(change).max()))
    raise ValueError("The scaling did not settle: the weights span too wide a range. Raise loops.")
