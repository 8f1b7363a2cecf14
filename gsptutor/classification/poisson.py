"""Classify by the Poisson learning of Calder, Cook, Thorpe and Slepčev."""

import numpy as np

from gsptutor.classification.fit import Fit, check_ones
from gsptutor.classification.labels import Labels, impulse
from gsptutor.diffusion.solver import solve_held
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian, walk_weights
from gsptutor.graph.parts import first_largest, group_means, group_sums
from gsptutor.graph.ties import TOLERANCE
from gsptutor.graph.types import Floats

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
    homes = g.components[labels.positions]
    degrees, everyone = walk_weights(g)[1], np.ones(len(homes))
    sources = labels.matrix()
    mix = group_means(sources[labels.positions], everyone, homes, g.components.max() + 1)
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
    L, degrees = laplacian(g), walk_weights(g)[1]
    # L leaves a constant free in each component, so one node of each is held fixed. The solver is
    # quickest if that is the best-connected node, and if it is held away from 0.
    held = first_largest(g, degrees)
    has_sources = group_sums(np.abs(sources), g.components, len(held)) > 0
    levels = has_sources / group_means(degrees[:, None], np.ones(len(g)), g.components)
    # A last column with no sources, held at 1, must come out 1 everywhere.
    extra = int(sources.size and g.adjacency.data.min(initial=np.inf) < FAINT * degrees.max())
    F = np.zeros((len(g), sources.shape[1] + extra))
    F[held] = np.pad(levels, [(0, 0), (0, extra)], constant_values=1)
    F += solve_held(L, held, np.pad(sources, [(0, 0), (0, extra)]) - L @ F)
    if extra:
        check_ones(g, F[:, -1], np.arange(len(g)))
        F = F[:, :-1]
    return F - group_means(F, degrees, g.components)[g.components]
