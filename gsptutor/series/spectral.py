"""The spectral order."""

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.parts import for_each_part
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Ints, Progress, Sparse
from gsptutor.series.nodemap import NodeMap, inverse

FAINTEST = 1e-10


def spectral_map(g: Graph, progress: Progress) -> NodeMap:
    """Sort each component by its Fiedler vector, the eigenvector of D - W after the constant one.

    Of all centred unit vectors it minimises Σ w_ij (x_i - x_j)², a smooth stand-in for the cost.

    >>> gt.map_nodes(nx.Graph(["ab", "cd", "bd"]), method="spectral").order
    ['a', 'b', 'd', 'c']
    """

    def sort(weights: Sparse) -> Ints:
        if weights.shape[0] <= 2:
            return np.arange(weights.shape[0])
        weights.setdiag(0)  # Loops are no part of D - W.
        weights.eliminate_zeros()
        # Fainter edges than this are lost in rounding, and the eigenvector with them.
        weights.data = weights.data.clip(FAINTEST * weights.data.max())
        lowest = spectrum(weights, count=2, laplacian="combinatorial", progress=progress)
        fiedler = lowest.eigenvectors[:, 1]
        return np.argsort(tied_ranks(-fiedler, floor=1e-11 * np.abs(fiedler).max()), kind="stable")

    nodes, orders = for_each_part(g, sort)
    sizes = [len(order) for order in orders]
    offsets = np.repeat(np.cumsum(sizes) - sizes, sizes)
    return NodeMap.of(g, inverse(nodes[offsets + np.concatenate(orders)]), "spectral")
