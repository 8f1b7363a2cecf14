"""From a graph to a time series: a random walk, seen through a node map."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.diffusion import walk_positions
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.parts import parts_by_size
from gsptutor.graph.progress import stage, watched
from gsptutor.graph.types import Floats, GraphLike, Ints
from gsptutor.graph.values import node_values, start_distribution
from gsptutor.series.maps import map_nodes
from gsptutor.series.nodemap import NodeMap

MAX_LENGTH = 10_000_000


@watched
def graph_to_series(
    g: GraphLike, length: int, *, intervals: Any = None, start: Any = None, seed: int = 0
) -> Floats:
    """Walk the graph, and at each node draw a sample uniformly from that node's interval.

    Twin: ``gt.textbook.graph_to_series``.

    Parameters
    ----------
    g
        A graph. The walk follows its arrows, if it has any.
    length
        The number of samples.
    intervals
        One (low, high) per node, or a result of ``map_nodes``. By default the graph's own, which
        a quantile graph has, or else those of ``map_nodes(g)``.
    start
        A node, several, or weights by node. By default a node of the largest component, drawn in
        proportion to its degree.

    Examples
    --------
    >>> gt.graph_to_series(nx.path_graph(2), 4, intervals=[(0, 0), (5, 5)], start=0)
    array([0., 5., 0., 5.])
    """
    graph = as_graph(g)
    _check_length(length)
    if intervals is None:
        with stage(0, 0.5):
            intervals = map_nodes(graph).intervals if graph.intervals is None else graph.intervals
    elif isinstance(intervals, NodeMap):
        rising = intervals.intervals[np.argsort(intervals.ranks)]
        intervals = dict(zip(intervals.order, rising, strict=True))
    bounds = node_values(graph, intervals, "intervals")
    if bounds.shape != (len(graph), 2):
        raise ValueError(f"intervals needs a low and a high per node, not shape {bounds.shape}.")
    if (is_reversed := bounds[:, 0] > bounds[:, 1]).any():
        node = graph.nodes[is_reversed.argmax()]
        raise ValueError(f"The interval of node {node!r} ends below its start. Give (low, high).")
    with stage(0.5, 1):
        return amplitudes_along(bounds, *series_walk(graph, length, start=start, seed=seed))


def series_walk(
    g: GraphLike, length: int, *, start: Any = None, seed: int = 0
) -> tuple[Ints, Floats]:
    """Return all that is random in a series, so that one walk can be seen through several maps.

    On a directed graph, a walker trapped where there is no way back sooner or later starts afresh.

    Returns
    -------
    positions
        The position in ``g.nodes`` of the node visited at each time.
    fractions
        How far up that node's interval each sample lies, from 0 to 1.

    Examples
    --------
    >>> series_walk(nx.cycle_graph(3, nx.DiGraph), 5, start=1)[0].tolist()
    [1, 2, 0, 1, 2]
    """
    graph = as_graph(g)
    length, seed = _check_length(length), check_count(seed, "seed")
    # How often each node is met: for a quantile graph, the share of the samples in each bin.
    frequencies = graph.to_undirected().degrees
    if start is None:
        start = (parts_by_size(graph) == 0) * frequencies
        start = start if start.any() else graph.nodes[0]
    origin, exits = start_distribution(graph, start), _trap_exits(graph)
    if exits.any():
        # An extra node leads from the traps to everywhere. Its visits, at most half, are dropped.
        blocks: Any = [[graph.adjacency, exits[:, None]], [frequencies[None, :], None]]
        opened = Graph(sparse.block_array(blocks), directed=True)
        positions = walk_positions(opened, np.append(origin, 0), 2 * length - 2, seed=seed)[:, 0]
        positions = positions[positions < len(graph)][:length]
    else:
        positions = walk_positions(graph, origin, length - 1, seed=seed)[:, 0]
    return positions, np.random.default_rng([seed, 1]).random(length)


def amplitudes_along(intervals: Floats, positions: Ints, fractions: Floats) -> Floats:
    """Return the series that a walk draws, given each node's (low, high).

    >>> amplitudes_along(np.array([[0, 1], [1, 3]]), np.array([1, 0]), np.array([0.5, 0.5]))
    array([2. , 0.5])
    """
    low, high = np.asarray(intervals, dtype=float).T
    return np.asarray(low[positions] + (high - low)[positions] * fractions)


def _check_length(length: int) -> int:
    length = check_count(length, "length", 1)
    check_size(length, MAX_LENGTH, "A series", "Join several, from other seeds.", unit="samples")
    return length


def _trap_exits(g: Graph) -> Floats:
    """Return the weight with which each node sends a trapped walker back to the start.

    A trap is a set of nodes that reach one another and nothing else. It gets as much weight out
    as leads in, so a walker stays in the last bins about as long as the series did.
    """
    if not (g.directed and g.degrees.any()):
        return np.zeros(len(g))
    count, groups = csgraph.connected_components(g.adjacency, connection="strong")
    edges = g.adjacency.tocoo()
    tails, heads = groups[edges.row], groups[edges.col]
    crossing = edges.data * (tails != heads)
    is_trap = (np.bincount(tails, crossing, count) == 0) & (count > 1)
    inflow = np.maximum(np.bincount(heads, crossing, count), edges.data.min())
    return np.asarray((is_trap * inflow / np.bincount(groups))[groups])
