"""A covariance matrix, conditioned on one picked node after another."""

from collections.abc import Callable, Sequence

import numpy as np

from gsptutor.graph.checks import check_size
from gsptutor.graph.types import Floats

#: Picks times nodes: the numbers that a factor, or a table of scores, may hold.
MAX_ENTRIES = 30_000_000


def check_budget(budget: int, size: int) -> None:
    """Refuse more picks than a factor for ``size`` nodes has room for."""
    remedy = 'Lower the budget, or use method="degree".'
    check_size(budget, MAX_ENTRIES // size, "On this graph the budget", remedy, unit="picks")


class PivotedCholesky:
    """The first rows F of a Cholesky factor of C, pivoting on the picks.

    What is left of C once the picks are known is C - FᵀF. Each pick needs one column of C, so C
    need not be formed. Rows are kept, and a new list of picks reuses those of its shared start.

    >>> covariance = np.array([[4.0, 2.0], [2.0, 5.0]])
    >>> factor = PivotedCholesky(lambda i: covariance[i], 2)
    >>> factor.reserve(2)
    >>> factor.rows([0, 1])
    array([[2., 1.],
           [0., 2.]])
    """

    def __init__(self, column: Callable[[int], Floats], size: int) -> None:
        self._column = column
        self._picks: list[int] = []
        self._rows = np.empty((0, size))

    def reserve(self, budget: int) -> None:
        """Make room for ``budget`` picks."""
        room, size = self._rows.shape
        check_budget(budget, size)
        if budget > room:
            self._rows = np.vstack([self._rows, np.empty((budget - room, size))])

    def rows(self, picks: Sequence[int]) -> Floats:
        """Return F, with one row per pick. It is valid until the next call."""
        if list(picks) != self._picks[: len(picks)]:
            for step, pick in enumerate(picks):
                if self._picks[step : step + 1] != [pick]:
                    del self._picks[step:]
                    earlier = self._rows[:step]
                    left = self._column(pick) - earlier[:, pick] @ earlier
                    # A pivot that rounding has wiped out explains nothing more.
                    self._rows[step] = left / np.sqrt(left[pick]) if left[pick] > 0 else 0
                    self._picks.append(pick)
        return self._rows[: len(picks)]

    def explained(self, picks: Sequence[int]) -> Floats:
        """Return the diagonal of FᵀF: how much of each node's variance the picks explain."""
        rows = self.rows(picks)
        explained: Floats = np.einsum("kn,kn->n", rows, rows)
        return explained
