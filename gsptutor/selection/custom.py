"""A rule that the user writes as a function."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Node
from gsptutor.graph.values import is_by_name, node_indices
from gsptutor.selection.rule import Rule

type ScoreFunction = Callable[[Graph, list[Node]], Any]


class Custom(Rule):
    """Pick by ``function(g, picked)``, which gets the names of the nodes picked so far.

    It returns one score per node, in node order or as a mapping. A score may be infinite, as a
    distance can be, and picked nodes need none.

    >>> gt.select(nx.path_graph(4), 2, method=lambda g, picked: -g.degrees).nodes
    [0, 3]
    """

    title = "Your rule"

    def __init__(self, g: Graph, function: ScoreFunction) -> None:
        super().__init__(g)
        self.function = function

    def scores(self, picked: Sequence[int]) -> Floats:
        """Call the function and check its answer."""
        g = self.g
        answer = self.function(g, [g.nodes[i] for i in picked])
        by_name = is_by_name(answer)
        values = np.asarray([score for _, score in answer.items()] if by_name else answer)
        if values.dtype.kind not in "biuf":
            raise TypeError(f"The rule must return one number per node, not {answer!r:.60}.")
        if values.ndim != 1 or (not by_name and len(values) != len(g)):
            raise ValueError(
                f"The rule must return one score for each of the {len(g):,} nodes,"
                f" not shape {values.shape}."
            )
        scores = np.full(len(g), np.nan)
        scores[node_indices(g, list(answer.keys())) if by_name else slice(None)] = values
        scores[~self.free] = 0
        if (absent := np.isnan(scores)).any():
            node = g.nodes[absent.argmax()]
            raise ValueError(f"The rule gave node {node!r} no score, or NaN. Give it a number.")
        return scores
