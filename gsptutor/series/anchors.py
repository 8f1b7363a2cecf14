"""The two far-apart nodes that anchor the poster's map, in every component at once."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csgraph

from gsptutor.graph.core import Graph
from gsptutor.graph.hops import hops_from
from gsptutor.graph.parts import first_largest
from gsptutor.graph.types import Ints

#: All pairs are compared while the nodes times the nodes and edges stay below this.
EXACT_WORK = 5_000_000
SWEEPS = 4


class Anchors(NamedTuple):
    """The positions of each component's two anchors, and the most hops between any such two."""

    high: Ints
    low: Ints
    diameter: float
    exact: bool


# An explorer asks again at each move of its α slider.
_found: WeakKeyDictionary[Graph, Anchors] = WeakKeyDictionary()


def far_anchors(g: Graph) -> Anchors:
    """Find two nodes a diameter apart in each component of an undirected graph.

    On a large graph, sweep breadth-first to the farthest node, then to the farthest from that, and
    so on. The pair is then a diameter apart or nearly.

    >>> far_anchors(gt.Graph(nx.path_graph(5)))
    Anchors(high=array([4]), low=array([0]), diameter=4.0, exact=True)
    """
    if g not in _found:
        exact = len(g) * (len(g) + g.edge_count) <= EXACT_WORK
        if exact:
            table = csgraph.dijkstra(g.adjacency, unweighted=True)
            high = first_largest(g, table.max(axis=1, where=np.isfinite(table), initial=0))
        else:
            high = first_largest(g, g.degrees)
        for _ in range(1 if exact else SWEEPS):
            hops = hops_from(g.adjacency, high)
            low, high = high, first_largest(g, hops)
        _found[g] = Anchors(high, low, float(hops.max()), exact)
    return _found[g]
