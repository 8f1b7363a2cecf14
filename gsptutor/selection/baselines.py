"""The rules that others have to beat: largest degree, and chance."""

from collections.abc import Sequence

import numpy as np

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats
from gsptutor.selection.rule import Rule


class Degree(Rule):
    """Pick the nodes with the largest weighted degree, d_i = Σ_j w_ij.

    >>> gt.select(nx.star_graph(4), 2, method="degree").nodes
    [0, 1]
    """

    title = "Largest degree"
    score_name = "degree"
    undirected = True

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return the degrees, whatever has been picked."""
        return self.g.degrees


class Random(Rule):
    """Pick uniformly without replacement: each node draws a number, and the largest win.

    >>> gt.select(nx.path_graph(10), 3, method="random", seed=0).nodes
    [9, 5, 4]
    """

    title = "Random"
    score_name = "random number"
    random = True

    def __init__(self, g: Graph, *, seed: int = 0) -> None:
        super().__init__(g)
        self.draws = np.random.default_rng(check_count(seed, "seed")).random(len(g))

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return each node's draw, whatever has been picked."""
        return self.draws
