"""From a graph to a series: one walk, seen through a node map and through a random one."""

from typing import Any, NamedTuple

import numpy as np

from gsptutor.explorers.series.panels import spectra_panel
from gsptutor.explorers.view import Changes, Track, View, derived
from gsptutor.graph.core import Graph
from gsptutor.graph.hops import farthest
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.series import (
    METHODS,
    NodeMap,
    amplitudes_along,
    autocorrelation,
    map_nodes,
    mean_squared_step,
    series_walk,
)
from gsptutor.series.nodemap import inverse
from gsptutor.views import charts, scales
from gsptutor.views.scales import Colouring, number
from gsptutor.views.scene import Axis, Bars, Dots, Line, Panel, Scene
from gsptutor.views.style import BLUE, GREY, INK, ORANGE

#: The figures come from a long walk, of which the start is shown.
_LENGTH, _SHOWN, _TRAIL, _MOST_BARS = 4000, 300, 12, 250
_TITLES = {
    "ssl": "The poster's",
    "auto": "Our default",
    "spectral": "Spectral",
    "annealing": "Annealed",
    "random": "Random",
}


class Smoothness(NamedTuple):
    """A series under one map, and the figures that say how smooth it is."""

    samples: Floats
    cost: float
    correlation: float
    #: The mean squared step, over the variance.
    step: float

    @classmethod
    def of(cls, node_map: NodeMap, walk: tuple[Ints, Floats]) -> Smoothness:
        """Measure the series that a walk draws under a map."""
        samples = amplitudes_along(node_map.intervals, *walk)
        step = mean_squared_step(samples) / (samples.var() or 1)
        return cls(samples, node_map.cost, float(autocorrelation(samples, 1)[1]), float(step))


class MapView(View):
    """A node map, and the series that a walker draws through it."""

    @derived
    @staticmethod
    def map_seed(method: str, seed: int) -> int | None:
        """Return the seed if the map should follow it, so that a new walk keeps other maps."""
        return seed if method in ("annealing", "random") else None

    @derived
    @staticmethod
    def node_map(
        graph: Graph, method: str, anchors: Any, alpha: Any, map_seed: Any, progress: Progress
    ) -> NodeMap:
        """Ordering the nodes."""
        if method == "intervals" and graph.intervals is not None:
            middles = graph.intervals.mean(axis=1)
            ranks = inverse(np.argsort(middles, kind="stable"))
            return NodeMap.of(graph, ranks, method, intervals=graph.intervals, amplitudes=middles)
        options = {"anchors": anchors, "alpha": alpha} if method == "ssl" else {}
        options |= {} if map_seed is None else {"seed": map_seed}
        return map_nodes(graph, method=method, progress=progress, **options)

    @derived
    @staticmethod
    def walk(graph: Graph, seed: int) -> tuple[Ints, Floats]:
        """Return the nodes visited, and the place within each one's interval."""
        return series_walk(graph, _LENGTH, seed=seed)

    @derived
    @staticmethod
    def mapped(node_map: NodeMap, walk: tuple[Ints, Floats]) -> Smoothness:
        """Measure the series under the chosen map."""
        return Smoothness.of(node_map, walk)

    @derived
    @staticmethod
    def shuffled(graph: Graph, walk: tuple[Ints, Floats], seed: int) -> Smoothness:
        """Measure the same walk under a random map."""
        return Smoothness.of(map_nodes(graph, method="random", seed=seed + 1), walk)

    @derived
    @staticmethod
    def amplitude(node_map: NodeMap) -> Axis:
        """Return the axis that the intervals and the series share."""
        return scales.fitted_axis("amplitude", node_map.intervals)

    @derived
    @staticmethod
    def colouring(node_map: NodeMap) -> Colouring:
        """Colour the nodes by amplitude."""
        scale = scales.linear_axis("amplitude", node_map.intervals.min(), node_map.intervals.max())
        return scales.by_value(node_map.amplitudes, scale, diverging=True)

    @derived
    @staticmethod
    def staircase(node_map: NodeMap) -> Floats:
        """Return each node's rank, as a coordinate."""
        return node_map.ranks.astype(np.float32)

    @derived
    @staticmethod
    def summaries(mapped: Smoothness, shuffled: Smoothness) -> dict[str, Panel]:
        """Draw the figures and the spectra of the two series."""
        both = mapped, shuffled
        rows = [
            ["", "this map", "random"],
            ["ordering cost", *(number(each.cost) for each in both)],
            ["lag-1 correlation", *(f"{each.correlation:z.2f}" for each in both)],
            ["mean step² / variance", *(f"{each.step:.2f}" for each in both)],
        ]
        return {
            "figures": charts.table(f"Smoothness, over {_LENGTH:,} steps", rows),
            "spectrum": spectra_panel({"this map": mapped.samples, "random": shuffled.samples}),
        }

    def controls(self) -> list[str]:
        poster = ["alpha", "moving"] * (self.settings.method == "ssl")
        return ["view", "method", *poster, "New seed"]

    def menus(self) -> dict[str, Any]:
        titles = _TITLES | {name: name for name in [*METHODS][1:] if name not in _TITLES}
        own = {} if self.settings.graph.intervals is None else {"Its own intervals": "intervals"}
        return {"method": {title: name for name, title in titles.items()} | own}

    def shown_values(self) -> Changes:
        return {"alpha": self.node_map.alpha}

    def track(self) -> Track:
        return self.steps("Time", range(_SHOWN + 1), 200, rate=30)

    def result(self) -> NodeMap:
        return self.node_map

    def click(self, action: str, index: int, shift: bool) -> Changes:
        graph, ends = self.settings.graph, self.settings.anchors
        ends = self.node_map.anchors if ends is None else ends
        anchors = [self.node_map.order[k] for k in (-1, 0)] if ends is None else list(ends)
        moved = int((self.settings.moving == "low") != shift)
        if anchors[1 - moved] == graph.nodes[index]:
            anchors.reverse()
        anchors[moved] = graph.nodes[index]
        if graph.components[graph.index(anchors[1 - moved])] != graph.components[index]:
            other, _ = farthest(graph.to_undirected().adjacency, index)
            if other == index:
                raise ValueError(f"Node {graph.nodes[index]!r} has no edge, and anchors need one.")
            anchors[1 - moved] = graph.nodes[other]  # Anchors share a component.
        return {"anchors": anchors, "method": "ssl"}

    def scene(self, at: int) -> Scene:
        random_axis = scales.linear_axis("amplitude", -1.1, 1.1)
        panels = {
            "graph": self._graph(at),
            "intervals": self._intervals(at),
            "series": _series("The series", self.mapped.samples, self.amplitude, BLUE, at),
            "random": _series(
                "Same walk, random map", self.shuffled.samples, random_axis, ORANGE, at
            ),
            **self.summaries,
        }
        grid = ["graph intervals series series random", "graph figures figures spectrum spectrum"]
        hint = "Click a node to move an anchor there. Shift-click moves the other anchor."
        columns = [2.2, 1.0, 0.7, 0.7, 1.4]
        return Scene(panels, grid, columns, [1.1, 1], self._caption(at), hint, f"t = {at}")

    def _graph(self, at: int) -> Panel:
        drawing, visited = self.drawing, self.walk[0]
        anchors = [self.settings.graph.index(node) for node in self.node_map.anchors or ()]
        return drawing.panel(
            "Amplitude of each node",
            self.colouring,
            drawing.trail(visited[max(at - _TRAIL, 0) : at + 1], INK),
            drawing.badges(visited[at : at + 1], "walker", INK),
            drawing.rings(anchors, "anchors"),
            drawing.tags(anchors, ["high", "low"][: len(anchors)]),
            action="anchor",
        )

    def _intervals(self, at: int) -> Panel:
        ranks, (low, high) = self.staircase, self.node_map.intervals.T
        colouring = self.colouring
        return charts.chart(
            "Intervals",
            scales.linear_axis("nodes, in order", -0.5, len(ranks) - 0.5, whole=True),
            self.amplitude,
            Bars(ranks, high, GREY, base=low, width=1) if len(ranks) <= _MOST_BARS else None,
            Dots(
                ranks,
                colouring.details["amplitude"],
                BLUE,
                headings=self.drawing.headings,
                details={"from": low, "to": high},
                of_nodes=True,
                radius=1.2,
            ),
            charts.point(ranks[self.walk[0][at]], self.mapped.samples[at], INK),
        )

    def _caption(self, at: int) -> str:
        node, mapped, shuffled = self.walk[0][at], self.mapped, self.shuffled
        text = (
            f"The walker is on node {scales.quoted(self.settings.graph.nodes[node])}, so the"
            f" sample is drawn from that node's interval: {number(mapped.samples[at])}."
        )
        if shuffled.cost:
            text += (
                f" This order costs {mapped.cost / shuffled.cost:.0%} of a random one, and"
                f" neighbouring samples correlate by {mapped.correlation:z.2f} against"
                f" {shuffled.correlation:z.2f}."
            )
        return text


def _series(title: str, samples: Floats, axis: Axis, colour: str, at: int) -> Panel:
    line = Line(
        np.arange(_SHOWN + 1.0), samples[: _SHOWN + 1], colour, "sample", width=1.1, count=at + 1
    )
    time = scales.linear_axis("time", 0, _SHOWN)
    return charts.chart(title, time, axis, line, charts.point(at, samples[at], INK))
