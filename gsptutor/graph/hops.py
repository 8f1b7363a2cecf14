"""Distances that count hops, whatever the weights."""

import numpy as np
from scipy.sparse import csgraph

from gsptutor.graph.types import Floats, Ints, Sparse


def hops_from(weights: Sparse, sources: int | Ints) -> Floats:
    """Return each node's number of hops from the nearest source, or infinity if there is no way.

    >>> hops_from(gt.Graph(nx.path_graph(4)).adjacency, 1)
    array([1., 0., 1., 2.])
    """
    return csgraph.dijkstra(weights, indices=np.atleast_1d(sources), unweighted=True, min_only=True)


def farthest(weights: Sparse, sources: int | Ints) -> tuple[int, float]:
    """Return the reachable node that is the most hops from the nearest source, and those hops.

    >>> farthest(gt.Graph(nx.path_graph(4)).adjacency, 1)
    (3, 2.0)
    """
    hops = hops_from(weights, sources)
    node = int(np.where(np.isfinite(hops), hops, -1).argmax())
    return node, float(hops[node])
