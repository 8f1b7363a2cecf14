"""The known classes, as arrays."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.graph.values import distinct_classes, node_classes


@dataclass(frozen=True, eq=False)
class Labels:
    """Which of a graph's nodes are labelled, and with what."""

    #: The number of nodes in the graph.
    size: int
    #: Where each labelled node is in ``g.nodes``.
    positions: Ints
    #: Where each labelled node's class is in ``classes``.
    codes: Ints
    classes: tuple[Hashable, ...]

    @classmethod
    def of(cls, g: Graph, known: dict[Node, Hashable]) -> Labels:
        """Turn a mapping from nodes to classes into arrays."""
        classes = tuple(distinct_classes(known.values()))
        code = {value: c for c, value in enumerate(classes)}
        positions = np.array([g.index(node) for node in known], dtype=np.intp)
        codes = np.array([code[value] for value in known.values()], dtype=np.intp)
        return cls(len(g), positions, codes, classes)

    @property
    def shares(self) -> Floats:
        """Each labelled node's share of its class: 1/|V_c|."""
        return 1 / np.bincount(self.codes)[self.codes]

    def matrix(self, values: Floats | float = 1.0) -> Floats:
        """Return the (N, C) matrix Y: each label's value in its class's column, and 0 elsewhere.

        >>> read_labels(gt.Graph(nx.path_graph(3)), {0: "a", 2: "b"}).matrix()
        array([[1., 0.],
               [0., 0.],
               [0., 1.]])
        """
        matrix = np.zeros((self.size, len(self.classes)))
        matrix[self.positions, self.codes] = values
        return matrix


def read_labels(g: Graph, labels: Any, name: str = "labels") -> Labels:
    """Check a user's mapping from nodes to classes, and turn it into arrays."""
    known = node_classes(g, labels, name)
    if not known:
        raise ValueError(
            f"{name} is empty. Give at least one node a class, as in {{{g.nodes[0]!r}: 'a'}}."
        )
    return Labels.of(g, known)


def impulse(size: int, position: int) -> Floats:
    """Return the column that is 1 at one node and 0 elsewhere."""
    column = np.zeros((size, 1))
    column[position] = 1
    return column
