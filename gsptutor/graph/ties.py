"""Comparisons that rounding noise cannot decide."""

import numpy as np

from gsptutor.graph.types import Floats, Ints

#: Scores within this share of each other are tied.
TOLERANCE = 1e-9


def first_best(scores: Floats) -> int:
    """Return the first position whose score ties with the largest.

    >>> first_best(np.array([0.1, 0.3, 0.1 + 0.2]))
    1
    """
    top = scores.max()
    slack = TOLERANCE * abs(top) if np.isfinite(top) else 0.0
    return int(np.argmax(scores >= top - slack))


def tied_ranks(values: Floats, *, floor: float = 0.0) -> Ints:
    """Give each value its level, 0 for the lowest, with one level for values that tie.

    Values tie within the relative tolerance, or when no more than ``floor`` apart. A stable sort
    of the levels orders the values and breaks ties by position.

    >>> tied_ranks(np.array([0.1 + 0.2, 0.1, 0.3]))
    array([1, 0, 1])
    """
    order = np.argsort(values, kind="stable")
    rising = values[order]
    is_step = np.diff(rising) > np.maximum(TOLERANCE * np.abs(rising[1:]), floor)
    levels = np.zeros(len(values), dtype=np.intp)
    levels[order[1:]] = np.cumsum(is_step)
    return levels
