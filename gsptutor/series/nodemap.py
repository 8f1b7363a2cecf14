"""What a node map is, and what its order costs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from gsptutor.graph.core import Graph, as_graph, counted
from gsptutor.graph.types import Floats, GraphLike, Ints, Node
from gsptutor.graph.values import node_indices
from gsptutor.pickles import versioned


class Edges(NamedTuple):
    """Each undirected edge once. Loops are left out: no order changes their length."""

    tails: Ints
    heads: Ints
    weights: Floats

    @classmethod
    def of(cls, g: Graph) -> Edges:
        """List the edges of a graph, with weights (W + Wᵀ)/2 if it is directed."""
        upper = sparse.triu(g.to_undirected().adjacency, 1, format="coo")
        return cls(upper.row.astype(np.intp), upper.col.astype(np.intp), upper.data)

    def cost(self, ranks: Ints | Floats) -> float:
        """Return ``Σ w_ij |r_i - r_j|``, where r holds the ranks."""
        return float(self.weights @ np.abs(ranks[self.tails] - ranks[self.heads]))


@versioned
class Snapshot(NamedTuple):
    """One moment of the annealing."""

    ranks: Ints
    cost: float
    temperature: float


@versioned
@dataclass(frozen=True, repr=False, eq=False)
class NodeMap:
    """An interval of amplitudes for each node. Arrays are in the order of the graph's nodes."""

    #: The nodes, from low to high.
    order: list[Node]
    #: Each node's place in ``order``.
    ranks: Ints
    amplitudes: Floats
    #: Each node's (low, high). They meet end to end.
    intervals: Floats
    #: ``Σ w_ij |r_i - r_j|`` over the edges, where r holds the ranks.
    cost: float
    method: str
    #: For ``ssl``: the node at the high end and the node at the low end, and α.
    anchors: tuple[Node, Node] | None = None
    alpha: float | None = None
    #: For ``annealing``: snapshots from the random start to the result.
    history: tuple[Snapshot, ...] = ()
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, g: Graph, ranks: Ints, method: str, **details: Any) -> NodeMap:
        """Describe a ranking. Its intervals are equal, unless ``details`` gives others."""
        intervals = equal_intervals(ranks)
        details = {"intervals": intervals, "amplitudes": intervals.mean(axis=1), **details}
        if g.directed:
            note = "The graph is directed: the map uses (W + Wᵀ)/2."
            details["notes"] = (*details.get("notes", ()), note)
        order = [g.nodes[i] for i in inverse(ranks).tolist()]
        return cls(order, ranks, cost=Edges.of(g).cost(ranks), method=method, **details)

    def __repr__(self) -> str:
        shown = [repr(node) for node in self.order[:8]]
        if len(self.order) > 8:
            shown[4:] = ["...", *map(repr, self.order[-3:])]
        lines = [
            f"NodeMap by {self.method}: {counted(len(self.order), 'node')}, cost {self.cost:,.10g}",
            f"Low to high: {', '.join(shown)}",
        ]
        if self.anchors:
            high, low = self.anchors
            lines.append(f"Anchors: {high!r} (high) and {low!r} (low); alpha = {self.alpha:.4g}")
        return "\n  ".join([*lines, *self.notes])


def ordering_cost(g: GraphLike, order: Any) -> float:
    """Return ``Σ w_ij |r_i - r_j|`` over the edges, where r_i is the place of node i in ``order``.

    Each undirected edge counts once. A directed graph uses (W + Wᵀ)/2.

    Twin: ``gt.textbook.ordering_cost``.

    >>> ordering_cost(nx.path_graph("abc"), ["a", "c", "b"])
    3.0
    """
    graph = as_graph(g)
    if isinstance(order, set | frozenset):
        raise TypeError("order is a set, which has no order. Pass a list of the nodes.")
    positions = node_indices(graph, order)
    times = np.bincount(positions, minlength=len(graph))
    if (times != 1).any():
        i = (times != 1).argmax()
        raise ValueError(
            f"order must name each node once, but names {graph.nodes[i]!r} {times[i]} times."
        )
    return Edges.of(graph).cost(inverse(positions))


def equal_intervals(ranks: Ints) -> Floats:
    """Share [-1, 1] equally among the nodes, from the lowest rank up.

    >>> equal_intervals(np.array([1, 0]))
    array([[ 0.,  1.],
           [-1.,  0.]])
    """
    return np.asarray(np.column_stack([ranks, ranks + 1]) * 2 / len(ranks) - 1)


def inverse(permutation: Ints) -> Ints:
    """Turn an order (the node at each place) into ranks (the place of each node), or back.

    >>> inverse(np.array([2, 0, 1]))
    array([1, 2, 0])
    """
    result = np.empty(len(permutation), dtype=np.intp)
    result[permutation] = np.arange(len(permutation))
    return result
