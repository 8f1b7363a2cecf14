"""The backward greedy of compressed sensing, one removal at a time."""

from dataclasses import replace
from typing import Any

import numpy as np

from gsptutor.explorers.selection.picking import PickingView
from gsptutor.explorers.view import Changes, Track, derived
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.graph.values import node_indices
from gsptutor.selection import Removals, Selection, Selector, removal_steps
from gsptutor.series import map_nodes
from gsptutor.views import charts, scales
from gsptutor.views.scene import Line, Panel, Scene
from gsptutor.views.style import BLUE, RED

#: On a larger graph the slider skips some of the early removals.
_MOST_STOPS = 100


class RemovalView(PickingView):
    """The nodes left, and their Gram matrix beside its target."""

    @derived
    @staticmethod
    def order(graph: Graph, progress: Progress) -> Ints:
        """Ordering the nodes."""
        # With neighbours side by side, communities show in the matrix as blocks.
        return np.argsort(map_nodes(graph, progress=progress).ranks)

    @derived
    @staticmethod
    def removals(
        selector: Selector, budget: int, given: Any, order: Ints, progress: Progress
    ) -> Removals:
        """Removing nodes."""
        return removal_steps(selector, budget, given=given, order=order, progress=progress)

    @derived
    @staticmethod
    def cell_names(graph: Graph, removals: Removals, order: Ints) -> list[str]:
        """Name each row of the matrices by its first node."""
        _, firsts, sizes = np.unique(removals.cells[order], return_index=True, return_counts=True)
        return [
            f"{graph.nodes[order[i]]}{'…' * int(n > 1)}" for i, n in zip(firsts, sizes, strict=True)
        ]

    def controls(self) -> list[str]:
        return self.rule_controls()

    def track(self) -> Track:
        last = len(self.removals.removed)
        stops = list(range(last + 1))
        if last > _MOST_STOPS:
            stops = sorted({*stops[:: -(-last // 30)], *stops[-30:]})
        return self.steps("Removals", stops, last, rate=min(max(len(stops) / 12, 3), 15))

    def result(self) -> Selection:
        return self.selector.select(self.settings.budget, given=self.settings.given)

    def click(self, action: str, index: int, shift: bool) -> Changes:
        graph = self.settings.graph
        kept = set(node_indices(graph, self.settings.given).tolist()) ^ {index}
        return {"given": [graph.nodes[i] for i in sorted(kept)]}

    def scene(self, at: int) -> Scene:
        removals = self.removals
        left, costs = np.flatnonzero(removals.kept(at)).tolist(), removals.costs
        panels = {
            "graph": self._graph(at),
            "gram": self._matrix("Gram matrix", removals.gram(at)),
            "target": self._matrix("Its target", removals.target),
            "cost": charts.chart(
                "Distance between them",
                scales.linear_axis("removals", 0, len(costs) - 1, whole=True),
                scales.fitted_axis("cost", costs),
                Line(np.arange(len(costs), dtype=float), costs, BLUE, "cost"),
                charts.point(at, costs[at], BLUE),
            ),
            "classes": self.classes_panel(left),
        }
        caption = (
            f"After {counted(at, 'removal')}, {len(left):,} of the nodes remain. Each step drops"
            " the node that leaves the Gram matrix closest to its target: the cost is now"
            f" {costs[at]:,.6g}.{self.outcome(tuple(left)).in_words()}"
        )
        grid = ["graph gram target", "graph cost classes"]
        hint = "Click a node to keep it from being removed."
        return Scene(
            panels, grid, [1.3, 1, 1], [1, 1.1], caption, hint, f"{at:,} of {len(costs) - 1:,}"
        )

    def _graph(self, at: int) -> Panel:
        drawing, removals = self.drawing, self.removals
        rises = removals.cost_if_removed(at) - removals.costs[at]
        free = rises[np.isfinite(rises)]
        span = (free.min(), free.max()) if len(free) else (0, 1)
        return drawing.panel(
            "The nodes left",
            scales.by_value(rises, scales.linear_axis("rise in cost if removed", *span)),
            drawing.rings(node_indices(self.settings.graph, self.settings.given), "kept by you"),
            drawing.rings(removals.removed[at : at + 1], "next to go", RED),
            action="keep",
        )

    def _matrix(self, title: str, values: Floats) -> Panel:
        nodes = "node", self.cell_names
        panel = charts.matrix(title, values, scales.log_axis("entry", 1e-4, 1), nodes, nodes)
        if len(values) == len(self.order):
            return panel
        # Each cell averages several nodes, so there are no names to write.
        x, y = (replace(axis, label="nodes", ticks=()) for axis in (panel.x, panel.y))
        return replace(panel, x=x, y=y)
