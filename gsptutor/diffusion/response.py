"""Frequency responses as users type them."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from gsptutor.graph.types import Floats

#: A function from m eigenvalues to their gains: (m,), or (m, R) for R responses at once.
Response: TypeAlias = Callable[[Floats], Any]


def gains_at(response: Response, eigenvalues: Floats) -> Floats:
    """Return the gains, also of a constant response or one written for a single number.

    >>> gains_at(lambda x: 1 if x < 0.5 else 0, np.array([0.0, 1.0]))
    array([1., 0.])
    """
    with np.errstate(all="ignore"):
        try:
            gains = np.asarray(response(eigenvalues.copy()))
        except (TypeError, ValueError):
            gains = np.array([response(value) for value in eigenvalues])
    if gains.dtype.kind not in "biuf":
        raise TypeError(f"The response must return real numbers, not {gains.ravel()[:1].tolist()}.")
    if gains.ndim == 0:
        gains = np.full(len(eigenvalues), gains)
    if gains.ndim > 2 or len(gains) != len(eigenvalues):
        raise ValueError(
            f"The response must give one gain for each of {len(eigenvalues):,} eigenvalues,"
            f" not shape {gains.shape}."
        )
    if not np.isfinite(gains).all():
        where = tuple(np.argwhere(~np.isfinite(gains))[0])
        raise ValueError(
            f"The response is {gains[where]} at eigenvalue {eigenvalues[where[0]]:.3g}."
            " Give it a finite value there, for example with np.where."
        )
    return gains.astype(float, copy=False)
