"""The annealing of Campanharo et al., played back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gsptutor.explorers.scene import Scene, derived, reseed
from gsptutor.explorers.series.panels import SHOW
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats
from gsptutor.interactive.controls import Control
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Dots, Panel
from gsptutor.pictures.plots import plot
from gsptutor.pictures.style import BLUE
from gsptutor.pictures.words import number
from gsptutor.series import NodeMap, map_nodes


class Annealing(Scene):
    """An order of the nodes as it cools."""

    grid, columns = ("graph matrix cost",), (1.25, 1, 1)

    @derived
    @staticmethod
    def annealed(graph: Graph, seed: int) -> NodeMap:
        """Anneal."""
        return map_nodes(graph, method="annealing", seed=seed)

    @derived
    @staticmethod
    def rivals(graph: Graph) -> dict[str, float]:
        """Return the costs of other methods' orders."""
        methods = {"the poster's": "ssl", "our default": "auto"}
        return {name: map_nodes(graph, method=method).cost for name, method in methods.items()}

    @derived
    @staticmethod
    def costs(annealed: NodeMap) -> Floats:
        """Return the cost at each snapshot."""
        return np.array([snapshot.cost for snapshot in annealed.history])

    def steps(self) -> tuple[Sequence[int], int]:
        return range(len(self.costs)), len(self.costs) - 1

    def controls(self) -> dict[str, Control | None]:
        cooling = self.play("Cooling", 8, lambda step: f"{step} of {len(self.costs) - 1}")
        return {"view": SHOW, "seed": reseed("New seed"), "step": cooling}

    def result(self) -> NodeMap:
        return self.annealed

    def graph_panel(self) -> Panel:
        ranks = self.annealed.history[self.step].ranks
        return draw(self.graph, ranks, title="Place in the order", label="rank")[0]

    def matrix_panel(self) -> Panel:
        ranks = self.annealed.history[self.step].ranks.astype(float)
        tails, heads = self.graph.to_undirected().adjacency.nonzero()
        radius = float(np.clip(110 / len(ranks), 1, 5))
        dots = Dots(ranks[tails], ranks[heads], colour=BLUE, radius=radius, shape=1, is_data=True)
        rank = scales.fixed("rank", -0.5, len(ranks) - 0.5, whole=True)
        return replace(charts.chart("Edges, in this order", rank, rank, dots), square=True)

    def cost_panel(self) -> Panel:
        costs = self.costs
        picture = plot(
            {"annealing": costs},
            ymarks=self.rivals,
            ylim=(0, 1.05 * max(*costs, *self.rivals.values())),
            title="Ordering cost",
            xlabel="snapshot",
            ylabel="Σ w |rᵢ − rⱼ|",
        )
        return picture[0].over(charts.point(self.step, costs[self.step], BLUE))

    def caption(self) -> str:
        _, cost, temperature = self.annealed.history[self.step]
        return (
            f"At temperature {number(temperature)} the order costs {number(cost)}, from"
            f" {number(self.costs[0])} at the random start. The closer the edges lie to the"
            " diagonal, the smoother the series. Another seed may freeze into another order."
        )
