"""The backward greedy of compressed sensing, laid open step by step."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.progress import stage, watched
from gsptutor.graph.types import Bools, Floats, GraphLike, Ints
from gsptutor.selection.compressed_sensing import CompressedSensing
from gsptutor.selection.frame_cost import FrameCost, backward_greedy
from gsptutor.selection.rule import candidates, check_request
from gsptutor.selection.selector import Selector

#: Matrices for drawing are averaged down to at most this many rows and columns.
CELLS = 120


@dataclass(frozen=True, eq=False, repr=False)
class Removals:
    """A backward greedy run. Step 0 has all nodes, and step ``len(removed)`` the survivors."""

    #: Positions in ``g.nodes``, in the order removed.
    removed: Ints
    #: The cost at each step.
    costs: Floats
    #: The target G, averaged over cells.
    target: Floats
    #: The row and column of ``target`` and ``gram`` in which each node lies.
    cells: Ints
    _given: list[int]
    _cost: FrameCost
    _averaged_filter: Floats

    def kept(self, step: int) -> Bools:
        """Return which nodes are left after ``step`` removals."""
        kept = np.ones(len(self.cells), dtype=bool)
        kept[self.removed[: check_count(step, "step", 0, len(self.removed))]] = False
        return kept

    def cost_if_removed(self, step: int) -> Floats:
        """Return the cost that removing each node next would leave; inf if it is gone or given."""
        kept = self.kept(step)
        costs: Floats = self.costs[step] + self._cost.rises(self._cost.quadratic @ kept)
        costs[~kept] = costs[self._given] = np.inf
        return costs

    def gram(self, step: int) -> Floats:
        """Return Hᵀ diag(c) H for the nodes left, averaged over cells."""
        rows = self._averaged_filter[self.kept(step)]
        return rows.T @ rows

    def __repr__(self) -> str:
        count = counted(len(self.removed), "node")
        return f"Removals of {count}: cost from {self.costs[0]:.6g} to {self.costs[-1]:.6g}"


@watched
def removal_steps(
    g: GraphLike | Selector,
    budget: int,
    *,
    given: Any = (),
    among: Any = None,
    order: Ints | None = None,
    **options: Any,
) -> Removals:
    """Run the backward greedy of compressed sensing, so that any step can be drawn.

    Parameters
    ----------
    g
        A graph, or a ``Selector`` for ``"compressed_sensing"``, whose options and set-up are used.
    order
        Every position in ``g.nodes`` once: the order of the matrices' rows and columns.
    **options
        ``target``, ``smoothness``, ``damping`` and ``hops``.

    Examples
    --------
    >>> steps = removal_steps(nx.star_graph(3), 2, target="identity")
    >>> steps.removed, steps.gram(1).shape
    (array([1, 2]), (4, 4))
    """
    if not isinstance(g, Selector):
        g = Selector(g, method="compressed_sensing", **options)
    elif options:
        raise TypeError(f"A Selector has its own options. Pass {', '.join(options)} to it.")
    if not isinstance(rule := g.rule, CompressedSensing) or rule.solver != "greedy":
        raise ValueError('Only method="compressed_sensing" with solver="greedy" removes in steps.')
    budget, first = check_request(g.g, budget, given)
    cells, free = _cells(g.g, order), candidates(g.g, budget, first, among)
    with stage(0, 0.8):
        cost = rule.cost(budget)
    with stage(0.8, 1):
        removed, costs = backward_greedy(cost, budget, first, free)
    sizes, coherence = np.bincount(cells), rule.coherence(len(cells), budget)
    averaged = rule.filter.column_sums(np.arange(len(cells)), cells, len(sizes)) / sizes
    target = coherence + np.diag((1 - coherence) / sizes)
    return Removals(removed, costs, target, cells, first, cost, averaged)


def _cells(g: Graph, order: Ints | None) -> Ints:
    """Cut the ordered nodes into runs of nearly equal length, and return each node's run."""
    everyone = np.arange(len(g))
    if order is not None and not np.array_equal(np.sort(order), everyone):
        raise ValueError(f"order must hold each position from 0 to {len(g) - 1:,} once.")
    ranks = everyone if order is None else np.argsort(order)
    return ranks * min(CELLS, len(g)) // len(g)
