"""What every selection rule has in common, and the greedy loop that runs them all."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import DIRECTIONS_IGNORED, Graph
from gsptutor.graph.progress import part, silent
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.graph.values import node_indices


class Rule(ABC):
    """A way to score nodes, set up for one graph. Nodes are positions in ``g.nodes`` here.

    A subclass takes its options as keyword-only arguments after the graph, and defines ``title``
    and ``scores``. One object serves many runs, so it may keep whatever was costly to compute.
    """

    #: The rule's name in menus and legends.
    title: str
    #: What a score means, in words for a colour bar.
    score_name = "score"
    #: Whether the picks for a smaller budget are the first picks for a larger one.
    nested = True
    #: Whether the picks are left to chance, so that a sweep averages over the option ``seed``.
    random = False
    #: False while the scores of nodes that are far from winning are estimates.
    exact = True
    #: Whether a directed graph is replaced by (W + Wᵀ)/2.
    undirected = False
    #: For a rule that works backwards, the nodes that the last run dropped, in order.
    removed: Ints | None = None

    def __init__(self, g: Graph) -> None:
        self.g = g.to_undirected() if self.undirected else g
        #: Sentences for the result's summary.
        self.notes: tuple[str, ...] = ()
        if self.g is not g:
            self.notes = (DIRECTIONS_IGNORED,)
        #: Slow scoring calls this now and then, so that the user can cancel.
        self.heartbeat: Callable[[], None] = lambda: None

    def start(self, budget: int, given: Sequence[int], progress: Progress) -> None:  # noqa: B027
        """Get ready for a run. Slow set-up belongs here, where it can be cancelled."""

    @abstractmethod
    def scores(self, picked: Sequence[int]) -> Floats:
        """Return every node's score as the next pick. Those of picked nodes are ignored."""

    def gains(self, picks: Sequence[int]) -> Floats | None:
        """Return what each pick adds to the objective, if the rule has one."""
        return None


def greedy(
    rule: Rule,
    budget: int,
    given: Sequence[int],
    progress: Progress | None = None,
    *,
    table: Floats | None = None,
) -> list[int]:
    """Take the given nodes, then each time the best free node, the first of any that tie.

    The rows of ``table``, if there is one, receive the scores before each pick and after the last.

    >>> from gsptutor.selection.baselines import Degree
    >>> greedy(Degree(gt.Graph(nx.path_graph(5))), 3, given=[4])
    [4, 1, 2]
    """
    report = progress or silent
    rule.heartbeat = partial(report, 0.0)
    rule.start(budget, given, part(progress, 0, 2))
    picked: list[int] = []
    is_free = np.ones(len(rule.g), dtype=bool)
    for step in range(budget):
        rule.heartbeat = partial(report, 0.5 + step / budget / 2)
        rule.heartbeat()
        if table is not None or step >= len(given):
            scores = np.where(is_free, rule.scores(picked), -np.inf)
        if table is not None:
            table[step] = scores
        pick = given[step] if step < len(given) else first_best(scores)
        if not is_free[pick]:  # Every free node scores -inf too.
            pick = int(is_free.argmax())
        picked.append(pick)
        is_free[pick] = False
    if table is not None:
        table[budget] = np.where(is_free, rule.scores(picked), -np.inf)
    rule.heartbeat = partial(report, 1.0)
    rule.heartbeat()
    return picked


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
