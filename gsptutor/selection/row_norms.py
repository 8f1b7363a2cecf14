"""The squared row norms of the filter: bounded for all nodes, and computed only where needed.

H has no negative entry, so adding entries of a row before squaring can only raise the total:

    ‖h_i‖² = Σ_j H_ij²  ≤  Σ_groups (Σ_{j in group} H_ij)².

With the columns dealt into k groups, k products with H bound all N rows at once. The bound holds
for every way of dealing, so chance decides only how much work is saved, never which node wins.
"""

import numpy as np

from gsptutor.graph.progress import report, track
from gsptutor.graph.types import Floats, Ints
from gsptutor.selection.filter_rows import BLOCK, FilterRows, blocks
from gsptutor.selection.local_norms import LocalNorms
from gsptutor.selection.look_alikes import look_alikes

#: Up to this many nodes, every norm is computed.
ALL_ROWS = 600
FIRST_GROUPS = 128


class RowNorms:
    """What is known of ‖h_i‖²: an upper bound and an estimate, both exact where ``known``.

    >>> RowNorms(FilterRows(gt.Graph(nx.path_graph(3)), damping=0.5, hops=1)).upper
    array([0.265625, 0.375   , 0.265625])
    """

    def __init__(self, h: FilterRows) -> None:
        self.filter = h
        self.upper: Floats = np.full(h.size, np.inf)
        self.estimate: Floats = np.zeros(h.size)
        self.known = np.zeros(h.size, dtype=bool)
        self._groups = self._rows_since_bound = 0
        self._kinds = look_alikes(h.walk, len(h.coefficients) - 1)
        self._local = LocalNorms(h) if h.size > ALL_ROWS else None
        if self._local:
            self._bound(FIRST_GROUPS)
        else:
            self.compute(np.arange(h.size))

    def refine(self, promise: Floats) -> None:
        """Compute the most promising of the unknown rows, or tighten every bound."""
        finer = 3 * self._groups
        # Tighten once the rows since the last bound have cost half of what a finer one would.
        if finer < min(2 * self._rows_since_bound, self.filter.size / 4):
            self._bound(finer)
            return
        unknown = np.flatnonzero(~self.known)
        # Rows that have proved sparse are cheap, so take more of them at once.
        count = min(16 * BLOCK if self._local and self.known.any() else BLOCK, len(unknown))
        self.compute(unknown[np.argpartition(-promise[unknown], count - 1)[:count]])

    def compute(self, nodes: Ints) -> None:
        """Make the norms of these nodes exact, and so those of the nodes that look like them."""
        report(self.known.mean())
        nodes = nodes[~self.known[nodes]]
        nodes = nodes[np.unique(self._kinds[nodes], return_index=True)[1]]
        if not nodes.size:
            return
        norms = self._local.of(nodes) if self._local else None
        if norms is None:
            self._local = None
            self._rows_since_bound += len(nodes)
            rows = (self.filter.rows(nodes[block]) for block in track(blocks(len(nodes))))
            norms = np.concatenate([np.einsum("in,in->i", some, some) for some in rows])
        by_kind = np.zeros(self.filter.size)
        by_kind[self._kinds[nodes]] = norms
        is_found = by_kind[self._kinds] > 0
        self.upper[is_found] = self.estimate[is_found] = by_kind[self._kinds[is_found]]
        self.known |= is_found

    def _bound(self, groups: int) -> None:
        size = self.filter.size
        group = np.random.default_rng(groups).permutation(size) % groups
        squares, sums = np.zeros(size), np.zeros(size)
        for block in track(blocks(groups)):
            members = np.flatnonzero((block[0] <= group) & (group <= block[-1]))
            summed = self.filter.column_sums(members, group[members] - block[0], len(block))
            squares += np.einsum("ng,ng->n", summed, summed)
            sums += summed @ np.ones(len(block))
        # Two columns share a group with chance 1/k, so we know by how much the bound tends to err.
        unbiased = (squares - sums**2 / groups) / (1 - 1 / groups)
        self.upper = np.where(self.known, self.upper, np.minimum(self.upper, squares))
        self.estimate = np.where(self.known, self.upper, np.minimum(self.upper, unbiased))
        self._groups, self._rows_since_bound = groups, 0
