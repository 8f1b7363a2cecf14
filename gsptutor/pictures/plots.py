"""Plots of numbers against numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.graph.checks import choose
from gsptutor.graph.types import Floats
from gsptutor.pictures import scales
from gsptutor.pictures.charts import chart, numbers
from gsptutor.pictures.marks import Band, Bars, Dots, Line, Mark, Points, Rule
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.style import CROSS, CURVE_COLOURS, GREY, INK

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_KINDS = {name: name for name in ("line", "dashed", "dots", "stems", "bars")} | {"lines": "line"}


def plot(
    x: Any = None,
    y: Any = ...,
    *,
    kind: str | Mapping[str, str] = "line",
    dots: bool = False,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    log: str = "",
    xlim: scales.Limits = None,
    ylim: scales.Limits = None,
    xmarks: Any = None,
    ymarks: Any = None,
    arrows: Any = None,
    ellipses: Any = None,
    ax: Axes | None = None,
) -> Picture:
    """Plot lines, dots, stems or bars.

    Parameters
    ----------
    x
        Numbers, or names. ``plot(y)`` alone counts from 0, or takes a Series' or mapping's keys.
    y
        An array, or a mapping from names to arrays. An entry may be a pair (x, y) with an x of
        its own: two numbers make one large dot. None, as from a blank exercise, is left out.
    kind, dots
        ``"line"``, ``"dashed"``, ``"dots"``, ``"stems"`` or ``"bars"``, or a mapping from names to
        those. ``dots=True`` is short for ``kind="dots"``.
    log
        ``"x"``, ``"y"`` or ``"xy"``: which axes are logarithmic.
    xlim, ylim
        Each (low, high). By default an axis fits the values, and in a live figure then holds
        still until they leave it; with ``"follow"`` it fits each picture anew.
    xmarks, ymarks
        Thresholds to mark with a line: a number, a list, or a mapping from names to numbers.
    arrows, ellipses
        Each a list, or a mapping from names. An arrow is its tip (x, y), or (x0, y0, x1, y1). An
        ellipse is a 2 × 2 matrix C, for the points e with eᵀC⁻¹e ≤ 1. With an ellipse or no ``y``,
        the two axes get the same unit.
    ax
        Matplotlib axes on which to draw.

    Examples
    --------
    >>> gt.plot(range(3), {"square": [0, 1, 4], "now": (1, 1)}, xlabel="k", ylabel="value")
    A chart of value against k, showing square, now.
    """
    if log not in ("", "x", "y", "xy"):
        raise ValueError(f'log must be "x", "y" or "xy", not {log!r}.')
    x, curves = _with_names(*_alone(x)) if y is ... else _with_names(x, y)
    names = None if x is None or np.asarray(x).dtype.kind in "biufc" else [*map(str, x)]
    places = np.arange(len(names)) if names else x
    kinds = kind if isinstance(kind, Mapping) else dict.fromkeys(curves, "dots" if dots else kind)
    kinds = {name: choose(kinds.get(name, "line"), "kind", _KINDS) for name in curves}
    marks = [*_curves(places, curves, kinds, names), *_shapes(arrows, ellipses, len(curves))]
    rules = [*_rules(xmarks, upright=True), *_rules(ymarks, upright=False)]
    across, up = _extents([*marks, *rules])
    is_whole = places is not None and np.asarray(places).dtype.kind in "iu"
    is_square = ellipses is not None or (not curves and bool(marks))
    room = 0.05 if is_square else 0.02
    x_axis = scales.fitted(xlabel, *across, limits=xlim, log="x" in log, whole=is_whole, room=room)
    y_axis = scales.fitted(ylabel, *up, limits=ylim, log="y" in log)
    if names:
        x_axis = scales.named(xlabel, names, length=max(50 // len(names), 9))
    panel = chart(title, x_axis, y_axis, *marks, *rules)
    return Picture((replace(panel, square=is_square),)).on(ax)


def _alone(y: Any) -> tuple[Any, Any]:
    """Return the x and y of ``plot(y)``."""
    if hasattr(y, "index") and hasattr(y, "to_numpy"):
        return y.index, y
    if isinstance(y, Mapping) and all(map(np.isscalar, y.values())):
        return list(y), list(y.values())
    return None, y


def _with_names(x: Any, y: Any) -> tuple[Any, dict[str, Any]]:
    if isinstance(y, Mapping) or hasattr(y, "columns"):
        return x, {str(name): y[name] for name in y}
    if y is not None and np.ndim(y) == 2:
        return x, {f"column {k}": column for k, column in enumerate(np.transpose(y))}
    return x, {} if y is None else {"": list(y) if isinstance(y, tuple) else y}


def _curves(
    places: Any, curves: dict[str, Any], kinds: dict[str, str], headings: list[str] | None
) -> Iterator[Mark]:
    barred = [name for name in curves if kinds[name] == "bars"]
    for k, (name, curve) in enumerate(curves.items()):
        if curve is None:
            continue
        has_own_x = isinstance(curve, tuple) and len(curve) == 2
        y = np.atleast_1d(numbers(curve[1] if has_own_x else curve, name or "y"))
        x = curve[0] if has_own_x else range(len(y)) if places is None else places
        x = np.atleast_1d(numbers(x, "x"))
        if x.shape != y.shape or y.ndim != 1:
            raise ValueError(f"{name or 'y'} has shape {y.shape}, but x has shape {x.shape}.")
        look: dict[str, Any] = {"name": name, "colour": CURVE_COLOURS[k % len(CURVE_COLOURS)]}
        look |= {"headings": None if has_own_x else headings, "is_data": True}
        if name in barred:  # The bars of several entries share the space at each x.
            gaps = np.diff(np.unique(x))
            width = 0.8 * (float(gaps.min()) if len(gaps) else 1) / len(barred)
            yield Bars(
                x + width * (barred.index(name) - (len(barred) - 1) / 2), y, width=width, **look
            )
        elif kinds[name] in ("dots", "stems") or len(x) == 1:
            if kinds[name] == "stems":
                yield Bars(x, y, width=0, colour=look["colour"], opacity=0.7)
            radius = 5.5 if len(x) == 1 else float(np.clip(28 / np.sqrt(len(x) or 1), 1.2, 4))
            yield Dots(x, y, radius=radius, shape=k % CROSS * (len(x) > 1), **look)
        else:
            yield Line(x, y, dashed=kinds[name] == "dashed", **look)


def _shapes(arrows: Any, ellipses: Any, colours_used: int) -> Iterator[Mark]:
    colours = cycle(CURVE_COLOURS[colours_used % len(CURVE_COLOURS) :])
    turn = np.linspace(0, 2 * np.pi, 121)
    for name, matrix in _entries(ellipses, 2):
        if (C := numbers(matrix, "An ellipse")).shape != (2, 2) or not np.isfinite(C).all():
            raise ValueError(f"An ellipse is a 2 × 2 matrix of finite numbers, not {matrix!r}.")
        variances, directions = np.linalg.eigh(C)
        x, y = directions * np.sqrt(variances.clip(0)) @ [np.cos(turn), np.sin(turn)]
        yield Band(x, y, colour=(colour := next(colours)), opacity=0.18)
        yield Line(x, y, name=name, colour=colour)
    for name, arrow in _entries(arrows, 1):
        if (ends := numbers(arrow, "An arrow")).shape not in ((2,), (4,)):
            raise ValueError(f"An arrow is (x, y) or (x0, y0, x1, y1), not {arrow!r}.")
        x, y = np.r_[0, 0, ends][-4:].reshape(2, 2).T
        yield Line(x, y, name=name, colour=next(colours) if name else INK, arrow=True)


def _rules(marks: Any, *, upright: bool) -> Iterator[Rule]:
    colours = cycle([INK, *CURVE_COLOURS[-2::-1]])
    for name, at in _entries(marks, 0):
        if np.isfinite(place := float(numbers(at, "A mark"))):
            yield Rule(place, upright, name=name, colour=next(colours) if name else GREY)


def _entries(items: Any, dimensions: int) -> list[tuple[str, Any]]:
    """Return the (name, item) of one item, of a list of them, or of a mapping from names."""
    if isinstance(items, Mapping):
        return [(str(name), item) for name, item in items.items() if item is not None]
    is_one = items is not None and np.ndim(items) == dimensions and np.size(items) > 0
    return [("", item) for item in ([items] if is_one else [] if items is None else items)]


def _extents(marks: list[Mark]) -> tuple[list[Floats | float], list[Floats | float]]:
    """Return the values that each axis must hold."""
    across: list[Floats | float] = []
    up: list[Floats | float] = []
    for mark in marks:
        if isinstance(mark, Rule):
            (across if mark.upright else up).append(mark.at)
        elif isinstance(mark, Bars):
            across += [mark.x - 0.6 * mark.width, mark.x + 0.6 * mark.width]
            up += [mark.y, 0]
        elif isinstance(mark, Points):
            across.append(mark.x)
            up.append(mark.y)
    return across, up
