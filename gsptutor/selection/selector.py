"""The one entry to every rule: look it up by name, and hand it to the greedy loop."""

import threading
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count, check_method, check_options, check_size
from gsptutor.graph.core import as_graph
from gsptutor.graph.progress import watched
from gsptutor.graph.types import GraphLike
from gsptutor.selection import baselines, compressed_sensing, coverage, sparse_sensing, variance
from gsptutor.selection.cholesky import MAX_ENTRIES
from gsptutor.selection.custom import Custom, ScoreFunction
from gsptutor.selection.results import Selection, Steps
from gsptutor.selection.rule import Rule, greedy

#: A line here puts a rule in ``select``, the explorer and the sweeps.
RULES: dict[str, type[Rule]] = {
    "coverage": coverage.Coverage,
    "sparse_sensing": sparse_sensing.SparseSensing,
    "compressed_sensing": compressed_sensing.CompressedSensing,
    "v_optimal": variance.VOptimal,
    "sigma_optimal": variance.SigmaOptimal,
    "degree": baselines.Degree,
    "random": baselines.Random,
}

#: The rule that ``method="auto"`` runs.
AUTO = "coverage"


@watched
def select(
    g: GraphLike,
    budget: int,
    *,
    method: str | ScoreFunction = "auto",
    given: Any = (),
    among: Any = None,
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
    among
        The only nodes that may be picked, such as those whose class can be found out.
    **options
        The method's own, such as ``hops`` or ``seed``.

    Examples
    --------
    >>> gt.select(nx.barbell_graph(5, 0), 2, method="sparse_sensing")
    Selection of 2 nodes by sparse_sensing: 4, 5
    """
    return Selector(g, method=method, **options).select(budget, given=given, among=among)


@watched
def selection_steps(
    g: GraphLike,
    budget: int,
    *,
    method: str | ScoreFunction = "auto",
    given: Any = (),
    among: Any = None,
    **options: Any,
) -> Steps:
    """Run ``select``, and keep every node's score before each pick and after the last.

    >>> selection_steps(nx.path_graph(3), 1, method="degree").scores
    array([[  1.,   2.,   1.],
           [  1., -inf,   1.]])
    """
    return Selector(g, method=method, **options).steps(budget, given=given, among=among)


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
        if callable(method):
            self.method: str = getattr(method, "__name__", "function")
            check_options(self.method, Custom, options)
            self.rule: Rule = Custom(self.g, method)
        else:
            self.method = check_method(method, RULES, AUTO, options)
            self.rule = RULES[self.method](self.g, **options)
        # A rule keeps its work between runs, and widgets may call from several threads.
        self._lock = threading.RLock()

    @watched
    def select(self, budget: int, *, given: Any = (), among: Any = None) -> Selection:
        """Return what ``select`` returns."""
        with self._lock:
            return greedy(self.rule, self.method, budget, given, among)

    @watched
    def steps(self, budget: int, *, given: Any = (), among: Any = None) -> Steps:
        """Return what ``selection_steps`` returns."""
        rule, size = self.rule, len(self.g)
        budget = check_count(budget, "budget", 1, size)
        remedy = "Lower the budget, or use select, which keeps no scores."
        check_size(budget, MAX_ENTRIES // size, "Stepping here", remedy, unit="picks")
        scores = np.empty((budget + 1, size))
        with self._lock:
            run = greedy(rule, self.method, budget, given, among, scores)
        picks = np.array([self.g.index(node) for node in run.nodes])
        return Steps(picks, scores, run.gains, rule.exact, rule.score_name, run.method, run.notes)
