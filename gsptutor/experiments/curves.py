"""The classification error as labels arrive, in plain arrays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gsptutor.classification import error_rates
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.types import Floats, GraphLike, Ints, Progress
from gsptutor.selection import Selector


def prefix_errors(
    g: GraphLike,
    picks: Sequence[int] | Ints,
    *,
    budgets: Iterable[int] | None = None,
    classifier: str = "auto",
    progress: Progress | None = None,
    **options: Any,
) -> Floats:
    """Return the error after labelling the first 1, 2, ... picks from ``g.truth``.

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
    return error_rates(
        graph, prefixes, graph.truth, method=classifier, progress=progress, **options
    )


def random_errors(
    g: GraphLike,
    budget: int,
    draws: int = 20,
    *,
    budgets: Iterable[int] | None = None,
    seed: int = 0,
    classifier: str = "auto",
    progress: Progress | None = None,
    **options: Any,
) -> Floats:
    """Return ``prefix_errors`` for several draws of ``budget`` random picks, one draw a row.

    >>> random_errors(gt.datasets.load("karate"), 5, draws=3).shape
    (3, 5)
    """
    graph = labelled(g)
    lengths = _lengths(budgets, check_count(budget, "budget", 1, len(graph)))
    prefixes = [
        picks
        for draw in draw_seeds(seed, draws)
        for picks in label_sets(Selector(graph, method="random", seed=draw), lengths)
    ]
    errors = error_rates(
        graph, prefixes, graph.truth, method=classifier, progress=progress, **options
    )
    return errors.reshape(draws, len(lengths))


def label_sets(
    selector: Selector, budgets: Sequence[int], progress: Progress | None = None
) -> list[Ints]:
    """Return the positions that a rule picks at each budget, from one run where that is enough."""

    def picks(budget: int) -> Ints:
        nodes = selector.select(budget, progress=progress).nodes
        return np.array([selector.g.index(node) for node in nodes])

    if not (selector.rule.nested and budgets):
        return [picks(budget) for budget in budgets]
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
