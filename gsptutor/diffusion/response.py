"""Frequency responses as users type them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from gsptutor.graph.products import chebyshev_points, chebyshev_series
from gsptutor.graph.types import Floats

#: A function from m eigenvalues to their gains: (m,), or (m, R) for R responses at once.
type Response = Callable[[Floats], Any]

#: The error allowed in a filter, as a share of its largest gain.
TOLERANCE = 1e-10


def gains_at(response: Response, eigenvalues: Floats) -> Floats:
    """Return the gains, also of a constant response or one written for a single number.

    >>> gains_at(lambda x: 1 if x < 0.5 else 0, np.array([0.0, 1.0]))
    array([1., 0.])
    """
    with np.errstate(all="ignore"):
        gains = np.asarray(_called(response, eigenvalues))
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


def _called(response: Response, eigenvalues: Floats) -> Any:
    if isinstance(response, np.vectorize):
        # It would round every gain to the type of the first, so 1, 0.5 would become 1, 0.
        return [response.pyfunc(value) for value in eigenvalues]
    try:
        return response(eigenvalues.copy())
    except TypeError, ValueError:
        if np.ndim(response(eigenvalues[0])):  # It is no function of one number either.
            raise
        return [response(value) for value in eigenvalues]


def probes(degree: int, top: float) -> Floats:
    """Return the Chebyshev points as frequencies, from 0 up to ``top``."""
    return (1 - chebyshev_points(degree)) * (top / 2)


def samples_of(response: Response, top: float) -> Floats | None:
    """Return the gains at 1,025 probes, or None if the response needs the graph's own eigenvalues.

    It does if it is infinite somewhere, or if one gain depends on the other eigenvalues, as with
    ``x / x.max()``.
    """
    points, some = probes(1024, top), slice(5, 500, 7)
    with suppress(ValueError, IndexError):
        together, apart = gains_at(response, points), gains_at(response, points[some])
        if np.abs(together[some] - apart).max() <= TOLERANCE * np.abs(apart).max():
            return together
    return None


def series_of(response: Response, top: float) -> Floats | None:
    """Return the shortest Chebyshev series that fits the response, or None if it is not smooth."""
    # A longer range than the normalised Laplacian's needs more probes to be seen as closely.
    for degree in (2**10, 2**11, 2**13, 2**16) if top <= 2 else (2**13, 2**16):
        gains = gains_at(response, probes(degree, top))
        series = chebyshev_series(gains)
        sizes = np.abs(series).reshape(len(series), -1)
        allowed = TOLERANCE * np.abs(gains).max(axis=0)
        # The upper half must be negligible, or the probes were too far apart to be trusted.
        if (sizes[degree // 2 :] <= 1e-3 * allowed).all():
            to_come = np.cumsum(sizes[degree // 2 :: -1], axis=0)
            return series[: max(1, np.count_nonzero((to_come > allowed).any(axis=1)))]
    return None
