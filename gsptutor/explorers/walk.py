"""Random walks, one step at a time: exact probabilities, beside walkers that take the steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gsptutor.diffusion import landing_probabilities, stationary_distribution, walk_positions
from gsptutor.diffusion.period import is_periodic
from gsptutor.explorers.base import Explorer
from gsptutor.explorers.scene import Scene, derived, reseed
from gsptutor.graph.checks import check_count, choose
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.hops import hops_from
from gsptutor.graph.operators import walk_matrix
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, GraphLike, Ints, Node
from gsptutor.graph.values import start_distribution
from gsptutor.interactive.controls import Control, Menu, Settings, Slider, evenly
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Bars, Dots, Line, Panel
from gsptutor.pictures.plots import plot
from gsptutor.pictures.style import BLUE, INK, RED, SKY
from gsptutor.pictures.words import number, quoted

MAX_STEPS, MAX_WALKERS = 500, 20_000
_MATRIX_NODES, _BAR_NODES, _SPECKS, _TRAIL, _OPENING_STEP = 40, 100, 600, 15, 3
_CHANCES = evenly(0, 0.95, 0.05)


class Bins(NamedTuple):
    """The histogram's bins: one a node or, on a large graph, one a distance from the start."""

    of_node: Ints
    axis: scales.Axis
    headings: list[str]

    def totals(self, values: Floats) -> Floats:
        """Sum a value per node within each bin."""
        return np.bincount(self.of_node, values, len(self.headings)).astype(float)


class Walk(Scene):
    """The landing probabilities after some steps."""

    grid, columns, rows = ["graph histogram", "graph distance"], [1.15, 1], [1, 1.15]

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
    def settled(graph: Graph, origin: Floats, laziness: float, restart: float) -> Floats:
        """Return the stationary distribution π."""
        return stationary_distribution(graph, origin, laziness=laziness, restart=restart)

    @derived
    @staticmethod
    def distances(landing: Floats, settled: Floats) -> Floats:
        """Return the total variation distance at each step: half the sum of |p - π|."""
        return np.array([np.abs(row - settled).sum() / 2 for row in landing])

    @derived
    @staticmethod
    def is_periodic(graph: Graph, origin: Floats) -> bool:
        """Tell whether a plain walk is sure to go round for ever between sets of nodes."""
        return is_periodic(graph, origin)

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
            return Bins(np.arange(len(graph)), scales.named("node", graph.nodes), headings)
        hops = hops_from(graph.adjacency, np.flatnonzero(origin))
        of_node = np.nan_to_num(hops, posinf=0).astype(int)  # No walker gets that far.
        names = range(of_node.max() + 1)
        axis = scales.named("hops from the start", names)
        return Bins(of_node, axis, [f"{counted(k, 'hop')} from the start" for k in names])

    def steps(self) -> tuple[Sequence[int], int]:
        return range(len(self.landing)), _OPENING_STEP

    def controls(self) -> dict[str, Control | None]:
        crowd = Slider(range(10, 5001, 10), label="Walkers", help="The size of the crowd.")
        hint = "Click a node to start there. Shift-click adds or removes a start."
        return {
            "mode": Menu(
                {"A crowd": "crowd", "One walker": "walker"}, label="Show", help="What to watch."
            ),
            "walkers": crowd if self.settings.mode == "crowd" else None,
            "laziness": Slider(_CHANCES, label="Laziness", help="The chance of staying put."),
            "restart": Slider(_CHANCES, label="Restart", help="The chance of starting again."),
            "seed": reseed("New walk"),
            "step": self.play("Step", 6, "k = {}".format),
            "start": Tap(self._start_at, ["graph"], help=hint),
        }

    def _start_at(self, node: Node, shift: bool, settings: Settings) -> Settings:
        starts = np.flatnonzero(start_distribution(self.graph, settings["start"])).tolist()
        chosen = {*(starts if shift else ())} ^ {self.graph.index(node)}
        # By the last step the start is forgotten, so a click there would seem to do nothing.
        step = None if settings["step"] == settings["horizon"] else settings["step"]
        return {"start": [self.graph.nodes[i] for i in sorted(chosen)], "step": step}

    def result(self) -> Floats:
        return np.asarray(self.landing[self.step])

    def graph_panel(self) -> Panel:
        drawing, places, step = self.drawing, self.places, self.step
        if self.settings.mode == "walker":
            trail = drawing.trail(places[max(step - _TRAIL, 0) : step + 1, 0], RED, "trail")
            walkers: list[Dots | Line] = [trail, drawing.badges(places[step], "walker", RED)]
        else:
            walkers = [drawing.swarm(places[step, :_SPECKS], "walkers", RED)]
        # A fixed logarithmic scale stays readable as the peak falls.
        look = {"limits": (0.1 / len(self.graph), 1), "log": True, "label": "probability"}
        picture = draw(self.graph, self.landing[step], title="Where a walker may be", **look)  # type: ignore[arg-type]
        return picture[0].over(drawing.rings(np.flatnonzero(self.origin), "start"), *walkers)

    def histogram_panel(self) -> Panel:
        bins, is_alone, step = self.bins, self.settings.mode == "walker", self.step
        seen = self.places[: step + 1, 0] if is_alone else self.places[step]
        shares = np.bincount(bins.of_node[seen], minlength=len(bins.headings)) / len(seen)
        exact, settled = bins.totals(self.landing[step]), bins.totals(self.settled)
        x = np.arange(len(shares), dtype=float)
        hover: dict[str, Any] = {
            "headings": bins.headings,
            "of_nodes": len(self.graph) <= _BAR_NODES,
        }
        return charts.chart(
            "Counted and exact",
            bins.axis,
            scales.fitted("probability", shares, exact, settled, 0),
            Bars(
                x,
                shares,
                name="visits so far" if is_alone else "share of walkers",
                colour=SKY,
                **hover,
            ),
            Dots(x, exact, name="exact p(k)", colour=INK, radius=2.5, **hover),
            Line(x, settled, name="stationary", colour=RED, width=1.2, dashed=True, **hover),
        )

    def distance_panel(self) -> Panel:
        distances, title = self.distances, "Distance to stationary"
        reach = float(np.clip(distances.min(), 1e-8, 0.1)), 1
        picture = plot(
            distances, title=title, xlabel="step k", ylabel="total variation", log="y", ylim=reach
        )
        return picture[0].over(charts.point(self.step, distances[self.step], BLUE))

    def caption(self) -> str:
        nodes, step, settings = self.graph.nodes, self.step, self.settings
        now, distance = self.landing[step], self.distances[step]
        likeliest = f"node {quoted(nodes[first_best(now)])} ({now.max():.1%})"
        reached = f"{np.count_nonzero(now):,} of {counted(len(nodes), 'node')}"
        text = (
            f"After {counted(step, 'step')} a walker can be on {reached}, most likely {likeliest}."
        )
        if settings.mode == "walker":
            text += f" This one is on node {quoted(nodes[self.places[step, 0]])}."
        text += f" The distance to the stationary distribution is {number(distance)}"
        if not (settings.laziness or settings.restart) and self.is_periodic:
            return text + ". It will never reach 0: this walk oscillates. Laziness would settle it."
        return text + ("." if distance > 0.01 else ": the walk has all but settled.")


class SmallWalk(Walk):
    """The same, on a graph whose transition matrix is small enough to read."""

    grid, columns = ["graph histogram histogram", "graph distance matrix"], [1.7, 0.9, 1.05]

    def matrix_panel(self) -> Panel:
        laziness, restart, nodes = self.settings.laziness, self.settings.restart, self.graph.nodes
        lazy = laziness * np.eye(len(nodes)) + (1 - laziness) * walk_matrix(self.graph).toarray()
        step = (1 - restart) * lazy + restart * self.origin[:, None]
        names = {
            "title": "One step",
            "xlabel": "from node",
            "ylabel": "to node",
            "label": "probability",
        }
        panel = charts.draw_matrix(step, rows=nodes, **names)[0]  # type: ignore[arg-type]
        return replace(panel, marks=(replace(panel.marks[0], of_nodes=True),))  # type: ignore[call-arg]


class WalkExplorer(Explorer):
    """Step through a random walk. ``result`` holds the landing probabilities at ``step``.

    Parameters
    ----------
    start
        A node, several nodes, or a weight for each.
    step, horizon
        The step on view, and the last step.
    mode, walkers
        ``"crowd"`` or ``"walker"``; the size of the crowd, of which 600 are drawn.
    laziness, restart
        The chances of staying put, and of starting again.
    seed
        The seed of the walkers' choices.

    Examples
    --------
    >>> gt.WalkExplorer(nx.path_graph(3), start=0, step=2).result
    array([0.5, 0. , 0.5])
    """

    opening_graph = "karate"
    scenes = SmallWalk, Walk
    _work_names = ("start",)

    def __init__(
        self,
        g: GraphLike = None,
        *,
        start: Any = None,
        step: int | None = None,
        horizon: int = 60,
        mode: str = "crowd",
        walkers: int = 200,
        laziness: float = 0.0,
        restart: float = 0.0,
        seed: int = 0,
        panels: Sequence[str] | None = None,
        presenter: bool = False,
        graph: GraphLike = None,
    ) -> None:
        super().__init__(locals())

    def _scene_type(self, settings: Settings) -> type[Scene]:
        return Walk if len(settings["graph"]) > _MATRIX_NODES else SmallWalk

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        if "graph" not in changes:
            return {}
        parts = changes["graph"].components
        return {"start": [changes["graph"].nodes[np.argmax(parts == np.bincount(parts).argmax())]]}

    def _plain(self, name: str, value: Any) -> Any:
        if name == "start" and isinstance(value, np.ndarray):  # As a list, it would name nodes.
            return {self._nodes[i]: value[i] for i in np.flatnonzero(value)}
        return value
