"""Classify by the harmonic function of Zhu, Ghahramani and Lafferty."""

import numpy as np

from gsptutor.classification.fit import Fit, check_ones
from gsptutor.classification.labels import Labels, impulse
from gsptutor.diffusion import solve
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
    is_free = np.isin(g.components, g.components[labels.positions])
    is_free[labels.positions] = False
    free = np.flatnonzero(is_free)
    rows = laplacian(g)[free]
    among_free, to_labels = rows[:, free], -rows[:, labels.positions]
    scores = labels.matrix()
    if free.size:
        scores[free] = chances = solve(among_free, to_labels @ scores[labels.positions])
        check_ones(g, chances.sum(axis=1), free)

    def by_label(position: int) -> Floats:
        if not is_free[position]:
            return np.asarray(labels.positions == position, dtype=float)
        visits = solve(among_free, impulse(len(g), position)[is_free])
        return np.asarray(to_labels.T @ visits[:, 0])

    return Fit(scores, by_label)
