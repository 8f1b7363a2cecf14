"""What a method hands back, and the rule that turns its scores into classes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gsptutor.classification.labels import Labels
from gsptutor.graph.core import Graph
from gsptutor.graph.ties import TOLERANCE
from gsptutor.graph.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Fit:
    """A method's scores, and its way to take them apart."""

    #: One row per node, one column per class.
    scores: Floats
    #: From a node's position to what each labelled node adds to its own class's score there.
    by_label: Callable[[int], Floats]
    #: From a node's position to what walks of each length add to each class's score there.
    by_hop: Callable[[int], Floats] | None = None
    #: Each class's h_0, ..., h_K.
    coefficients: Floats | None = None
    #: Scores this close are tied, however small they are. Scores that can cancel need it.
    noise: Floats | float = 0.0


def assign(scores: Floats, labels: Labels, noise: Floats | float = 0.0) -> Ints:
    """Return the column of each node's largest score, or -1 if nothing reaches it or scores tie.

    Labelled nodes keep their class. Twin: ``gt.textbook.decide``.

    >>> labels = Labels(4, np.array([0]), np.array([0]), ("a", "b"))
    >>> assign(np.array([[0, 1], [1, 2], [0.3, 0.1 + 0.2], [0, 0]]), labels)
    array([ 0,  1, -1, -1])
    """
    by_class = np.ascontiguousarray(scores.T)  # NumPy is slow across short rows.
    top = by_class.max(axis=0)
    is_best = by_class >= top - np.maximum(TOLERANCE * np.abs(top), noise)
    is_decided = (is_best.sum(axis=0) == 1) & by_class.any(axis=0)
    assigned = np.where(is_decided, is_best.argmax(axis=0), -1)
    assigned[labels.positions] = labels.codes
    return assigned


def check_ones(g: Graph, values: Floats, positions: Ints) -> None:
    """Refuse a solution if rounding has spoilt values, at these nodes, that must all be 1.

    A degree keeps 16 digits. So L forgets a far lighter edge, even a group's only way out.
    """
    errors = np.abs(values - 1)
    if not errors.max() < 1e-3:
        raise ValueError(
            f"Node {g.nodes[positions[errors.argmax()]]!r} is in a group whose edges to the rest"
            ' are so light that rounding loses them. Drop such edges, or use method="pagerank".'
        )
