"""Axes and colour scales: from numbers to ranges and ticks."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self

import numpy as np

from gsptutor.graph.checks import check_number
from gsptutor.graph.types import Floats
from gsptutor.pictures.style import DIVERGING, RISING, palette
from gsptutor.pictures.words import short

type Ticks = tuple[tuple[float, str], ...]
type Span = tuple[float, float]
#: A fixed (low, high); None, to fit the values and then hold still; or "follow", to fit them anew.
type Limits = Span | Literal["follow"] | None

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
#: A fitted logarithmic axis ignores values that are this many decades under the largest.
_DECADES = 8


@dataclass(frozen=True)
class Axis:
    """A labelled range. ``fine_ticks`` replace ``ticks`` when the student zooms in."""

    label: str
    low: float
    high: float
    ticks: Ticks = ()
    fine_ticks: Ticks = ()
    log: bool = False
    #: Whether the ticks are whole numbers.
    whole: bool = False
    #: For a colour scale: the colour for "no value", and then those from low to high.
    palette: tuple[str, ...] = ()
    #: The least and greatest value that the axis was fitted to. None if it is fixed.
    span: Span | None = None

    def share(self, values: Any) -> Floats:
        """Return how far along the axis each value lies: 0 at its low end and 1 at its high end."""
        with np.errstate(all="ignore"):
            if self.log:
                values = np.where(np.asarray(values) > 0, values, np.nan)
                return np.asarray(np.log(values / self.low) / np.log(self.high / self.low))
            return np.asarray((np.asarray(values) - self.low) / (self.high - self.low))

    def value_at(self, share: float) -> float:
        """Return the value that lies this far along the axis."""
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def part(self, centre: float, share: float) -> Self:
        """Return a share of the axis, around the place that is ``centre`` of the way along it."""
        low, high = self.value_at(centre - share / 2), self.value_at(centre + share / 2)
        return replace(
            self, low=low, high=high, ticks=self.fine_ticks if share < 0.5 else self.ticks
        )


def fixed(label: str, low: Any, high: Any, *, log: bool = False, whole: bool = False) -> Axis:
    """Return an axis from ``low`` to ``high`` with round ticks.

    >>> [text for _, text in fixed("step", 0, 10).ticks]
    ['0', '5', '10']
    >>> [text for _, text in fixed("α", 0.01, 1000, log=True).ticks]
    ['0.01', '1', '100']
    """
    low, high = float(low), float(high)
    if abs(high - low) <= 1e-9 * max(abs(low), abs(high)):
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    ticks = (_ticks(*sorted([low, high]), count, log, whole) for count in (4, 20))
    return Axis(label, low, high, next(ticks), next(ticks), log, whole)


def fitted(
    label: str,
    *arrays: Any,
    limits: Limits = None,
    log: bool = False,
    whole: bool = False,
    room: float = 0.05,
) -> Axis:
    """Return an axis that holds all the finite values, with some room, unless it has limits.

    >>> axis = fitted("error", [0.2, 0.4], 0)
    >>> axis.low, round(axis.high, 2)
    (0.0, 0.42)
    """
    if limits is not None and not isinstance(limits, str):
        return fixed(label, *_checked(limits, log), log=log, whole=whole)
    if limits not in (None, "follow"):
        raise ValueError(f'Limits are (low, high), None or "follow", not {limits!r}.')
    span = _span(arrays, log)
    axis = fixed(label, *_around(span, room, room, log), log=log, whole=whole)
    return axis if limits else replace(axis, span=span)


def colours(label: str, *arrays: Any, limits: Limits = None, log: bool = False) -> Axis:
    """Return a colour scale that fits the values. It diverges only if their signs do.

    >>> kelvin, change = colours("K", [279, 285]), colours("change", [-1, 3])
    >>> (kelvin.low, kelvin.high), (change.low, change.high)
    ((279.0, 285.0), (-3.0, 3.0))
    """
    axis = fitted(label, *arrays, limits=limits, log=log, room=0)
    low, high = axis.span or (axis.low, axis.high)
    reach = max(abs(low), abs(high))
    # A value that is negative only by rounding does not count.
    diverges = min(-low, high) > 1e-9 * reach or reach == 0
    if diverges and reach and (limits is None or isinstance(limits, str)):
        axis = replace(fixed(label, -reach, reach), span=axis.span)
    return replace(axis, palette=palette(DIVERGING if diverges else RISING))


def named(
    label: str, names: Sequence[Hashable], *, down: bool = False, most: int = 12, length: int = 9
) -> Axis:
    """Return an axis with a place for each name, and at most ``most`` of them written."""
    ticks = tuple((float(i), short(name, length)) for i, name in enumerate(names))
    ends = (len(names) - 0.5, -0.5) if down else (-0.5, len(names) - 0.5)
    return Axis(label, *ends, ticks[:: math.ceil(len(names) / most) or 1], ticks)


def held(before: Axis | None, now: Axis) -> Axis:
    """Return the axis as it was before, widened only if the values have left it.

    >>> held(fitted("y", [0, 10]), fitted("y", [0, 2])).high
    10.5
    """
    if before is None or before.span is None or now.span is None or before.log != now.log:
        return now
    inside = before.share(now.span)
    # A scale that was fitted to a constant was only a guess.
    was_guessed = before.span[0] == before.span[1] and now.span != before.span
    if inside[0] > -1e-9 and inside[1] < 1 + 1e-9 and not was_guessed:
        return before if before.label == now.label else replace(before, label=now.label)
    span = min(before.span[0], now.span[0]), max(before.span[1], now.span[1])
    # Leave room on the side that grew, so that the next small step does not move the axis again.
    spare = 0.2 * (inside[0] < 0), 0.2 * (inside[1] > 1)
    span = _around(span, *spare, now.log) if now.ticks and not was_guessed else span
    if now.palette:
        return colours(now.label, span, log=now.log)
    return fitted(now.label, span, log=now.log, whole=now.whole)


def _span(arrays: Iterable[Any], log: bool) -> Span:
    values = np.concatenate([[], *map(np.ravel, arrays)])
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    if not len(values):
        return (1.0, 1.0) if log else (0.0, 0.0)
    low, high = float(values.min()), float(values.max())
    return max(low, high / 10**_DECADES) if log else low, high


def _around(span: Span, below: float, above: float, log: bool) -> Span:
    """Add shares of a range to its ends, without going past 0 where the values do not."""
    low, high = span
    if log:
        return low / (high / low) ** below, high * (high / low) ** above
    start, end = low - below * (high - low), high + above * (high - low)
    return max(start, 0.0) if low >= 0 else start, min(end, 0.0) if high <= 0 else end


def _checked(limits: Span, log: bool) -> Span:
    if np.shape(limits) != (2,):
        raise ValueError(f"Limits are two numbers, (low, high), not {limits!r}.")
    low = check_number(limits[0], "The lower limit", above=0 if log else -math.inf)
    return low, check_number(limits[1], "The upper limit", low)


@lru_cache(maxsize=1024)
def _ticks(low: float, high: float, count: int, log: bool, whole: bool) -> Ticks:
    """Return about ``count`` round values from low to high, each with its text."""
    if log and high >= 30 * low:
        powers = range(math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9) + 1)
        stride = math.ceil(len(powers) / (count + 1))
        return tuple(
            (10.0**k, f"{10.0**k:g}" if -2 <= k <= 3 else "10" + str(k).translate(_SUPERSCRIPTS))
            for k in powers
            if k % stride == 0
        )
    least = max((high - low) / (count + 0.9), float(whole))
    decade = 10.0 ** math.floor(math.log10(least))
    step = next(lead * decade for lead in (1, 2, 5, 10) if lead * decade >= least)
    places = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    # Years are written without a comma.
    style = ",.9g" if max(-low, high) >= 10_000 else ".9g"
    return tuple((k * step, format(k * step, style).replace("-", "−")) for k in places)
