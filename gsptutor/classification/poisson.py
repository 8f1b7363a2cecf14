"""Classify by the Poisson learning of Calder, Cook, Thorpe and Slepčev."""

import numpy as np
from scipy import sparse

from gsptutor.classification.fit import Fit, check_ones
from gsptutor.classification.labels import Labels, group_sums, impulse
from gsptutor.diffusion import solve
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian, walk_weights
from gsptutor.graph.ties import TOLERANCE
from gsptutor.graph.types import Floats, Ints

#: If an edge is lighter than this share of the largest degree, check that rounding spares it.
FAINT = 1e-7


def poisson(g: Graph, labels: Labels) -> Fit:
    """Score by the F that solves L F = Y - mean(Y), with the labels as sources and sinks.

    The mean is over the labelled nodes, and F has a degree-weighted mean of zero. Each component
    is on its own, and one whose labels all agree scores 1 for their class.
    Twin: ``gt.textbook.poisson``.

    >>> gt.classify(nx.path_graph(4), {0: "a", 3: "b"}, method="poisson").scores[:, 0]
    array([ 0.75,  0.25, -0.25, -0.75])
    """
    g, homes = g.to_undirected(), g.components[labels.positions]
    degrees, everyone = walk_weights(g)[1], np.ones(len(homes))
    sources = labels.matrix()
    mix = _means(sources[labels.positions], everyone, homes, g.components.max() + 1)
    sources[labels.positions] -= mix[homes]
    is_unanimous = mix == 1
    # Each row of the sources sums to 0, so the last class's scores follow from the others'.
    others = _potentials(g, sources[:, :-1])
    last = np.where(mix[g.components, -1] > 0, -others.sum(axis=1), 0)
    scores = np.column_stack([others, last]) + is_unanimous[g.components]

    def by_label(position: int) -> Floats:
        home = g.components[position]
        is_near = homes == home
        if is_unanimous[home].any() or not is_near.any():
            return np.asarray(is_near / max(is_near.sum(), 1))
        # The kernel is symmetric, so a source here reads off every label's effect at once.
        drain = np.where(g.components == home, degrees, 0)[:, None]
        row = _potentials(g, impulse(len(g), position) - drain / drain.sum())[labels.positions, 0]
        return np.asarray(is_near * (row - row[is_near].mean()))

    peaks = np.zeros(len(mix))
    np.maximum.at(peaks, homes, scores[labels.positions].max(axis=1))
    return Fit(scores, by_label, noise=TOLERANCE * peaks[g.components])


def _potentials(g: Graph, sources: Floats) -> Floats:
    """Solve L F = sources, which sum to 0 in each component, with degree-weighted means of 0."""
    degrees = walk_weights(g)[1]
    # L alone is singular. Tying one node of each component to the ground fixes the free constant.
    # The best-connected node makes the system the easiest to solve.
    by_degree = np.argsort(-degrees, kind="stable")
    grounded = by_degree[np.unique(g.components[by_degree], return_index=True)[1]]
    leaks = sparse.csr_array((degrees[grounded], (grounded, grounded)), shape=(len(g), len(g)))
    system = laplacian(g) + leaks
    if sources.size and g.adjacency.data.min(initial=np.inf) < FAINT * degrees.max():
        check_ones(g, solve(system, leaks.diagonal()), np.arange(len(g)))  # Since L 1 = 0.
    # A source there only adds a constant. It lifts the potentials away from 0, where the solver
    # would spend as long again on digits that the centring then discards.
    is_driven = group_sums(np.abs(sources), g.components, len(grounded)) > 0
    mean_degrees = np.bincount(g.components, degrees) / np.bincount(g.components)
    lifted = sources.copy()
    lifted[grounded] += is_driven * (degrees[grounded] / mean_degrees)[:, None]
    potentials = solve(system, lifted)
    return potentials - _means(potentials, degrees, g.components, len(grounded))[g.components]


def _means(rows: Floats, weights: Floats, groups: Ints, count: int) -> Floats:
    """Return the weighted mean row of each of ``count`` groups, and 0 for an empty group."""
    members = sparse.csr_array((weights, (groups, np.arange(len(rows)))), shape=(count, len(rows)))
    totals = np.bincount(groups, weights, count)
    return np.asarray(members @ rows / np.where(totals > 0, totals, 1)[:, None])
