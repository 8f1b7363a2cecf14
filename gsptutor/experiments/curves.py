"""The classification error as labels arrive, in plain arrays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gsptutor.classification import error_rates
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.progress import stage, track, watched
from gsptutor.graph.types import Bools, Floats, GraphLike, Ints
from gsptutor.selection import Selector


@watched
def prefix_errors(
    g: GraphLike,
    picks: Sequence[int] | Ints,
    *,
    budgets: Iterable[int] | None = None,
    classifier: str = "auto",
    **options: Any,
) -> Floats:
    """Return the error after labelling the first 1, 2, ... picks from ``g.truth``.

    A pick whose class is unknown gives no label. The error is NaN if no node is left to test.

    Parameters
    ----------
    picks
        Positions in ``g.nodes``, as in ``Steps.picks``.
    budgets
        The lengths of the prefixes, if not all are wanted.
    classifier, options
        A method of ``classify``, and its options.

    Examples
    --------
    >>> g = gt.Graph(nx.path_graph(6), truth=list("aaabbb"))
    >>> prefix_errors(g, [0, 5], classifier="pagerank")
    array([0.6, 0. ])
    """
    graph = labelled(g)
    order = np.array([check_count(i, "A pick", 0, len(graph) - 1) for i in picks], dtype=np.intp)
    prefixes = [order[:count] for count in _lengths(budgets, len(order))]
    return error_rates(graph, prefixes, graph.truth, method=classifier, **options)


@watched
def random_errors(
    g: GraphLike,
    budget: int,
    draws: int = 20,
    *,
    budgets: Iterable[int] | None = None,
    seed: int = 0,
    classifier: str = "auto",
    **options: Any,
) -> Floats:
    """Return ``prefix_errors`` for several draws of ``budget`` random picks, one draw a row.

    Only nodes whose class is known are drawn, so each pick is a label.

    >>> random_errors(gt.datasets.load("karate"), 5, draws=3).shape
    (3, 5)
    """
    graph = labelled(g)
    lengths = _lengths(budgets, check_count(budget, "budget", 1, len(graph)))
    runs = [{"method": "random", "seed": draw} for draw in draw_seeds(seed, draws)]
    return errors_of_runs(graph, runs, lengths, {"method": classifier, **options})


def errors_of_runs(
    g: Graph, runs: Sequence[dict[str, Any]], budgets: Sequence[int], classifier: dict[str, Any]
) -> Floats:
    """Return a row of errors for each dict of keywords for ``select``, with a column a budget."""
    # A pick of unknown class would use up the budget and give no label.
    known = np.array([node in g.truth for node in g.nodes])
    counts = [min(budget, len(g.truth)) for budget in budgets]
    picks: list[list[int]] = []
    with stage(0, 0.5 / len(runs)):
        for run in track(runs):
            picks += _label_sets(Selector(g, **run), counts, known)
    with stage(0.5 / len(runs), 1):
        return error_rates(g, picks, g.truth, **classifier).reshape(len(runs), len(budgets))


def _label_sets(selector: Selector, budgets: Sequence[int], among: Bools) -> list[list[int]]:
    """Return the positions that a rule picks at each budget, from one run where that is enough."""

    def picks(budget: int) -> list[int]:
        return [selector.g.index(node) for node in selector.select(budget, among=among).nodes]

    if not (selector.rule.nested and budgets):
        return [picks(budget) for budget in track(budgets)]
    most = picks(max(budgets))
    return [most[:budget] for budget in budgets]


def draw_seeds(seed: int, draws: int) -> range:
    """Return one seed for each draw. Two values of ``seed`` share none.

    >>> draw_seeds(1, 100)
    range(100, 200)
    """
    first = check_count(seed, "seed") * check_count(draws, "draws", 1)
    return range(first, first + draws)


def labelled(g: GraphLike, truth: Mapping[Any, Any] | None = None) -> Graph:
    """Return the graph, if it has true classes to count errors against."""
    graph = as_graph(g) if truth is None else Graph(g, truth=truth)
    if not graph.truth:
        raise ValueError(
            "Counting errors needs true classes, and this graph has none."
            " Give it some: gt.Graph(g, truth={node: class, ...})."
        )
    return graph


def _lengths(budgets: Iterable[int] | None, most: int) -> list[int]:
    if budgets is None:
        return list(range(1, most + 1))
    return [check_count(budget, "budget", 1, most) for budget in budgets]
