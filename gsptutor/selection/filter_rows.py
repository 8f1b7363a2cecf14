"""The PageRank filter H = Σ h_k S^k, whose rows both of the paper's methods choose among."""

from typing import Any

import numpy as np

from gsptutor.diffusion import pagerank_filter
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_matrix
from gsptutor.graph.types import Floats, Ints

#: The highest filter order. With damping 0.99, later hops carry under 1e-4 of the mass.
MAX_HOPS = 1000
#: Products work on this many vectors at once, which keeps them in the processor's cache.
BLOCK = 32


class FilterRows:
    """Products with H, which is never formed. Twin: ``gt.textbook.pagerank_matrix``.

    >>> h = FilterRows(gt.Graph(nx.path_graph(3)), damping=0.5, hops=1)
    >>> h.rows(np.arange(3))
    array([[0.5  , 0.125, 0.   ],
           [0.25 , 0.5  , 0.25 ],
           [0.   , 0.125, 0.5  ]])
    """

    def __init__(self, g: Graph, damping: float, hops: int) -> None:
        self.coefficients = pagerank_filter(damping, check_count(hops, "hops", 0, MAX_HOPS))
        self.size, self.walk = len(g), walk_matrix(g)
        # If a fifth of all pairs are joined, dense products are quicker.
        self._forward: Any = self.walk.toarray() if self.size**2 < 5 * self.walk.nnz else self.walk
        self._back: Any = self.walk.T.tocsr() if self._forward is self.walk else self._forward.T

    def times(self, vectors: Floats) -> Floats:
        """Return H times a vector, or times each column of a matrix."""
        return self._horner(self._forward, vectors.shape, ..., np.ascontiguousarray(vectors))

    def transposed_times(self, vectors: Floats) -> Floats:
        """Return Hᵀ times a vector, or times each column of a matrix."""
        return self._horner(self._back, vectors.shape, ..., vectors)

    def rows(self, nodes: Ints) -> Floats:
        """Return the rows of H that belong to these nodes."""
        count = len(nodes)
        return self._horner(self._back, (self.size, count), (nodes, np.arange(count))).T

    def column_sums(self, nodes: Ints, groups: Ints, count: int) -> Floats:
        """Return an (N, count) array: the columns of H at ``nodes``, added up within ``groups``."""
        return self._horner(self._forward, (self.size, count), (nodes, groups))

    def _horner(self, shift: Any, shape: tuple[int, ...], where: Any, values: Any = 1.0) -> Floats:
        """Return Σ h_k shiftᵏ X, for the array X that holds ``values`` at ``where``, else 0.

        Horner's rule adds X after each product, which costs next to nothing when X is nearly empty.
        """
        total = np.zeros(shape)
        total[where] = self.coefficients[-1] * values
        for coefficient in self.coefficients[-2::-1]:
            total = shift @ total
            total[where] += coefficient * values
        return total


def blocks(count: int, width: int = BLOCK) -> list[Ints]:
    """Cut 0, 1, ..., count - 1 into runs of at most ``width``.

    >>> blocks(3, 2)
    [array([0, 1]), array([2])]
    """
    return [np.arange(low, min(low + width, count)) for low in range(0, count, width)]
