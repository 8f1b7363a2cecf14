"""Beat the greedy: the student spends the budget with the classes hidden."""

from contextlib import suppress
from typing import Any

import numpy as np

from gsptutor.experiments import random_errors
from gsptutor.explorers.selection.picking import PickingView, rule_options
from gsptutor.explorers.view import Changes, Track, derived
from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.progress import reporting_to, track
from gsptutor.graph.types import Progress
from gsptutor.selection import RULES, Selection, select
from gsptutor.selection.rule import check_request
from gsptutor.views import charts, scales
from gsptutor.views.scene import Bars, Panel, Scene, Text
from gsptutor.views.style import GREY, ORANGE, SKY

_DRAWS = 20


class GameView(PickingView):
    """The bare graph until the budget is spent; then everyone's picks and errors."""

    @derived
    @staticmethod
    def mine(graph: Graph, budget: int, guesses: Any) -> list[int]:
        """Return the positions of the student's picks."""
        if not graph.truth:
            raise ValueError("The game needs a graph with true classes, to count the errors.")
        return check_request(graph, budget, guesses)[1]

    @derived
    @staticmethod
    def rivals(
        graph: Graph, budget: int, hops: int, target: str, seed: int, progress: Progress
    ) -> dict[str, list[int]]:
        """Letting each rule pick."""
        picks = {}
        with reporting_to(progress):
            for method, rule in track(RULES.items()):
                if method == "random":  # One draw says little: the mean of many is shown apart.
                    continue
                options = rule_options(method, hops=hops, target=target, seed=seed)
                with suppress(TooLargeError):  # A rule that cannot take this graph sits out.
                    nodes = select(graph, budget, method=method, **options).nodes
                    picks[rule.title.partition(" (")[0]] = [graph.index(node) for node in nodes]
        return picks

    @derived
    @staticmethod
    def chance(
        graph: Graph, budget: int, classifying: dict[str, Any], seed: int, progress: Progress
    ) -> float:
        """Trying random picks."""
        shared = {"budgets": [budget], "seed": seed, "progress": progress, **classifying}
        return float(random_errors(graph, budget, _DRAWS, **shared).mean())

    @property
    def _players(self) -> dict[str, list[int]]:
        is_over = len(self.mine) == self.settings.budget
        return {"You": self.mine, **(self.rivals if is_over else {})}

    def controls(self) -> list[str]:
        return ["budget", "classifier", "game", "Play again"]

    def track(self) -> Track:
        return self.steps("Whose picks", range(len(self._players)), 0, rate=0.7)

    def result(self) -> Selection:
        return Selection([self.settings.graph.nodes[i] for i in self.mine], None, "you")

    def click(self, action: str, index: int, shift: bool) -> Changes:
        mine = [i for i in self.mine if i != index] if index in self.mine else [*self.mine, index]
        return {"guesses": [self.settings.graph.nodes[i] for i in mine], "step": 0}

    def scene(self, at: int) -> Scene:
        players = self._players
        if len(players) == 1:
            return self._playing()
        errors = {name: self.outcome(tuple(picks)).error for name, picks in players.items()}
        name, mine = [*players][at], errors["You"]
        beaten = sum(mine < error for error in errors.values())
        level = sum(mine == error for error in errors.values()) - 1
        caption = (
            f"Your labels leave {mine:.1%} of the other nodes wrong. You beat {beaten} of the"
            f" {len(errors) - 1} rules{f' and tie with {level}' * bool(level)}. Random picks get"
            f" {self.chance:.1%} wrong on average. The slider shows what each rule picked."
        )
        panels = {
            "graph": self.classes_panel(
                players[name], "Your picks" if at == 0 else f"{name} picks", action=""
            ),
            "scores": _scoreboard(errors | {f"Mean of {_DRAWS} random": self.chance}, at),
        }
        return Scene(panels, ["graph scores"], [1.2, 1], [1], caption, "", scales.short(name, 14))

    def _playing(self) -> Scene:
        drawing, left = self.drawing, self.settings.budget - len(self.mine)
        is_mine = np.isin(np.arange(len(drawing.x)), self.mine)
        colouring = scales.by_class(is_mine - 1, ["your picks"], "class hidden")
        colouring = colouring._replace(notes=["class hidden", "your pick"])
        panels = {
            "graph": drawing.panel(
                "Where would you ask?", colouring, drawing.rings(self.mine), action="guess"
            ),
            "scores": charts.notice(
                "Errors", f"{counted(left, 'label')} left to spend.", "Then the classes are shown."
            ),
        }
        caption = (
            f"The classes are hidden, from you as from the rules. Choose"
            f" {counted(left, 'more node')} whose labels would tell the most about the rest."
        )
        hint = "Click a node to pick it, and again to take it back."
        return Scene(panels, ["graph scores"], [1.2, 1], [1], caption, hint)


def _scoreboard(errors: dict[str, float], shown: int) -> Panel:
    x, y = 100 * np.array([*errors.values()]), np.arange(len(errors), dtype=float)
    right = max(1.25 * x.max(), 5)
    return charts.chart(
        "Errors",
        scales.linear_axis("% wrong", 0, right),
        scales.named_axis("", [*errors], down=True, most=len(errors), length=24),
        Bars(x, y, GREY, opacity=0.6, headings=[*errors], details={"% wrong": x}, sideways=True),
        Bars(x[shown : shown + 1], y[shown : shown + 1], SKY, sideways=True),
        Bars(x[:1], y[:1], ORANGE, sideways=True),
        Text(x + right / 60, y, [f"{value:.1f}%" for value in x], align="left"),
    )
