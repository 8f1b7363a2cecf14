"""Classify by the harmonic function of Zhu, Ghahramani and Lafferty."""

import numpy as np

from gsptutor.classification.fit import Fit, check_ones
from gsptutor.classification.labels import Labels, impulse
from gsptutor.diffusion.solver import solve_held
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian
from gsptutor.graph.types import Floats


def harmonic(g: Graph, labels: Labels) -> Fit:
    """Score class c by the chance that the first label which a walker meets is of class c.

    The scores equal Y on the labelled nodes, and solve L F = 0 on the others.
    Twin: ``gt.textbook.harmonic``.

    >>> gt.classify(nx.path_graph(5), {0: "a", 4: "b"}, method="harmonic").scores[:, 0]
    array([1.  , 0.75, 0.5 , 0.25, 0.  ])
    """
    L, Y = laplacian(g), labels.matrix()
    is_reached = np.isin(g.components, g.components[labels.positions])
    is_held = ~is_reached
    is_held[labels.positions] = True
    scores = Y + solve_held(L, is_held, -(L @ Y))
    check_ones(g, scores[is_reached].sum(axis=1), np.flatnonzero(is_reached))

    def by_label(position: int) -> Floats:
        """Return the chance that a walker from this node meets each label first."""
        start = impulse(len(g), position)
        return np.asarray((start - L @ solve_held(L, is_held, start))[labels.positions, 0])

    return Fit(scores, by_label)
