"""How far a classification is from the truth, on the nodes that it was not told about."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from gsptutor.classification.adaptive import adaptive_fits
from gsptutor.classification.fit import assign
from gsptutor.classification.labels import Labels, read_labels
from gsptutor.classification.methods import AUTO, METHODS, check_score_count
from gsptutor.classification.result import Classification
from gsptutor.graph.checks import check_method
from gsptutor.graph.core import as_graph
from gsptutor.graph.types import Floats, GraphLike, Ints, Progress

#: Adaptive diffusion fits about this many nodes × classes in one pass.
BATCH = 20_000


def confusion(result: Classification, truth: Any) -> tuple[tuple[Hashable, ...], Ints]:
    """Count the unlabelled nodes of each true class by the class that they were given.

    Returns the true classes, and a row for each: one column per class of ``result``, and a last
    for no class. Nodes that ``truth`` leaves out are not counted.

    >>> result = gt.classify(nx.path_graph(7), {0: "a", 6: "b"})
    >>> confusion(result, dict(enumerate("aabbbbb")))
    (('a', 'b'), array([[1, 0, 0],
                        [1, 2, 1]]))
    """
    if not isinstance(result, Classification):
        raise TypeError(f"Pass the whole result of classify, not a {type(result).__name__}.")
    known = read_labels(result.graph, truth, "truth")
    is_tested = ~np.isin(known.positions, [result.graph.index(node) for node in result.labels])
    counts = np.zeros((len(known.classes), len(result.classes) + 1), dtype=int)
    np.add.at(counts, (known.codes[is_tested], result.assigned[known.positions[is_tested]]), 1)
    return known.classes, counts


def error_rate(result: Classification, truth: Any) -> float:
    """Return the share of unlabelled nodes that are wrong or have no class; 0 if there are none.

    >>> error_rate(gt.classify(nx.path_graph(7), {0: "a", 6: "b"}), dict(enumerate("aabbbbb")))
    0.4
    """
    classes, counts = confusion(result, truth)
    column = {name: c for c, name in enumerate(result.classes)}
    right = sum(row[column[c]] for c, row in zip(classes, counts, strict=True) if c in column)
    return float(counts.sum() - right) / max(int(counts.sum()), 1)


def error_rates(
    g: GraphLike,
    picks: Iterable[Ints],
    truth: Any,
    *,
    method: str = "auto",
    progress: Progress | None = None,
    **options: Any,
) -> Floats:
    """For each array of node positions, label those nodes from ``truth`` and return the error.

    This is ``error_rate(classify(...))`` in a loop, made fast for sweeps. A pick whose class is
    unknown gives no label.

    >>> error_rates(nx.path_graph(7), [[0, 6], [1, 2], [0]], dict(enumerate("aabbbbb"))).round(2)
    array([0.4 , 0.  , 0.83])
    """
    graph, name = as_graph(g), check_method(method, METHODS, AUTO, options)
    known = read_labels(graph, truth, "truth")
    codes = np.full(len(graph), -1)
    codes[known.positions] = known.codes
    label_sets = [_revealed(codes, positions) for positions in picks]
    most_labels = max((len(labels.codes) for labels in label_sets), default=0)
    check_score_count(graph, len(known.classes), most_labels)
    errors = np.ones(len(label_sets))
    usable = [i for i, labels in enumerate(label_sets) if labels.classes]
    step = max(BATCH // (len(graph) * len(known.classes)), 1) if name == "adaptive" else 1
    for done in range(0, len(usable), step):
        if progress:
            progress(done / len(usable))
        batch = [label_sets[i] for i in usable[done : done + step]]
        if name == "adaptive":
            fits = adaptive_fits(graph, batch, **options)
        else:
            fits = [METHODS[name](graph, labels, **options) for labels in batch]
        for i, labels, fit in zip(usable[done : done + step], batch, fits, strict=True):
            guesses = np.array([*labels.classes, -1])[assign(fit.scores, labels, fit.noise)]
            wrong = np.count_nonzero(guesses[known.positions] != known.codes)
            errors[i] = wrong / max(len(known.codes) - len(labels.codes), 1)
    return errors


def _revealed(codes: Ints, picks: Ints) -> Labels:
    """Return the labels at the picked positions, with the true codes as their classes."""
    picks, is_picked = np.asarray(picks), np.zeros(len(codes), dtype=bool)
    if picks.size:
        if (
            picks.ndim != 1
            or picks.dtype.kind not in "iu"
            or not 0 <= picks.min() <= picks.max() < len(codes)
        ):
            raise ValueError(
                f"Each set of picks must list positions from 0 to {len(codes) - 1:,}, not {picks}."
            )
        is_picked[picks] = True
    positions = np.flatnonzero(is_picked & (codes >= 0))
    classes = np.flatnonzero(np.bincount(codes[positions]))
    return Labels(len(codes), positions, classes.searchsorted(codes[positions]), (*classes,))
