"""The default order: let the edges pull, rank the nodes afresh, and repeat."""

from gsptutor.graph.core import Graph
from gsptutor.graph.types import Progress
from gsptutor.series.nodemap import Edges, NodeMap
from gsptutor.series.spectral import spectral_map
from gsptutor.series.ssl import ssl_map


def relaxed_map(g: Graph, progress: Progress, *, seed: int = 0) -> NodeMap:
    """Improve several orders by relaxation."""
    edges = Edges.of(g)
    starts = [ssl_map(g, progress).ranks, spectral_map(g, progress).ranks]
    return NodeMap.of(g, min(starts, key=edges.cost), "relaxation")
