"""Beat the greedy: the student spends the budget with the classes hidden."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from gsptutor.experiments import random_errors
from gsptutor.explorers.scene import button, derived
from gsptutor.explorers.selection.picking import Picking, rule_options
from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.progress import track
from gsptutor.graph.types import Node
from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import class_panel, draw_classes
from gsptutor.pictures.marks import Bars, Panel, Text
from gsptutor.pictures.style import GREY, ORANGE, SKY
from gsptutor.pictures.words import short
from gsptutor.selection import RULES, Selection, select
from gsptutor.selection.rule import check_request

_DRAWS = 20


class Game(Picking):
    """The bare graph until the budget is spent; then the truth, and everyone's picks and errors."""

    grid, columns = ("graph truth scores",), (1.2, 1.2, 1)

    @derived
    @staticmethod
    def mine(graph: Graph, budget: int, guesses: Any) -> list[int]:
        """Return the positions of the student's picks."""
        if not graph.truth:
            raise ValueError("The game needs a graph with true classes, to count the errors.")
        picks = check_request(graph, budget, guesses)[1]
        for node in (graph.nodes[i] for i in picks):
            if node not in graph.truth:
                raise ValueError(
                    f"The class of node {node!r} is unknown, so it gives no label. Pick another."
                )
        return picks

    @derived
    @staticmethod
    def rivals(graph: Graph, budget: int, hops: int, seed: int, among: Any) -> dict[str, list[int]]:
        """Let each rule pick. One random draw says little, so the mean of many is shown apart."""
        picks = {}
        for method, rule in track([each for each in RULES.items() if each[0] != "random"]):
            with suppress(TooLargeError):  # A rule that cannot take this graph sits out.
                options = rule_options(method, hops=hops, seed=seed)
                nodes = select(graph, budget, method=method, among=among, **options).nodes
                picks[rule.title.partition(" (")[0]] = [graph.index(node) for node in nodes]
        return picks

    @derived
    @staticmethod
    def chance(graph: Graph, budget: int, classifier: str, classifying: Any, seed: int) -> float:
        """Return the mean error of random picks."""
        shared = {"budgets": [budget], "seed": seed, "classifier": classifier, **classifying}
        return float(np.nan_to_num(random_errors(graph, budget, _DRAWS, **shared)).mean())

    @property
    def left(self) -> int:
        """How many labels there are still to spend."""
        return int(self.settings.budget - len(self.mine))

    @cached_property
    def players(self) -> dict[str, list[int]]:
        """Everyone's picks, once the student has made all of theirs."""
        return {"You": self.mine, **({} if self.left else self.rivals)}

    @cached_property
    def errors(self) -> dict[str, float]:
        """Everyone's error, which is 0 if no node is left to test."""
        outcomes = {name: self.outcome(tuple(picks)) for name, picks in self.players.items()}
        return {name: float(np.nan_to_num(each.error)) for name, each in outcomes.items()}

    def steps(self) -> tuple[Sequence[int], int]:
        return range(len(self.players)), 0

    def controls(self) -> dict[str, Control | None]:
        hint = "Click a node to pick it, and again to take it back."
        return self.rule_controls("budget", "hops", "classifier", "game") | {
            "again": button("Play again", "Take your picks back.", guesses=[]),
            "step": self.play("Whose picks", 0.7, lambda k: short([*self.players][k], 14)),
            "guesses": Tap(self._guess, ["graph"], help=hint) if self.left else None,
        }

    def _guess(self, node: Node, shift: bool, settings: Settings) -> Settings:
        picks = check_request(self.graph, len(self.graph), settings["guesses"])[1]
        mine = [self.graph.nodes[i] for i in picks]
        mine = [each for each in mine if each != node] if node in mine else [*mine, node]
        return {"guesses": mine[: settings["budget"]]}

    def result(self) -> Selection:
        return Selection([self.graph.nodes[i] for i in self.mine], None, "you")

    def graph_panel(self) -> Panel:
        if not self.left:
            name, picks = [*self.players.items()][self.step]
            return self.outcome_panel(picks, f"{name} picks" if self.step else "Your picks")
        is_mine = np.isin(np.arange(len(self.graph)), self.mine)
        panel = class_panel(
            self.graph, is_mine - 1, ["your picks"], "Where would you ask?", "class hidden"
        )
        return panel.over(self.drawing.rings(self.mine))

    def truth_panel(self) -> Panel:
        if self.left:
            return charts.notice(
                "The true classes", "They are shown when", "your labels are spent."
            )
        return draw_classes(self.graph, self.graph.truth, title="The true classes")[0]

    def scores_panel(self) -> Panel:
        if self.left:
            return charts.notice("Errors", f"{counted(self.left, 'label')} left to spend.")
        errors, shown = (
            self.errors | {f"Mean of {_DRAWS} random": self.chance},
            slice(self.step, self.step + 1),
        )
        x, y = 100 * np.array([*errors.values()]), np.arange(len(errors), dtype=float)
        right = max(1.35 * x.max(), 5)
        return charts.chart(
            "Errors",
            scales.fixed("% wrong", 0, right),
            scales.named("", [*errors], down=True, most=len(errors), length=18),
            Bars(
                x,
                y,
                colour=GREY,
                opacity=0.6,
                headings=[*errors],
                details={"% wrong": x},
                sideways=True,
            ),
            Bars(x[shown], y[shown], colour=SKY, sideways=True),
            Bars(x[:1], y[:1], colour=ORANGE, sideways=True),
            Text(x + right / 60, y, texts=[f"{value:.1f}%" for value in x], align="left"),
        )

    def caption(self) -> str:
        if self.left:
            return (
                "The classes are hidden, from you as from the rules. Choose"
                f" {counted(self.left, 'more node')} whose labels would tell most about the rest."
            )
        mine, *others = self.errors.values()
        beaten, level = sum(mine < error for error in others), others.count(mine)
        return (
            f"Your labels leave {mine:.1%} of the other nodes wrong. You beat {beaten} of the"
            f" {len(others)} rules{f' and tie with {level}' * bool(level)}. Random picks get"
            f" {self.chance:.1%} wrong on average. The slider shows what each rule picked."
        )
