"""The one entry to every classifier. A new method is one file, and one line in ``METHODS``."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gsptutor.classification.adaptive import adaptive
from gsptutor.classification.centroid import centroid
from gsptutor.classification.filter import hop_filter
from gsptutor.classification.fit import Fit
from gsptutor.classification.harmonic import harmonic
from gsptutor.classification.heat import heat
from gsptutor.classification.labels import read_labels
from gsptutor.classification.pagerank import pagerank
from gsptutor.classification.poisson import poisson
from gsptutor.classification.regularized import regularized
from gsptutor.classification.result import Classification
from gsptutor.graph.checks import check_method, check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.types import GraphLike

METHODS: dict[str, Callable[..., Fit]] = {
    "centroid": centroid,
    "pagerank": pagerank,
    "heat": heat,
    "filter": hop_filter,
    "adaptive": adaptive,
    "regularized": regularized,
    "harmonic": harmonic,
    "poisson": poisson,
}
#: What ``method="auto"`` runs.
AUTO = "centroid"
#: The most nodes × classes.
MAX_SCORES = 50_000_000


def classify(g: GraphLike, labels: Any, *, method: str = "auto", **options: Any) -> Classification:
    """Give every node a class, from the classes of a few.

    A node takes the class with the largest score, and labelled nodes keep theirs. A node that
    nothing reaches, or whose top scores tie, has no class.

    Parameters
    ----------
    g
        Anything that ``Graph`` accepts. Its true classes are never read.
    labels
        A mapping or Series from the known nodes to their classes.
    method, options
        ``"auto"``, which is ``"centroid"``; ``"pagerank"`` (``damping=0.9``, ``hops``);
        ``"heat"`` (``time=5``, ``hops``); ``"filter"`` (``coefficients``); ``"adaptive"``
        (``hops=10``, ``smoothness=15``); ``"regularized"`` (``alpha=9``, ``sigma=0.5``);
        ``"harmonic"``; ``"poisson"``.

    Examples
    --------
    >>> gt.classify(nx.path_graph("abcde"), {"a": "left", "e": "right"}).predicted
    {'a': 'left', 'b': 'left', 'c': None, 'd': 'right', 'e': 'right'}
    """
    graph, name = as_graph(g), check_method(method, METHODS, AUTO, options)
    known = read_labels(graph, labels)
    check_score_count(graph, len(known.classes), len(known.codes))
    return Classification(graph, known, name, partial(METHODS[name], graph, known, **options))


def check_score_count(g: Graph, classes: int, labels: int) -> None:
    """Refuse a table of scores that would not fit in memory."""
    remedy = "Merge some classes, or classify one component at a time."
    check_size(len(g) * classes, MAX_SCORES, "Classification", remedy, unit="nodes × classes")
    if len(g) * classes > MAX_SCORES // 4:
        # Methods also keep several tables with a row for each label, or for each component.
        size, unit = (
            (labels + int(g.components.max()) + 1) * classes,
            "(labels + components) × classes",
        )
        check_size(size, MAX_SCORES // 4, "So large a classification", remedy, unit=unit)
