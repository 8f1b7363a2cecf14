"""Pictures as matplotlib figures, for slides and for notebooks that are read without a kernel."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D

from gsptutor.pictures.figure import NotebookFigure, find_fonts
from gsptutor.pictures.marks import Key, Panel
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.scales import Axis
from gsptutor.pictures.still_marks import POINTS, draw_mark, on_white, outline
from gsptutor.pictures.style import GRAPH_SIZE, GREY, GROWTH

#: Left, top, width and height, in pixels from the top left corner.
type Box = tuple[float, float, float, float]

_DPI, _LINE, _CHARACTER = 96, 17, 6.6


def figure(picture: Picture) -> NotebookFigure:
    """Return a picture as a figure, with its caption below."""
    grid, columns, rows, width, height = picture.layout
    lines = textwrap.wrap(picture.caption, int((width - 20) / 7.3))
    size = np.array([width, height + 10 + (_LINE + 1) * len(lines)])
    sheet = NotebookFigure(figsize=tuple(size / _DPI), dpi=_DPI, facecolor="white")
    x = 8 + (width - 8) * np.cumsum([0, *columns]) / sum(columns)
    y = 6 + (height - 6) * np.cumsum([0, *rows]) / sum(rows)
    for number, panel in enumerate(picture.panels):
        down, across = np.nonzero(np.array(grid) == number)
        left, top = x[across.min()], y[down.min()]
        _place(
            sheet, panel, (left, top, x[across.max() + 1] - left - 10, y[down.max() + 1] - top - 6)
        )
    _write(sheet, 8, height + 2, "\n".join(lines), size=13 * POINTS, linespacing=1.35)
    find_fonts(sheet)
    return sheet


def draw_on(axes: Axes, panel: Panel) -> None:
    """Draw a panel on the user's own axes."""
    _fill(axes, panel, *np.array(axes.bbox.size) * _DPI / axes.figure.dpi)
    axes.set_title(panel.title, parse_math=False)
    if panel.legend:
        handles = [_key(key, [], []) for key in panel.legend]
        legend = axes.legend(handles, [" " + key.text for key in panel.legend], fontsize="small")
        for text in legend.get_texts():
            text.set_parse_math(False)
    if panel.scale and panel.bar:
        _colour_bar(axes.inset_axes((1.02, 0.15, 0.03, 0.7)), panel.scale)
    find_fonts(axes)


def _fractions(sheet: NotebookFigure, box: Box) -> Box:
    left, top, width, height = box
    across, down = sheet.bbox.size
    return left / across, 1 - (top + height) / down, width / across, height / down


def _write(sheet: NotebookFigure, x: float, y: float, text: str, **style: Any) -> None:
    place = _fractions(sheet, (x, y, 0, 0))[:2]
    sheet.text(*place, text, **{"va": "top", "color": "#222222", **style}, parse_math=False)


def _place(sheet: NotebookFigure, panel: Panel, box: Box) -> None:
    """Draw a panel in a box, with its title and legend above and its colour bar beside."""
    left, top, width, height = box
    title = textwrap.wrap(panel.title, max(int(width / 7.6), 1))
    _write(sheet, left, top, "\n".join(title), size=12.5 * POINTS, weight="bold")
    head = (
        4 + _LINE * len(title) + _legend(sheet, panel.legend, left, top + _LINE * len(title), width)
    )
    longest = max((len(text) for _, text in panel.y.ticks), default=0)
    side = 0 if panel.bare else 8 + _CHARACTER * max(longest, 4) + 18 * bool(panel.y.label)
    foot = 0 if panel.bare else 20 + 14 * bool(panel.x.label)
    bar = panel.scale if panel.bar else None
    width, height = max(width - side - 64 * bool(bar), 10), max(height - head - foot, 10)
    axes = sheet.add_axes(_fractions(sheet, (left + side, top + head, width, height)))
    _fill(axes, panel, width, height)
    if bar:
        length = min(height - 8, 180)
        right = (axes.get_position().x1 * sheet.bbox.width) + 6
        box = right, top + head + (height - length) / 2, 8, length
        _colour_bar(sheet.add_axes(_fractions(sheet, box)), bar)


def _fill(axes: Axes, panel: Panel, width: float, height: float) -> None:
    """Draw a panel's marks and axes on an area of so many pixels."""
    spans = abs(panel.x.high - panel.x.low), abs(panel.y.high - panel.y.low)
    unit = min(width / spans[0], height / spans[1])
    scale = (unit * max(spans) * panel.zoom / GRAPH_SIZE) ** GROWTH if panel.nodes else 1.0
    for mark in panel.marks:
        draw_mark(axes, panel, mark, scale, unit)
    _set_axes(axes, panel.x, panel.y)
    if panel.square:
        axes.set_aspect("equal")
    if panel.bare:
        axes.set_axis_off()


def _set_axes(axes: Axes, x: Axis, y: Axis) -> None:
    axes.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    for side, axis in ((axes.xaxis, x), (axes.yaxis, y)):
        side.set_ticks([v for v, _ in axis.ticks], [t for _, t in axis.ticks], parse_math=False)
        side.set_ticks([], minor=True)
        side.set_label_text(axis.label, size=11 * POINTS, color="#444444", parse_math=False)
        side.labelpad = 2
    axes.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    axes.tick_params(labelsize=10.5 * POINTS, color=GREY, labelcolor="#444444", length=2, pad=2)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(GREY)


def _colour_bar(axes: Axes, scale: Axis) -> None:
    colours = to_rgba_array(list(scale.palette[1:]))
    steps = [scale.value_at(share) for share in np.linspace(0, 1, len(colours) + 1)]
    axes.pcolormesh([0, 1], steps, colours[:, None], rasterized=True)
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    _set_axes(axes, Axis("", 0, 1), scale)
    axes.spines[:].set_visible(False)


def _legend(
    sheet: NotebookFigure, legend: Sequence[Key], left: float, top: float, width: float
) -> float:
    """Flow the keys in rows, and return the height that they take."""
    x = y = 0.0
    for key in legend:
        needed = 28 + _CHARACTER * len(key.text)
        if x and x + needed - 10 > width:
            x, y = 0.0, y + _LINE - 2
        start, level, length, _ = _fractions(sheet, (left + x, top + y + 7, 14, 0))
        along = [0, 1] if key.look in ("line", "dashed") else [0.5]
        sheet.add_artist(_key(key, [start + t * length for t in along], [level] * len(along)))
        _write(sheet, left + x + 17, top + y + 7, key.text, size=11 * POINTS, va="center")
        x += needed
    return y + _LINE if legend else 0


def _key(key: Key, x: list[float], y: list[float]) -> Line2D:
    sample = Line2D(x, y, color=on_white(key.colour), lw=1.5)
    if key.look == "dashed":
        sample.set_dashes([2.5, 1.5])
    elif key.look != "line":
        sample.set(marker="s" if key.look == "box" else outline(key.shape), markersize=6.5, ls="")
        sample.set(markerfacecolor="none" if key.look == "ring" else on_white(key.colour))
    return sample
