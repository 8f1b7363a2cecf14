"""Walks that never settle."""

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.hops import hops_from
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.types import Floats


def is_periodic(g: Graph, origin: Floats) -> bool:
    """Tell whether all the mass from ``origin`` cycles through separate sets of nodes for ever.

    Number the nodes by their hops from the start. If there is a p > 1 such that every edge raises
    that number by 1, modulo p, then after k steps the walker is on a node numbered k, modulo p.

    >>> [is_periodic(gt.Graph(nx.cycle_graph(n)), np.eye(n)[0]) for n in (5, 6)]
    [False, True]
    """
    weights = walk_weights(g)[0]
    hops = hops_from(weights, np.flatnonzero(origin))
    edges = weights.tocoo()
    reached = np.isfinite(hops[edges.row])
    slips = hops[edges.row[reached]] + 1 - hops[edges.col[reached]]
    return bool(np.gcd.reduce(slips.astype(int)) > 1)
