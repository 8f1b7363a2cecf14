"""The result of a classification, and its answer to "why this class?"."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels
from gsptutor.classification.methods import METHODS, graph_for
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.pickles import versioned

#: A summary names no more than this many classes or labelled nodes.
SHOWN = 8


@versioned
@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """One node's scores, split by labelled node and by hop."""

    node: Node
    predicted: Hashable | None
    #: Each class's score at this node.
    scores: dict[Hashable, float]
    #: What each labelled node adds to its own class's score. A class's parts sum to its score.
    by_label: dict[Node, float]
    #: Entry [c, k] is what walks of k hops add to class c, and a row sums to the class's score.
    #: For a converged filter the last column holds all longer walks. ``None`` for other methods.
    by_hop: Floats | None
    #: The class of each labelled node.
    labels: dict[Node, Hashable]

    def __repr__(self) -> str:
        verdict = "has no class" if self.predicted is None else f"is {self.predicted!r}"
        lines = [f"Node {self.node!r} {verdict}{' (labelled)' * (self.node in self.labels)}"]
        for name in _largest(self.scores):
            parts = {v: part for v, part in self.by_label.items() if self.labels[v] == name}
            sources = [f"{parts[v]:.3g} from node {v!r}" for v in _largest(parts)[:3] if parts[v]]
            detail = f" ({', '.join(sources)})" if sources else ""
            lines.append(f"{name!r} scores {self.scores[name]:.3g}{detail}")
        return "\n  ".join(lines)


@versioned
@dataclass(eq=False, repr=False)
class Classification:
    """The class of every node, as ``classify`` returns it."""

    graph: Graph
    #: The classes that were given, in node order.
    labels: dict[Node, Hashable]
    #: The stable name of the method that ran, and the options that it was given.
    method: str
    options: dict[str, Any]
    #: The classes, as given, in the order of the columns of ``scores``.
    classes: tuple[Hashable, ...]
    #: An (N, C) array.
    scores: Floats
    #: Where each node's class is in ``classes``, or -1 for no class.
    assigned: Ints
    #: Each class's h_0, ..., h_K in a (C, K + 1) array, if the method is a finite filter.
    coefficients: Floats | None
    notes: tuple[str, ...]

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The nodes, in the order of the rows of ``scores``."""
        return self.graph.nodes

    @cached_property
    def predicted(self) -> dict[Node, Hashable | None]:
        """Every node's class, or ``None`` where nothing reaches it or its top scores tie."""
        names = (*self.classes, None)
        return {node: names[c] for node, c in zip(self.nodes, self.assigned.tolist(), strict=True)}

    def explain(self, node: Node) -> Explanation:
        """Split a node's scores by labelled node and by hop.

        >>> result = gt.classify(nx.path_graph(5), {0: "a", 4: "b"}, method="harmonic")
        >>> result.explain(1)
        Node 1 is 'a'
          'a' scores 0.75 (0.75 from node 0)
          'b' scores 0.25 (0.25 from node 4)
        """
        i, fit = self.graph.index(node), self._fit
        return Explanation(
            node=self.nodes[i],
            predicted=(*self.classes, None)[self.assigned[i]],
            scores=dict(zip(self.classes, self.scores[i].tolist(), strict=True)),
            by_label=dict(zip(self.labels, fit.by_label(i).tolist(), strict=True)),
            by_hop=None if fit.by_hop is None else fit.by_hop(i),
            labels=dict(self.labels),
        )

    @cached_property
    def _fit(self) -> Fit:
        """Run the method again for a result from a pickle, which holds only plain values."""
        g, labels = graph_for(self.method, self.graph), Labels.of(self.graph, self.labels)
        fit = METHODS[self.method](g, labels, **self.options)
        if not np.allclose(fit.scores, self.scores, 1e-6, 1e-8 * np.abs(self.scores).max()):
            raise ValueError(
                f"These scores were saved by a release whose {self.method!r} method worked"
                " differently, so this one cannot explain them. Classify again:"
                " gt.classify(result.graph, result.labels, method=result.method, **result.options)."
            )
        return fit

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Read a pickle of 0.1.0, which held the labels as arrays, and the call that it made."""
        if "_run" in state:
            known, run, nodes = state.pop("_labels"), state.pop("_run"), state.pop("nodes")
            pairs = zip(known.positions, known.codes, strict=True)
            state["labels"] = {nodes[i]: known.classes[c] for i, c in pairs}
            state["options"] = run.keywords
        vars(self).update(state)

    def __repr__(self) -> str:
        unclassified, *sizes = np.bincount(self.assigned + 1).tolist()
        counts = [f"{name!r}: {size:,}" for name, size in zip(self.classes, sizes, strict=True)]
        if len(counts) > SHOWN:
            counts[SHOWN:] = [counted(len(counts) - SHOWN, "more class", "more classes")]
        if unclassified:
            counts.append(f"no class: {unclassified:,}")
        sources = f"{counted(len(self.nodes), 'node')} from {counted(len(self.labels), 'label')}"
        title = f"Classification by {self.method}: {sources}"
        return "\n  ".join([title, ", ".join(counts), *self.notes])


def _largest(values: dict[Hashable, float]) -> list[Hashable]:
    """Return the keys with the largest values as printed, so that rounding cannot swap two."""
    return sorted(values, key=lambda key: -float(f"{values[key]:.3g}"))[:SHOWN]
