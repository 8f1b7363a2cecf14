"""What the selection explorer's scenes share: the rule, and what its picks lead to."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from gsptutor.classification import Outcome, outcomes
from gsptutor.explorers.diffusion.model import CLASSIFIERS
from gsptutor.explorers.scene import Scene, button, derived
from gsptutor.graph.checks import options_of
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Bools
from gsptutor.interactive.controls import Control, Menu, Slider, Switch
from gsptutor.pictures.graphs import class_panel
from gsptutor.pictures.marks import Panel
from gsptutor.pictures.style import CROSS, INK
from gsptutor.selection import AUTO, RULES, Selector

#: Without true classes each pick is a class of its own, up to this many.
_MOST_REGIONS = 42


def rule_options(method: Any, **offered: Any) -> dict[str, Any]:
    """Return those of the offered options that a rule takes."""
    rule = RULES.get(AUTO if method == "auto" else method) if isinstance(method, str) else None
    return {name: offered[name] for name in (options_of(rule) if rule else ()) if name in offered}


class Picking(Scene):
    """Nodes being picked on a graph."""

    @derived
    @staticmethod
    def selectors(graph: Graph, hops: int, target: str, seed: int) -> Callable[[Any], Selector]:
        """Return what sets a rule up. The last two are kept, for going back and forth."""

        @lru_cache(maxsize=2)
        def selector(method: Any) -> Selector:
            options = rule_options(method, hops=hops, target=target, seed=seed)
            return Selector(graph, method=method, **options)

        return selector

    @derived
    @staticmethod
    def selector(selectors: Callable[[Any], Selector], method: Any) -> Selector:
        """Set the rule up once, for all clicks."""
        return selectors(method)

    @derived
    @staticmethod
    def among(graph: Graph) -> Bools | None:
        """Return the nodes that a rule may pick: those of known class, so that each is a label."""
        is_partial = 0 < len(graph.truth) < len(graph)
        return np.array([node in graph.truth for node in graph.nodes]) if is_partial else None

    @derived
    @staticmethod
    def classifier_hops(classifier: str, hops: int) -> int | None:
        """Return the filter order if the classifier needs one."""
        return hops if classifier == "adaptive" else None

    @derived
    @staticmethod
    def classifying(classifier_hops: int | None) -> dict[str, Any]:
        """Return the classifier's options."""
        return {} if classifier_hops is None else {"hops": classifier_hops}

    @derived
    @staticmethod
    def outcome(
        graph: Graph, classifier: str, classifying: Any
    ) -> Callable[[tuple[int, ...]], Outcome]:
        """Return a function from picks to their outcome, which remembers its recent answers."""

        @lru_cache(maxsize=32)
        def outcome_of(picks: tuple[int, ...]) -> Outcome:
            picks = picks if graph.truth else picks[:_MOST_REGIONS]
            regions = {graph.nodes[i]: f"near {graph.nodes[i]}" for i in picks or [0]}
            return next(
                outcomes(graph, [picks], graph.truth or regions, method=classifier, **classifying)
            )

        return outcome_of

    def in_words(self, picks: Sequence[int]) -> str:
        """Say how many nodes these picks leave wrong, if that is known."""
        if not (picks and self.graph.truth):
            return ""
        partial = " The rule picks only nodes whose class is known." * (self.among is not None)
        return f" {self.outcome(tuple(picks))}{partial}"

    def rule_controls(self, *names: str) -> dict[str, Control | None]:
        """Return the named controls, of those that matter for this rule and classifier."""
        options = rule_options(self.settings.method, target=None, hops=None)
        needs_hops = "hops" in options or self.classifier_hops is not None or self.settings.game
        targets = {"Equiangular": "equiangular", "Identity": "identity"}
        classifiers = {title: name for title, name in CLASSIFIERS.items() if name != "filter"}
        has_picks = np.size(np.array(self.settings.given, dtype=object))
        controls = {
            "method": Menu(
                {rule.title: name for name, rule in RULES.items()},
                label="Rule",
                help="How the next node is picked.",
            ),
            "target": Menu(targets, label="Target", help="What the Gram matrix should be near.")
            if "target" in options
            else None,
            "budget": Slider(range(1, 41), label="Budget", help="How many nodes to label."),
            "hops": Slider(range(1, 21), label="Hops K", help="The filter's order.")
            if needs_hops
            else None,
            "classifier": Menu(
                classifiers, label="Classifier", help="What classifies from the picks."
            ),
            "game": Switch(
                label="Beat the greedy", help="Spend the budget with the classes hidden."
            ),
            "oracle": Switch(label="Be the oracle", help="The rule asks, and you name the class."),
            "clear": button("Clear my picks", "Let the rule pick alone.", given=[])
            if has_picks
            else None,
        }
        return {name: controls[name] for name in names or controls}

    def outcome_panel(self, picks: Sequence[int], title: str = "") -> Panel:
        """Draw the classes that labelling these nodes gives, and the mistakes."""
        outcome, drawing = self.outcome(tuple(picks)), self.drawing
        title = title or ("The classes that follow" if self.graph.truth else "Each pick's region")
        wrong = outcome.wrong[outcome.assigned[outcome.wrong] >= 0]
        classes = outcome.classes if picks or self.graph.truth else ()
        return class_panel(self.graph, outcome.assigned, classes, title).over(
            drawing.badges(wrong, "wrong", INK, CROSS),
            drawing.rings(outcome.labelled if len(picks) <= 100 else [], "labelled"),
        )
