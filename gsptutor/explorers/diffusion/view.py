"""The diffusion explorer's settings turned into a classification, and its clicks into labels."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

import numpy as np

from gsptutor.classification import METHODS, Classification, classify
from gsptutor.diffusion import heat_filter, hop_response, pagerank_filter, wiener_response
from gsptutor.explorers.diffusion import panels
from gsptutor.explorers.settings import same
from gsptutor.explorers.view import Changes, Track, View, derived
from gsptutor.graph.checks import check_count, check_number, check_size, options_of
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Node
from gsptutor.graph.values import distinct_classes, node_classes
from gsptutor.views import scales
from gsptutor.views.scene import Scene

MAX_CLASSES = 200
_HOPS = range(21)
_ALPHAS = tuple(float(f"{alpha:.3g}") for alpha in np.logspace(-1, 3, 21))
_SLIDERS = ("damping", "time", "smoothness", "sigma")


class DiffusionView(View):
    """The classes that follow from the labels, and why."""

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
    def truth(graph: Graph, true_classes: list[Hashable]) -> Any:
        """Return each node's place in the list of classes, or -1 if its class is unknown."""
        place = {name: c for c, name in enumerate(true_classes)}
        return np.array([place[graph.truth[v]] if v in graph.truth else -1 for v in graph.nodes])

    @derived
    @staticmethod
    def classifier(graph: Graph, known: Any, coefficients: Any) -> Callable[..., Classification]:
        """Return ``classify`` for these labels. It keeps its last answer, for other views of it."""

        @lru_cache(maxsize=1, typed=True)
        def classified(method: str, **options: Any) -> Classification:
            own = {"coefficients": coefficients} if method == "filter" else {}
            return classify(graph, known, method=method, **options, **own)

        return classified

    @property
    def _options(self) -> list[str]:
        method = METHODS.get(self.settings.method)
        return [
            name for name in (options_of(method) if method else ()) if hasattr(self.settings, name)
        ]

    def controls(self) -> list[str]:
        sliders = [name for name in _SLIDERS if name in self._options]
        scored = ["scored"] * bool({"hops", "alpha"} & {*self._options})
        return ["method", *sliders, "brush", *scored, "Clear labels"]

    def menus(self) -> dict[str, Any]:
        fresh = [name for name in ascii_uppercase if name not in self.classes]
        offered = [*self.classes, *fresh[: max(2 - len(self.classes), 1)]]
        brush: dict[str, Any] = {"reveals its class": "truth"} if self.settings.graph.truth else {}
        brush |= {f"gives {name!r}"[:30]: [name] for name in offered} | {"asks why": "explain"}
        titles = [*map(str, self.classes)]
        titles = titles if len(set(titles)) == len(titles) else [*map(repr, self.classes)]
        return {
            "brush": brush,
            "scored": {name: c for c, name in enumerate(titles)} or {"none": 0},
        }

    def shown_values(self) -> Changes:
        return {"brush": self._brush, "scored": self._scored(self.settings.scored)}

    def track(self) -> Track:
        settings = self.settings
        if "alpha" in self._options:
            alpha = check_number(settings.alpha, "alpha", above=0)
            return Track("alpha", "α", sorted({*_ALPHAS, alpha}), alpha, rate=3)
        if "hops" not in self._options:
            count = max(len(self.classes), 1)
            return Track("scored", "Scores of", range(count), self._scored(settings.scored), rate=1)
        converges = settings.method != "adaptive"
        hops = settings.hops if settings.hops is not None or converges else 10
        stops = {*_HOPS, *([] if hops is None else [check_count(hops, "hops")])}
        values = [*sorted(stops), *[None] * converges]
        return Track("hops", "Hops K", values, hops, rate=2, stands_in=settings.hops is None)

    def result(self, **changes: Any) -> Classification:
        track = self.track()
        settings = vars(self.settings) | {track.setting: track.current} | changes
        options = {name: settings[name] for name in self._options if name != "coefficients"}
        return self.classifier(settings["method"], **options)

    def click(self, action: str, index: int, shift: bool) -> Changes:
        graph, brush = self.settings.graph, self._brush
        node = graph.nodes[index]
        if shift or action == "explain" or same(brush, "explain"):
            return {"selected": node}
        if same(brush, "truth") and node not in graph.truth:
            raise ValueError(f"The true class of node {node!r} is unknown. Choose a class to give.")
        name = graph.truth[node] if same(brush, "truth") else brush[0]
        others = {v: c for v, c in self.known.items() if v != node}
        return {"labels": others if self.known.get(node) == name else others | {node: name}}

    def drag(self, index: int, share: float) -> Changes:
        coefficients = [float(h) for h in self.settings.coefficients]
        coefficients[index] = round(share * max(1, *coefficients), 2)
        return {"coefficients": coefficients}

    def scene(self, at: Any) -> Scene:
        setting = self.track().setting
        scored = self._scored(at if setting == "scored" else self.settings.scored)
        readout = "converged" if at is None else f"{at:g}"
        if setting == "scored":
            readout = scales.short(self.classes[at], 14) if self.classes else ""
        if not self.known:
            return panels.empty_scene(self.drawing, readout)
        result = self.result(**{setting: at})
        shown = panels.Shown(self.drawing, result, self.classes, self.truth)
        return shown.scene(scored, self.settings.selected, self._filter(result, at), readout)

    @property
    def _brush(self) -> Any:
        brush = self.settings.brush
        if same(brush, "truth") and not self.settings.graph.truth:
            return [self.classes[0] if self.classes else "A"]
        if not (same(brush, "truth") or same(brush, "explain") or isinstance(brush, list)):
            raise ValueError(f'brush must be "truth", "explain" or [a class], not {brush!r}.')
        return brush

    def _scored(self, scored: int) -> int:
        return min(check_count(scored, "scored"), max(len(self.classes) - 1, 0))

    def _filter(self, result: Classification, at: Any) -> panels.Filter | None:
        """Describe the filter as hops and as a response, if the method is one."""
        settings, frequencies = self.settings, panels.FREQUENCIES
        if result.coefficients is not None:
            rows = result.coefficients if result.method == "adaptive" else result.coefficients[:1]
            return panels.Filter(rows, np.array([hop_response(h, frequencies) for h in rows]))
        if result.method == "heat":
            gains = np.exp(-settings.time * frequencies)
            return panels.Filter(heat_filter(settings.time, 30)[None], gains[None])
        if result.method not in ("pagerank", "regularized"):
            return None
        h = settings.damping if result.method == "pagerank" else at / (1 + at)
        return panels.Filter(
            pagerank_filter(h, 30)[None], wiener_response(frequencies, h / (1 - h))[None]
        )
