"""The squared row norms of the filter: bounded for all nodes, and computed only where needed.

H has no negative entry, so adding entries of a row before squaring can only raise the total:

    ‖h_i‖² = Σ_j H_ij²  ≤  Σ_groups (Σ_{j in group} H_ij)².

With the columns dealt into k groups, k products with H bound all N rows at once. The bound holds
for every way of dealing, so chance decides only how much work is saved, never which node wins.
"""

from collections.abc import Callable

import numpy as np

from gsptutor.graph.types import Floats, Ints
from gsptutor.selection.filter_rows import BLOCK, FilterRows, blocks

#: Up to this many nodes, every norm is computed.
ALL_ROWS = 600
FIRST_GROUPS = 128


class RowNorms:
    """What is known of ‖h_i‖²: an upper bound and an estimate, both exact where ``known``.

    >>> norms = RowNorms(FilterRows(gt.Graph(nx.path_graph(3)), damping=0.5, hops=1))
    >>> norms.prepare(lambda: None)
    >>> norms.upper
    array([0.265625, 0.375   , 0.265625])
    """

    def __init__(self, rows: FilterRows) -> None:
        self.filter = rows
        self.upper: Floats = np.full(rows.size, np.inf)
        self.estimate: Floats = np.zeros(rows.size)
        self.known = np.zeros(rows.size, dtype=bool)
        self._groups = 0
        self._rows_since_bound = 0
        self._is_local = rows.size > ALL_ROWS

    @property
    def batch(self) -> int:
        """How many rows are worth computing at once."""
        return 8 * BLOCK if self._is_local and self.known.any() else BLOCK

    def prepare(self, heartbeat: Callable[[], None]) -> None:
        """Give every node a finite bound, unless that has been done."""
        if self.filter.size <= ALL_ROWS:
            self.compute(np.flatnonzero(~self.known), heartbeat)
        elif not self._groups:
            self._bound(FIRST_GROUPS, heartbeat)

    def refine(self, contenders: Ints, heartbeat: Callable[[], None]) -> None:
        """Learn more about a batch of nodes that could win."""
        finer = 3 * self._groups
        # Once single rows have cost as much as a finer bound would, buy the bound.
        if finer < min(2 * self._rows_since_bound, self.filter.size / 4):
            self._bound(finer, heartbeat)
        else:
            self.compute(contenders, heartbeat)

    def compute(self, nodes: Ints, heartbeat: Callable[[], None]) -> None:
        """Make the norms of these nodes exact."""
        for block in blocks(len(nodes), self.batch):
            heartbeat()
            some = nodes[block]
            norms = self.filter.local_norms(some) if self._is_local else None
            if norms is None:
                self._is_local = False
                self._rows_since_bound += len(some)
                rows = (self.filter.rows(some[part]) for part in blocks(len(some)))
                norms = np.concatenate([np.einsum("in,in->i", row, row) for row in rows])
            self.upper[some] = self.estimate[some] = norms
            self.known[some] = True

    def _bound(self, groups: int, heartbeat: Callable[[], None]) -> None:
        size = self.filter.size
        group = np.random.default_rng(groups).permutation(size) % groups
        squares, sums = np.zeros(size), np.zeros(size)
        for block in blocks(groups):
            heartbeat()
            members = np.flatnonzero((block[0] <= group) & (group <= block[-1]))
            summed = self.filter.column_sums(members, group[members] - block[0], len(block))
            squares += np.einsum("ng,ng->n", summed, summed)
            sums += summed @ np.ones(len(block))
        # Two columns share a group with chance 1/k, which tells the bound's average excess.
        unbiased = (squares - sums**2 / groups) / (1 - 1 / groups)
        self.upper = np.where(self.known, self.upper, np.minimum(self.upper, squares))
        self.estimate = np.where(self.known, self.upper, np.minimum(self.upper, unbiased))
        self._groups, self._rows_since_bound = groups, 0
