"""Distances that count hops, whatever the weights."""

import numpy as np
from scipy.sparse import csgraph

from gsptutor.graph.types import Floats, Ints, Sparse


def hops_from(weights: Sparse, sources: int | Ints) -> Floats:
    """Return each node's number of hops from the nearest source, or infinity if there is no way.

    >>> hops_from(gt.Graph(nx.path_graph(4)).adjacency, 1)
    array([1., 0., 1., 2.])
    """
    return np.asarray(csgraph.dijkstra(weights, indices=sources, unweighted=True, min_only=True))
