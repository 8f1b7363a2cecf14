"""Classify with any diffusion filter H = Σ_k h_k S^k."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels, impulse
from gsptutor.diffusion import hop_terms
from gsptutor.diffusion.arguments import check_coefficients
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_matrix, walk_weights
from gsptutor.graph.parts import group_sums
from gsptutor.graph.products import powers
from gsptutor.graph.types import Floats

#: An explanation of a converged filter lists this many hops, then all later ones together.
LISTED_HOPS = 30


def hop_filter(g: Graph, labels: Labels, *, coefficients: Any = None) -> Fit:
    """Score class c by H p_c, where p_c is uniform on its labelled nodes.

    Twin: ``gt.textbook.class_scores``.

    >>> gt.classify(nx.path_graph(5), {0: "a", 4: "b"}, method="filter", coefficients=[0, 1])
    Classification by filter: 5 nodes from 2 labels
      'a': 2, 'b': 2, no class: 1
    """
    if coefficients is None:
        raise TypeError("Method 'filter' needs coefficients, such as coefficients=[0.5, 0.3, 0.2].")
    weights = check_coefficients(coefficients)
    scores = np.tensordot(weights, hop_terms(g, labels.matrix(labels.shares), len(weights) - 1), 1)
    return finite_fit(g, labels, scores, np.tile(weights, (len(labels.classes), 1)))


def finite_fit(g: Graph, labels: Labels, scores: Floats, coefficients: Floats) -> Fit:
    """Describe scores that came from one finite filter per class."""

    def parts(position: int) -> Floats:
        chances = arrivals(g, labels, position, coefficients.shape[1] - 1)
        return chances * coefficients[labels.codes] * labels.shares[:, None]

    return Fit(
        scores,
        by_label=lambda position: parts(position).sum(axis=1),
        by_hop=lambda position: group_sums(parts(position), labels.codes, len(labels.classes)),
        coefficients=coefficients,
    )


def converged_fit(
    g: Graph,
    labels: Labels,
    spread: Callable[[Floats], Floats],
    first_coefficients: Floats,
    scale: Floats | None = None,
) -> Fit:
    """Score by an endless filter H, which ``spread`` applies: H P0, or E⁻¹ H E Y for a scale E."""
    masses = labels.shares if scale is None else scale[labels.positions]
    divisors = np.ones(len(g)) if scale is None else scale
    scores = spread(labels.matrix(masses)) / divisors[:, None]

    def by_label(position: int) -> Floats:
        if g.directed:
            row = np.array([spread(impulse(len(g), j))[position, 0] for j in labels.positions])
        else:  # Walks can be reversed, H_ij d_j = H_ji d_i, so one diffusion serves every label.
            d = walk_weights(g)[1]
            row = (spread(impulse(len(g), position))[:, 0] * d[position] / d)[labels.positions]
        return np.asarray(row * masses / divisors[position])

    def by_hop(position: int) -> Floats:
        chances = arrivals(g, labels, position, len(first_coefficients) - 1)
        parts = chances * first_coefficients * masses[:, None] / divisors[position]
        listed = group_sums(parts, labels.codes, len(labels.classes))
        return np.column_stack([listed, np.maximum(scores[position] - listed.sum(axis=1), 0)])

    return Fit(scores, by_label, by_hop)


def arrivals(g: Graph, labels: Labels, position: int, hops: int) -> Floats:
    """Return the chance that a walker from each labelled node is at a node after 0, 1, ... hops."""
    backwards = powers(walk_matrix(g).tocoo().T, impulse(len(g), position))
    return np.hstack([chance[labels.positions] for chance in islice(backwards, hops + 1)])
