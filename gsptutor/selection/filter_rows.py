"""The PageRank filter H = Σ h_k S^k, whose rows both of the paper's methods choose among."""

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_matrix
from gsptutor.graph.types import Floats, Ints, Sparse

#: The highest filter order. With damping 0.99, later hops carry under 1e-4 of the mass.
MAX_HOPS = 1000


class FilterRows:
    """Products with H, by Horner's rule on the sparse walk matrix.

    >>> h = FilterRows(gt.Graph(nx.path_graph(3)), damping=0.5, hops=1)
    >>> h.rows(np.arange(3))
    array([[0.5  , 0.125, 0.   ],
           [0.25 , 0.5  , 0.25 ],
           [0.   , 0.125, 0.5  ]])
    """

    def __init__(self, g: Graph, damping: float, hops: int) -> None:
        damping = check_number(damping, "damping", 0, below=1)
        hops = check_count(hops, "hops", 0, MAX_HOPS)
        self.coefficients = (1 - damping) * damping ** np.arange(hops + 1)
        self.size = len(g)
        self._walk = walk_matrix(g)
        self._back = sparse.csr_array(self._walk.T) if g.directed else self._walk.T

    def times(self, vectors: Floats) -> Floats:
        """Return H times a vector, or times each column of a matrix."""
        return self._horner(self._walk, vectors)

    def rows(self, nodes: Ints) -> Floats:
        """Return the rows of H that belong to these nodes."""
        units = np.zeros((self.size, len(nodes)))
        units[nodes, np.arange(len(nodes))] = 1
        return self._horner(self._back, units).T

    def _horner(self, shift: Sparse, vectors: Floats) -> Floats:
        total: Floats = self.coefficients[-1] * vectors
        for coefficient in self.coefficients[-2::-1]:
            total = shift @ total + coefficient * vectors
        return total
