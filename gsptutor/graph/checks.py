"""Checks on arguments, with errors that name the cause and the remedy."""

import difflib
import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Integral, Real
from typing import Any


class TooLargeError(ValueError):
    """The input is past a method's size limit."""


def check_size(size: int, limit: int, what: str, remedy: str, *, unit: str = "nodes") -> None:
    """Refuse work that would not fit in 2 GB, before any of it is done.

    >>> check_size(9000, 5000, "The full spectrum", "Pass count=50.")
    Traceback (most recent call last):
    gsptutor...TooLargeError: The full spectrum is limited to 5,000 nodes, not 9,000. Pass count=50.
    """
    if size > limit:
        raise TooLargeError(f"{what} is limited to {limit:,} {unit}, not {size:,}. {remedy}")


def check_count(value: object, name: str, low: int = 0, high: int | None = None) -> int:
    """Return ``value`` if it is a whole number from ``low`` to ``high``.

    >>> check_count(40, "budget", 1, 34)
    Traceback (most recent call last):
    ValueError: budget must be from 1 to 34, not 40.
    """
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    count = int(value)
    if count < low or (high is not None and count > high):
        allowed = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise ValueError(f"{name} must be {allowed}, not {count:,}.")
    return count


def check_number(
    value: object,
    name: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    above: float = -math.inf,
    below: float = math.inf,
) -> float:
    """Return ``value`` if it is finite, within [low, high] and within (above, below).

    >>> check_number(1, "damping", 0, below=1)
    Traceback (most recent call last):
    ValueError: damping must be a finite number, at least 0, below 1, not 1.
    """
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    number = float(value)
    if not (low <= number <= high and above < number < below):
        bounds = {"at least": low, "above": above, "at most": high, "below": below}
        terms = "".join(f", {word} {x:g}" for word, x in bounds.items() if math.isfinite(x))
        raise ValueError(f"{name} must be a finite number{terms}, not {number:g}.")
    return number


def suggestion(wrong: object, known: Iterable[object]) -> str:
    """Return a sentence that offers the known value spelled most like ``wrong``, if any is.

    >>> suggestion("0", range(5))
    ' Did you mean 0?'
    """
    spelled = {str(value).casefold(): value for value in known}
    text = str(wrong).casefold().strip()
    # Fuzzy matching is slow, and an error should come at once.
    candidates = [text] if text in spelled else list(islice(spelled, 20_000))
    close = difflib.get_close_matches(text, candidates, n=1)
    return f" Did you mean {spelled[close[0]]!r}?" if close else ""


def choose[T](value: object, name: str, choices: Mapping[str, T]) -> T:
    """Return ``choices[value]``, or say which choices there are.

    >>> choose("heet", "method", {"heat": 1, "pagerank": 2})
    Traceback (most recent call last):
    ValueError: Unknown method 'heet'. Did you mean 'heat'? Choose from: heat, pagerank.
    """
    if isinstance(value, str) and value in choices:
        return choices[value]
    raise ValueError(
        f"Unknown {name} {value!r}.{suggestion(value, choices)} Choose from: {', '.join(choices)}."
    )


def options_of(function: Callable[..., Any]) -> list[str]:
    """Return the options of a method: its keyword-only parameters.

    >>> options_of(lambda g, *, hops=10: None)
    ['hops']
    """
    parameters = inspect.signature(function).parameters.values()
    return [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]


def check_options(
    method: str,
    function: Callable[..., Any],
    options: Iterable[str],
    others: Mapping[str, Callable[..., Any]] | None = None,
) -> None:
    """Refuse an option that the method does not use, and name any ``others`` that do.

    >>> check_options("degree", lambda g: None, {"hops": 3})
    Traceback (most recent call last):
    TypeError: Method 'degree' has no option 'hops'. Its options: none.
    """
    for option in options:
        if option not in (known := options_of(function)):
            users = [repr(name) for name, f in (others or {}).items() if option in options_of(f)]
            raise TypeError(
                f"Method {method!r} has no option {option!r}.{suggestion(option, known)}"
                f" Its options: {', '.join(known) or 'none'}."
                + (f" It is an option of method={' or '.join(users)}." if users else "")
            )


def check_method(
    method: object, methods: Mapping[str, Callable[..., Any]], auto: str, options: Iterable[str]
) -> str:
    """Return a method's stable name, if it exists and has these options.

    >>> check_method("auto", {"degree": lambda g: None}, "degree", {})
    'degree'
    """
    name = choose(method, "method", {"auto": auto} | {name: name for name in methods})
    check_options(name, methods[name], options, methods)
    return name
