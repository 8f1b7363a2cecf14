"""The diffusion explorer's panels."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from gsptutor.classification import Classification, Explanation, Outcome
from gsptutor.classification.metrics import outcome
from gsptutor.diffusion import heat_filter, hop_response, pagerank_filter, wiener_response
from gsptutor.explorers.diffusion.model import Labelling
from gsptutor.explorers.scene import derived
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import class_panel, draw
from gsptutor.pictures.marks import Bars, Dots, Line, Mark, Panel
from gsptutor.pictures.style import BLUE, CROSS, GREY, INK, RED, class_look
from gsptutor.pictures.words import number, quoted, short

FREQUENCIES = np.linspace(0, 2, 161)
_MOST_SOURCES = 6
_NO_HOPS = "This method is not", "a sum over hops."


class Unlabelled(Labelling):
    """A graph that waits for its first label."""

    grid, columns = ("classes",), (1,)

    def classes_panel(self) -> Panel:
        return class_panel(self.graph, np.full(len(self.graph), -1), [], "Predicted classes")

    def caption(self) -> str:
        return "No node is labelled, so none has a class. Click one to begin."


class Spreading(Labelling):
    """The classes that follow from the labels, and why."""

    grid = "classes scores hops response", "classes confusion sources routes"
    columns, rows = (1.6, 1.2, 1, 1), (1, 1)

    @derived
    @staticmethod
    def places(classification: Classification, classes: list[Hashable]) -> list[int]:
        """Return where each of the result's classes is in the explorer's own list."""
        return [classes.index(name) for name in classification.classes]

    @derived
    @staticmethod
    def assigned(classification: Classification, places: list[int]) -> Ints:
        """Return each node's class, by its place in the explorer's list."""
        return np.asarray(np.array([*places, -1])[classification.assigned])

    @derived
    @staticmethod
    def labelled(graph: Graph, known: dict[Node, Hashable]) -> list[int]:
        """Return the positions of the labelled nodes."""
        return [graph.index(node) for node in known]

    @derived
    @staticmethod
    def tally(graph: Graph, classification: Classification) -> Outcome | None:
        """Set the classes beside the true ones, if there are any."""
        return outcome(classification, graph.truth) if graph.truth else None

    @derived
    @staticmethod
    def why(
        classification: Classification, labelled: list[int], selected: Node | None
    ) -> Explanation:
        """Explain the selected node, or else the one whose two best scores are closest."""
        if selected is None:
            scores = classification.scores
            second, top = np.sort(np.c_[scores, np.minimum(scores.min(axis=1), 0)])[:, -2:].T
            doubt = -(top - second) / np.maximum(np.abs(top) + np.abs(second), 1e-300)
            doubt[classification.assigned < 0], doubt[labelled] = -2, -3
            selected = classification.nodes[first_best(doubt)]
        return classification.explain(selected)

    @derived
    @staticmethod
    def filters(
        classification: Classification, options: dict[str, float]
    ) -> tuple[Floats, Floats] | None:
        """Return the filter's coefficients and its gains: one row, or one for each class."""
        method, rows = classification.method, classification.coefficients
        if rows is not None:
            rows = rows if method == "adaptive" else rows[:1]
            return rows, np.array([hop_response(h, FREQUENCIES) for h in rows])
        if method == "heat":
            return heat_filter(options["time"], 30)[None], np.exp(-options["time"] * FREQUENCIES)[
                None
            ]
        if method not in ("pagerank", "regularized"):
            return None
        h = (
            options["damping"]
            if method == "pagerank"
            else options["alpha"] / (1 + options["alpha"])
        )
        return pagerank_filter(h, 30)[None], wiener_response(FREQUENCIES, h / (1 - h))[None]

    def classes_panel(self) -> Panel:
        drawing, selected = self.drawing, [self.graph.index(self.why.node)]
        wrong = self.tally.wrong if self.tally else np.zeros(0, int)
        return class_panel(self.graph, self.assigned, self.classes, "Predicted classes").over(
            drawing.badges(wrong[self.assigned[wrong] >= 0], "wrong", INK, CROSS),
            drawing.rings(self.labelled, "labelled"),
            drawing.rings(selected, colour=RED),
            drawing.tags(selected, ["why?"]),
        )

    def scores_panel(self) -> Panel:
        scores: Floats = np.zeros(len(self.graph))
        if self.scored in self.places:
            scores = self.classification.scores[:, self.places.index(self.scored)]
        is_signed = bool(scores.min() < -1e-6 * np.abs(scores).max())
        title = f"Score of {short(self.classes[self.scored])}"
        return draw(self.graph, scores, title=title, label="score", log=not is_signed)[0]

    def confusion_panel(self) -> Panel:
        if not (tally := self.tally):
            return charts.notice("Confusion matrix", "This graph has", "no true classes.")
        counts = np.zeros((len(self.true_classes), len(self.classes) + 1))
        np.add.at(counts, (tally.true[tally.tested], self.assigned[tally.tested]), 1)
        return charts.draw_matrix(
            counts,
            rows=self.true_classes,
            columns=[*self.classes, "none"],
            title="Confusion matrix",
            xlabel="predicted",
            ylabel="true",
            label="nodes",
        )[0]

    def hops_panel(self) -> Panel:
        if self.filters is None:
            return charts.notice("Coefficients", *_NO_HOPS)
        rows, method = self.filters[0], self.classification.method
        hops, scale = np.arange(rows.shape[1], dtype=float), scales.fitted("hₖ", rows, 0)
        if method == "filter":
            scale = scales.fixed("hₖ", rows.min(initial=0), rows.max(initial=1))
        bars = Bars(hops, rows[0], name="hₖ", colour=BLUE, is_data=True)
        marks = self._by_class(hops, rows) if method == "adaptive" else [bars]
        return replace(charts.chart("Coefficients", _hop_axis(len(hops)), scale, *marks), legend=())

    def response_panel(self) -> Panel:
        if self.filters is None:
            return charts.notice("Response", *_NO_HOPS)
        gains = self.filters[1]
        marks: list[Mark] = [Line(FREQUENCIES, gains[0], name="gain", colour=BLUE)]
        if self.classification.method == "adaptive":
            marks = self._by_class(FREQUENCIES, gains, every=20)
        axes = scales.fixed("frequency ω²", 0, 2), scales.fitted("gain", gains, 0)
        return replace(charts.chart("Response", *axes, *marks), legend=())

    def sources_panel(self) -> Panel:
        """Show the largest parts by label, and the sums of the rest, so that all add up."""
        why, leading = self.why, _leading(self.why)
        nodes = sorted(why.by_label, key=lambda node: -abs(why.by_label[node]))
        looks = {name: class_look(c)[0] for c, name in enumerate(self.classes)}
        shown = len(nodes) if len(nodes) <= _MOST_SOURCES + 1 else _MOST_SOURCES - 2
        rows: list[list[Any]] = [
            [v, f"node {v}, class {why.labels[v]}", looks[why.labels[v]], why.by_label[v]]
            for v in nodes[:shown]
        ]
        for name in [*leading, None]:
            rest = [
                v
                for v in nodes[shown:]
                if (why.labels[v] if why.labels[v] in leading else None) == name
            ]
            if rest:
                heading = f"{len(rest)} more, " + (
                    "of other classes" if name is None else f"of class {name}"
                )
                rows.append(
                    [
                        f"{len(rest)} more",
                        heading,
                        looks.get(name, GREY),
                        sum(why.by_label[v] for v in rest),
                    ]
                )
        bars = (
            Bars(
                part,
                np.array([float(k)]),
                colour=colour,
                headings=[heading],
                details={"adds": part},
                sideways=True,
            )
            for k, (_, heading, colour, value) in enumerate(rows)
            for part in [np.array([value])]
        )
        names, _, _, parts = zip(*rows, strict=True)
        axes = (
            scales.fitted("part of the score", parts, 0),
            scales.named("labelled node", names, down=True),
        )
        return charts.chart(f"Why {short(why.node, 9)}? By label", *axes, *bars)

    def routes_panel(self) -> Panel:
        title, parts = f"Why {short(self.why.node, 9)}? By hop", self.why.by_hop
        if parts is None:
            return charts.notice(title, *_NO_HOPS)
        axis = _hop_axis(parts.shape[1])
        if self.classification.coefficients is None:
            # A converged filter's last column holds all the longer walks, so it stands apart.
            parts = np.c_[parts[:, :-1], np.full((len(parts), 7), np.nan), parts[:, -1]]
            ticks = (*axis.ticks[:-1], (parts.shape[1] - 1.0, "rest"))
            axis = scales.Axis(axis.label, axis.low, parts.shape[1] + 1, ticks, ticks)
        marks = self._by_class(np.arange(parts.shape[1], dtype=float), parts)
        return replace(
            charts.chart(title, axis, scales.fitted("part of the score", parts, 0), *marks),
            legend=(),
        )

    def _by_class(self, x: Floats, rows: Floats, every: int = 1) -> list[Mark]:
        """Return a line for each class, in the colour and shape that it has on the graph."""
        marks: list[Mark] = []
        for place, row in zip(self.places, rows, strict=True):
            (colour, shape), some = class_look(place), slice(3 * place % every, None, every)
            marks.append(Line(x, row, name=short(self.classes[place]), colour=colour, width=1.3))
            marks.append(Dots(x[some], row[some], colour=colour, radius=2, shape=shape))
        return marks

    def caption(self) -> str:
        text, tally = f"From {counted(len(self.labelled), 'label')}", self.tally
        if tally and (tested := len(tally.tested)):
            right = tested - len(tally.wrong)
            text += f", {right:,} of {counted(tested, 'other node')} get the right class"
        else:
            text += f", {counted((self.assigned >= 0).sum(), 'node')} get a class"
        unclassed = (self.assigned < 0).sum()
        text += f"; {unclassed:,} get none." if unclassed else "."
        return " ".join([text, _in_words(self.why), *self.classification.notes])


def _leading(why: Explanation) -> list[Hashable]:
    return sorted(why.scores, key=lambda name: -why.scores[name])[:2]


def _in_words(why: Explanation) -> str:
    node, values = quoted(why.node), {c: why.scores[c] for c in _leading(why)}
    # Close scores need more figures to tell them apart.
    figures = next((n for n in range(3, 9) if len({number(v, n) for v in values.values()}) > 1), 3)
    scores = " against ".join(
        f"{number(v, figures)} for class {quoted(c)}" for c, v in values.items()
    )
    if why.node in why.labels:
        return f"Node {node} is labelled, so it keeps its class."
    if why.predicted is not None:
        return f"Node {node} gets class {quoted(why.predicted)}: it scores {scores}."
    reason = f"its scores tie: {scores}" if any(why.scores.values()) else "nothing reaches it"
    return f"Node {node} has no class because {reason}."


def _hop_axis(count: int) -> scales.Axis:
    return scales.fixed("hops k", -0.6, count - 0.4, whole=True)
