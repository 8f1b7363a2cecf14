"""What every selection rule has in common, and the greedy loop that runs them all."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import DIRECTIONS_IGNORED, Graph
from gsptutor.graph.progress import report, stage, track
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Bools, Floats, Ints
from gsptutor.graph.values import node_indices
from gsptutor.selection.results import Selection


class Rule(ABC):
    """A way to score nodes, set up for one graph. Nodes are positions in ``g.nodes`` here.

    A subclass takes its options as keyword-only arguments after the graph, and defines ``title``
    and ``scores``. One object serves many runs, so costly set-up belongs in a cached property.
    """

    #: The rule's name in menus and legends.
    title: str
    #: What a score means, in words for a colour bar.
    score_name = "score"
    #: Whether a score is what the node would add to an objective. Results then list these gains.
    has_objective = False
    #: Whether the picks for a smaller budget are the first picks for a larger one.
    nested = True
    #: Whether the picks are left to chance, so that a sweep averages over the option ``seed``.
    random = False
    #: False while the scores of nodes that are far from winning are estimates.
    exact = True
    #: Whether a directed graph is replaced by (W + Wᵀ)/2.
    undirected = False
    #: The nodes that may still be picked. ``greedy`` keeps this up to date.
    free: Bools
    #: For a rule that works backwards, the nodes that the last run dropped, in order.
    removed: Ints | None = None

    def __init__(self, g: Graph) -> None:
        self.g = g.to_undirected() if self.undirected else g
        #: Sentences for the result's summary.
        self.notes: tuple[str, ...] = () if self.g is g else (DIRECTIONS_IGNORED,)

    def start(self, budget: int, given: Sequence[int]) -> None:  # noqa: B027
        """Begin a run, with nothing picked."""

    @abstractmethod
    def scores(self, picked: Sequence[int]) -> Floats:
        """Return every node's score as the next pick. Only those of free nodes are used."""

    def see(self, pick: int) -> None:  # noqa: B027
        """Take a pick into account, for the scores that follow."""


def greedy(
    rule: Rule, name: str, budget: int, given: Any, among: Any, table: Floats | None = None
) -> Selection:
    """Take the given nodes, then each time the best free node, the first of any that tie.

    The rows of ``table``, if there is one, receive the scores before each pick and after the last.
    """
    budget, first = check_request(rule.g, budget, given)
    rule.free = free = candidates(rule.g, budget, first, among)
    picked: list[int] = []
    gains = np.empty(budget)
    with stage(0, 0.5):
        rule.start(budget, first)
    with stage(0.5, 1):
        for step in track(range(budget)):
            is_given = step < len(first)
            if not is_given or rule.has_objective or table is not None:
                scores = np.where(free, rule.scores(picked), -np.inf)
            pick = first[step] if is_given else first_best(scores)
            if not free[pick]:  # Every free node scores -inf too.
                pick = int(free.argmax())
            if rule.has_objective:
                gains[step] = scores[pick]
            if table is not None:
                table[step] = scores
            picked.append(pick)
            free[pick] = False
            rule.see(pick)
    if table is not None:
        table[budget] = np.where(free, rule.scores(picked), -np.inf) if free.any() else -np.inf
    report(1)
    nodes = rule.g.nodes
    removed = None if rule.removed is None else [nodes[i] for i in rule.removed]
    return Selection(
        [nodes[i] for i in picked], gains if rule.has_objective else None, name, removed, rule.notes
    )


def check_request(g: Graph, budget: int, given: Any) -> tuple[int, list[int]]:
    """Return the budget and the positions of the given nodes, if they make sense together."""
    budget = check_count(budget, "budget", 1, len(g))
    # The default, (), means no nodes even in a graph that has a node named ().
    is_empty = given is None or (isinstance(given, tuple) and not given)
    first: list[int] = [] if is_empty else node_indices(g, given).tolist()
    if repeated := [i for i, times in Counter(first).items() if times > 1]:
        raise ValueError(f"given names node {g.nodes[repeated[0]]!r} twice. Name each node once.")
    if len(first) > budget:
        raise ValueError(
            f"The budget counts the given nodes, so it must be at least {len(first):,},"
            f" not {budget:,}."
        )
    return budget, first


def candidates(g: Graph, budget: int, given: list[int], among: Any) -> Bools:
    """Return which nodes may be picked: the given ones and those of ``among``, or else all."""
    allowed = np.full(len(g), among is None)
    if among is not None:
        allowed[node_indices(g, among)] = allowed[given] = True
    if budget > allowed.sum():
        raise ValueError(
            f"The budget is {budget:,}, but only {allowed.sum():,} of the nodes may be picked."
        )
    return allowed
