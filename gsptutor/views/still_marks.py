"""Each kind of mark, drawn with matplotlib."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import IdentityTransform

from gsptutor.views.scene import Band, Bars, Cells, Dots, Line, Mark, Rule, Segments, Text
from gsptutor.views.style import GREY, INK, PAPER, SHAPES

#: Points in a pixel.
POINTS = 72 / 96


def on_white(colour: str) -> str:
    """Return a colour as it looks on a white page."""
    return {INK: "#222222", PAPER: "#ffffff"}.get(colour, colour)


def outline(shape: int) -> Path:
    """Return a marker's outline."""
    return Path([*SHAPES[shape], SHAPES[shape][0]], closed=True)


def draw_mark(axes: Axes, mark: Mark, scale: float) -> None:
    """Draw a mark above those already there, with its sizes multiplied by ``scale``."""
    layer = len(axes.get_children())
    match mark:
        case Segments():
            for width in np.unique(mark.widths):
                # One broken line draws much faster than many short ones.
                ends = mark.ends.reshape(-1, 4)[mark.widths == width]
                x, y = np.c_[ends, np.full((len(ends), 2), np.nan)].reshape(-1, 2).T
                size = width / 4 * min(scale, 1.2) * POINTS
                axes.plot(x, y, c=GREY, alpha=mark.opacity, lw=size, solid_capstyle="butt")
        case Dots():
            axes.add_collection(_dots(axes, mark, scale), autolim=False).set_zorder(layer)
        case Line():
            x, y = mark.x[: mark.count], mark.y[: mark.count]
            (line,) = axes.plot(x, y, c=on_white(mark.colour), lw=mark.width * POINTS)
            line.set(alpha=mark.opacity, linestyle="--" if mark.dashed else "-", zorder=layer)
        case Band():
            base = 0 if mark.base is None else mark.base
            area = axes.fill_between(mark.x, base, mark.y, color=on_white(mark.colour), lw=0)
            area.set(alpha=mark.opacity, zorder=layer)
        case Bars():
            axes.add_collection(_bars(mark), autolim=False).set_zorder(layer)
        case Rule():
            rule = (axes.axvline if mark.upright else axes.axhline)(mark.at, lw=0.9, zorder=layer)
            rule.set(color=on_white(mark.colour), ls="--" if mark.dashed else "-")
            rule.set_alpha(mark.opacity)
        case Cells():
            colours = to_rgba_array([on_white(colour) for colour in mark.palette])[mark.codes]
            image = colours.reshape(-1, mark.columns, 4)
            axes.imshow(image, interpolation="nearest", aspect="auto")
        case Text():
            size = (mark.size if mark.lift else mark.size * scale) * POINTS
            halo = [withStroke(linewidth=2.5, foreground="white")] if mark.lift else []
            for i, text in enumerate(mark.texts):
                axes.annotate(
                    text,
                    (mark.x[i], mark.y[i]),
                    (0, mark.lift * scale * POINTS),
                    textcoords="offset points",
                    color=on_white(mark.colours[i] if mark.colours else INK),
                    size=size,
                    ha=mark.align,
                    va="center_baseline",
                    path_effects=halo,
                    parse_math=False,
                    zorder=layer,
                )


def _dots(axes: Axes, dots: Dots, scale: float) -> PathCollection:
    codes = np.zeros(len(dots.x), int) if dots.codes is None else dots.codes
    order = np.argsort(codes > 0, kind="stable")
    colours = to_rgba_array([on_white(c) for c in dots.palette or [dots.colour]])[codes[order]]
    outlines = [outline(shape) for shape in dots.shapes or [dots.shape]]
    radius = max(dots.radius * scale, 1.1)
    rim = 0.5 if dots.palette and radius > 2 else 0.0
    return PathCollection(
        [outlines[code] for code in codes[order]] if dots.shapes else outlines,
        sizes=[(radius * POINTS) ** 2],
        offsets=np.c_[dots.x, dots.y][order],
        offset_transform=axes.transData,
        transform=IdentityTransform(),
        facecolors="none" if dots.ring else colours,
        edgecolors=colours if dots.ring else GREY,
        linewidths=1.4 if dots.ring else max(rim, 0.2 * bool(dots.palette)),
        alpha=dots.opacity if dots.opacity < 1 else None,
    )


def _bars(bars: Bars) -> PolyCollection:
    place, top = (bars.y, bars.x) if bars.sideways else (bars.x, bars.y)
    base = np.zeros(len(top)) if bars.base is None else bars.base
    left, right = place - bars.width / 2, place + bars.width / 2
    corners = np.array([[left, base], [left, top], [right, top], [right, base]]).transpose(2, 0, 1)
    return PolyCollection(
        list(corners[..., ::-1] if bars.sideways else corners),
        facecolors=on_white(bars.colour),
        alpha=bars.opacity,
    )
