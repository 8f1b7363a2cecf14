"""Islands: groups of nodes of one class that are cut off from every label of that class."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.classification.fit import assign
from gsptutor.classification.labels import Labels
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import normalized_adjacency
from gsptutor.graph.progress import track
from gsptutor.graph.ties import TOLERANCE
from gsptutor.graph.types import Floats


def without_islands(g: Graph, labels: Labels, votes: Floats) -> Floats:
    """Give the vote of each node on an island, or undecided, to the nearest class off the islands.

    An edge is √(d_i d_j)/w_ij long. The nodes on the way to the nearest class have the same
    nearest class, so no island is left. Twin: ``gt.textbook.without_islands``.
    """
    classes, edges = assign(votes, labels), normalized_adjacency(g).tocoo()
    agree = classes[edges.row] == classes[edges.col]
    inside = sparse.coo_array((agree[agree], (edges.row[agree], edges.col[agree])), edges.shape)
    regions = csgraph.connected_components(inside, directed=False)[1]
    is_adrift = ~np.isin(regions, regions[labels.positions])
    if not is_adrift.any():
        return votes
    count, adrift = len(labels.classes), np.flatnonzero(is_adrift)
    into = is_adrift[edges.col]
    ways = sparse.csr_array((1 / edges.data[into], (edges.row[into], edges.col[into])), edges.shape)
    on_shore = ~is_adrift & (np.diff(ways.indptr) > 0)
    distances = np.full((count, len(adrift)), np.inf)
    for c in track(np.unique(classes[on_shore])):
        shore = np.flatnonzero(on_shore & (classes == c))
        distances[c] = csgraph.dijkstra(ways, indices=shore, min_only=True)[adrift]
    is_nearest = np.isfinite(distances) & (distances <= distances.min(axis=0) * (1 + TOLERANCE))
    votes = votes.copy()
    votes[adrift] = (is_nearest / np.maximum(is_nearest.sum(axis=0), 1)).T
    return votes
