"""The diffusion explorer's panels."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from gsptutor.classification import Classification, Explanation
from gsptutor.graph.core import counted
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.views import charts, scales
from gsptutor.views.drawing import Drawing
from gsptutor.views.scales import number, quoted, short
from gsptutor.views.scene import Axis, Bars, Dots, Line, Mark, Panel, Scene
from gsptutor.views.style import BLUE, CROSS, INK, RED, class_look

FREQUENCIES = np.linspace(0, 2, 161)
_MOST_SOURCES = 6
_HINT = "Click a node to label it, and again to clear it. Shift-click asks why it has its class."


class Filter(NamedTuple):
    """A diffusion's coefficients and its gains at ``FREQUENCIES``: one row, or one a class."""

    coefficients: Floats
    gains: Floats


def empty_scene(drawing: Drawing, readout: str) -> Scene:
    """Return the picture for a graph with no labels."""
    colouring = scales.by_class(np.full(len(drawing.x), -1), [])
    panels = {"classes": drawing.panel("Predicted classes", colouring, action="label")}
    caption = "No node is labelled, so none has a class. Click one to begin."
    return Scene(panels, ["classes"], [1], [1], caption, _HINT, readout)


class Shown:
    """A classification, with its classes numbered as in the explorer's own list of them."""

    def __init__(
        self, drawing: Drawing, result: Classification, classes: Sequence[Hashable], truth: Ints
    ) -> None:
        self.drawing, self.result, self.classes, self.truth = drawing, result, classes, truth
        self.places = [classes.index(name) for name in result.classes]
        self.assigned = np.array([*self.places, -1])[result.assigned]
        self.labelled = [result.graph.index(node) for node in result.labels]
        self.is_tested = truth >= 0
        self.is_tested[self.labelled] = False
        self.is_wrong = self.is_tested & (self.assigned != truth)

    def scene(
        self, scored: int, node: Node | None, hop_filter: Filter | None, readout: str
    ) -> Scene:
        """Return all the panels, with the scores of one class and the reasons for one node."""
        graph = self.result.graph
        position = self._least_sure() if node is None else graph.index(node)
        why = self.result.explain(graph.nodes[position])
        panels = {
            "classes": self._classes(position),
            "scores": self._scores(scored),
            "confusion": self._confusion(),
            **self._filter(hop_filter),
            "sources": self._sources(why),
            "routes": self._routes(why),
        }
        grid = ["classes scores hops response", "classes confusion sources routes"]
        hint = _HINT + " Drag the bars to shape the filter." * (self.result.method == "filter")
        return Scene(panels, grid, [1.6, 1.2, 1, 1], [1, 1], self._caption(why), hint, readout)

    def _least_sure(self) -> int:
        scores = np.c_[self.result.scores, np.minimum(self.result.scores.min(axis=1), 0)]
        second, top = np.sort(scores, axis=1)[:, -2:].T
        doubt = -(top - second) / np.maximum(np.abs(top) + np.abs(second), 1e-300)
        doubt[self.assigned < 0], doubt[self.labelled] = -2, -3
        return first_best(doubt)

    def _classes(self, selected: int) -> Panel:
        drawing = self.drawing
        return drawing.panel(
            "Predicted classes",
            scales.by_class(self.assigned, self.classes),
            drawing.badges(
                np.flatnonzero(self.is_wrong & (self.assigned >= 0)), "wrong", INK, CROSS
            ),
            drawing.rings(self.labelled, "labelled"),
            drawing.rings([selected], colour=RED),
            drawing.tags([selected], ["why?"]),
            action="label",
        )

    def _scores(self, scored: int) -> Panel:
        scores: Floats = np.zeros(len(self.assigned))
        if scored in self.places:
            scores = self.result.scores[:, self.places.index(scored)]
        reach = float(np.abs(scores).max())
        if is_signed := bool(scores.min() < -1e-6 * reach):
            scale = scales.linear_axis("score", -reach, reach)
        else:
            lowest = float(scores[scores > 0].min(initial=reach / 10))
            scale = scales.log_axis("score", lowest, reach, decades=6)
        colouring = scales.by_value(scores, scale, diverging=is_signed)
        title = f"Score of {short(self.classes[scored])}"
        return self.drawing.panel(title, colouring, action="explain", names=False)

    def _confusion(self) -> Panel:
        if not (self.truth >= 0).any():
            return charts.notice("Confusion matrix", "This graph has", "no true classes.")
        counts = np.zeros((self.truth.max() + 1, len(self.classes) + 1))
        np.add.at(counts, (self.truth[self.is_tested], self.assigned[self.is_tested]), 1)
        return charts.matrix(
            "Confusion matrix",
            counts,
            scales.linear_axis("nodes", 0, max(counts.max(), 1), whole=True),
            ("true", self.classes[: len(counts)]),
            ("predicted", [*self.classes, "none"]),
            counts=True,
        )

    def _filter(self, hop_filter: Filter | None) -> dict[str, Panel]:
        if hop_filter is None:
            lines = "This method is not", "a sum over hops."
            return {
                "hops": charts.notice("Coefficients", *lines),
                "response": charts.notice("Response", *lines),
            }
        coefficients, gains = hop_filter
        hops = np.arange(coefficients.shape[1], dtype=float)
        scale = scales.fitted_axis("hₖ", coefficients, zero=True)
        marks: list[Mark] = [Bars(hops, coefficients[0], BLUE, "hₖ")]
        curves: list[Mark] = [Line(FREQUENCIES, gains[0], BLUE, "gain")]
        if self.result.method == "filter":
            scale = scales.linear_axis(
                "hₖ", coefficients.min(initial=0), coefficients.max(initial=1)
            )
            marks = [Bars(hops, coefficients[0], BLUE, "hₖ", action="drag", draggable=True)]
        elif self.result.method == "adaptive":
            marks, curves = (
                self._by_class(hops, coefficients),
                self._by_class(FREQUENCIES, gains, dots=False),
            )
        return {
            "hops": charts.chart("Coefficients", _hop_axis(len(hops)), scale, *marks, legend=False),
            "response": charts.chart(
                "Response",
                scales.linear_axis("frequency ω²", 0, 2),
                scales.fitted_axis("gain", gains, zero=True),
                *curves,
                legend=False,
            ),
        }

    def _by_class(self, x: Floats, rows: Floats, *, dots: bool = True) -> list[Mark]:
        """Return a line for each class, in the colour and shape that it has on the graph."""
        marks: list[Mark] = []
        for place, row in zip(self.places, rows, strict=True):
            colour, shape = class_look(place)
            marks.append(Line(x, row, colour, short(self.classes[place]), width=1.3))
            marked = slice(None) if dots else slice(3 * place % 20, None, 20)
            marks.append(Dots(x[marked], row[marked], colour, radius=2, shape=shape))
        return marks

    def _sources(self, why: Explanation) -> Panel:
        nodes = sorted(why.by_label, key=lambda node: -abs(why.by_label[node]))[:_MOST_SOURCES]
        parts = np.array([why.by_label[node] for node in nodes])
        bars = [
            Bars(
                parts[k : k + 1],
                np.array([float(k)]),
                class_look(self.classes.index(why.labels[node]))[0],
                headings=[f"node {node}, class {why.labels[node]}"],
                details={"adds": parts[k : k + 1]},
                sideways=True,
            )
            for k, node in enumerate(nodes)
        ]
        return charts.chart(
            f"Why {short(why.node, 9)}? By label",
            scales.fitted_axis("part of the score", parts, zero=True),
            scales.named_axis("labelled node", nodes, down=True),
            *bars,
        )

    def _routes(self, why: Explanation) -> Panel:
        title = f"Why {short(why.node, 9)}? By hop"
        if why.by_hop is None:
            return charts.notice(title, "This method is not", "a sum over hops.")
        parts, axis = why.by_hop, _hop_axis(why.by_hop.shape[1])
        if self.result.coefficients is None:
            # A converged filter's last column holds all the longer walks, so it stands apart.
            gap = np.full((len(parts), 7), np.nan)
            parts = np.c_[parts[:, :-1], gap, parts[:, -1]]
            ticks = (*axis.ticks[:-1], (parts.shape[1] - 1.0, "rest"))
            axis = Axis(axis.label, axis.low, parts.shape[1] + 1, ticks, ticks)
        marks = self._by_class(np.arange(parts.shape[1], dtype=float), parts)
        scale = scales.fitted_axis("part of the score", parts, zero=True)
        return charts.chart(title, axis, scale, *marks, legend=False)

    def _caption(self, why: Explanation) -> str:
        text = f"From {counted(len(self.labelled), 'label')}"
        if self.is_tested.any():
            right, tested = (self.is_tested & ~self.is_wrong).sum(), self.is_tested.sum()
            text += f", {right:,} of {counted(tested, 'other node')} get the right class"
        else:
            text += f", {counted((self.assigned >= 0).sum(), 'node')} get a class"
        unclassed = (self.assigned < 0).sum()
        text += f"; {unclassed:,} get none." if unclassed else "."
        node, ranked = quoted(why.node), sorted(why.scores, key=lambda c: -why.scores[c])[:2]
        # Close scores need more figures to tell them apart.
        values = [why.scores[c] for c in ranked]
        figures = next((n for n in range(3, 9) if len({number(v, n) for v in values}) > 1), 3)
        scores = " against ".join(
            f"{number(why.scores[c], figures)} for class {quoted(c)}" for c in ranked
        )
        if why.node in why.labels:
            text += f" Node {node} is labelled, so it keeps its class."
        elif why.predicted is not None:
            text += f" Node {node} gets class {quoted(why.predicted)}: it scores {scores}."
        else:
            reason = (
                f"its scores tie: {scores}" if any(why.scores.values()) else "nothing reaches it"
            )
            text += f" Node {node} has no class because {reason}."
        return " ".join([text, *self.result.notes])


def _hop_axis(count: int) -> Axis:
    return scales.linear_axis("hops k", -0.6, count - 0.4, whole=True)
