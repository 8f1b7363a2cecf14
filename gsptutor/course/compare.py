"""Ways to decide whether two answers are the same. Each takes (answer, expected)."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np


def dense(value: Any) -> Any:
    """Return a sparse matrix as an array, and anything else as it is."""
    return value.toarray() if hasattr(value, "toarray") else value


def close(answer: Any, expected: Any) -> bool:
    """Compare numbers up to rounding, tuples and mappings part by part, and the rest exactly.

    >>> close([0.333, 0.667], np.array([1, 2]) / 3), close([0.3, 0.7], np.array([1, 2]) / 3)
    (True, False)
    """
    if isinstance(expected, Mapping):
        return set(answer.keys()) == set(expected) and all(
            close(answer[key], part) for key, part in expected.items()
        )
    if isinstance(expected, tuple):
        return len(answer) == len(expected) and all(map(close, answer, expected, strict=False))
    ours, theirs = np.asarray(dense(expected)), np.asarray(dense(answer))
    if ours.dtype.kind != "f" and theirs.dtype.kind != "f":
        return np.array_equal(theirs, ours)
    if theirs.shape != ours.shape:
        return False
    scale = np.abs(ours[np.isfinite(ours)]).max(initial=0)
    slack = 1e-6 * scale + 1e-10
    # An answer rounded on purpose passes too, if it keeps about three digits.
    for decimals in range(2, 9):
        if (half := 0.501 * 10.0**-decimals) < scale / 100 and (
            theirs == theirs.round(decimals)
        ).all():
            slack = max(slack, half)
    return np.allclose(theirs, ours, rtol=0, atol=slack, equal_nan=True)


def up_to_sign(answer: Any, expected: Any) -> bool:
    """Compare vectors, or matrices column by column, allowing either sign.

    >>> up_to_sign([0.6, -0.8], np.array([-0.6, 0.8]))
    True
    """
    theirs = np.asarray(answer)
    if theirs.shape != expected.shape:
        return False
    return close(theirs * np.where((theirs * expected).sum(axis=0) < 0, -1, 1), expected)


def in_any_order(answer: Any, expected: Any) -> bool:
    """Compare collections of nodes, whatever their order.

    >>> in_any_order({2, 0}, [0, 2])
    True
    """
    return Counter(list(answer)) == Counter(list(expected))
