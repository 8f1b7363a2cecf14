"""Compressed sensing (CS-AL) of Das, Isufi and Leus, section 3.1."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number, check_size, choose
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import laplacian
from gsptutor.graph.progress import stage, track, watched
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.selection.filter_rows import FilterRows, blocks
from gsptutor.selection.frame_cost import FrameCost, backward_greedy, relax
from gsptutor.selection.rule import Rule, check_request

MAX_NODES = 8000
#: Relaxed weights closer than this are tied: the solver cannot tell them apart.
WEIGHT_TOLERANCE = 1e-5

#: The off-diagonal entry of the target G, for n nodes and m picks. Its diagonal is 1.
TARGETS: dict[str, Callable[[int, int], float]] = {
    "equiangular": lambda n, m: math.sqrt((n - m) / (m * max(n - 1, 1))),
    "identity": lambda n, m: 0.0,
}


class CompressedSensing(Rule):
    """Keep the rows of the PageRank filter H that minimise ‖Hᵀ diag(c) H - G‖² + λ cᵀHᵀLHc.

    The survivors come in node order, and a node's score is how long it lasted.
    Twin: ``gt.textbook.compressed_sensing``.

    Parameters
    ----------
    target
        G: ``"equiangular"``, with sqrt((N - M)/(M (N - 1))) off the diagonal, or ``"identity"``.
    solver
        ``"greedy"`` removes one node at a time. ``"convex"`` lets c range over [0, 1] and keeps
        the M largest.
    smoothness
        λ. Try 0.01; at 1 it swamps the rest.
    damping, hops
        The filter's coefficients are (1 - damping) dampingᵏ, for k from 0 to ``hops``.

    Examples
    --------
    >>> result = gt.select(nx.barbell_graph(3, 0), 2, method="compressed_sensing")
    >>> result.nodes, len(result.removed)
    ([2, 3], 4)
    """

    title = "Compressed sensing (CS-AL)"
    score_name = "removals survived"
    nested = False

    def __init__(
        self,
        g: Graph,
        *,
        target: str = "equiangular",
        solver: str = "greedy",
        smoothness: float = 0.0,
        damping: float = 0.9,
        hops: int = 10,
    ) -> None:
        check_size(len(g), MAX_NODES, "Compressed sensing", 'Use method="sparse_sensing".')
        super().__init__(g)
        self.coherence = choose(target, "target", TARGETS)
        self.solver = choose(solver, "solver", {"greedy": "greedy", "convex": "convex"})
        self.smoothness = check_number(smoothness, "smoothness", 0)
        if g.directed and self.smoothness:
            self.notes = ("The smoothness term ignores directions: it uses (W + Wᵀ)/2.",)
        self.filter = FilterRows(g, damping, hops)

    def cost(self, budget: int) -> FrameCost:
        """Return the cost as a quadratic in c."""
        quadratic, norms = self._products
        size = len(self.g)
        off_diagonal = self.coherence(size, budget)
        linear = (1 - off_diagonal) * norms + off_diagonal * self.filter.times(np.ones(size)) ** 2
        return FrameCost(quadratic, linear, size + size * (size - 1) * off_diagonal**2)

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Do the whole selection: the forward loop then only reads off the survivors."""
        with stage(0, 0.5):
            cost = self.cost(budget)
        with stage(0.5, 1):
            if self.solver == "greedy":
                self.removed = backward_greedy(cost, budget, given, self.free)[0]
            else:
                weights = np.where(self.free, relax(cost, budget, given, self.free), -1)
                weights[list(given)] = 2
                best_first = np.argsort(-tied_ranks(weights, floor=WEIGHT_TOLERANCE), kind="stable")
                self.removed = best_first[budget:][::-1]
        self._lasted = np.full(len(self.g), float(len(self.removed)))
        self._lasted[self.removed] = np.arange(len(self.removed))

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return how many removals each node survived."""
        return self._lasted

    @cached_property
    def _products(self) -> tuple[Floats, Floats]:
        """Γ∘Γ + λ HᵀLH, and the diagonal of Γ = H Hᵀ."""
        size, h = len(self.g), self.filter
        quadratic, norms = np.empty((size, size)), np.empty(size)
        penalty = self.smoothness * laplacian(self.g) if self.smoothness else None
        for block in track(blocks(size)):
            within = np.arange(len(block))
            products = h.times(h.rows(block).T).T
            quadratic[block], norms[block] = products**2, products[within, block]
            if penalty is not None:
                columns = h.column_sums(block, within, len(block))
                quadratic[block] += h.transposed_times(penalty @ columns).T
        return quadratic, norms


@watched
def relaxed_weights(g: GraphLike, budget: int, *, given: Any = (), **options: Any) -> Floats:
    """Return the solution c of the convex relaxation, with the options of compressed sensing.

    Twin: ``gt.textbook.convex_relaxation``.

    >>> relaxed_weights(nx.cycle_graph(4), 1).round(3)
    array([0.25, 0.25, 0.25, 0.25])
    """
    graph = as_graph(g)
    budget, first = check_request(graph, budget, given)
    with stage(0, 0.5):
        cost = CompressedSensing(graph, solver="convex", **options).cost(budget)
    with stage(0.5, 1):
        return relax(cost, budget, first, np.ones(len(graph), dtype=bool))
