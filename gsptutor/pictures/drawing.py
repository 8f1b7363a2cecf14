"""The parts of a graph's picture that never change, and marks to lay over them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from gsptutor.graph.core import Graph, counted
from gsptutor.graph.layout import layout
from gsptutor.graph.types import Floats, Ints
from gsptutor.pictures.marks import Dots, Line, Panel, Segments, Text
from gsptutor.pictures.scales import Axis
from gsptutor.pictures.style import GRAPH_SIZE, INK

#: Past this many edges, arrowheads and loops are only clutter.
_MOST_ARROWS = 1500
_RECENT = 8

_drawings: WeakKeyDictionary[Graph, Drawing] = WeakKeyDictionary()
_recent: dict[tuple[object, ...], Drawing] = {}


def drawing_of(graph: Graph) -> Drawing:
    """Return a graph's drawing. An equal graph that was drawn lately is not laid out again."""
    if graph not in _drawings:
        W = graph.adjacency
        arrays = W.indptr, W.indices, W.data, graph.positions
        content = (graph.nodes, graph.directed, *(np.asarray(a).tobytes() for a in arrays))
        drawing = _recent.pop(content, None) or Drawing(graph)
        _drawings[graph] = _recent[content] = drawing
        for old in list(_recent)[:-_RECENT]:
            _recent.pop(old, None)
    return _drawings[graph]


def in_unit_square(points: Floats) -> Floats:
    """Return points moved and scaled into the unit square, unless they are about that size now."""
    extent = np.ptp(points, axis=0).max()
    if np.abs(points).max() <= 2 and not 0 < extent < 0.01:
        return points
    return np.asarray((points - points.min(axis=0)) / (extent or 1))


class Drawing:
    """A graph's positions and edges."""

    def __init__(self, graph: Graph) -> None:
        points = in_unit_square(layout(graph))
        self.nodes = graph.nodes
        self.x, self.y = np.array(points.T)
        self.radius = float(np.clip(76 / np.sqrt(len(graph)), 1.3, 10.5 if len(graph) > 12 else 17))
        #: The length of a pixel, when the drawing has its usual size.
        self.pixel = float(np.ptp(points, axis=0).max() or 1) / GRAPH_SIZE
        self.edges = _edge_segments(graph, points, self.radius, self.pixel)
        self.headings = tuple(f"node {node}" for node in graph.nodes)
        names = tuple(map(str, graph.nodes)) if len(graph) <= 50 else ()
        self._inside = names if all(len(name) <= 2 for name in names) else ()
        self._above = names if len(graph) <= 16 and not self._inside else ()
        self._summary = f"{counted(len(graph), 'node')} and {counted(graph.edge_count, 'edge')}"

    @cached_property
    def blank(self) -> Panel:
        """The graph with hollow nodes, which are its second mark."""
        room = (max(self.radius, 5) * 2.6 + 6) * self.pixel
        spans = [(float(side.min()), float(side.max())) for side in (self.x, self.y)]
        x, y = (Axis("", low - room, high + room, span=(low, high)) for low, high in spans)
        nodes = Dots(self.x, self.y, radius=self.radius, headings=self.headings, of_nodes=True)
        marks = self.edges, replace(nodes, texts=self._inside or None)
        description = f"A graph of {self._summary}."
        panel = Panel("", description, x, y, marks, square=True, bare=True, nodes=self.nodes)
        return panel.over(self.tags(range(len(self.x)), self._above) if self._above else None)

    def rings(self, nodes: Ints | Sequence[int], name: str = "", colour: str = INK) -> Dots:
        """Return a ring around each of the nodes."""
        return Dots(*self._at(nodes), name=name, colour=colour, radius=self._ring, ring=True)

    def badges(self, nodes: Ints, name: str, colour: str, shape: int = 0) -> Dots:
        """Return a small solid shape on the shoulder of each of the nodes."""
        shift = self.radius * self.pixel * (0.85 if self._inside else 0)
        radius = self.radius * (0.55 if self._inside else 0.75)
        x, y = self._at(nodes)
        return Dots(x + shift, y + shift, name=name, colour=colour, radius=radius, shape=shape)

    def tags(self, nodes: Ints | Sequence[int], texts: Sequence[str]) -> Text:
        """Return a word above each of the nodes."""
        return Text(*self._at(nodes), texts=texts, size=12, lift=self._ring + 8)

    def trail(self, nodes: Ints, colour: str, name: str = "") -> Line:
        """Return a line through the nodes in turn."""
        return Line(*self._at(nodes), name=name, colour=colour, opacity=0.65, width=2.5)

    def swarm(self, nodes: Ints, name: str, colour: str) -> Dots:
        """Return a speck for each walker, packed around its node as seeds in a sunflower."""
        order = np.sort(nodes)
        seat = np.arange(len(order)) - np.searchsorted(order, order)
        spot = np.sqrt((self.radius + 3.5) ** 2 + 5 * seat) * self.pixel * np.exp(2.39996j * seat)
        x, y = self._at(order)
        return Dots(x + spot.real, y + spot.imag, name=name, colour=colour, radius=1.9)

    def _at(self, nodes: Ints | Sequence[int]) -> tuple[Floats, Floats]:
        at = np.asarray(nodes, dtype=int)
        return self.x[at], self.y[at]

    @property
    def _ring(self) -> float:
        return max(1.3 * self.radius + 1.5, 6)


def _edge_segments(graph: Graph, points: Floats, radius: float, pixel: float) -> Segments:
    """Return the edges as straight pieces: heavier ones wider, directed ones bent, with arrows."""
    entries = graph.adjacency.tocoo()
    once = (entries.row <= entries.col) | graph.directed
    places = points @ np.array([1, 1j])  # As complex numbers, points are easy to turn.
    start, end, weights = places[entries.row[once]], places[entries.col[once]], entries.data[once]
    widths = np.full(len(weights), 7.0 if len(weights) < 30 else 4 if len(weights) < 3000 else 3)
    if len(weights) and np.ptp(weights) > 0:
        widths = 2 + (12 if len(weights) < 400 else 3) * np.sqrt(weights / weights.max())
    loop = entries.row[once] == entries.col[once]
    a, b = start[~loop, None], end[~loop, None]
    paths = [(np.hstack([a, b]), widths[~loop])]
    if len(weights) <= _MOST_ARROWS:
        if graph.directed:
            t = np.linspace(0, 1, 9)
            arcs = a + (b - a) * (t + 0.3j * t * (1 - t))
            turns = np.exp(1j * (np.angle(b - a) + np.array([2.65, 0, -2.65])))
            barbs = 14 * pixel * turns * [1, 0, 1]
            paths = [(arcs, widths[~loop]), (arcs[:, 5:6] + barbs, widths[~loop])]
        outward = np.exp(1j * np.angle(start[loop, None] - places.mean()))
        circle = outward * 1.7 + 1.1 * np.exp(2j * np.pi * np.linspace(0, 1, 17))
        paths.append((start[loop, None] + radius * pixel * circle, widths[loop]))
    pieces = np.concatenate([np.stack([p[:, :-1], p[:, 1:]], -1).ravel() for p, _ in paths])
    return Segments(
        pieces.astype(np.complex64).view(np.float32),
        np.concatenate([np.repeat(w, p.shape[1] - 1) for p, w in paths]).round().astype(np.uint8),
        opacity=float(np.clip(14 / np.sqrt(len(weights) + 1), 0.12, 0.65)),
    )
