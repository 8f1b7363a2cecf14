"""Each kind of mark, drawn with matplotlib."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import IdentityTransform

from gsptutor.pictures.marks import Band, Bars, Cells, Dots, Line, Mark, Panel, Rule, Segments, Text
from gsptutor.pictures.style import GREY, INK, PAPER, SHAPES, legible_on

#: Points in a pixel.
POINTS = 72 / 96


def on_white(colour: str) -> str:
    """Return a colour as it looks on a white page."""
    return {INK: "#222222", PAPER: "#ffffff"}.get(colour, colour)


def outline(shape: int) -> Path:
    """Return a marker's outline."""
    return Path([*SHAPES[shape], SHAPES[shape][0]], closed=True)


def draw_mark(axes: Axes, panel: Panel, mark: Mark, scale: float, unit: float) -> None:
    """Draw a mark above the others. Its sizes grow by ``scale``, and a unit has ``unit`` pixels."""
    layer = len(axes.get_children())
    look: dict[str, Any] = {"color": on_white(mark.colour), "alpha": mark.opacity, "zorder": layer}
    match mark:
        case Segments():
            for width in np.unique(mark.widths):
                # One broken line draws much faster than many short ones.
                ends = mark.ends.reshape(-1, 4)[mark.widths == width]
                x, y = np.c_[ends, np.full((len(ends), 2), np.nan)].reshape(-1, 2).T
                size = width / 4 * min(scale, 1.2) * POINTS
                axes.plot(x, y, c=GREY, alpha=mark.opacity, lw=size, solid_capstyle="butt")
        case Dots():
            axes.add_collection(_dots(axes, panel, mark, scale), autolim=False).set_zorder(layer)
            _inscribe(axes, panel, mark, zip(mark.x, mark.y, strict=True), mark.radius * scale)
        case Line(arrow=True):
            style = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "lw": 1.3, **look}
            tail, tip = zip(mark.x, mark.y, strict=True)
            axes.annotate("", tip, tail, arrowprops=style, zorder=layer)
        case Line():
            x, y = mark.x[: mark.count], mark.y[: mark.count]
            axes.plot(x, y, lw=mark.width * POINTS, ls="--" if mark.dashed else "-", **look)
        case Band(base=None):
            axes.fill(mark.x, mark.y, lw=0, **look)
        case Band():
            axes.fill_between(mark.x, mark.base, mark.y, lw=0, **look)  # type: ignore[arg-type]
        case Bars():
            corners = _corners(mark, panel.y.low * panel.y.log)
            bars = PolyCollection(corners, linewidths=0 if mark.width else 1, **look)
            axes.add_collection(bars, autolim=False)
        case Rule():
            rule = axes.axvline if mark.upright else axes.axhline
            rule(mark.at, lw=0.9, ls="--" if mark.dashed else "-", **look)
        case Cells():
            codes, palette = panel.codes(mark)
            colours = to_rgba_array([*map(on_white, palette)])[codes]
            image = colours.reshape(len(mark.rows), -1, 4)
            axes.imshow(image, interpolation="nearest", aspect="auto")
            places = ((j, i) for i, j in np.ndindex(image.shape[:2]))
            _inscribe(axes, panel, mark, places, min(unit / 3.4, 12))
        case Text():
            halo = [withStroke(linewidth=2.5, foreground="white")] if mark.lift else []
            look |= {"size": mark.size * POINTS, "ha": mark.align, "path_effects": halo}
            for x, y, text in zip(mark.x, mark.y, mark.texts, strict=True):
                _write(axes, (x, y), text, mark.lift * scale, **look)


def _write(axes: Axes, place: Any, text: str, lift: float = 0, **look: Any) -> None:
    look |= {"textcoords": "offset points", "va": "center_baseline", "parse_math": False}
    axes.annotate(text, place, (0, lift * POINTS), **look)


def _inscribe(
    axes: Axes, panel: Panel, mark: Dots | Cells, places: Iterable[Any], size: float
) -> None:
    """Write each dot's or cell's text in it, if that is large enough to read."""
    if mark.texts and size >= 5.5:
        codes, palette = panel.codes(mark)
        look: dict[str, Any] = {"ha": "center", "zorder": len(axes.get_children())}
        for place, text, code in zip(places, mark.texts, codes, strict=True):
            ink = on_white(legible_on(palette[code]))
            _write(axes, place, text, color=ink, size=1.1 * size * POINTS, **look)


def _dots(axes: Axes, panel: Panel, dots: Dots, scale: float) -> PathCollection:
    codes, palette = panel.codes(dots)
    order = np.argsort(codes > 0, kind="stable")  # Hollow dots go under the others.
    colours = to_rgba_array([*map(on_white, palette)])[codes[order]]
    outlines = [outline(shape) for shape in dots.shapes or [dots.shape]]
    radius = max(dots.radius * scale, 1.1)
    rim = (0.5 if radius > 2 else 0.2) * (dots.of_nodes and bool(panel.nodes))
    return PathCollection(
        [outlines[code] for code in codes[order]] if dots.shapes else outlines,
        sizes=[(radius * POINTS) ** 2],
        offsets=np.c_[dots.x, dots.y][order],
        offset_transform=axes.transData,
        transform=IdentityTransform(),
        facecolors="none" if dots.ring else colours,
        edgecolors=colours if dots.ring else GREY,
        linewidths=1.4 if dots.ring else rim,
        alpha=dots.opacity if dots.opacity < 1 else None,
        clip_on=panel.zoom > 1 or not panel.holds(dots),
    )


def _corners(bars: Bars, floor: float) -> list[Any]:
    place, top = (bars.y, bars.x) if bars.sideways else (bars.x, bars.y)
    base = np.full(len(top), floor) if bars.base is None else bars.base
    left, right = place - bars.width / 2, place + bars.width / 2
    corners = np.array([[left, base], [left, top], [right, top], [right, base]]).transpose(2, 0, 1)
    return list(corners[..., ::-1] if bars.sideways else corners)
