"""Classify by personalised PageRank."""

from functools import partial

from gsptutor.classification.filter import LISTED_HOPS, converged_fit, hop_filter
from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels
from gsptutor.diffusion import pagerank_filter, pagerank_scores
from gsptutor.graph.core import Graph


def pagerank(g: Graph, labels: Labels, *, damping: float = 0.9, hops: int | None = None) -> Fit:
    """Score class c by Σ_k (1 - h) h^k S^k p_c, where h is the damping.

    The sum stops at k = ``hops``, or converges if that is left out.
    Twin: ``gt.textbook.pagerank_scores``.

    >>> gt.classify(nx.path_graph(80), {0: "left", 79: "right"}, method="pagerank", hops=10)
    Classification by pagerank: 80 nodes from 2 labels
      'left': 11, 'right': 11, no class: 58
    """
    if hops is not None:
        return hop_filter(g, labels, coefficients=pagerank_filter(damping, hops))
    first = pagerank_filter(damping, LISTED_HOPS)
    spread = partial(pagerank_scores, g, damping=damping)
    return converged_fit(g, labels, spread, first)
