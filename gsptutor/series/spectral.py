"""The spectral order."""

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Progress
from gsptutor.series.nodemap import NodeMap, inverse, parts_by_size


def spectral_map(g: Graph, progress: Progress) -> NodeMap:
    """Sort each component by its Fiedler vector, the eigenvector of D - W after the constant one.

    Of all centred unit vectors it minimises Σ w_ij (x_i - x_j)², a smooth stand-in for the cost.

    >>> gt.map_nodes(nx.Graph(["ab", "cd", "bd"]), method="spectral").order
    ['a', 'b', 'd', 'c']
    """
    parts = parts_by_size(g)
    order = np.argsort(parts, kind="stable")
    weights = g.to_undirected().adjacency[order][:, order]
    sizes = np.bincount(parts)
    start = 0
    for end in np.cumsum(sizes[sizes > 2]):
        progress(start / len(g))
        part = Graph(weights[start:end, start:end])
        fiedler = spectrum(part, count=2, laplacian="combinatorial").eigenvectors[:, 1]
        levels = tied_ranks(-fiedler, floor=1e-11 * np.abs(fiedler).max())
        order[start:end] = order[start:end][np.argsort(levels, kind="stable")]
        start = end
    return NodeMap.of(g, inverse(order), "spectral")
