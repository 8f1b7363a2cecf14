"""Frequency responses as users type them."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from gsptutor.graph.types import Floats

#: A function from m eigenvalues to their gains: (m,), or (m, R) for R responses at once.
type Response = Callable[[Floats], Any]

#: The error allowed in a filter, as a share of its largest gain.
TOLERANCE = 1e-10


@cache
def probes(degree: int) -> Floats:
    """Return the ``degree + 1`` Chebyshev points of [0, 2], which crowd towards both ends."""
    points: Floats = 1 + np.sin(np.linspace(-np.pi / 2, np.pi / 2, degree + 1))
    points.flags.writeable = False
    return points


def gains_at(response: Response, eigenvalues: Floats) -> Floats:
    """Return the gains, also of a constant response or one written for a single number.

    >>> gains_at(lambda x: 1 if x < 0.5 else 0, np.array([0.0, 1.0]))
    array([1., 0.])
    """
    with np.errstate(all="ignore"):
        try:
            gains = np.asarray(response(eigenvalues.copy()))
        except TypeError, ValueError:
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


def can_be_sampled(response: Response) -> bool:
    """Tell whether the response can be learned from samples, without the graph's eigenvalues.

    It cannot if it is infinite somewhere, or if one gain depends on the other eigenvalues, as with
    ``x / x.max()``.
    """
    points, some = probes(1024), slice(5, 500, 7)
    try:
        together, apart = gains_at(response, points), gains_at(response, points[some])
    except ValueError, IndexError:
        return False
    return bool(np.abs(together[some] - apart).max() <= TOLERANCE * np.abs(apart).max())
