"""Where to draw each node."""

from weakref import WeakKeyDictionary

import numpy as np

from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.hops import hops_from
from gsptutor.graph.types import Floats, GraphLike

_computed: WeakKeyDictionary[Graph, Floats] = WeakKeyDictionary()


def layout(g: GraphLike) -> Floats:
    """Return a read-only (N, 2) array: the graph's own positions, or else computed ones."""
    graph = as_graph(g)
    if graph.positions is not None:
        return graph.positions
    if graph not in _computed:
        weights = graph.to_undirected().adjacency
        rng = np.random.default_rng(0)
        hops = np.array([hops_from(weights, i) for i in rng.permutation(len(graph))[:30]]).T
        squares = np.minimum(hops, hops[np.isfinite(hops)].max() + 1) ** 2
        squares -= squares.mean(axis=0)
        squares -= squares.mean(axis=1, keepdims=True)
        points = np.zeros((len(graph), 2))
        points[:] = np.linalg.svd(squares, full_matrices=False)[0][:, :2]
        points += rng.normal(0, 0.15 * len(graph) ** -0.5, points.shape)
        points.flags.writeable = False
        _computed[graph] = points
    return _computed[graph]
