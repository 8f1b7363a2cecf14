"""The backward greedy of compressed sensing, one removal at a time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gsptutor.explorers.scene import derived
from gsptutor.explorers.selection.picking import Picking
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Panel
from gsptutor.pictures.plots import plot
from gsptutor.pictures.style import BLUE, RED
from gsptutor.selection import Removals, Selection, Selector, removal_steps
from gsptutor.selection.rule import check_request
from gsptutor.series import map_nodes

#: On a larger graph the slider skips some of the early removals.
_MOST_STOPS = 100


class Removing(Picking):
    """The nodes left, and their Gram matrix beside its target."""

    grid, columns, rows = ("graph gram target", "graph cost classes"), (1.3, 1, 1), (1, 1.1)

    @derived
    @staticmethod
    def order(graph: Graph) -> Ints:
        """Put neighbours side by side, so that communities show in the matrix as blocks."""
        return np.argsort(map_nodes(graph).ranks)

    @derived
    @staticmethod
    def removals(selector: Selector, budget: int, given: Any, among: Any, order: Ints) -> Removals:
        """Remove nodes until the budget is left."""
        return removal_steps(selector, budget, given=given, among=among, order=order)

    @derived
    @staticmethod
    def cell_names(graph: Graph, removals: Removals, order: Ints) -> list[str]:
        """Name each row of the matrices by its first node."""
        _, firsts, sizes = np.unique(removals.cells[order], return_index=True, return_counts=True)
        return [
            f"{graph.nodes[order[i]]}{'…' * int(n > 1)}" for i, n in zip(firsts, sizes, strict=True)
        ]

    @property
    def left(self) -> list[int]:
        """The nodes that remain."""
        return list(np.flatnonzero(self.removals.kept(self.step)).tolist())

    def steps(self) -> tuple[Sequence[int], int]:
        stops = range((last := len(self.removals.removed)) + 1)
        return stops if last <= _MOST_STOPS else sorted(
            {*stops[:: -(-last // 30)], *stops[-30:]}
        ), last

    def controls(self) -> dict[str, Control | None]:
        stops, last = self.steps()
        return self.rule_controls() | {
            "step": self.play(
                "Removals", np.clip(len(stops) / 12, 3, 15), lambda k: f"{k:,} of {last:,}"
            ),
            "given": Tap(self._keep, ["graph"], help="Click a node to keep it from being removed."),
        }

    def _keep(self, node: Node, shift: bool, settings: Settings) -> Settings:
        kept = {*self._kept(settings["given"])} ^ {self.graph.index(node)}
        return {"given": [self.graph.nodes[i] for i in sorted(kept)]}

    def _kept(self, given: Any) -> list[int]:
        return check_request(self.graph, len(self.graph), given)[1]

    def result(self) -> Selection:
        return self.selector.select(
            self.settings.budget, given=self.settings.given, among=self.among
        )

    def graph_panel(self) -> Panel:
        removals, step = self.removals, self.step
        rises = removals.cost_if_removed(step) - removals.costs[step]
        rises[np.isinf(rises)] = np.nan
        return draw(self.graph, rises, title="The nodes left", label="rise in cost if removed")[
            0
        ].over(
            self.drawing.rings(self._kept(self.settings.given), "kept by you"),
            self.drawing.rings(removals.removed[step : step + 1], "next to go", RED),
        )

    def gram_panel(self) -> Panel:
        return self._matrix("Gram matrix", self.removals.gram(self.step))

    def target_panel(self) -> Panel:
        return self._matrix("Its target", self.removals.target)

    def _matrix(self, title: str, values: Floats) -> Panel:
        panel = charts.draw_matrix(
            values,
            rows=self.cell_names,
            title=title,
            xlabel="node",
            ylabel="node",
            limits=(1e-4, 1),
            log=True,
        )[0]
        if len(values) == len(self.order):
            return panel
        # Each cell averages several nodes, so there are no names to write.
        x, y = (replace(axis, label="nodes", ticks=()) for axis in (panel.x, panel.y))
        return replace(panel, x=x, y=y)

    def cost_panel(self) -> Panel:
        costs = self.removals.costs
        picture = plot(costs, title="Distance between them", xlabel="removals", ylabel="cost")
        return picture[0].over(charts.point(self.step, costs[self.step], BLUE))

    def classes_panel(self) -> Panel:
        return self.outcome_panel(self.left)

    def caption(self) -> str:
        return (
            f"After {counted(self.step, 'removal')}, {len(self.left):,} of the nodes remain. Each"
            " step drops the node that leaves the Gram matrix closest to its target: the cost is"
            f" now {self.removals.costs[self.step]:,.6g}.{self.in_words(self.left)}"
        )
