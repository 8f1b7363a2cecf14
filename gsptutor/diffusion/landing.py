"""Where a walker is likely to be: after k steps, and in the long run."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.diffusion.arguments import check_chances, check_entries
from gsptutor.diffusion.converged import restarted, spread_by_degree
from gsptutor.diffusion.solver import solve
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import as_graph
from gsptutor.graph.operators import walk_entries, walk_matrix
from gsptutor.graph.products import Matrix, powers
from gsptutor.graph.progress import track, watched
from gsptutor.graph.types import Floats, GraphLike, Sparse
from gsptutor.graph.values import start_distribution


@watched
def landing_probabilities(
    g: GraphLike, start: Any, steps: int, *, laziness: float = 0.0, restart: float = 0.0
) -> Floats:
    """Return p(0), ..., p(steps) as rows, where p(k) = S^k p(0) and S = Wᵀ D⁻¹.

    With laziness l and restart r, a step is p ← r p(0) + (1 - r) (l p + (1 - l) S p).
    ``start`` is a node, several nodes, or weights by node.

    Twin: ``gt.textbook.landing_probabilities``.

    >>> gt.landing_probabilities(nx.path_graph(3), 0, 2)
    array([[1. , 0. , 0. ],
           [0. , 1. , 0. ],
           [0.5, 0. , 0.5]])
    """
    graph = as_graph(g)
    steps = check_count(steps, "steps")
    laziness, restart = check_chances(laziness, restart)
    remedy = "Take fewer steps; stationary_distribution gives the long run."
    check_entries((steps + 1) * len(graph), "A table of landing probabilities", remedy)
    step: Matrix = walk_entries(graph)
    if laziness:
        step = sparse.csr_array(laziness * sparse.eye_array(len(graph)) + (1 - laziness) * step)
    p = np.empty((steps + 1, len(graph)))
    # Each walker last restarted j steps ago, with chance r (1 - r)^j, or has not restarted yet.
    terms, restarted_ones = powers(step, start_distribution(graph, start)), np.zeros(len(graph))
    for k, term in zip(track(range(steps + 1)), terms, strict=False):
        unbroken = (1 - restart) ** k * term
        p[k] = restarted_ones + unbroken
        restarted_ones += restart * unbroken
    return p


@watched
def stationary_distribution(
    g: GraphLike, start: Any, *, laziness: float = 0.0, restart: float = 0.0
) -> Floats:
    """Return the long-run average of the landing probabilities from this start.

    On a connected undirected graph with no restart it is d / Σd, whatever the start. The average
    exists even where p(k) itself oscillates for ever.

    Twin: ``gt.textbook.stationary_distribution``.

    >>> stationary_distribution(nx.path_graph(3), 0)
    array([0.25, 0.5 , 0.25])
    """
    graph = as_graph(g)
    laziness, restart = check_chances(laziness, restart)
    p = start_distribution(graph, start)
    move = (1 - restart) * (1 - laziness)
    if not move:
        return p
    if restart:
        return restarted(graph, p, alpha=move / restart)
    if graph.directed:
        return _directed_long_run(walk_matrix(graph), p)
    return spread_by_degree(graph, p)


def _directed_long_run(walk: Sparse, p: Floats) -> Floats:
    """Share the mass among the traps, the strongly connected parts with no way out.

    Mark one node in each trap, and stop walkers there. Those from p show how much mass each trap
    gets. Those that leave a mark visit each node of its trap in proportion to its long-run share.
    """
    count, parts = csgraph.connected_components(walk, connection="strong")
    targets, sources = walk.nonzero()
    is_trap = np.ones(count, dtype=bool)
    is_trap[parts[sources[parts[sources] != parts[targets]]]] = False
    # Walkers reach a much visited node soonest, which keeps the system well conditioned.
    popular = np.argsort(-walk.sum(axis=1), kind="stable")
    marks = popular[np.unique(parts[popular], return_index=True)[1]][is_trap]
    marked = np.zeros(len(p))
    marked[marks] = 1
    system = sparse.csr_array(sparse.eye_array(len(p)) - walk @ sparse.diags_array(1 - marked))
    arrivals, visits = solve(system, np.c_[p, walk @ marked], symmetric=False).clip(0).T
    per_visit = np.zeros(count)
    per_visit[is_trap] = arrivals[marks] / np.bincount(parts, visits)[is_trap]
    shares: Floats = visits * per_visit[parts]
    return shares / float(shares.sum())
