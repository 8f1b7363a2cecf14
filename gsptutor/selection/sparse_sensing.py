"""Sparse sensing (SS-AL) of Das, Isufi and Leus, section 3.2."""

from collections.abc import Sequence
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.graph.values import node_values
from gsptutor.selection.cholesky import PivotedCholesky
from gsptutor.selection.filter_rows import FilterRows
from gsptutor.selection.row_norms import RowNorms
from gsptutor.selection.rule import Rule

EPSILON = 1e-6
MAX_NODES = 100_000
#: A node whose bound comes this close to the leader is computed too: it may tie.
MARGIN = 1e-6
#: Outside this range, 1/σ² overflows or vanishes in the products.
NOISE_RANGE = (1e-30, 1e30)


class SparseSensing(Rule):
    """Greedily maximise log det(Σ h_i h_iᵀ/σ_i² + εI) over rows h_i of the PageRank filter H.

    A node gains log(1 + r/ε), where r is the part of ‖h_i‖²/σ_i² that the picks leave unexplained.
    So the greedy is a pivoted Cholesky factorisation of H Hᵀ + εI, with the rows scaled by 1/σ_i.

    Parameters
    ----------
    damping, hops
        The filter's coefficients are (1 - damping) dampingᵏ, for k from 0 to ``hops``.
    noise
        The levels σ_i: one number, one per node, or a mapping that leaves other nodes at 1.

    Examples
    --------
    >>> gt.select(nx.star_graph(3), 1, method="sparse_sensing").nodes
    [0]
    >>> gt.select(nx.star_graph(3), 1, method="sparse_sensing", noise={0: 10}).nodes
    [1]
    """

    title = "Sparse sensing (SS-AL)"
    score_name = "gain in log det"

    def __init__(self, g: Graph, *, damping: float = 0.9, hops: int = 10, noise: Any = 1.0) -> None:
        check_size(len(g), MAX_NODES, "Sparse sensing", 'Use method="auto" or "degree".')
        super().__init__(g)
        self.filter = FilterRows(g, damping, hops)
        self.scale = 1 / _noise_levels(g, noise)
        self.norms = RowNorms(self.filter)
        self.factor = PivotedCholesky(partial(_column, self.filter, self.scale), len(g))

    def start(self, budget: int, given: Sequence[int], progress: Progress) -> None:
        """Bound every row's norm."""
        self.factor.reserve(budget)
        self.norms.prepare(self.heartbeat)

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return the marginal gains: exact for every node that could win, else estimated."""
        norms, precision = self.norms, self.scale**2
        explained = self.factor.explained(picked)
        explained[list(picked)] = np.inf
        while True:
            at_most = precision * norms.upper - explained
            leader = at_most.max(where=norms.known, initial=0.0)
            if not (~norms.known & (at_most >= leader * (1 - MARGIN))).any():
                break
            norms.refine(self._likeliest(at_most), self.heartbeat)
        self.exact = bool(norms.known.all())
        # An estimate can undershoot what is explained, but a row always keeps some of its own h_0².
        least = np.where(norms.known, 0, precision * self.filter.coefficients[0] ** 2 / 4)
        left = np.maximum(precision * norms.estimate - explained, np.minimum(least, at_most))
        return _gain(left)

    def gains(self, picks: Sequence[int]) -> Floats:
        """Return each pick's gain in log det."""
        nodes = np.array(picks)
        self.norms.compute(nodes[~self.norms.known[nodes]], self.heartbeat)
        earlier = np.triu(self.factor.rows(picks)[:, nodes], 1)
        return _gain(self.scale[nodes] ** 2 * self.norms.upper[nodes] - (earlier**2).sum(axis=0))

    def _likeliest(self, at_most: Floats) -> Ints:
        """Return a batch of the nodes with the highest bounds, among those not yet computed."""
        unknown = np.flatnonzero(~self.norms.known)
        count = min(self.norms.batch, len(unknown))
        return unknown[np.argpartition(-at_most[unknown], count - 1)[:count]]


def _column(h: FilterRows, scale: Floats, node: int) -> Floats:
    """Return one column of H Hᵀ + εI, with the rows of H scaled."""
    unit = np.zeros(h.size)
    unit[node] = scale[node]
    column = scale * h.times(h.transposed_times(unit))
    column[node] += EPSILON
    return column


def _gain(unexplained: Floats) -> Floats:
    return np.log1p(np.maximum(unexplained, 0) / EPSILON)


def _noise_levels(g: Graph, noise: Any) -> Floats:
    if isinstance(noise, Real):
        return np.full(len(g), check_number(noise, "noise", *NOISE_RANGE))
    levels = node_values(g, noise, "noise", default=1.0)
    if levels.ndim != 1:
        raise ValueError(f"noise needs one level per node, not shape {levels.shape}.")
    for extreme in (levels.argmin(), levels.argmax()):
        check_number(levels[extreme], f"noise at node {g.nodes[extreme]!r}", *NOISE_RANGE)
    return levels
