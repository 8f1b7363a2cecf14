"""Small still pictures, so that the lessons' cells hold no plotting code."""

import math
from collections.abc import Hashable, Iterable, Mapping
from io import BytesIO
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize, to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.layout import layout
from gsptutor.graph.types import Floats, GraphLike, Node
from gsptutor.graph.values import distinct_classes, node_values
from gsptutor.views.style import (
    BLUE,
    GREEN,
    ORANGE,
    PINK,
    RED,
    SKY,
    class_look,
    legible_on,
    palette,
)

_COLOURS = [BLUE, RED, GREEN, PINK, ORANGE, SKY, "black"]
_EDGE, _DPI = "#a9b1ba", 130


class Picture:
    """A figure that shows itself as a cell's result. ``figure`` is the matplotlib figure."""

    def __init__(self, figure: Figure, description: str) -> None:
        self.figure, self.description = figure, description

    def __repr__(self) -> str:
        return self.description

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        self.figure.savefig(png := BytesIO(), dpi=_DPI, metadata={"Software": None})
        return png.getvalue(), {"width": round(96 * self.figure.get_figwidth()), "alt": repr(self)}


def draw(
    g: GraphLike, panels: Mapping[str, Any] | None = None, *, marked: Iterable[Node] = ()
) -> Picture:
    """Draw a graph, once for each entry of ``panels`` (title to node values), on one colour scale.

    Nodes that are ``marked`` get a ring. Small graphs show their nodes' names.

    >>> draw(nx.path_graph(3), {"degree": [1, 2, 1]})
    A graph of 3 nodes, coloured by: degree
    """
    graph = as_graph(g)
    values = {title: node_values(graph, x, title) for title, x in (panels or {}).items()}
    if not values:
        figure = _figure(graph, {"": np.ones((len(graph), 4))}, marked)
        return Picture(figure, f"A graph of {len(graph)} nodes")
    scale = _scale(np.ravel(list(values.values())))
    figure = _figure(graph, {title: scale.to_rgba(x) for title, x in values.items()}, marked)
    shrink = 0.75 if len(values) <= 4 else 0.4
    figure.colorbar(scale, ax=figure.axes, shrink=shrink, aspect=14).ax.tick_params(labelsize=8)
    return Picture(figure, f"A graph of {len(graph)} nodes, coloured by: {'; '.join(values)}")


def draw_classes(
    g: GraphLike, panels: Mapping[str, Mapping[Node, Hashable]], *, marked: Iterable[Node] = ()
) -> Picture:
    """Draw a graph, once for each entry of ``panels`` (title to each node's class), with a key.

    Classes have the colours that they have in the explorers. A node with no class is hollow.

    >>> draw_classes(nx.path_graph(3), {"guess": {0: "a", 1: None, 2: "b"}})
    A graph of 3 nodes, with the classes of: guess
    """
    graph = as_graph(g)
    shown = distinct_classes(
        c for panel in panels.values() for c in panel.values() if c is not None
    )
    names = dict.fromkeys([*distinct_classes(graph.truth.values()), *shown])
    colours = {name: class_look(place)[0] for place, name in enumerate(names)}
    fills = {
        title: to_rgba_array([colours.get(panel.get(node), "white") for node in graph.nodes])
        for title, panel in panels.items()
    }
    figure = _figure(graph, fills, marked)
    keys = [Line2D([], [], ls="", marker="o", color=colours[name]) for name in shown]
    figure.legend(keys, list(map(str, shown)), loc="outside right center", frameon=False)
    return Picture(
        figure, f"A graph of {len(graph)} nodes, with the classes of: {'; '.join(fills)}"
    )


def plot(
    x: Any,
    curves: Mapping[str, Any],
    *,
    xlabel: str,
    ylabel: str,
    log: str = "",
    dots: bool = False,
) -> Picture:
    """Plot curves (label to values) against x. ``log`` is "x", "y" or "xy"; ``dots`` omits lines.

    >>> plot(range(3), {"square": [0, 1, 4]}, xlabel="k", ylabel="value")
    A plot of value against k: square
    """
    figure = Figure((6.4, 2.8), layout="constrained")
    ax = figure.add_subplot(
        xscale="log" if "x" in log else "linear", yscale="log" if "y" in log else "linear"
    )
    looks = zip(cycle(_COLOURS), cycle(["-", "--", "-.", ":"]), cycle("os^Dv"), strict=False)
    for (label, y), (colour, dash, shape) in zip(curves.items(), looks, strict=False):
        marker = shape if dots or len(y) <= 25 else ""
        ax.plot(x, y, label=label, color=colour, ls="" if dots else dash, marker=marker, ms=3.5)
    if np.asarray(x).dtype.kind == "i" and "x" not in log:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#e8ebee")
    figure.legend(loc="outside right center", frameon=False, fontsize=9)
    return Picture(figure, f"A plot of {ylabel} against {xlabel}: {'; '.join(curves)}")


def _figure(graph: Graph, fills: Mapping[str, Floats], marked: Iterable[Node]) -> Figure:
    """Draw one panel for each title, with these colours on the nodes."""
    columns = 3 if len(fills) in (5, 6) else min(len(fills), 4)
    rows, height = math.ceil(len(fills) / columns), 2.0 if len(graph) <= 12 or columns > 2 else 3.2
    figure = Figure((min(8, 1.5 * height * columns + 0.7), height * rows))
    figure.set_layout_engine("constrained", wspace=0.08)
    points, rings = layout(graph), [graph.index(node) for node in marked]
    area = min(380.0, 5000 / len(graph)) / (1.5 if columns > 2 else 1)
    for place, (title, colours) in enumerate(fills.items(), 1):
        ax = figure.add_subplot(rows, columns, place)
        ax.set_title(title, fontsize=10, parse_math=False)
        _edges(ax, graph, points)
        _nodes(ax, graph, points, colours, area)
        x, y = points[rings].T
        ax.scatter(x, y, 2 * area + 50, "none", edgecolors="black", linewidths=1.8, clip_on=False)
    return figure


def _scale(values: Floats) -> ScalarMappable:
    """Return the explorers' colours, from 0 up, or around 0 if some values are negative."""
    top = float(np.abs(values).max()) or 1.0
    signed = bool(values.min() < -1e-9 * top)
    colours = ListedColormap(list(palette(diverging=signed)[1:]))
    return ScalarMappable(Normalize(-top if signed else 0, top), colours)


def _nodes(ax: Axes, graph: Graph, points: Floats, fills: Floats, area: float) -> None:
    """Draw the nodes, with their names if there is room."""
    ax.scatter(
        points[:, 0], points[:, 1], area, fills, edgecolors="#333333", linewidths=0.6, clip_on=False
    )
    if len(graph) <= 34 and area > 120:
        for node, (x, y), fill in zip(graph.nodes, points, fills, strict=True):
            ink, size = legible_on(to_hex(fill)), 9 if area > 200 else 7
            ax.text(x, y, str(node), ha="center", va="center", c=ink, size=size, parse_math=False)


def _edges(ax: Axes, graph: Graph, points: Floats) -> None:
    """Draw the edges, with arrows if the graph is directed, and hide the axes."""
    entries = graph.adjacency.tocoo()
    ends = np.stack([points[entries.row], points[entries.col]], axis=1)
    widths = (1.6 if len(graph) <= 12 else 0.7) * np.sqrt(
        entries.data / entries.data.max(initial=1e-9)
    )
    ax.add_collection(LineCollection(list(ends), colors=_EDGE, linewidths=widths, zorder=0))
    for tail, head in ends if graph.directed else ():
        arrow = {"arrowstyle": "-|>", "color": _EDGE, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", 0.35 * tail + 0.65 * head, tail, arrowprops=arrow, zorder=0)
    centre, span = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0)
    reach = span / 2 + (0.14 if len(graph) <= 12 else 0.04) * (span.max() or 1)
    xlim, ylim = np.column_stack([centre - reach, centre + reach])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_axis_off()
