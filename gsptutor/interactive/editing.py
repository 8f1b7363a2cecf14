"""The control that lets a student edit a graph."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_lowercase
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.layout import layout
from gsptutor.graph.types import Floats, Node
from gsptutor.interactive.canvas import Event
from gsptutor.interactive.controls import Settings
from gsptutor.interactive.gestures import Gesture
from gsptutor.pictures.drawing import in_unit_square
from gsptutor.pictures.marks import Mark, Panel
from gsptutor.pictures.picture import Picture

_MOST_NODES = 3000


@dataclass
class Edit(Gesture):
    """A graph whose edges and nodes the student adds and removes. Nodes stay where they are.

    ``gt.Edit(g, on=None)`` starts at ``g``, and hands the function a ``Graph``. A new edge has
    the median weight. Other nodes keep their true classes.
    """

    hint = (
        "Click an edge to cut it. Drag from node to node, or click one and then the other, to join"
        " them. Click a free spot for a new node; Shift-click a node to remove it."
    )
    needs = "a picture of its graph"

    def checked(self, name: str, value: Any) -> Graph:
        if isinstance(value, Mapping):
            place = {node: i for i, node in enumerate(value["nodes"])}
            W = np.zeros((len(place), len(place)))
            for tail, head, weight in value["edges"]:
                W[place[tail], place[head]] = weight
            return _remade(as_graph(self.start), W, value["nodes"], np.array(value["positions"]))
        graph = as_graph(value)
        check_size(len(graph), _MOST_NODES, "Editing", "Edit a smaller graph.")
        return Graph(graph, positions=in_unit_square(layout(graph)))

    def plain(self, value: Graph) -> dict[str, Any]:
        entries = value.adjacency.tocoo()
        edges = zip(entries.row, entries.col, entries.data.tolist(), strict=True)
        return {
            "nodes": list(value.nodes),
            "edges": [
                (value.nodes[i], value.nodes[j], w) for i, j, w in edges if i <= j or value.directed
            ],
            "positions": layout(value).round(4).tolist(),
        }

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        graph: Graph = settings[name]
        # The event counts nodes as they were drawn, and some may have gone since.
        drawn = next(p.nodes for p in picture.panels if any(m.edit == name for m in p.marks))
        at = {
            key: graph.index(drawn[event[key]]) for key in event.keys() & {"from", "to", "remove"}
        }
        W, nodes, points = graph.adjacency.toarray(), list(graph.nodes), layout(graph)
        weight = float(np.median(W[W > 0])) if W.any() else 1.0
        if "remove" in at:
            if len(graph) == 1:
                raise ValueError("A graph needs at least one node.")
            kept = np.delete(np.arange(len(graph)), at["remove"])
            W, nodes, points = W[np.ix_(kept, kept)], [nodes[i] for i in kept], points[kept]
        elif "to" in at:
            _set(W, graph, at["from"], at["to"], 0 if W[at["from"], at["to"]] else weight)
        elif "from" not in at and (edge := _edge_near(graph, event)):
            _set(W, graph, *edge, 0)
        else:
            point = event.get("point") or _free_spot(points, at.get("from", 0))
            W, nodes, points = np.pad(W, (0, 1)), [*nodes, _new_name(graph)], np.r_[points, [point]]
            if "from" in at:
                _set(W, graph, at["from"], -1, weight)
        return {name: _remade(graph, W, nodes, points)}

    def _suits(self, value: Graph, panel: Panel, mark: Mark) -> bool:
        return panel.nodes == value.nodes and super()._suits(value, panel, mark)

    def _listening(self, name: str, mark: Mark) -> Mark:
        return replace(mark, edit=name)


def _set(W: Floats, graph: Graph, tail: int, head: int, weight: float) -> None:
    W[tail, head] = weight
    if not graph.directed:
        W[head, tail] = weight


def _remade(graph: Graph, W: Floats, nodes: list[Node], points: Floats) -> Graph:
    truth = {node: graph.truth[node] for node in nodes if node in graph.truth}
    W = W if graph.directed else np.maximum(W, W.T)
    return Graph(W, nodes=nodes, directed=graph.directed, positions=points, truth=truth)


def _edge_near(graph: Graph, event: Event) -> tuple[int, int] | None:
    """Return the ends of the edge that passes nearest to a click, if one is within reach."""
    entries, places = graph.adjacency.tocoo(), layout(graph) @ np.array([1, 1j])
    if "point" not in event or not entries.nnz:
        return None
    start, along = places[entries.row], places[entries.col] - places[entries.row]
    offset = complex(*event["point"]) - start
    t = np.divide(offset, along, out=np.zeros_like(offset), where=along != 0).real.clip(0, 1)
    bend = 0.3j * t * (1 - t) * graph.directed  # Arrows are drawn as arcs.
    gaps = np.abs(offset - along * (t + bend))
    k = gaps.argmin()
    return (int(entries.row[k]), int(entries.col[k])) if gaps[k] <= event["reach"] else None


def _free_spot(points: Floats, beside: int) -> list[float]:
    """Return the emptiest place on a small circle around a node."""
    places = points @ np.array([1, 1j])
    circle = places[beside] + 0.2 * (np.ptp(points) or 1) * np.exp(2j * np.pi * np.arange(24) / 24)
    spot = circle[np.abs(circle[:, None] - places).min(axis=1).round(9).argmax()]
    return [spot.real, spot.imag]


def _new_name(graph: Graph) -> Node:
    """Return an unused name like the others: the next letter, or else the next number."""
    if all(isinstance(node, str) for node in graph.nodes):
        letters = ascii_lowercase.upper() if str(graph.nodes[0]).isupper() else ascii_lowercase
        return next(n for k in count() for c in letters if (n := f"{c}{k or ''}") not in graph)
    return next(k for k in count(len(graph)) if k not in graph)
