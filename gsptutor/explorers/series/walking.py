"""From a graph to a series: one walk, seen through a node map and through a random one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np

from gsptutor.explorers.scene import Scene, derived, reseed
from gsptutor.explorers.series.panels import SHOW, spectra_panel
from gsptutor.graph.core import Graph
from gsptutor.graph.hops import farthest
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.interactive.controls import Control, Log, Menu, Settings
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Bars, Dots, Line, Panel
from gsptutor.pictures.style import BLUE, GREY, INK, RED
from gsptutor.pictures.words import number, quoted
from gsptutor.series import (
    NodeMap,
    amplitudes_along,
    autocorrelation,
    map_nodes,
    mean_squared_step,
    series_walk,
)

#: The figures come from a long walk, of which the start is shown.
_LENGTH, _SHOWN, _TRAIL, _MOST_BARS = 4000, 300, 12, 250
_MAPS = {
    "The poster's": "ssl",
    "Our default": "auto",
    "Spectral": "spectral",
    "Annealed": "annealing",
    "Random": "random",
}


class Smoothness(NamedTuple):
    """A series under one map, and the figures that say how smooth it is."""

    samples: Floats
    cost: float
    correlation: float
    #: The mean squared step, over the variance.
    step: float

    @classmethod
    def of(cls, node_map: NodeMap, walk: tuple[Ints, Floats]) -> Self:
        """Measure the series that a walk draws under a map."""
        samples = amplitudes_along(node_map.intervals, *walk)
        step = mean_squared_step(samples) / (samples.var() or 1)
        return cls(samples, node_map.cost, float(autocorrelation(samples, 1)[1]), float(step))


class Walking(Scene):
    """A node map, and the series that a walker draws through it."""

    grid = "graph intervals series series random", "graph figures figures spectrum spectrum"
    columns, rows = (2.2, 1.0, 0.7, 0.7, 1.4), (1.1, 1)

    @derived
    @staticmethod
    def maps(graph: Graph, anchors: Any, alpha: Any) -> Callable[[str, int | None], NodeMap]:
        """Return what orders the nodes. It keeps its answers, for going back and forth."""

        @lru_cache(maxsize=8)
        def node_map(method: str, seed: int | None) -> NodeMap:
            if method == "intervals" and graph.intervals is not None:
                middles = graph.intervals.mean(axis=1)
                ranks = np.argsort(np.argsort(middles, kind="stable"))
                return NodeMap.of(
                    graph, ranks, method, intervals=graph.intervals, amplitudes=middles
                )
            options = {"anchors": anchors, "alpha": alpha} if method == "ssl" else {}
            options |= {} if seed is None else {"seed": seed}
            return map_nodes(graph, method=method, **options)

        return node_map

    @derived
    @staticmethod
    def node_map(maps: Callable[[str, int | None], NodeMap], method: str, seed: int) -> NodeMap:
        """Order the nodes. Only maps that are left to chance follow the seed."""
        return maps(method, seed if method in ("annealing", "random") else None)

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
    def spectra(mapped: Smoothness, shuffled: Smoothness) -> Panel:
        """Draw the spectra of the two series."""
        return spectra_panel({"this map": mapped.samples, "random": shuffled.samples})

    @derived
    @staticmethod
    def amplitude(node_map: NodeMap) -> scales.Axis:
        """Return the axis that the intervals and the series share."""
        return scales.fitted("amplitude", node_map.intervals)

    def steps(self) -> tuple[Sequence[int], int]:
        return range(_SHOWN + 1), 200

    def shown(self) -> Settings:
        return {"alpha": self.node_map.alpha}

    def controls(self) -> dict[str, Control | None]:
        own = {} if self.graph.intervals is None else {"Its own intervals": "intervals"}
        ends = Menu(
            {"high anchor": "high", "low anchor": "low"},
            label="Click moves",
            help="The anchor that a click moves.",
        )
        is_poster = self.settings.method == "ssl"
        hint = "Click a node to move an anchor there. Shift-click moves the other anchor."
        return {
            "view": SHOW,
            "method": Menu(_MAPS | own, label="Map", help="How the nodes get their amplitudes."),
            "alpha": Log(0.1, 1e5, label="α", help="The strength of the smoothing.")
            if is_poster and self.node_map.alpha
            else None,
            "moving": ends if is_poster else None,
            "seed": reseed("New seed"),
            "step": self.play("Time", 30, "t = {}".format),
            "anchors": Tap(self._move_anchor, ["graph"], help=hint),
        }

    def _move_anchor(self, node: Node, shift: bool, settings: Settings) -> Settings:
        graph, node_map = self.graph, self.node_map
        ends = node_map.anchors if settings["anchors"] is None else settings["anchors"]
        anchors = [node_map.order[k] for k in (-1, 0)] if ends is None else list(ends)
        moved = int((settings["moving"] == "low") != shift)
        if anchors[1 - moved] == node:
            anchors.reverse()
        anchors[moved], at = node, graph.index(node)
        if graph.components[graph.index(anchors[1 - moved])] != graph.components[at]:
            other, _ = farthest(graph.to_undirected().adjacency, at)
            if other == at:
                raise ValueError(f"Node {node!r} has no edge, and anchors need one.")
            anchors[1 - moved] = graph.nodes[other]  # Anchors share a component.
        # The α on view stays, although a default one would be chosen anew for these anchors.
        return {"anchors": anchors, "method": "ssl", "alpha": settings["alpha"] or node_map.alpha}

    def result(self) -> NodeMap:
        return self.node_map

    def graph_panel(self) -> Panel:
        drawing, visited, at = self.drawing, self.walk[0], self.step
        anchors = [self.graph.index(node) for node in self.node_map.anchors or ()]
        picture = draw(
            self.graph, self.node_map.amplitudes, title="Amplitude of each node", label="amplitude"
        )
        return picture[0].over(
            drawing.trail(visited[max(at - _TRAIL, 0) : at + 1], INK),
            drawing.badges(visited[at : at + 1], "walker", INK),
            drawing.rings(anchors, "anchors"),
            drawing.tags(anchors, ["high", "low"][: len(anchors)]),
        )

    def intervals_panel(self) -> Panel:
        node_map, (low, high) = self.node_map, self.node_map.intervals.T
        ranks = node_map.ranks.astype(float)
        return charts.chart(
            "Intervals",
            scales.fixed("nodes, in order", -0.5, len(ranks) - 0.5, whole=True),
            self.amplitude,
            Bars(ranks, high, colour=GREY, base=low, width=1) if len(ranks) <= _MOST_BARS else None,
            Dots(
                ranks,
                node_map.amplitudes,
                colour=BLUE,
                headings=self.drawing.headings,
                details={"from": low, "to": high},
                of_nodes=True,
                radius=1.2,
            ),
            charts.point(ranks[self.walk[0][self.step]], self.mapped.samples[self.step], INK),
        )

    def series_panel(self) -> Panel:
        return self._series("The series", self.mapped.samples, self.amplitude, BLUE)

    def random_panel(self) -> Panel:
        axis = scales.fixed("amplitude", -1.1, 1.1)
        return self._series("Same walk, random map", self.shuffled.samples, axis, RED)

    def _series(self, title: str, samples: Floats, axis: scales.Axis, colour: str) -> Panel:
        times, at = np.arange(_SHOWN + 1.0), self.step
        line = Line(
            times, samples[: _SHOWN + 1], name="amplitude", colour=colour, width=1.1, count=at + 1
        )
        return charts.chart(
            title, scales.fixed("time", 0, _SHOWN), axis, line, charts.point(at, samples[at], INK)
        )

    def figures_panel(self) -> Panel:
        both = self.mapped, self.shuffled
        rows = [
            ["", "this map", "random"],
            ["ordering cost", *(number(each.cost) for each in both)],
            ["lag-1 correlation", *(f"{each.correlation:z.2f}" for each in both)],
            ["mean step² / variance", *(f"{each.step:.2f}" for each in both)],
        ]
        return charts.table(f"Smoothness, over {_LENGTH:,} steps", rows)

    def spectrum_panel(self) -> Panel:
        return self.spectra

    def caption(self) -> str:
        node, mapped, shuffled = self.walk[0][self.step], self.mapped, self.shuffled
        text = (
            f"The walker is on node {quoted(self.graph.nodes[node])}, so the sample is drawn from"
            f" that node's interval: {number(mapped.samples[self.step])}."
        )
        if shuffled.cost:
            text += (
                f" This order costs {mapped.cost / shuffled.cost:.0%} of a random one, and"
                f" neighbouring samples correlate by {mapped.correlation:z.2f} against"
                f" {shuffled.correlation:z.2f}."
            )
        return text
