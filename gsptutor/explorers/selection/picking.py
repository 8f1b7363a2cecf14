"""What the selection explorer's views share: the rule, and what its picks lead to."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gsptutor.classification import classify
from gsptutor.explorers.view import View, derived
from gsptutor.graph.checks import options_of
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Ints
from gsptutor.graph.values import distinct_classes
from gsptutor.selection import AUTO, RULES, Selector
from gsptutor.views import scales
from gsptutor.views.scene import Panel
from gsptutor.views.style import CROSS, INK

#: Without true classes each pick is a class of its own, up to this many.
_MOST_REGIONS = 42


class Outcome(NamedTuple):
    """The classes that follow from labelling some nodes."""

    #: Each node's place in ``classes``, or -1.
    assigned: Ints
    classes: Sequence[Hashable]
    wrong: Ints
    #: How many nodes have a true class and no label.
    tested: int

    @property
    def error(self) -> float:
        """The share of the tested nodes that are wrong or have no class."""
        return len(self.wrong) / max(self.tested, 1)

    def in_words(self) -> str:
        """Say how many nodes are wrong, if that is known."""
        if not self.tested:
            return ""
        share = f"{len(self.wrong):,} of {counted(self.tested, 'node')}"
        return f" These labels leave {share} wrong ({self.error:.0%})."


def rule_options(method: Any, **offered: Any) -> dict[str, Any]:
    """Return those of the offered options that a rule takes."""
    rule = RULES.get(AUTO if method == "auto" else method) if isinstance(method, str) else None
    return {name: offered[name] for name in (options_of(rule) if rule else ()) if name in offered}


class PickingView(View):
    """A view of nodes being picked on a graph."""

    @derived
    @staticmethod
    def selector(graph: Graph, method: Any, hops: int, target: str, seed: int) -> Selector:
        """Set the rule up once, for all clicks."""
        options = rule_options(method, hops=hops, target=target, seed=seed)
        return Selector(graph, method=method, **options)

    @derived
    @staticmethod
    def classifier_hops(classifier: str, hops: int) -> int | None:
        """Return the filter order if the classifier needs one."""
        return hops if classifier == "adaptive" else None

    @derived
    @staticmethod
    def classifying(classifier: str, classifier_hops: int | None) -> dict[str, Any]:
        """Return the classifier's name and options."""
        return {"classifier": classifier} | (
            {} if classifier_hops is None else {"hops": classifier_hops}
        )

    @derived
    @staticmethod
    def outcome(graph: Graph, classifying: dict[str, Any]) -> Callable[[tuple[int, ...]], Outcome]:
        """Return a function from picks to their outcome, which remembers its recent answers."""
        options = dict(classifying)
        method = options.pop("classifier")
        classes = distinct_classes(graph.truth.values())
        place = {name: c for c, name in enumerate(classes)}
        true = np.array([place[graph.truth[v]] if v in graph.truth else -1 for v in graph.nodes])

        @lru_cache(maxsize=256)
        def outcome_of(picks: tuple[int, ...]) -> Outcome:
            picks = picks if classes else picks[:_MOST_REGIONS]
            codes = true[list(picks)].tolist() if classes else range(len(picks))
            labels = {graph.nodes[i]: c for i, c in zip(picks, codes, strict=True) if c >= 0}
            assigned = np.full(len(graph), -1, dtype=np.int16)
            if labels:
                result = classify(graph, labels, method=method, **options)
                assigned[:] = np.array([*result.classes, -1])[result.assigned]
            wrong = np.flatnonzero((true >= 0) & (assigned != true)).astype(np.int32)
            names = classes or [f"near {graph.nodes[i]}" for i in picks]
            return Outcome(
                assigned, names, wrong, int((true >= 0).sum()) - len(labels) * bool(classes)
            )

        return outcome_of

    def rule_controls(self) -> list[str]:
        """Name the controls of the rule and the classifier."""
        names = rule_options(self.settings.method, target=None, hops=None)
        hops = ["hops"] * ("hops" in names or self.classifier_hops is not None)
        mine = ["Clear my picks"] * bool(np.size(np.array(self.settings.given, dtype=object)))
        return [
            "method",
            *["target"] * ("target" in names),
            "budget",
            *hops,
            "classifier",
            "game",
            *mine,
        ]

    def classes_panel(self, picks: Sequence[int], title: str = "", action: str = "pick") -> Panel:
        """Draw the classes that labelling these nodes gives, and the mistakes."""
        outcome, drawing = self.outcome(tuple(picks)), self.drawing
        wrong = outcome.wrong[outcome.assigned[outcome.wrong] >= 0]
        return drawing.panel(
            title
            or ("The classes that follow" if self.settings.graph.truth else "Each pick's region"),
            scales.by_class(outcome.assigned, outcome.classes),
            drawing.badges(wrong, "wrong", INK, CROSS),
            drawing.rings(picks if len(picks) <= 100 else [], "labelled"),
            action=action,
        )
