"""Small still pictures, so that the lessons' cells hold no plotting code."""

import math
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.layout import layout
from gsptutor.graph.types import Floats, GraphLike, Node
from gsptutor.graph.values import node_values
from gsptutor.views.style import BLUE, GREEN, ORANGE, PINK, RED, SKY, legible_on, palette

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
    count = max(len(values), 1)
    columns = 3 if count in (5, 6) else min(count, 4)
    rows, height = math.ceil(count / columns), 2.0 if len(graph) <= 12 or columns > 2 else 3.2
    figure = Figure((min(8, 1.5 * height * columns + 0.7), height * rows), layout="constrained")
    axes = [figure.add_subplot(rows, columns, i + 1) for i in range(count)]
    points, rings = layout(graph), [graph.index(node) for node in marked]
    area = min(380.0, 5000 / len(graph)) / (1.5 if columns > 2 else 1)
    scale = _scale(np.ravel(list(values.values()))) if values else None
    for ax, title in zip(axes, values or [""], strict=True):
        ax.set_title(title, fontsize=10, parse_math=False)
        _edges(ax, graph, points)
        x, y = points[rings].T
        ax.scatter(x, y, 2 * area + 30, "none", edgecolors=RED, linewidths=2, clip_on=False)
        fills = scale.to_rgba(values[title]) if scale else np.ones((len(graph), 4))
        _nodes(ax, graph, points, fills, area)
    if scale:
        figure.colorbar(scale, ax=axes, shrink=0.75 / rows, aspect=14).ax.tick_params(labelsize=8)
    titles = f", coloured by: {'; '.join(values)}" if values else ""
    return Picture(figure, f"A graph of {len(graph)} nodes{titles}")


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


def _scale(values: Floats) -> ScalarMappable:
    """Return the explorers' colours, from 0 up, or around 0 if some values are negative."""
    top = float(np.abs(values).max()) or 1.0
    signed = bool(values.min() < -1e-9 * top)
    colours = ListedColormap(list(palette(diverging=signed)[1:]))
    return ScalarMappable(Normalize(-top if signed else 0, top), colours)


def _nodes(ax: Axes, graph: Graph, points: Floats, fills: Floats, area: float) -> None:
    """Draw the nodes, with their names if there is room."""
    ax.scatter(points[:, 0], points[:, 1], area, fills, edgecolors="#333333", linewidths=0.6)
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
    ax.margins(0.17)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_axis_off()
