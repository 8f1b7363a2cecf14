"""Be the oracle: the rule asks about a node, the student names its class, and that spreads."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.classification import classify
from gsptutor.explorers.scene import button, derived
from gsptutor.explorers.selection.picking import Picking
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Node
from gsptutor.graph.values import distinct_classes, node_classes
from gsptutor.interactive.controls import Action, Control, Settings, TextBox
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures.graphs import draw_classes
from gsptutor.pictures.marks import Panel
from gsptutor.pictures.style import RED
from gsptutor.pictures.words import quoted, short
from gsptutor.selection import Selector

if TYPE_CHECKING:
    import pandas as pd


class ClassNames(TextBox):
    """A box in which to type the classes, with commas between."""

    def spec(self, value: Any) -> dict[str, Any]:
        return super().spec(", ".join(map(str, value)))

    def respond(self, name: str, event: Any, settings: Settings, picture: Any) -> Settings:
        old = {
            str(each): each for each in [*settings["graph"].truth.values(), *(settings[name] or ())]
        }
        names = filter(None, map(str.strip, event["text"].split(",")))
        return {name: [old.get(each, each) for each in dict.fromkeys(names)]}


class Oracle(Picking):
    """The node that the rule asks about, and the classes that the answers so far give."""

    grid, columns = ("classes",), (1,)

    @derived
    @staticmethod
    def answers(labels: Mapping[Node, Hashable | None] | None) -> dict[Node, Hashable | None]:
        """Return the answers in the order given, with None for "don't know"."""
        return dict(labels or {})

    @derived
    @staticmethod
    def known(graph: Graph, answers: Any) -> dict[Node, Hashable]:
        """Return the answers that name a class."""
        return node_classes(graph, answers, "labels")

    @derived
    @staticmethod
    def names(graph: Graph, classes: Any) -> list[Hashable]:
        """Return the classes on offer: by default the graph's own, or A and B."""
        return list(distinct_classes(graph.truth.values()) or "AB" if classes is None else classes)

    @derived
    @staticmethod
    def asked(selector: Selector, answers: Any) -> list[Node]:
        """Return the node that the rule asks about next, unless none is left."""
        if len(answers) == len(selector.g):
            return []
        return selector.select(len(answers) + 1, given=list(answers)).nodes[-1:]

    @derived
    @staticmethod
    def predicted(
        graph: Graph, known: Any, classifier: str, classifying: Any
    ) -> dict[Node, Hashable | None]:
        """Classify every node from the answers."""
        return classify(graph, known, method=classifier, **classifying).predicted if known else {}

    def shown(self) -> Settings:
        return {"classes": self.names}

    def controls(self) -> dict[str, Control | None]:
        titles = {f"It is {short(name, 20)}": name for name in self.names} | {"Don't know": None}
        hint = (
            "Click a labelled node to take its answer back. The Save button has your table as CSV."
        )
        return self.rule_controls("method", "hops", "classifier", "oracle") | {
            "classes": ClassNames(label="Classes", help="Their names, with commas between."),
            "clear": button("Clear my answers", "Start with no label.", labels={}),
            **{title: self._answer(title, name) for title, name in titles.items() if self.asked},
            "labels": Tap(self._take_back, ["classes"], help=hint),
        }

    def _answer(self, title: str, name: Hashable | None) -> Action:
        def answer(event: Any, settings: Settings) -> Settings:
            return {"labels": dict(settings["labels"] or {}) | {self.asked[0]: name}}

        return Action(answer, label=title, help="Answer the question.", is_main=True)

    def _take_back(self, node: Node, shift: bool, settings: Settings) -> Settings:
        return {"labels": {v: c for v, c in (settings["labels"] or {}).items() if v != node}}

    def result(self) -> pd.DataFrame:
        import pandas as pd

        nodes = self.graph.nodes
        columns = {"label": self.known, "predicted": self.predicted}
        index = pd.Index(nodes, name="node", tupleize_cols=False)
        return pd.DataFrame(
            {k: [*map(v.get, nodes)] for k, v in columns.items()}, index, dtype=object
        )

    def classes_panel(self) -> Panel:
        graph, drawing = self.graph, self.drawing
        tags = {node: f"{short(node, 24)}?" for node in self.asked}
        picture = draw_classes(
            graph, self.predicted, order=self.names, tags=tags, title="What your answers say"
        )
        return picture[0].over(
            drawing.rings([*map(graph.index, self.known)], "your labels"),
            drawing.rings([*map(graph.index, self.asked)], "asked now", RED),
        )

    def caption(self) -> str:
        reached = sum(name is not None for name in self.predicted.values())
        share = f"{reached:,} of {counted(len(self.graph), 'node')}"
        text = f"From {counted(len(self.known), 'label')}, {share} have a class."
        if not self.asked:
            return f"{text} Every node has been asked about."
        node, W = self.asked[0], self.graph.to_undirected().adjacency
        row = W[[self.graph.index(node)]]
        near = [
            quoted(self.graph.nodes[i])
            for i in row.indices[np.argsort(-row.data, kind="stable")][:4]
        ]
        hint = f" Its neighbours include {', '.join(near)}." if near else ""
        return f"Which class is node {quoted(node)}?{hint} {text}"


def as_csv(table: pd.DataFrame) -> bytes:
    """Return a table as a file. A name that a spreadsheet would run as a formula stays text."""

    def as_text(value: Any) -> Any:
        return (
            f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
        )

    return table.reset_index().astype(object).map(as_text).to_csv(index=False).encode("utf-8-sig")
