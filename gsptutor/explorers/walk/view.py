"""The walk explorer's picture: exact probabilities, beside walkers that take the steps."""

from typing import Any, NamedTuple

import numpy as np

from gsptutor.diffusion import landing_probabilities, stationary_distribution, walk_positions
from gsptutor.diffusion.period import is_periodic
from gsptutor.explorers.view import Changes, Track, View, derived
from gsptutor.graph.checks import check_count, choose
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.hops import hops_from
from gsptutor.graph.operators import walk_matrix
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.graph.values import start_distribution
from gsptutor.views import charts, scales
from gsptutor.views.scene import Axis, Bars, Dots, Line, Panel, Scene
from gsptutor.views.style import BLUE, INK, RED, SKY

MAX_STEPS, MAX_WALKERS = 500, 20_000
_MATRIX_NODES, _BAR_NODES, _SPECKS, _TRAIL = 40, 100, 600, 15


class Bins(NamedTuple):
    """The histogram's bins: one a node or, on a large graph, one a distance from the start."""

    of_node: Ints
    axis: Axis
    headings: list[str]

    def totals(self, values: Floats) -> Floats:
        """Sum a value per node within each bin."""
        return np.bincount(self.of_node, values, len(self.headings)).astype(float)


class WalkView(View):
    """The landing probabilities after some steps, beside walkers that take those steps."""

    @derived
    @staticmethod
    def origin(graph: Graph, start: Any) -> Floats:
        """Return p(0)."""
        return start_distribution(graph, start)

    @derived
    @staticmethod
    def landing(
        graph: Graph, origin: Floats, horizon: int, laziness: float, restart: float
    ) -> Floats:
        """Return p(k) for every step k."""
        horizon = check_count(horizon, "horizon", 1, MAX_STEPS)
        return landing_probabilities(graph, origin, horizon, laziness=laziness, restart=restart)

    @derived
    @staticmethod
    def settled(
        graph: Graph, origin: Floats, laziness: float, restart: float, progress: Progress
    ) -> Floats:
        """Finding the stationary distribution."""
        return stationary_distribution(graph, origin, laziness=laziness, restart=restart)

    @derived
    @staticmethod
    def distances(landing: Floats, settled: Floats) -> Floats:
        """Return the total variation distance at each step: half the sum of |p - π|."""
        return np.array([np.abs(row - settled).sum() / 2 for row in landing])

    @derived
    @staticmethod
    def oscillates(graph: Graph, origin: Floats, laziness: float, restart: float) -> bool:
        """Tell whether the walk is sure to go round for ever between sets of nodes."""
        return not (laziness or restart) and is_periodic(graph, origin)

    @derived
    @staticmethod
    def crowd(mode: str, walkers: int) -> int:
        """Return how many walk."""
        walkers = check_count(walkers, "walkers", 1, MAX_WALKERS)
        return choose(mode, "mode", {"crowd": walkers, "walker": 1})

    @derived
    @staticmethod
    def places(
        graph: Graph,
        origin: Floats,
        horizon: int,
        crowd: int,
        laziness: float,
        restart: float,
        seed: int,
    ) -> Ints:
        """Return where each walker is at each step."""
        return walk_positions(
            graph, origin, horizon, crowd, laziness=laziness, restart=restart, seed=seed
        )

    @derived
    @staticmethod
    def bins(graph: Graph, origin: Floats) -> Bins:
        """Group the nodes for the histogram."""
        if len(graph) <= _BAR_NODES:
            headings = [f"node {node}" for node in graph.nodes]
            return Bins(np.arange(len(graph)), scales.named_axis("node", graph.nodes), headings)
        hops = hops_from(graph.adjacency, np.flatnonzero(origin))
        of_node = np.nan_to_num(hops, posinf=0).astype(int)  # No walker gets that far.
        names = range(of_node.max() + 1)
        axis = scales.named_axis("hops from the start", names)
        return Bins(of_node, axis, [f"{counted(k, 'hop')} from the start" for k in names])

    @derived
    @staticmethod
    def matrix(graph: Graph, origin: Floats, laziness: float, restart: float) -> Panel | None:
        """Draw the matrix of one step, if it is small enough to read."""
        if len(graph) > _MATRIX_NODES:
            return None
        lazy = laziness * np.eye(len(graph)) + (1 - laziness) * walk_matrix(graph).toarray()
        step = (1 - restart) * lazy + restart * origin[:, None]
        scale = scales.linear_axis("probability", 0, step.max())
        ends = ("to node", graph.nodes), ("from node", graph.nodes)
        return charts.matrix("One step: the transition matrix", step, scale, *ends, of_nodes=True)

    def controls(self) -> list[str]:
        crowd = ["walkers"] * (self.settings.mode == "crowd")
        return ["mode", *crowd, "laziness", "restart", "New walk"]

    def track(self) -> Track:
        last = len(self.landing) - 1
        return self.steps("Step", range(last + 1), 3, rate=6)

    def result(self) -> Floats:
        return np.array(self.landing[self.settings.step])

    def click(self, action: str, index: int, shift: bool) -> Changes:
        starts = set(np.flatnonzero(self.origin).tolist()) ^ {index} if shift else {index}
        return {"start": [self.settings.graph.nodes[i] for i in sorted(starts)]}

    def scene(self, at: int) -> Scene:
        panels = {
            "graph": self._graph(at),
            "histogram": self._histogram(at),
            "distance": self._distance(at),
        }
        grid, columns = ["graph histogram", "graph distance"], [1.15, 1.0]
        if self.matrix:
            panels["matrix"] = self.matrix
            grid, columns = ["graph histogram histogram", "graph distance matrix"], [1.7, 0.9, 1.05]
        hint = "Click a node to start there. Shift-click adds or removes a start."
        return Scene(panels, grid, columns, [1, 1.15], self._caption(at), hint, f"k = {at}")

    def _graph(self, at: int) -> Panel:
        drawing, places = self.drawing, self.places
        # A fixed logarithmic scale stays readable as the peak falls.
        scale = scales.log_axis("probability", 0.1 / len(self.origin), 1)
        starts = drawing.rings(np.flatnonzero(self.origin), "start")
        if self.settings.mode == "walker":
            trail = drawing.trail(places[max(at - _TRAIL, 0) : at + 1, 0], RED, "trail")
            walkers: list[Dots | Line] = [trail, drawing.badges(places[at], "walker", RED)]
        else:
            walkers = [drawing.swarm(places[at, :_SPECKS], "walkers", RED)]
        colouring = scales.by_value(self.landing[at], scale)
        return drawing.panel("Where a walker may be", colouring, starts, *walkers, action="node")

    def _histogram(self, at: int) -> Panel:
        bins, is_alone = self.bins, self.settings.mode == "walker"
        seen = self.places[: at + 1, 0] if is_alone else self.places[at]
        shares = np.bincount(bins.of_node[seen], minlength=len(bins.headings)) / len(seen)
        exact, settled = bins.totals(self.landing[at]), bins.totals(self.settled)
        x, linked = np.arange(len(shares), dtype=float), len(self.origin) <= _BAR_NODES
        name = "visits so far" if is_alone else "share of walkers"
        return charts.chart(
            "Counted and exact",
            bins.axis,
            scales.fitted_axis("probability", shares, exact, settled, zero=True),
            Bars(x, shares, SKY, name, headings=bins.headings, of_nodes=linked),
            Dots(x, exact, INK, "exact p(k)", headings=bins.headings, of_nodes=linked, radius=2.5),
            Line(x, settled, RED, "stationary", headings=bins.headings, width=1.2, dashed=True),
        )

    def _distance(self, at: int) -> Panel:
        distances = self.distances
        return charts.chart(
            "Distance to stationary",
            scales.linear_axis("step k", 0, len(distances) - 1, whole=True),
            scales.log_axis("total variation", float(distances.min(initial=0.1)), 1, decades=8),
            Line(np.arange(len(distances), dtype=float), distances, BLUE, "distance"),
            charts.point(at, distances[at], BLUE),
        )

    def _caption(self, at: int) -> str:
        nodes, now, distances = self.settings.graph.nodes, self.landing[at], self.distances
        likeliest = f"node {scales.quoted(nodes[first_best(now)])} ({now.max():.1%})"
        reached = f"{np.count_nonzero(now):,} of {counted(len(nodes), 'node')}"
        text = f"After {counted(at, 'step')} a walker can be on {reached}, most likely {likeliest}."
        if self.settings.mode == "walker":
            text += f" This one is on node {scales.quoted(nodes[self.places[at, 0]])}."
        text += f" The distance to the stationary distribution is {scales.number(distances[at])}"
        if self.oscillates:
            return text + ". It will never reach 0: this walk oscillates. Laziness would settle it."
        return text + ("." if distances[at] > 0.01 else ": the walk has all but settled.")
