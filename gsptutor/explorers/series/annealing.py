"""The annealing of Campanharo et al., played back."""

from dataclasses import replace

import numpy as np

from gsptutor.explorers.view import Track, View, derived
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Progress
from gsptutor.series import NodeMap, map_nodes
from gsptutor.series.nodemap import Edges
from gsptutor.views import charts, scales
from gsptutor.views.scales import number
from gsptutor.views.scene import Axis, Dots, Line, Panel, Rule, Scene
from gsptutor.views.style import BLUE, GREEN, ORANGE


class AnnealingView(View):
    """An order of the nodes as it cools."""

    @derived
    @staticmethod
    def annealed(graph: Graph, seed: int, progress: Progress) -> NodeMap:
        """Annealing."""
        return map_nodes(graph, method="annealing", seed=seed, progress=progress)

    @derived
    @staticmethod
    def rivals(graph: Graph, progress: Progress) -> list[Rule]:
        """Ordering by the other methods."""
        methods = [("ssl", "the poster's", ORANGE), ("auto", "our default", GREEN)]
        return [
            Rule(map_nodes(graph, method=method, progress=progress).cost, colour, name, False)
            for method, name, colour in methods
        ]

    @derived
    @staticmethod
    def costs(annealed: NodeMap) -> Floats:
        """Return the cost at each snapshot."""
        return np.array([snapshot.cost for snapshot in annealed.history])

    @derived
    @staticmethod
    def edges(graph: Graph) -> Edges:
        """List the edges."""
        return Edges.of(graph)

    def controls(self) -> list[str]:
        return ["view", "New seed"]

    def track(self) -> Track:
        last = len(self.costs) - 1
        return self.steps("Cooling", range(last + 1), last, rate=8)

    def result(self) -> NodeMap:
        return self.annealed

    def scene(self, at: int) -> Scene:
        ranks, cost, temperature = self.annealed.history[at]
        costs, rank = self.costs, scales.linear_axis("rank", -0.5, len(ranks) - 0.5, whole=True)
        colouring = scales.by_value(ranks.astype(float), rank, diverging=True)
        panels = {
            "graph": self.drawing.panel("Place in the order", colouring),
            "matrix": self._matrix(ranks.astype(np.float32), rank),
            "cost": charts.chart(
                "Ordering cost",
                scales.linear_axis("snapshot", 0, len(costs) - 1, whole=True),
                scales.fitted_axis("Σ w |rᵢ − rⱼ|", costs, zero=True),
                *self.rivals,
                Line(np.arange(len(costs), dtype=float), costs, BLUE, "annealing"),
                charts.point(at, cost, BLUE),
            ),
        }
        caption = (
            f"At temperature {number(temperature)} the order costs {number(cost)}, from"
            f" {number(costs[0])} at the random start. The closer the edges lie to the diagonal,"
            " the smoother the series. Another seed may freeze into another order."
        )
        readout = f"{at} of {len(costs) - 1}"
        return Scene(panels, ["graph matrix cost"], [1.25, 1, 1], [1], caption, "", readout)

    def _matrix(self, ranks: Floats, rank: Axis) -> Panel:
        tails, heads = ranks[self.edges.tails], ranks[self.edges.heads]
        radius = float(np.clip(110 / len(ranks), 1, 5))
        dots = Dots(
            np.r_[tails, heads], np.r_[heads, tails], BLUE, "other end", radius=radius, shape=1
        )
        return replace(charts.chart("Edges, in this order", rank, rank, dots), square=True)
