"""The forward greedy, one pick at a time."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from gsptutor.experiments import prefix_errors, random_errors
from gsptutor.explorers.scene import QUICK_NODES, NotYetError, derived
from gsptutor.explorers.selection.picking import Picking
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Bools, Floats, Node
from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Band, Line, Mark, Panel
from gsptutor.pictures.style import BLUE, GREY, ORANGE, RED
from gsptutor.pictures.words import number, quoted
from gsptutor.selection import Selection, Selector, Steps, select
from gsptutor.selection.rule import check_request

MAX_BUDGET = 200
_TAGGED = 12


class Baselines(NamedTuple):
    """The errors of picking by degree and at random, in per cent, at some budgets."""

    budgets: Floats
    degree: Floats
    #: One row a draw.
    random: Floats


class Greedy(Picking):
    """Every node's gain before a pick, and what the picks so far achieve."""

    grid, columns, rows = (
        ("gains classes objective", "gains classes error"),
        (1.3, 1.1, 0.95),
        (0.8, 1),
    )

    def unhurried(self) -> Collection[str]:
        return ("baselines", "errors") if len(self.graph) > QUICK_NODES else ("baselines",)

    @derived
    @staticmethod
    def run(selector: Selector, budget: int, given: Any, among: Bools | None) -> Steps:
        """Run the greedy."""
        budget = check_count(budget, "budget", 1, min(len(selector.g), MAX_BUDGET))
        return selector.steps(budget, given=given, among=among)

    @derived
    @staticmethod
    def own(graph: Graph, budget: int, given: Any, clicked: Any) -> list[int]:
        """Return the picks that were the student's choice."""
        return check_request(graph, budget, given if clicked is None else clicked)[1]

    @derived
    @staticmethod
    def errors(graph: Graph, run: Steps, classifier: str, classifying: Any) -> Floats:
        """Counting the errors."""
        return 100 * prefix_errors(graph, run.picks, classifier=classifier, **classifying)

    @derived
    @staticmethod
    def reach(graph: Graph, budget: int) -> int:
        """Round the budget up, so that most changes of it need no new baselines."""
        return min(-(-budget // 20) * 20, len(graph.truth))

    @derived
    @staticmethod
    def baselines(
        graph: Graph, classifier: str, classifying: Any, reach: int, seed: int, among: Any
    ) -> Baselines:
        """Trying random picks."""
        is_small = len(graph) <= 1000
        budgets = np.unique(np.geomspace(1, reach, 12 if is_small else 8).round().astype(int))
        shared = {"budgets": budgets.tolist(), "classifier": classifier, **classifying}
        by_degree = [*map(graph.index, select(graph, reach, method="degree", among=among).nodes)]
        degree = prefix_errors(graph, by_degree, **shared)
        random = random_errors(graph, reach, 20 if is_small else 10, seed=seed, **shared)
        return Baselines(budgets.astype(float), 100 * degree, 100 * random)

    @property
    def picks(self) -> list[int]:
        """The picks so far."""
        return list(self.run.picks[: self.step].tolist())

    def steps(self) -> tuple[Sequence[int], int]:
        return range(len(self.run.picks) + 1), 4

    def controls(self) -> dict[str, Control | None]:
        hint = "Click a node to make it the next pick. Click an earlier pick to go back to it."
        return self.rule_controls() | {
            "step": self.play("Picks", 1.5, lambda step: f"{step} of {len(self.run.picks)}"),
            "given": Tap(self._pick, ["gains", "classes"], help=hint),
        }

    def _pick(self, node: Node, shift: bool, settings: Settings) -> Settings:
        nodes, step = self.graph.nodes, settings["step"] or 0
        given = [nodes[i] for i in check_request(self.graph, len(nodes), settings["given"])[1]]
        # The student's own picks are known even while the greedy is still running.
        before = given if step == len(given) else [nodes[i] for i in self.run.picks[:step]]
        if node in before:
            return {"step": before.index(node)}
        clicked = given if settings["clicked"] is None else settings["clicked"]
        clicked = [each for each in before if each in clicked]
        step, budget = len(before) + 1, max(settings["budget"], len(before) + 1)
        return {
            "given": [*before, node],
            "clicked": [*clicked, node],
            "step": step,
            "budget": budget,
        }

    def result(self) -> Selection:
        run = self.run
        return Selection(
            [self.graph.nodes[i] for i in run.picks], run.gains, run.method, None, run.notes
        )

    def gains_panel(self) -> Panel:
        drawing, run, picks = self.drawing, self.run, self.picks
        scores = np.where(np.isneginf(run.scores[self.step]), np.nan, run.scores[self.step])
        tags = [f"#{k + 1}" + " yours" * (pick in self.own) for k, pick in enumerate(picks)]
        title = "What each node would add" + " (low values estimated)" * (not run.exact)
        return draw(self.graph, scores, title=title, label=run.score_name)[0].over(
            drawing.rings(picks, "picked"),
            drawing.rings(self._best(self.step)[:1], "best next", RED),
            drawing.tags(picks[-_TAGGED:], tags[-_TAGGED:]),
        )

    def classes_panel(self) -> Panel:
        return self.outcome_panel(self.picks)

    def objective_panel(self) -> Panel:
        run, count = self.run, len(self.run.picks)
        if run.gains is None:
            title, label = "This rule has no objective", "score of the pick"
            values = np.r_[np.nan, run.scores[np.arange(count), run.picks]]
        else:
            title, label, values = "The objective", "sum of the gains", np.r_[0, run.gains.cumsum()]
        x = np.arange(count + 1.0)
        return charts.chart(
            title,
            scales.fixed("picks", 0, count, whole=True),
            scales.fitted(label, values, 0),
            Line(x, values, colour=GREY, width=1, dashed=True),
            Line(x, values, name=label, colour=BLUE, count=self.step + 1),
            charts.point(self.step, values[self.step], BLUE),
        )

    def error_panel(self) -> Panel:
        if not self.graph.truth:
            return charts.notice(
                "Error", "This graph has no true classes,", "so errors cannot be counted."
            )
        errors, step = self.errors, self.step
        others: list[Mark] = []
        with suppress(NotYetError):
            budgets, degree, random = self.baselines
            low, high = np.percentile(random, [10, 90], axis=0)
            tested = np.isfinite(low)
            others = [
                Band(
                    budgets[tested],
                    high[tested],
                    name="random, 10–90%",
                    colour=GREY,
                    opacity=0.35,
                    base=low[tested],
                ),
                Line(budgets, degree, name="degree", colour=ORANGE, dashed=True),
            ]
        return charts.chart(
            "Error",
            scales.fixed("picks", 0, len(errors), whole=True),
            scales.fixed("% wrong", 0, 100),
            *others,
            Line(
                np.arange(1.0, len(errors) + 1), errors, name="these picks", colour=BLUE, count=step
            ),
            charts.point(step, errors[step - 1], BLUE) if step else None,
        )

    def caption(self) -> str:
        picks, step, text = self.picks, self.step, "Nothing is labelled yet."
        if step:
            best, pick = self._best(step - 1), picks[-1]
            text = (
                f"You picked {self._named(step - 1, pick)}"
                if pick in self.own
                else f"Pick {step} was {self._named(step - 1, pick)}"
            )
            if best and pick not in best:
                text += f" where this rule wanted {self._named(step - 1, best[0])}"
            text += f"{self._ties(best) if pick in best else ''}.{self.in_words(picks)}"
        if step < len(self.run.picks) and (best := self._best(step)):
            text += f" The best next pick is {self._named(step, best[0])}{self._ties(best)}."
        return text

    def _best(self, step: int) -> list[int]:
        """Return the nodes that share the best score before a pick, the rule's own choice first."""
        scores = self.run.scores[step]
        first = first_best(scores)
        tied = np.flatnonzero(np.isclose(scores, scores[first], rtol=1e-9, atol=0)).tolist()
        return [first, *(i for i in tied if i != first)] if scores[first] > -np.inf else []

    def _named(self, step: int, node: int) -> str:
        score = f"{self.run.score_name} {number(self.run.scores[step, node])}"
        return f"node {quoted(self.graph.nodes[node])} ({score})"

    def _ties(self, best: list[int]) -> str:
        return f", tied with {counted(len(best) - 1, 'other')}" if len(best) > 1 else ""
