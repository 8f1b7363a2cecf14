"""Classify by the regularised kernel of Girault, Gonçalves, Fleury and Mor."""

from functools import partial

from gsptutor.classification.filter import LISTED_HOPS, converged_fit
from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels
from gsptutor.diffusion import pagerank_filter, pagerank_scores
from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights


def regularized(g: Graph, labels: Labels, *, alpha: float = 9.0, sigma: float = 0.5) -> Fit:
    """Score by F = D^(1/2-σ) (I + α Ln)⁻¹ D^(σ-1/2) Y, where Y is 1 at each label.

    That is PageRank with damping α/(1 + α) between two degree scalings: F = D^-σ H D^σ Y.
    Twin: ``gt.textbook.regularize``.

    >>> gt.classify(nx.path_graph(80), {0: 3, 79: 7}, method="regularized", alpha=999, sigma=1)
    Classification by regularized: 80 nodes from 2 labels
      3: 40, 7: 40
    """
    alpha, sigma = check_number(alpha, "alpha", 0, 1e9), check_number(sigma, "sigma", 0, 1)
    damping = alpha / (1 + alpha)
    spread = partial(pagerank_scores, g, damping=damping)
    first = pagerank_filter(damping, LISTED_HOPS)
    return converged_fit(g, labels, spread, first, scale=walk_weights(g)[1] ** sigma)
