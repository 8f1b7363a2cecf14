"""Small weight matrices on which exercises are checked, and the names of common mistakes."""

from collections.abc import Iterable

import numpy as np

from gsptutor.graph.types import Floats

ELEMENTWISE_POWER = "an elementwise power for a matrix power"
TRANSPOSED_WALK = "the transposed walk matrix"
MISSING_FIRST_TERM = "a missing k = 0 term"
RESPONSE_ON_NODES = "a frequency response applied to node values"
VARIANCE_FOR_SMOOTHNESS = "variance taken for smoothness"
TOP_SCORES = "the top M scores taken for a greedy choice"
LABELLED_COUNTED = "labelled nodes counted in the error"
PARTS_IGNORED = "disconnected parts ignored"


def weights(edges: Iterable[tuple[int, int, float]], *, directed: bool = False) -> Floats:
    """Return the read-only matrix W of (from, to, weight) edges.

    >>> weights([(0, 1, 2)])
    array([[0., 2.],
           [2., 0.]])
    """
    sources, targets, values = zip(*edges, strict=True)
    matrix = np.zeros((max(sources + targets) + 1,) * 2)
    matrix[sources, targets] = values
    matrix = matrix if directed else np.maximum(matrix, matrix.T)
    matrix.flags.writeable = False
    return matrix


#: Three nodes in a row.
PATH = weights([(0, 1, 1), (1, 2, 1)])
#: The graph that the lessons work by hand: the triangle 0, 1, 2 with the tail 2, 3, 4.
KITE = weights([(0, 1, 1), (0, 2, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1)])
#: No two nodes are alike, so nothing ties.
WEIGHTED = weights([(0, 1, 3), (0, 2, 1), (1, 2, 2), (2, 3, 0.5), (3, 4, 4), (1, 4, 1), (4, 5, 2)])
#: A triangle, and apart from it one edge.
ISLANDS = weights([(0, 1, 1), (0, 2, 2), (1, 2, 1), (3, 4, 3)])
#: Directed. Every node can reach every other.
ONE_WAY = weights([(0, 1, 1), (1, 2, 2), (2, 0, 1), (2, 3, 3), (3, 0, 1)], directed=True)
#: Three parts, whose nodes are not numbered in a row.
SCATTERED = weights([(0, 3, 1), (3, 6, 2), (1, 5, 1), (2, 4, 3), (4, 7, 1), (2, 7, 2), (7, 8, 1)])
#: Node 0 has an edge to itself.
LOOPED = weights([(0, 0, 2), (0, 1, 1), (1, 2, 3)])

#: Undirected and connected, smallest first.
CONNECTED = (PATH, KITE, WEIGHTED)
