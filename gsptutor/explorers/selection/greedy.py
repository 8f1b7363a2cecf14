"""The forward greedy, one pick at a time."""

from typing import Any, NamedTuple

import numpy as np

from gsptutor.experiments import prefix_errors, random_errors
from gsptutor.explorers.selection.picking import PickingView
from gsptutor.explorers.view import Changes, Track, derived
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, Progress
from gsptutor.selection import Selection, Selector, Steps, select
from gsptutor.selection.rule import check_request
from gsptutor.views import charts, scales
from gsptutor.views.scales import number
from gsptutor.views.scene import Band, Dots, Line, Mark, Panel, Scene
from gsptutor.views.style import BLUE, GREY, ORANGE, RED

MAX_BUDGET = 200
_TAGGED = 12


class Baselines(NamedTuple):
    """The errors of picking by degree and at random, at some budgets."""

    budgets: Floats
    degree: Floats
    #: One row a draw.
    random: Floats


class GreedyView(PickingView):
    """Every node's gain before a pick, and what the picks so far achieve."""

    @derived
    @staticmethod
    def run(selector: Selector, budget: int, given: Any, progress: Progress) -> Steps:
        """Running the greedy."""
        budget = check_count(budget, "budget", 1, min(len(selector.g), MAX_BUDGET))
        return selector.steps(budget, given=given, progress=progress)

    @derived
    @staticmethod
    def overridden(run: Steps) -> list[int]:
        """Return the steps at which the pick was not the rule's own."""
        return [k for k, pick in enumerate(run.picks) if pick != first_best(run.scores[k])]

    @derived
    @staticmethod
    def reach(graph: Graph, budget: int) -> int:
        """Round the budget up, so that most changes of it need no new baselines."""
        return min(-(-budget // 20) * 20, len(graph))

    @derived
    @staticmethod
    def baselines(
        graph: Graph, classifying: dict[str, Any], reach: int, seed: int, progress: Progress
    ) -> Baselines:
        """Trying random picks."""
        is_small = len(graph) <= 1000
        budgets = np.unique(np.geomspace(1, reach, 24 if is_small else 8).round().astype(int))
        shared = {"budgets": budgets.tolist(), "progress": progress, **classifying}
        by_degree = [graph.index(node) for node in select(graph, reach, method="degree").nodes]
        degree = prefix_errors(graph, by_degree, **shared)
        random = random_errors(graph, reach, 20 if is_small else 10, seed=seed, **shared)
        return Baselines(budgets.astype(float), 100 * degree, 100 * random)

    def controls(self) -> list[str]:
        return self.rule_controls()

    def track(self) -> Track:
        return self.steps("Picks", range(len(self.run.picks) + 1), 4, rate=1.5)

    def result(self) -> Selection:
        return self.selector.select(self.settings.budget, given=self.settings.given)

    def click(self, action: str, index: int, shift: bool) -> Changes:
        graph, budget, step = self.settings.graph, self.settings.budget, self.settings.step
        mine = check_request(graph, budget, self.settings.given)[1]
        # The student's own picks are known even while the greedy is still running.
        before = mine if step == len(mine) else self.run.picks[:step].tolist()
        if index in before:
            return {"step": before.index(index)}
        given = [graph.nodes[i] for i in [*before, index]]
        return {"given": given, "step": len(given), "budget": max(budget, len(given))}

    def scene(self, at: int) -> Scene:
        picks = self.run.picks[:at].tolist()
        panels = {
            "gains": self._gains(picks),
            "classes": self.classes_panel(picks),
            "objective": self._objective(at),
            "error": self._errors(picks),
        }
        grid = ["gains classes objective", "gains classes error"]
        hint = "Click a node to make it the next pick. Click an earlier pick to go back to it."
        readout = f"{at} of {len(self.run.picks)}"
        return Scene(panels, grid, [1.3, 1.1, 0.95], [0.8, 1], self._caption(picks), hint, readout)

    def _gains(self, picks: list[int]) -> Panel:
        drawing, run, scores = self.drawing, self.run, self.run.scores[len(picks)]
        free = scores[np.isfinite(scores)]
        span = (free.min(), free.max()) if len(free) else (0, 1)
        tagged = range(len(picks))[-_TAGGED:]
        tags = [f"#{k + 1}" + " yours" * (k in self.overridden) for k in tagged]
        return drawing.panel(
            "What each node would add" + " (low values estimated)" * (not run.exact),
            scales.by_value(scores, scales.linear_axis(run.score_name, *span)),
            drawing.rings(picks, "picked"),
            drawing.rings([first_best(scores)][: len(free)], "best next", RED),
            drawing.tags(picks[-_TAGGED:], tags),
            action="pick",
        )

    def _objective(self, at: int) -> Panel:
        run, count = self.run, len(self.run.picks)
        if run.gains is None:
            title, label = "This rule has no objective", "score of the pick"
            values = np.r_[np.nan, run.scores[np.arange(count), run.picks]]
        else:
            title, label, values = "The objective", "sum of the gains", np.r_[0, run.gains.cumsum()]
        x = np.arange(count + 1.0)
        return charts.chart(
            title,
            scales.linear_axis("picks", 0, count, whole=True),
            scales.fitted_axis(label, values, zero=True),
            Line(x, values, GREY, width=1, dashed=True),
            Line(x, values, BLUE, label, count=at + 1),
            charts.point(at, values[at], BLUE),
        )

    def _errors(self, picks: list[int]) -> Panel:
        if not self.settings.graph.truth:
            return charts.notice(
                "Error", "This graph has no true classes,", "so errors cannot be counted."
            )
        x = np.arange(1.0, len(picks) + 1)
        own = 100 * np.array([self.outcome(tuple(picks[: int(k)])).error for k in x])
        others: list[Mark | None] = [None] * 2
        if baselines := self.if_ready("baselines"):
            low, high = np.percentile(baselines.random, [10, 90], axis=0)
            others = [
                Band(baselines.budgets, high, GREY, "random, 10–90%", 0.35, base=low),
                Line(baselines.budgets, baselines.degree, ORANGE, "degree", dashed=True),
            ]
        return charts.chart(
            "Error",
            scales.linear_axis("labels", 0, len(self.run.picks), whole=True),
            scales.linear_axis("% wrong", 0, 100),
            *others,
            Line(x, own, BLUE, "these picks"),
            Dots(x[-1:], own[-1:], BLUE, radius=4.5),
        )

    def _caption(self, picks: list[int]) -> str:
        run, at = self.run, len(picks)

        def named(step: int, node: int) -> str:
            name = scales.quoted(self.settings.graph.nodes[node])
            return f"node {name} ({run.score_name} {number(run.scores[step, node])})"

        text = "Nothing is labelled yet."
        if at - 1 in self.overridden:
            passed_over = named(at - 1, first_best(run.scores[at - 1]))
            text = f"You picked {named(at - 1, picks[-1])} where the rule wanted {passed_over}."
        elif at:
            text = f"Pick {at} was {named(at - 1, picks[-1])}."
        if at:
            text += self.outcome(tuple(picks)).in_words()
        if at < len(run.picks):
            text += f" The best next pick is {named(at, first_best(run.scores[at]))}."
        return text
