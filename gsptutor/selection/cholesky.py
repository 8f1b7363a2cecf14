"""A covariance matrix, conditioned on one picked node after another."""

import numpy as np

from gsptutor.graph.checks import check_size
from gsptutor.graph.types import Floats

#: Picks times nodes: the numbers that a factor, or a table of scores, may hold.
MAX_ENTRIES = 30_000_000


class PivotedCholesky:
    """The first rows F of a Cholesky factor of C, pivoting on the picks.

    What is left of C once the picks are known is C - FᵀF. Each pick needs one column of C, so C
    need not be formed.

    >>> C, factor = np.array([[4.0, 2.0], [2.0, 5.0]]), PivotedCholesky(budget=2, size=2)
    >>> factor.add(0, C[0]), factor.add(1, C[1])
    (array([2., 1.]), array([0., 2.]))
    """

    def __init__(self, budget: int, size: int) -> None:
        remedy = 'Lower the budget, or use method="degree".'
        check_size(budget, MAX_ENTRIES // size, "On this graph the budget", remedy, unit="picks")
        self._room = np.empty((budget, size))
        self.rows: Floats = self._room[:0]
        #: The diagonal of FᵀF: how much of each node's variance the picks explain.
        self.explained: Floats = np.zeros(size)

    def add(self, pick: int, column: Floats) -> Floats:
        """Add the row for a pick, given its column of C, and return that row."""
        left = column - self.rows[:, pick] @ self.rows
        self.rows = self._room[: len(self.rows) + 1]
        # A pivot that rounding has wiped out explains nothing more.
        self.rows[-1] = left / np.sqrt(left[pick]) if left[pick] > 0 else 0
        self.explained += self.rows[-1] ** 2
        return np.asarray(self.rows[-1])
