"""Scenes as matplotlib figures, for slides and for notebooks that are read without a kernel."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D

from gsptutor.views.figure import NotebookFigure
from gsptutor.views.scene import Axis, ColourBar, Key, Panel, Scene
from gsptutor.views.still_marks import POINTS, draw_mark, on_white, outline
from gsptutor.views.style import GRAPH_SIZE, GREY, GROWTH

#: Left, top, width and height, in pixels from the top left corner.
Box = tuple[float, float, float, float]

_DPI = 96
_LINE = 17
_CHARACTER = 6.6


def scene_figure(scene: Scene, width: int = 1040, height: int = 470) -> NotebookFigure:
    """Return a scene as a figure, with its panels in the given pixels and its caption below."""
    lines = textwrap.wrap(scene.caption, int((width - 20) / 7.3))
    figure = _blank(width, height + 10 + (_LINE + 1) * len(lines))
    names = np.array([row.split() for row in scene.grid])
    x = 8 + (width - 8) * np.cumsum([0, *scene.columns]) / sum(scene.columns)
    y = 6 + (height - 6) * np.cumsum([0, *scene.rows]) / sum(scene.rows)
    for name, panel in scene.panels.items():
        rows, columns = np.nonzero(names == name)
        left, top = x[columns.min()], y[rows.min()]
        box = left, top, x[columns.max() + 1] - left - 10, y[rows.max() + 1] - top - 6
        _draw_panel(figure, panel, box)
    _write(figure, 8, height + 2, "\n".join(lines), size=13 * POINTS, linespacing=1.35)
    return figure


def panel_figure(panel: Panel) -> NotebookFigure:
    """Return one panel as a figure of its own."""
    width, height = (500, 430) if panel.square else (480, 300)
    figure = _blank(width, height)
    _draw_panel(figure, panel, (8, 6, width - 20, height - 12))
    return figure


def _blank(width: float, height: float) -> NotebookFigure:
    return NotebookFigure(figsize=(width / _DPI, height / _DPI), dpi=_DPI, facecolor="white")


def _fractions(figure: NotebookFigure, box: Box) -> Box:
    left, top, width, height = box
    across, down = figure.bbox.size
    return left / across, 1 - (top + height) / down, width / across, height / down


def _write(figure: NotebookFigure, x: float, y: float, text: str, **style: Any) -> None:
    place = _fractions(figure, (x, y, 0, 0))[:2]
    figure.text(*place, text, **{"va": "top", "color": "#222222", **style}, parse_math=False)


def _draw_panel(figure: NotebookFigure, panel: Panel, box: Box) -> None:
    left, top, width, height = box
    _write(figure, left, top, panel.title, size=12.5 * POINTS, weight="bold")
    head = _LINE + 4 + _draw_legend(figure, panel.legend, left, top + _LINE, width)
    longest = max((len(text) for _, text in panel.y.ticks), default=0)
    side = 0 if panel.bare else 8 + _CHARACTER * max(longest, 4) + 18 * bool(panel.y.label)
    foot = 0 if panel.bare else 20 + 14 * bool(panel.x.label)
    width, height = width - side - 64 * bool(panel.colour_bar), max(height - head - foot, 10)
    axes = figure.add_axes(_fractions(figure, (left + side, top + head, width, height)))
    spans = abs(panel.x.high - panel.x.low), abs(panel.y.high - panel.y.low)
    unit = min(width / spans[0], height / spans[1])
    for mark in panel.marks.values():
        draw_mark(axes, mark, (unit / GRAPH_SIZE) ** GROWTH if panel.bare and panel.square else 1.0)
    _set_axes(axes, panel.x, panel.y)
    if panel.square:
        axes.set_aspect("equal")
    if panel.bare:
        axes.set_axis_off()
    if panel.colour_bar:
        length = min(height - 8, 180)
        bar = left + side + width + 6, top + head + (height - length) / 2, 8, length
        _draw_colour_bar(figure.add_axes(_fractions(figure, bar)), panel.colour_bar)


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


def _draw_colour_bar(axes: Axes, bar: ColourBar) -> None:
    space = np.geomspace if bar.axis.log else np.linspace
    steps = space(bar.axis.low, bar.axis.high, len(bar.palette) + 1)
    axes.pcolormesh([0, 1], steps, to_rgba_array(list(bar.palette))[:, None], rasterized=True)
    axes.yaxis.tick_right()
    axes.yaxis.set_label_position("right")
    _set_axes(axes, Axis("", 0, 1), bar.axis)
    axes.spines[:].set_visible(False)


def _draw_legend(
    figure: NotebookFigure, legend: Sequence[Key], left: float, top: float, width: float
) -> float:
    """Flow the keys in rows, and return the height that they take."""
    x = y = 0.0
    for text, colour, look, shape in legend:
        needed = 28 + _CHARACTER * len(text)
        if x and x + needed - 10 > width:
            x, y = 0.0, y + _LINE - 2
        start, level, length, _ = _fractions(figure, (left + x, top + y + 7, 14, 0))
        key = Line2D([start, start + length], [level, level], color=on_white(colour), lw=1.5)
        if look == "dashed":
            key.set_dashes([2.5, 1.5])
        elif look != "line":
            key.set_data([start + length / 2], [level])
            key.set(marker="s" if look == "box" else outline(shape), markersize=6.5)
            key.set(markerfacecolor="none" if look == "ring" else on_white(colour))
        figure.add_artist(key)
        _write(figure, left + x + 17, top + y + 7, text, size=11 * POINTS, va="center")
        x += needed
    return y + _LINE if legend else 0
