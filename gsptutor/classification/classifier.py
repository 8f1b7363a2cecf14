"""The one entry to every classifier: look the method up, score, and take each node's best class."""

from typing import Any

from gsptutor.classification.fit import assign
from gsptutor.classification.labels import read_labels
from gsptutor.classification.methods import AUTO, METHODS, graph_for
from gsptutor.classification.result import Classification
from gsptutor.graph.checks import check_method, check_size
from gsptutor.graph.core import DIRECTIONS_IGNORED, Graph, as_graph
from gsptutor.graph.progress import watched
from gsptutor.graph.types import GraphLike

#: The most nodes × classes.
MAX_SCORES = 50_000_000


@watched
def classify(g: GraphLike, labels: Any, *, method: str = "auto", **options: Any) -> Classification:
    """Give every node a class, from the classes of a few.

    A node takes the class with the largest score, and labelled nodes keep theirs. A node that
    nothing reaches, or whose top scores tie, has no class.

    Parameters
    ----------
    g
        Anything that ``Graph`` accepts. Its true classes are never read.
    labels
        A mapping or Series from the known nodes to their classes, or one entry per node.
        ``None``, NaN and ``""`` mean unknown. So does -1 where it fills most of the entries,
        unless the only other class is 1.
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
    fit = METHODS[name](graph_for(name, graph), known, **options)
    pairs = zip(known.positions.tolist(), known.codes.tolist(), strict=True)
    result = Classification(
        graph,
        labels={graph.nodes[i]: known.classes[c] for i, c in pairs},
        method=name,
        options=options,
        classes=known.classes,
        scores=fit.scores,
        assigned=assign(fit.scores, known, fit.noise),
        coefficients=fit.coefficients,
        notes=() if graph_for(name, graph) is graph else (DIRECTIONS_IGNORED,),
    )
    result._fit = fit
    return result


def check_score_count(g: Graph, classes: int, labels: int) -> None:
    """Refuse a table of scores that would not fit in memory."""
    remedy = "Merge some classes, or classify one component at a time."
    check_size(len(g) * classes, MAX_SCORES, "Classification", remedy, unit="nodes × classes")
    if len(g) * classes > MAX_SCORES // 4:
        # Methods also keep several tables with a row for each label, or for each component.
        size = (labels + int(g.components.max()) + 1) * classes
        unit = "(labels + components) × classes"
        check_size(size, MAX_SCORES // 4, "So large a classification", remedy, unit=unit)
