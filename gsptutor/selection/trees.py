"""Tails and trees that hang from a graph by one edge."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.graph.core import Graph
from gsptutor.graph.types import Ints


def tree_roots(g: Graph) -> Ints:
    """Return the node of the core that each node hangs from. A node of the core is its own root.

    The core is what is left once leaves are cut until there are none. But if one tree has as many
    edges as that, the whole component is its core. Twin: ``gt.textbook.core_nodes``.

    >>> tree_roots(gt.Graph(nx.lollipop_graph(4, 2))).tolist()
    [0, 1, 2, 3, 3, 3]
    """
    links = sparse.triu(g.adjacency, 1, format="csr").astype(bool)
    links = sparse.csr_array(links + links.T)
    neighbours = np.diff(links.indptr)
    # Once a node has one neighbour left, the sum of its neighbours' positions says which.
    left, sums = neighbours.tolist(), (links @ np.arange(len(g))).tolist()
    sizes = [1] * len(g)
    for first in np.flatnonzero(neighbours == 1).tolist():
        leaf = first
        while left[leaf] == 1:
            parent = sums[leaf]
            sizes[parent] += sizes[leaf]
            sums[parent] -= leaf
            left[parent] -= 1
            left[leaf], leaf = 0, parent
    is_cut, parts = np.array(left) == 0, g.components
    largest_tree = np.zeros(parts.max() + 1, dtype=int)
    np.maximum.at(largest_tree, parts, is_cut * sizes)
    core = np.flatnonzero(~is_cut | (largest_tree >= np.bincount(parts, left) / 2)[parts])
    return csgraph.dijkstra(links, indices=core, min_only=True, return_predecessors=True)[2]
