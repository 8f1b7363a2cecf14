"""Sparse sensing (SS-AL) of Das, Isufi and Leus, section 3.2."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats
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
    Twin: ``gt.textbook.sparse_sensing``.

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
    has_objective = True

    def __init__(self, g: Graph, *, damping: float = 0.9, hops: int = 10, noise: Any = 1.0) -> None:
        check_size(len(g), MAX_NODES, "Sparse sensing", 'Use method="auto" or "degree".')
        super().__init__(g)
        self.filter = FilterRows(g, damping, hops)
        self.scale = 1 / _noise_levels(g, noise)

    @cached_property
    def norms(self) -> RowNorms:
        """Each ‖h_i‖², which is costly, so it is only bounded until node i could win."""
        return RowNorms(self.filter)

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Begin with nothing explained."""
        self.factor = PivotedCholesky(budget, len(self.g))
        self.norms.compute(np.array(given, dtype=np.intp))

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return log(1 + r/ε): exact for every node that could win, else estimated."""
        norms, precision, explained = self.norms, self.scale**2, self.factor.explained
        while True:
            at_most = np.where(self.free, precision * norms.upper - explained, -np.inf)
            leader = at_most.max(where=norms.known, initial=0.0)
            if not (~norms.known & (at_most >= leader * (1 - MARGIN))).any():
                break
            norms.refine(at_most)
        self.exact = bool(norms.known.all())
        # An estimate can be less than what is explained, but a row keeps some of its own h_0².
        least = np.where(norms.known, 0, precision * self.filter.coefficients[0] ** 2 / 4)
        r = np.maximum(precision * norms.estimate - explained, np.minimum(least, at_most))
        return np.log1p(np.maximum(r, 0) / EPSILON)

    def see(self, pick: int) -> None:
        """Extend the factor by the pick's column of H Hᵀ + εI."""
        unit = np.zeros(len(self.g))
        unit[pick] = self.scale[pick]
        column = self.scale * self.filter.times(self.filter.transposed_times(unit))
        column[pick] += EPSILON
        self.factor.add(pick, column)


def _noise_levels(g: Graph, noise: Any) -> Floats:
    if isinstance(noise, Real):
        return np.full(len(g), check_number(noise, "noise", *NOISE_RANGE))
    levels = node_values(g, noise, "noise", default=1.0)
    if levels.ndim != 1:
        raise ValueError(f"noise needs one level per node, not shape {levels.shape}.")
    for extreme in (levels.argmin(), levels.argmax()):
        check_number(levels[extreme], f"noise at node {g.nodes[extreme]!r}", *NOISE_RANGE)
    return levels
