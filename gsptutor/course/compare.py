"""Deciding whether two results are the same, and showing how they differ."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from gsptutor.graph.core import Graph


def dense(value: Any) -> Any:
    """Return a sparse matrix as an array, and anything else as it is."""
    return value.toarray() if hasattr(value, "toarray") else value


def close(answer: Any, expected: Any) -> bool:
    """Compare numbers up to rounding, mixed collections part by part, and the rest exactly.

    >>> close([0.333, 0.667], np.array([1, 2]) / 3), close([0.3, 0.7], np.array([1, 2]) / 3)
    (True, False)
    """
    if isinstance(expected, Mapping):
        return set(answer.keys()) == set(expected) and all(
            close(answer[key], part) for key, part in expected.items()
        )
    if isinstance(expected, tuple) or not holds(lambda: np.shape(dense(expected)) is not None):
        return len(answer) == len(expected) and all(map(close, answer, expected, strict=False))
    ours, theirs = np.asarray(dense(expected)), np.asarray(dense(answer))
    if ours.dtype.kind not in "fc" and theirs.dtype.kind not in "fc":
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
    theirs, expected = np.asarray(answer), np.asarray(expected)
    if theirs.shape != expected.shape:
        return False
    return close(theirs * np.where((theirs * expected).sum(axis=0) < 0, -1, 1), expected)


def in_any_order(answer: Any, expected: Any) -> bool:
    """Compare collections of nodes, whatever their order.

    >>> in_any_order({2, 0}, [0, 2])
    True
    """
    return Counter(list(answer)) == Counter(list(expected))


COMPARISONS = {"close": close, "up to sign": up_to_sign, "in any order": in_any_order}


def holds(test: Callable[..., Any], *arguments: Any) -> bool:
    """Apply a test to a student's result, which fails it if it is the wrong kind of thing."""
    try:
        return bool(test(*arguments))
    except ArithmeticError, AttributeError, LookupError, TypeError, ValueError:
        return False


def symptom(result: Any, expected: Any) -> str:
    """Say what can be seen to be wrong with a result that matches no known mistake."""
    if isinstance(result, Mapping) and isinstance(expected, np.ndarray):
        return "Your result is a dictionary. Return an array, with the values in order."
    if isinstance(result, np.ndarray | float) and isinstance(expected, np.ndarray | float):
        if np.shape(result) != np.shape(expected):
            return f"Your result has shape {np.shape(result)}, not {np.shape(expected)}."
        if holds(lambda: np.isnan(result).any()):
            return "Your result holds NaN. Is something divided by zero?"
    return "Work through the case below by hand, and see where your code parts from you."


def listing(values: Mapping[str, Any]) -> str:
    """Return named values, one under another, with enough digits to tell the last two apart.

    >>> print(listing({"got": np.array([0.50001, 2e-12]), "expected": np.array([0.5, 2e-12])}))
    got = [0.50001   2e-12]
    expected = [  0.5 2e-12]
    """
    for digits in (4, 8):
        texts = [_text(dense(value), digits) for value in values.values()]
        if len(set(texts[-2:])) > 1:
            break
    return "\n".join(
        f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3))
        for name, text in zip(values, texts, strict=True)
    )


def _text(value: Any, digits: int) -> str:
    if isinstance(value, Graph):
        weights = _text(value.adjacency.toarray(), digits)
        return f"the graph on {list(value.nodes)}, with weights\n{weights}"
    if inspect.isfunction(value):
        return inspect.getdoc(value) or value.__name__

    def number(x: Any) -> str:  # Significant digits keep a tiny value from looking like 0.
        return f"{0 if abs(x) < 1e-14 else x:.{digits}g}"

    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        width = max(map(len, map(number, value.flat)), default=0)
        return np.array2string(value, formatter={"float": lambda x: number(x).rjust(width)})
    with np.printoptions(precision=digits, legacy="1.25"):  # 4, not np.int64(4).
        return number(value) if isinstance(value, float) else str(value)
