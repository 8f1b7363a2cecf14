"""Classify by the heat kernel."""

from functools import partial

from gsptutor.classification.filter import LISTED_HOPS, converged_fit, hop_filter
from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels
from gsptutor.diffusion import heat_filter, heat_scores
from gsptutor.graph.core import Graph


def heat(g: Graph, labels: Labels, *, time: float = 5.0, hops: int | None = None) -> Fit:
    """Score class c by Σ_k (e^-t t^k / k!) S^k p_c, where t is the time.

    The sum stops at k = ``hops``, or converges if that is left out.
    Twin: ``gt.textbook.heat_scores``.

    >>> gt.classify(nx.path_graph(80), {0: "left", 79: "right"}, method="heat")
    Classification by heat: 80 nodes from 2 labels
      'left': 40, 'right': 40
    """
    if hops is not None:
        return hop_filter(g, labels, coefficients=heat_filter(time, hops))
    first = heat_filter(time, LISTED_HOPS)
    return converged_fit(g, labels, partial(heat_scores, g, time=time), first)
