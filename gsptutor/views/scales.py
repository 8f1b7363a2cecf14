"""Axes and colour scales: from numbers to ranges, ticks and colour codes."""

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from gsptutor.graph.types import Floats, Ints
from gsptutor.views.scene import Axis, ColourBar, Key, Ticks
from gsptutor.views.style import GREY, LEVELS, PAPER, class_look, palette

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
#: The room for a legend of classes, in characters, of which each key's marker takes four.
_LEGEND_ROOM = 100


def number(value: float, figures: int = 3) -> str:
    """Write a number to a few figures, or whole if it is large.

    >>> number(0.012345), number(40934.2), number(-2)
    ('0.0123', '40,934', '−2')
    """
    is_large = 10**figures <= abs(value) < 1e9
    return (f"{value:,.0f}" if is_large else f"{value:.{figures}g}").replace("-", "−")


def short(name: Hashable, length: int = 12) -> str:
    """Write a user's name for a node or class so that it fits a label.

    >>> short("Mademoiselle Baptistine")
    'Mademoisell…'
    """
    text = str(name)
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(name: Hashable) -> str:
    """Write a user's name for a node or class so that it stands apart in a sentence.

    >>> quoted("Mr. Hi"), quoted(7)
    ('“Mr. Hi”', '7')
    """
    return f"“{short(name, 30)}”" if isinstance(name, str) else short(name, 30)


@lru_cache(maxsize=256)
def linear_axis(label: str, low: float, high: float, *, whole: bool = False) -> Axis:
    """Return an axis from ``low`` to ``high`` with round ticks.

    >>> [text for _, text in linear_axis("step", 0, 10).ticks]
    ['0', '5', '10']
    """
    low, high = float(low), float(high)
    if high - low <= 1e-9 * max(abs(low), abs(high)):
        low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
    return Axis(label, low, high, _ticks(low, high, 4, whole), _ticks(low, high, 20, whole))


def fitted_axis(label: str, *arrays: Floats, zero: bool = False) -> Axis:
    """Return an axis that holds all the finite values, with a little room.

    >>> fitted_axis("error", np.array([0.2, 0.37]), zero=True).high
    0.39
    """
    values = np.concatenate([[0.0] * zero, *(np.ravel(array) for array in arrays)])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    room = 0.05 * (high - low) or 0.5 * abs(high) or 1.0
    # Round ends keep the axis still under small changes.
    unit = 10.0 ** math.floor(math.log10(4 * room))
    start = 0 if zero and low == 0 else math.floor((low - room) / unit)
    return linear_axis(label, start * unit, math.ceil((high + room) / unit) * unit)


def log_axis(label: str, low: float, high: float, *, decades: int = 12) -> Axis:
    """Return a logarithmic axis of whole decades, at most ``decades`` of them.

    >>> [text for _, text in log_axis("α", 0.02, 700).ticks]
    ['0.01', '1', '100']
    """
    top = math.ceil(math.log10(high) - 1e-9) if high > 0 else 0
    bottom = math.floor(math.log10(low) + 1e-9) if low > 0 else top - decades
    return _decades(label, min(max(bottom, top - decades), top - 1), top)


def named_axis(
    label: str, names: Sequence[Hashable], *, down: bool = False, most: int = 9, length: int = 9
) -> Axis:
    """Return an axis with a place for each name, and at most ``most`` of them written."""
    ticks = tuple((float(i), short(name, length)) for i, name in enumerate(names))
    ends = (len(names) - 0.5, -0.5) if down else (-0.5, len(names) - 0.5)
    return Axis(label, *ends, ticks[:: math.ceil(len(names) / most) or 1], ticks)


class Colouring(NamedTuple):
    """A colour code for each item, with the colour bar or legend that explains the codes."""

    codes: Ints
    palette: Sequence[str]
    details: dict[str, Floats]
    bar: ColourBar | None = None
    legend: Sequence[Key] = ()
    shapes: Sequence[int] | None = None
    notes: Sequence[str] | None = None


def by_value(values: Floats, axis: Axis, *, diverging: bool = False) -> Colouring:
    """Colour by place on an axis. What is not finite, or is zero on a log axis, is hollow.

    >>> by_value(np.array([0, 0.01, 1]), log_axis("p", 0.01, 1)).codes
    array([  0,   1, 127], dtype=uint8)
    """
    scale = np.log if axis.log else np.asarray
    with np.errstate(all="ignore"):
        low, high = scale([axis.low, axis.high])
        share = (scale(values) - low) / (high - low)
        codes = np.where(np.isfinite(share), 1.5 + (LEVELS - 1) * share.clip(0, 1), 0)
        details = {axis.label: values.astype(np.float32)}
    colours = palette(diverging=diverging)
    return Colouring(codes.astype(np.uint8), colours, details, ColourBar(axis, colours[1:]))


def by_class(assigned: Ints, classes: Sequence[Hashable], nothing: str = "no class") -> Colouring:
    """Give each class its colour and shape. ``assigned`` is -1 for no class, which is hollow."""
    looks = [class_look(position) for position in range(len(classes))]
    ends = accumulate(len(short(name)) + 4 for name in classes)
    legend = [
        Key(short(name), colour, "dot", shape)
        for name, (colour, shape), end in zip(classes, looks, ends, strict=True)
        if end <= _LEGEND_ROOM
    ]
    if len(classes) > len(legend):
        legend.append(Key(f"and {len(classes) - len(legend)} more", GREY, "dot"))
    if (assigned < 0).any():
        legend.append(Key(nothing, GREY, "ring"))
    return Colouring(
        codes=(assigned + 1).astype(np.min_scalar_type(len(classes))),
        palette=(PAPER, *(colour for colour, _ in looks)),
        details={},
        legend=legend,
        shapes=(0, *(shape for _, shape in looks)),
        notes=(nothing, *(f"class {name}" for name in classes)),
    )


def _ticks(low: float, high: float, bins: int, whole: bool) -> Ticks:
    places = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    slack = 1e-9 * (high - low)
    inside = [float(v) * (abs(v) > slack) + 0.0 for v in places if low - slack <= v <= high + slack]
    return tuple((v, f"{v:,.9g}".replace("-", "−")) for v in inside)


@lru_cache(maxsize=256)
def _decades(label: str, bottom: int, top: int) -> Axis:
    ticks = tuple(
        (10.0**k, f"{10.0**k:g}" if -2 <= k <= 3 else "10" + str(k).translate(_SUPERSCRIPTS))
        for k in range(bottom, top + 1)
    )
    stride = math.ceil(len(ticks) / 5)
    return Axis(label, 10.0**bottom, 10.0**top, ticks[-bottom % stride :: stride], ticks, log=True)
