"""Choosing which nodes to label."""

import threading
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_method, check_options, check_size
from gsptutor.graph.core import as_graph
from gsptutor.graph.types import GraphLike, Progress
from gsptutor.selection.cholesky import MAX_ENTRIES
from gsptutor.selection.custom import Custom, ScoreFunction
from gsptutor.selection.results import Selection, Steps
from gsptutor.selection.rule import Rule, check_request, greedy
from gsptutor.selection.rules import AUTO, RULES


def select(
    g: GraphLike,
    budget: int,
    *,
    method: str | ScoreFunction = "auto",
    given: Any = (),
    progress: Progress | None = None,
    **options: Any,
) -> Selection:
    """Choose ``budget`` nodes to label, from the graph alone.

    Parameters
    ----------
    budget
        How many nodes, counting those given.
    method
        ``"auto"``, a name in ``RULES``, or a function ``(g, picked)`` that returns a score per
        node. The highest score is picked next, and ties break by node order.
    given
        Nodes that are labelled already. The rule goes on from them.
    **options
        The method's own, such as ``hops`` or ``seed``.

    Examples
    --------
    >>> gt.select(nx.barbell_graph(5, 0), 2, method="sparse_sensing")
    Selection of 2 nodes by sparse_sensing: 4, 5
    """
    return Selector(g, method=method, **options).select(budget, given=given, progress=progress)


def selection_steps(
    g: GraphLike,
    budget: int,
    *,
    method: str | ScoreFunction = "auto",
    given: Any = (),
    progress: Progress | None = None,
    **options: Any,
) -> Steps:
    """Run ``select``, and keep every node's score before each pick and after the last.

    >>> selection_steps(nx.path_graph(3), 1, method="degree").scores
    array([[  1.,   2.,   1.],
           [  1., -inf,   1.]])
    """
    return Selector(g, method=method, **options).steps(budget, given=given, progress=progress)


class Selector:
    """A rule set up for one graph. Hold it to try many budgets or given nodes cheaply.

    >>> selector = Selector(nx.path_graph(9), method="sparse_sensing")
    >>> selector.select(2).nodes, selector.select(2, given=[7]).nodes
    ([1, 7], [7, 1])
    """

    def __init__(
        self, g: GraphLike, *, method: str | ScoreFunction = "auto", **options: Any
    ) -> None:
        self.g = as_graph(g)
        self.rule: Rule
        if callable(method):
            self.method: str = getattr(method, "__name__", "function")
            check_options(self.method, Custom, options)
            self.rule = Custom(self.g, method)
        else:
            self.method = check_method(method, RULES, AUTO, options)
            self.rule = RULES[self.method](self.g, **options)
        # A rule keeps its work between runs, and widgets may call from several threads.
        self._lock = threading.RLock()

    def select(
        self, budget: int, *, given: Any = (), progress: Progress | None = None
    ) -> Selection:
        """Return what ``select`` returns."""
        budget, first = check_request(self.g, budget, given)
        with self._lock:
            picks = greedy(self.rule, budget, first, progress)
            gains, dropped = self.rule.gains(picks), self.rule.removed
        names = self.g.nodes
        removed = None if dropped is None else [names[i] for i in dropped]
        return Selection([names[i] for i in picks], gains, self.method, removed, self.rule.notes)

    def steps(self, budget: int, *, given: Any = (), progress: Progress | None = None) -> Steps:
        """Return what ``selection_steps`` returns."""
        budget, first = check_request(self.g, budget, given)
        remedy = "Lower the budget, or use select, which keeps no scores."
        check_size(budget, MAX_ENTRIES // len(self.g), "Stepping here", remedy, unit="picks")
        rule = self.rule
        scores = np.empty((budget + 1, len(self.g)))
        with self._lock:
            picks = greedy(rule, budget, first, progress, table=scores)
            gains = rule.gains(picks)
        return Steps(
            np.array(picks), scores, gains, rule.exact, rule.score_name, self.method, rule.notes
        )
