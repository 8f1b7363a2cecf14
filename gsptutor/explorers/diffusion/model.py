"""The diffusion explorer's settings turned into a classification, and its clicks into labels."""

from collections.abc import Hashable
from string import ascii_uppercase
from typing import Any

import numpy as np

from gsptutor.classification import METHODS, Classification, classify
from gsptutor.explorers.scene import Scene, button, derived, same
from gsptutor.graph.checks import check_count, check_size, options_of
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Node
from gsptutor.graph.values import distinct_classes, node_classes
from gsptutor.interactive.controls import Control, Log, Menu, Play, Settings, Slider, evenly
from gsptutor.interactive.gestures import Drag, Tap
from gsptutor.pictures.words import short

MAX_CLASSES = 200
CLASSIFIERS = {
    "PageRank": "pagerank",
    "Heat": "heat",
    "Adaptive": "adaptive",
    "The σ family": "regularized",
    "By hand": "filter",
    "Harmonic": "harmonic",
    "Poisson": "poisson",
    "Our default": "auto",
}
SIGMA = Slider(evenly(0, 1, 0.05), label="σ", help="0 is PageRank, 1 the standard Laplacian.")
_SLIDERS = {
    "damping": Slider(evenly(0.05, 0.99, 0.01), label="Damping", help="PageRank's h."),
    "time": Slider(evenly(0.2, 20, 0.2), label="Time", help="The heat kernel's t."),
    "smoothness": Log(0.01, 1000, label="Smoothness", help="The γ of adaptive diffusion."),
    "sigma": SIGMA,
}
_ALPHAS = [float(f"{alpha:.3g}") for alpha in np.logspace(-1, 3, 21)]
_HINT = "Click a node to label it, and again to clear it. Shift-click asks why it has its class."


class Labelling(Scene):
    """The labels, and the classes that follow from them."""

    @derived
    @staticmethod
    def known(graph: Graph, labels: Any) -> dict[Node, Hashable]:
        """Return the labels, by node."""
        return node_classes(graph, labels, "labels")

    @derived
    @staticmethod
    def true_classes(graph: Graph) -> list[Hashable]:
        """List the true classes."""
        return distinct_classes(graph.truth.values())

    @derived
    @staticmethod
    def classes(true_classes: list[Hashable], known: dict[Node, Hashable]) -> list[Hashable]:
        """List the true classes first, so that each keeps its colour as labels come and go."""
        classes = list(dict.fromkeys([*true_classes, *distinct_classes(known.values())]))
        remedy = "gt.classify goes much further."
        check_size(len(classes), MAX_CLASSES, "The explorer", remedy, unit="classes")
        return classes

    @derived
    @staticmethod
    def options(
        method: str,
        hops: int | None,
        damping: float,
        time: float,
        smoothness: float,
        alpha: float,
        sigma: float,
        coefficients: Any,
    ) -> dict[str, Any]:
        """Return those of the settings that the method takes."""
        offered = locals() | {"hops": 10 if hops is None and method == "adaptive" else hops}
        taken = options_of(METHODS[method]) if method in METHODS else ()
        return {name: offered[name] for name in taken if name in offered}

    @derived
    @staticmethod
    def classification(graph: Graph, known: Any, method: str, options: Any) -> Classification:
        """Classify every node."""
        return classify(graph, known, method=method, **options)

    @property
    def scored(self) -> int:
        """The number of the class whose scores are shown."""
        return min(check_count(self.settings.scored, "scored"), max(len(self.classes) - 1, 0))

    def result(self) -> Classification:
        return self.classification

    def shown(self) -> Settings:
        coefficients = np.array(self.settings.coefficients, dtype=float).tolist()
        values = {"brush": self._brush(self.settings.brush), "coefficients": coefficients}
        return values | {"scored": self.scored, "hops": self.options.get("hops")}

    def controls(self) -> dict[str, Control | None]:
        options, names = self.options, [*map(str, self.classes)]
        titles = names if len(set(names)) == len(names) else [*map(repr, self.classes)]
        fresh = [name for name in ascii_uppercase if name not in self.classes]
        offered = [*self.classes, *fresh[: max(2 - len(names), 1)]]
        brush: dict[str, Any] = {"reveals its class": "truth"} if self.graph.truth else {}
        brush |= {f"gives {name!r}"[:30]: [name] for name in offered} | {"asks why": "explain"}
        controls: dict[str, Control | None] = {
            "method": Menu(CLASSIFIERS, label="Method", help="The classifier."),
            **{name: slider for name, slider in _SLIDERS.items() if name in options},
            "brush": Menu(brush, label="Click", help="What a click on a node does."),
            "clear": button("Clear labels", "Start with no label.", labels={}),
            "labels": Tap(self._label, ["classes"], help=_HINT),
            "selected": Tap(lambda node, shift, settings: {"selected": node}, ["scores"]),
        }
        if "coefficients" in options and self.known:
            hint, start = "Drag the bars to shape the filter.", self.settings.coefficients
            controls["coefficients"] = Drag(start, on="hops", help=hint)
        if names and options.keys() & {"hops", "alpha"}:
            controls["scored"] = Menu(
                {title: c for c, title in enumerate(titles)},
                label="Scores of",
                help="The class whose scores are shown.",
            )
        if "alpha" in options:
            controls["alpha"] = Play(
                _ALPHAS, rate=3, label="α", help="The strength of the smoothing."
            )
        elif "hops" in options:
            stops = [*range(21), *[None] * (self.settings.method != "adaptive")]
            controls["hops"] = Play(
                stops, rate=2, label="Hops K", help="The filter's order.", readout=_hops_in_words
            )
        elif names:
            controls["scored"] = Play(
                len(names) - 1,
                rate=1,
                label="Scores of",
                help="The class whose scores are shown.",
                readout=lambda c: short(names[c], 14),
            )
        return controls

    def _label(self, node: Node, shift: bool, settings: Settings) -> Settings:
        brush, truth = self._brush(settings["brush"]), self.graph.truth
        if shift or same(brush, "explain"):
            return {"selected": node}
        if same(brush, "truth") and node not in truth:
            raise ValueError(f"The true class of node {node!r} is unknown. Choose a class to give.")
        name = truth[node] if same(brush, "truth") else brush[0]
        known = node_classes(self.graph, settings["labels"], "labels")
        others = {v: c for v, c in known.items() if v != node}
        return {"labels": others if known.get(node) == name else others | {node: name}}

    def _brush(self, brush: Any) -> Any:
        if same(brush, "truth") and not self.graph.truth:
            return [self.classes[0] if self.classes else "A"]
        if not (same(brush, "truth") or same(brush, "explain") or isinstance(brush, list)):
            raise ValueError(f'brush must be "truth", "explain" or [a class], not {brush!r}.')
        return list(brush) if isinstance(brush, list) else brush


def _hops_in_words(hops: int | None) -> str:
    return "converged" if hops is None else str(hops)
