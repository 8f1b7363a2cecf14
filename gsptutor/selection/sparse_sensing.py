"""Sparse sensing (SS-AL) of Das, Isufi and Leus, section 3.2."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Progress
from gsptutor.graph.values import node_values
from gsptutor.selection.cholesky import PivotedCholesky
from gsptutor.selection.filter_rows import FilterRows
from gsptutor.selection.rule import Rule

EPSILON = 1e-6
MAX_NODES = 100_000


class SparseSensing(Rule):
    """Greedily maximise log det(Σ h_i h_iᵀ/σ_i² + εI) over rows h_i of the PageRank filter."""

    title = "Sparse sensing (SS-AL)"
    score_name = "gain in log det"

    def __init__(self, g: Graph, *, damping: float = 0.9, hops: int = 10, noise: Any = 1.0) -> None:
        check_size(len(g), MAX_NODES, "Sparse sensing", 'Use method="degree".')
        super().__init__(g)
        self.filter = FilterRows(g, damping, hops)
        self.scale = 1 / _noise_levels(g, noise)
        self.factor = PivotedCholesky(self._column, len(g))
        blocks = np.array_split(np.arange(len(g)), 1 + len(g) // 64)
        self.norms = np.concatenate([(self.filter.rows(b) ** 2).sum(axis=1) for b in blocks])

    def start(self, budget: int, given: Sequence[int], progress: Progress) -> None:
        """Make room for the picks."""
        self.factor.reserve(budget)

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return each node's marginal gain."""
        left = self.scale**2 * self.norms - self.factor.explained(picked)
        return np.log1p(np.maximum(left, 0) / EPSILON)

    def gains(self, picks: Sequence[int]) -> Floats:
        """Return each pick's gain in log det, from the pivots."""
        pivots = self.factor.rows(picks)[np.arange(len(picks)), picks]
        return np.log(pivots**2 / EPSILON)

    def _column(self, node: int) -> Floats:
        column = self.filter.times(self.filter.rows(np.array([node]))[0])
        column *= self.scale * self.scale[node]
        column[node] += EPSILON
        return column


def _noise_levels(g: Graph, noise: Any) -> Floats:
    """Return σ for each node, from one number, an array, or a mapping that leaves others at 1."""
    if isinstance(noise, Real):
        return np.full(len(g), check_number(noise, "noise", above=0))
    levels = node_values(g, noise, "noise", default=1.0)
    if levels.ndim != 1:
        raise ValueError(f"noise needs one level per node, not shape {levels.shape}.")
    check_number(levels.min(), f"noise at node {g.nodes[levels.argmin()]!r}", above=0)
    return levels
