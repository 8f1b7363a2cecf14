"""From the nodes of a graph to intervals of amplitude."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count, check_method, check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.progress import report, watched
from gsptutor.graph.types import GraphLike
from gsptutor.series.annealing import annealed_map
from gsptutor.series.nodemap import NodeMap
from gsptutor.series.relaxation import relaxed_map
from gsptutor.series.spectral import spectral_map
from gsptutor.series.ssl import ssl_map

#: Nodes plus edges, for every method but ``random``.
MAX_MAP_SIZE = 2_000_000


def random_map(g: Graph, *, seed: int = 0) -> NodeMap:
    """Shuffle the nodes: the baseline that every other map should beat.

    >>> gt.map_nodes(nx.path_graph(3), method="random").method
    'random'
    """
    # The 2 sets this stream apart, or it could undo a shuffle that a user made with the same seed.
    ranks = np.random.default_rng([check_count(seed, "seed"), 2]).permutation(len(g))
    return NodeMap.of(g, ranks, "random")


METHODS: dict[str, Callable[..., NodeMap]] = {
    "relaxation": relaxed_map,
    "ssl": ssl_map,
    "spectral": spectral_map,
    "annealing": annealed_map,
    "random": random_map,
}


@watched
def map_nodes(g: GraphLike, *, method: str = "auto", **options: Any) -> NodeMap:
    """Give each node an interval of amplitudes, so that a random walk draws a smooth series.

    Neighbours should get nearby intervals: good ranks r have a low cost ``Σ w_ij |r_i - r_j|``.

    Parameters
    ----------
    g
        A graph. If it is directed, (W + Wᵀ)/2 is used.
    method
        ``"relaxation"`` (``seed=``), which is what ``"auto"`` runs; ``"ssl"``, the map of Girault
        et al. (``anchors=``, ``alpha=``, ``sigma=``); ``"spectral"``; ``"annealing"`` (``steps=``,
        ``seed=``); or ``"random"`` (``seed=``).
    progress
        Called often with the share done. It may raise to stop the work.

    Examples
    --------
    >>> gt.map_nodes(nx.Graph(["ab", "cd", "bd"]))
    NodeMap by relaxation: 4 nodes, cost 3
      Low to high: 'a', 'b', 'd', 'c'
    """
    graph = as_graph(g)
    name = check_method(method, METHODS, "relaxation", options)
    if name != "random":
        size, remedy = len(graph) + graph.edge_count, 'Only method="random" goes further.'
        check_size(size, MAX_MAP_SIZE, "A node map", remedy, unit="nodes and edges")
    result = METHODS[name](graph, **options)
    report(1.0)
    return result
