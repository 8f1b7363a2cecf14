"""How far a classification is from the truth. Every count of errors comes from an ``Outcome``."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any

import numpy as np

from gsptutor.classification.adaptive import adaptive_fits
from gsptutor.classification.classifier import check_score_count
from gsptutor.classification.fit import assign
from gsptutor.classification.labels import Labels, read_labels
from gsptutor.classification.methods import AUTO, METHODS, graph_for
from gsptutor.classification.result import Classification
from gsptutor.graph.checks import check_method
from gsptutor.graph.core import as_graph, counted
from gsptutor.graph.progress import track, watched
from gsptutor.graph.types import Floats, GraphLike, Ints

#: Adaptive diffusion fits about this many nodes × classes in one pass, three times as fast.
BATCH = 20_000


@dataclass(frozen=True, eq=False)
class Outcome:
    """A classification beside the truth. Nodes are positions in ``g.nodes``."""

    classes: tuple[Hashable, ...]
    #: Where each node's true class and its given class are in ``classes``, or -1 for none.
    true: Ints
    assigned: Ints
    labelled: Ints
    #: How many picks gave no label, because their class is unknown.
    skipped: int = 0

    @property
    def tested(self) -> Ints:
        """The nodes that have a true class and no label."""
        is_tested = self.true >= 0
        is_tested[self.labelled] = False
        return np.flatnonzero(is_tested)

    @property
    def wrong(self) -> Ints:
        """The tested nodes that get another class, or none."""
        tested = self.tested
        return np.asarray(tested[self.assigned[tested] != self.true[tested]])

    @property
    def error(self) -> float:
        """The share of the tested nodes that are wrong, or NaN if no node is left to test."""
        return len(self.wrong) / (len(self.tested) or np.nan)

    def __str__(self) -> str:
        """Say how many nodes are wrong, and how many picks gave no label."""
        text = "No node is left to test."
        if tested := len(self.tested):
            share = f"{len(self.wrong):,} of {counted(tested, 'node')} wrong ({self.error:.0%})"
            text = f"With {counted(len(self.labelled), 'label')}: {share}."
        if self.skipped:
            text += f" {counted(self.skipped, 'pick')} of unknown class gave no label."
        return text


def outcome(result: Classification, truth: Any) -> Outcome:
    """Set a classification beside the truth. Classes that only the labels have come last."""
    if not isinstance(result, Classification):
        raise TypeError(f"Pass the whole result of classify, not a {type(result).__name__}.")
    known = read_labels(result.graph, truth, "truth")
    code = {name: c for c, name in enumerate(dict.fromkeys(known.classes + result.classes))}
    assigned = np.array([*(code[name] for name in result.classes), -1])[result.assigned]
    labelled = np.array([result.graph.index(node) for node in result.labels])
    return Outcome(tuple(code), _code_of_each_node(known), assigned, labelled)


def error_rate(result: Classification, truth: Any) -> float:
    """Return the share of the unlabelled nodes of known class that are wrong or have no class.

    Twin: ``gt.textbook.error_share``.

    >>> result = gt.classify(nx.path_graph(7), {0: "a", 6: "b"}, method="harmonic")
    >>> error_rate(result, dict(enumerate("aabbbbb")))
    0.4
    """
    found = outcome(result, truth)
    if not found.tested.size:
        raise ValueError(
            "No node is left to test: every node whose true class is known was given as a label."
            " Give classify fewer labels, or pass the true classes of other nodes."
        )
    return found.error


def confusion(result: Classification, truth: Any) -> tuple[tuple[Hashable, ...], Ints]:
    """Count the unlabelled nodes of each true class by the class that they were given.

    Returns the true classes, and a row for each: one column per class of ``result``, and a last
    for no class. Nodes that ``truth`` leaves out are not counted.

    >>> result = gt.classify(nx.path_graph(7), {0: "a", 6: "b"}, method="harmonic")
    >>> confusion(result, dict(enumerate("aabbbbb")))
    (('a', 'b'), array([[1, 0, 0],
                        [1, 2, 1]]))
    """
    found = outcome(result, truth)
    counts = np.zeros((found.true.max() + 1, len(result.classes) + 1), dtype=int)
    np.add.at(counts, (found.true[found.tested], result.assigned[found.tested]), 1)
    return found.classes[: len(counts)], counts


def outcomes(
    g: GraphLike,
    picks: Iterable[Sequence[int] | Ints],
    truth: Any,
    *,
    method: str = "auto",
    **options: Any,
) -> Iterator[Outcome]:
    """For each list of node positions, label those nodes from ``truth`` and classify the rest.

    >>> print(*outcomes(nx.path_graph(5), [[0, 1, 4]], ["a", None, "a", "b", "b"], method="heat"))
    With 2 labels: 1 of 2 nodes wrong (50%). 1 pick of unknown class gave no label.
    """
    name = check_method(method, METHODS, AUTO, options)
    graph = graph_for(name, as_graph(g))
    known = read_labels(graph, truth, "truth")
    true, lists = _code_of_each_node(known), [_positions(each, len(graph)) for each in picks]
    check_score_count(graph, len(known.classes), max(map(len, lists), default=0))
    together = max(BATCH // (len(graph) * len(known.classes)), 1) if name == "adaptive" else 1
    for batch in track(list(batched(lists, together, strict=False))):
        label_sets = [_revealed(true, positions) for positions in batch]
        usable = [labels for labels in label_sets if labels.classes]
        if name == "adaptive" and usable:
            fits = iter(adaptive_fits(graph, usable, **options))
        else:
            fits = (METHODS[name](graph, labels, **options) for labels in usable)
        for positions, labels in zip(batch, label_sets, strict=True):
            assigned = np.full(len(graph), -1)
            if labels.classes:
                fit = next(fits)
                assigned = np.array([*labels.classes, -1])[assign(fit.scores, labels, fit.noise)]
            skipped = len(positions) - len(labels.positions)
            yield Outcome(known.classes, true, assigned, labels.positions, skipped)


@watched
def error_rates(
    g: GraphLike,
    picks: Iterable[Sequence[int] | Ints],
    truth: Any,
    *,
    method: str = "auto",
    **options: Any,
) -> Floats:
    """Return the error of each of ``outcomes``: NaN where no node is left to test.

    >>> error_rates(nx.path_graph(7), [[0, 6], [1, 2], [0]], list("aabbbbb"), method="harmonic")
    array([0.4       , 0.        , 0.83333333])
    """
    return np.array([each.error for each in outcomes(g, picks, truth, method=method, **options)])


def _code_of_each_node(known: Labels) -> Ints:
    codes = np.full(known.size, -1)
    codes[known.positions] = known.codes
    return codes


def _positions(picks: Sequence[int] | Ints, size: int) -> Ints:
    """Return each picked position once, in node order."""
    array = np.asarray(picks)
    if array.size and not (
        array.ndim == 1 and array.dtype.kind in "iu" and 0 <= array.min() <= array.max() < size
    ):
        raise ValueError(
            f"Each set of picks must list positions from 0 to {size - 1:,}, not {array}."
        )
    return np.unique(array).astype(np.intp)


def _revealed(true: Ints, picks: Ints) -> Labels:
    """Return the labels of the picks whose class is known, with the true codes as their classes."""
    positions = picks[true[picks] >= 0]
    classes, codes = np.unique(true[positions], return_inverse=True)
    return Labels(len(true), positions, codes, tuple(classes))
