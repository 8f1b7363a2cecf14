"""Checks on arguments that several diffusions share."""

from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.types import Floats

#: The most numbers in one result: 400 MB.
MAX_ENTRIES = 50_000_000


def check_entries(count: int, what: str, remedy: str) -> None:
    """Refuse a result that would not fit in memory."""
    check_size(count, MAX_ENTRIES, what, remedy, unit="numbers")


def check_chances(laziness: float, restart: float) -> tuple[float, float]:
    """Return the chances of staying and of restarting."""
    return check_number(laziness, "laziness", 0, 1), check_number(restart, "restart", 0, 1)


def real_array(values: Any, name: str, low: float = -np.inf) -> Floats:
    """Return finite real numbers, none below ``low``, as a new array.

    >>> real_array([1, np.nan], "coefficients")
    Traceback (most recent call last):
    ValueError: coefficients must be finite, not nan.
    """
    try:
        if values is None or np.iscomplexobj(values):
            raise TypeError(f"it is {'None' if values is None else 'complex'}")
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold real numbers: {error}.") from None
    if (bad := array[~np.isfinite(array) | (array < low)]).size:
        bound = f" and at least {low:.2g}" if np.isfinite(low) else ""
        raise ValueError(f"{name} must be finite{bound}, not {bad[0]:g}.")
    return array


def check_coefficients(coefficients: Any) -> Floats:
    """Return a filter's h_0, h_1, ... as a new array."""
    weights = real_array(coefficients, "coefficients")
    if weights.ndim != 1 or not weights.size:
        raise ValueError(
            f"coefficients needs one number per hop, from hop 0, not shape {weights.shape}."
        )
    return weights
