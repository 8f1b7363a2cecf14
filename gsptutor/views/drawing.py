"""A graph as a picture: fixed positions and edges, to be coloured in different ways."""

from collections.abc import Sequence

import numpy as np

from gsptutor.graph.core import Graph, counted
from gsptutor.graph.layout import layout
from gsptutor.graph.types import Floats, Ints
from gsptutor.views.charts import keys
from gsptutor.views.scales import Colouring
from gsptutor.views.scene import Axis, Dots, Line, Mark, Panel, Segments, Text
from gsptutor.views.style import GRAPH_SIZE, INK, legible_on

#: Past this many edges, arrowheads and loops are only clutter.
_MOST_ARROWS = 1500


class Drawing:
    """The parts of a graph's picture that never change, and marks to lay over them."""

    def __init__(self, graph: Graph, positions: Floats | None = None) -> None:
        points = layout(graph) if positions is None else positions
        points = (points - points.min(axis=0)) / (np.ptp(points, axis=0).max() or 1)
        self.x, self.y = np.ascontiguousarray(points.T, dtype=np.float32)
        self.radius = float(np.clip(76 / np.sqrt(len(graph)), 1.3, 10.5 if len(graph) > 12 else 15))
        self.edges = edge_segments(graph, points, self.radius / GRAPH_SIZE)
        self.headings = tuple(f"node {node}" for node in graph.nodes)
        names = tuple(map(str, graph.nodes)) if len(graph) <= 50 else ()
        self._names = names if all(len(name) <= 2 for name in names) else ()
        room = (max(self.radius, 5) * 2.4 + 6) / GRAPH_SIZE
        self._axes = [Axis("", -room, float(extent) + room) for extent in points.max(axis=0)]
        self._summary = f"{counted(len(graph), 'node')} and {counted(graph.edge_count, 'edge')}"

    def panel(
        self,
        title: str,
        colouring: Colouring,
        *overlays: Mark | None,
        action: str = "",
        edges: Segments | None = None,
        names: bool = True,
    ) -> Panel:
        """Return the graph with its nodes coloured. A click on a node reports ``action``."""
        nodes = Dots(
            self.x,
            self.y,
            action=action,
            headings=self.headings,
            details=colouring.details,
            of_nodes=True,
            radius=self.radius,
            codes=colouring.codes,
            palette=colouring.palette,
            shapes=colouring.shapes,
            notes=colouring.notes,
        )
        written = None
        if names and self._names:
            inks = [legible_on(colouring.palette[code]) for code in colouring.codes]
            written = Text(self.x, self.y, self._names, inks, size=1.1 * self.radius)
        layers = [edges or self.edges, nodes, written, *overlays]
        marks = {i: mark for i, mark in enumerate(layers) if mark is not None}
        meaning = colouring.bar.axis.label if colouring.bar else "class"
        return Panel(
            title,
            f"Graph of {self._summary}, coloured by {meaning}.",
            self._axes[0],
            self._axes[1],
            marks,
            [*colouring.legend, *keys(marks.values())],
            colouring.bar,
            square=True,
            bare=True,
        )

    def rings(self, nodes: Ints | Sequence[int], name: str = "", colour: str = INK) -> Dots:
        """Return a ring around each of the nodes."""
        at = np.asarray(nodes, dtype=int)
        return Dots(self.x[at], self.y[at], colour, name, radius=self._ring, ring=True)

    def badges(self, nodes: Ints, name: str, colour: str, shape: int = 0) -> Dots:
        """Return a small solid shape on the shoulder of each of the nodes."""
        shift = self.radius / GRAPH_SIZE * (0.85 if self._names else 0)
        radius = self.radius * (0.55 if self._names else 0.75)
        x, y = self.x[nodes] + shift, self.y[nodes] + shift
        return Dots(x, y, colour, name, radius=radius, shape=shape)

    def tags(self, nodes: Ints | Sequence[int], texts: Sequence[str]) -> Text:
        """Return a word above each of the nodes."""
        at = np.asarray(nodes, dtype=int)
        return Text(self.x[at], self.y[at], texts, size=12, lift=self._ring + 8)

    def trail(self, nodes: Ints, colour: str, name: str = "") -> Line:
        """Return a line through the nodes in turn."""
        return Line(self.x[nodes], self.y[nodes], colour, name, opacity=0.65, width=2.5)

    def swarm(self, nodes: Ints, name: str, colour: str) -> Dots:
        """Return a speck for each walker, packed around its node as seeds in a sunflower."""
        order = np.sort(nodes)
        seat = np.arange(len(order)) - np.searchsorted(order, order)
        reach = np.sqrt((self.radius + 3.5) ** 2 + 5 * seat) / GRAPH_SIZE
        spot = (reach * np.exp(2.39996j * seat)).astype(np.complex64)
        return Dots(self.x[order] + spot.real, self.y[order] + spot.imag, colour, name, radius=1.9)

    @property
    def _ring(self) -> float:
        return max(1.3 * self.radius + 1.5, 6)


def edge_segments(graph: Graph, points: Floats, node_radius: float) -> Segments:
    """Return the edges as straight pieces: heavier ones wider, directed ones bent, with arrows."""
    entries = graph.adjacency.tocoo()
    once = (entries.row <= entries.col) | graph.directed
    places = points @ np.array([1, 1j])
    start, end, weights = places[entries.row[once]], places[entries.col[once]], entries.data[once]
    widths = np.full(len(weights), 4.0 if len(weights) < 3000 else 3.0)
    if len(weights) and np.ptp(weights) > 0:
        widths = 2 + (10 if len(weights) < 400 else 3) * np.sqrt(weights / weights.max())
    loop = entries.row[once] == entries.col[once]
    a, b = start[~loop, None], end[~loop, None]
    paths = [(np.hstack([a, b]), widths[~loop])]
    if len(weights) <= _MOST_ARROWS:
        if graph.directed:
            t = np.linspace(0, 1, 9)
            arcs = a + (b - a) * (t + 0.3j * t * (1 - t))
            barbs = 0.035 * np.exp(1j * (np.angle(b - a) + np.array([2.65, 0, -2.65]))) * [1, 0, 1]
            paths = [(arcs, widths[~loop]), (arcs[:, 5:6] + barbs, widths[~loop])]
        outward = np.exp(1j * np.angle(start[loop, None] - places.mean()))
        circle = outward * 1.4 + 0.9 * np.exp(2j * np.pi * np.linspace(0, 1, 17))
        paths.append((start[loop, None] + node_radius * circle, widths[loop]))
    pieces = np.concatenate([np.stack([p[:, :-1], p[:, 1:]], -1).ravel() for p, _ in paths])
    return Segments(
        pieces.astype(np.complex64).view(np.float32),
        np.concatenate([np.repeat(w, p.shape[1] - 1) for p, w in paths]).round().astype(np.uint8),
        opacity=float(np.clip(14 / np.sqrt(len(weights) + 1), 0.12, 0.65)),
    )
