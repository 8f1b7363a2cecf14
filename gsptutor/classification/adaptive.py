"""Class-adaptive diffusion: each class learns its own filter.

The loss and the regulariser are those of Berberidis, Nikolakopoulos and Giannakis, "Adaptive
Diffusions for Scalable Learning over Graphs".
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import nnls

from gsptutor.classification.filter import finite_fit
from gsptutor.classification.fit import Fit
from gsptutor.classification.labels import Labels
from gsptutor.diffusion import hop_terms
from gsptutor.diffusion.arguments import MAX_ENTRIES
from gsptutor.graph.checks import check_count, check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.types import Floats

MAX_HOPS = 500
#: The most numbers in the programmes that are solved together: one (K + 1)² matrix a class.
MAX_PROGRAMMES = 10_000_000
#: Late hops are nearly equal. This share of each one's size keeps the programme strictly convex.
RIDGE = 1e-12


def adaptive(g: Graph, labels: Labels, *, hops: int = 10, smoothness: float = 15.0) -> Fit:
    """Score class c by f = Σ_k h_k S^k p_c, with the h ≥ 0, Σ_k h_k = 1 that minimises a cost.

    With V the labelled nodes, y_i = 1 in class c, and γ the smoothness, the cost is
    Σ_{i in V} (y_i/|V| - f_i)² / d_i + γ fᵀ D⁻¹ L D⁻¹ f.
    Twin: ``gt.textbook.adaptive_filter``.

    >>> result = gt.classify(nx.karate_club_graph(), {0: "a", 33: "b"}, method="adaptive", hops=3)
    >>> result.coefficients.sum(axis=1)
    array([1., 1.])
    """
    return adaptive_fits(g, [labels], hops=hops, smoothness=smoothness)[0]


def adaptive_fits(
    g: Graph, label_sets: Sequence[Labels], *, hops: int = 10, smoothness: float = 15.0
) -> list[Fit]:
    """Fit several sets of labels in one pass, with the classes of all of them side by side."""
    hops = check_count(hops, "hops", 0, MAX_HOPS)
    smoothness = check_number(smoothness, "smoothness", 0)
    ends = np.cumsum([len(labels.classes) for labels in label_sets])
    columns = [slice(end - len(s.classes), end) for s, end in zip(label_sets, ends, strict=True)]
    size, remedy = len(g) * int(ends[-1]) * (hops + 2), "Use fewer hops, or method='pagerank'."
    check_size(size, MAX_ENTRIES, "Adaptive diffusion", remedy, unit="nodes × classes × hops")
    size = int(ends[-1]) * (hops + 1) ** 2
    if size > MAX_PROGRAMMES and len(label_sets) > 1:
        return [adaptive(g, labels, hops=hops, smoothness=smoothness) for labels in label_sets]
    check_size(size, MAX_PROGRAMMES, "Adaptive diffusion", remedy, unit="classes × hops²")

    degrees = walk_weights(g)[1]
    starts = np.hstack([labels.matrix(labels.shares) for labels in label_sets])
    terms = hop_terms(g, starts, hops + 1)
    roughness, sizes = _roughness(terms, degrees)
    misfits = [
        _misfit(terms[:-1, labels.positions, own], labels, degrees)
        for labels, own in zip(label_sets, columns, strict=True)
    ]
    coefficients = minimise_on_simplex(
        np.concatenate(misfits) + smoothness * roughness, (1 + smoothness) * sizes
    )
    scores = np.einsum("knc,kc->nc", terms[:-1], np.ascontiguousarray(coefficients.T))
    return [
        finite_fit(g, labels, scores[:, own], coefficients[own])
        for labels, own in zip(label_sets, columns, strict=True)
    ]


def minimise_on_simplex(costs: Floats, sizes: Floats) -> Floats:
    """For each matrix Q of a stack, return the h ≥ 0 with Σ_k h_k = 1 that minimises hᵀ Q h.

    With Q = RᵀR, it is the u ≥ 0 that minimises ‖R u‖² + (Σ_k u_k - 1)², scaled to sum to 1:
    non-negative least squares. ``sizes`` bound the terms that cancelled on Q's diagonal.

    >>> minimise_on_simplex(np.array([[[1e-9, 0], [0, 3e-9]]]), np.zeros((1, 2)))
    array([[0.75, 0.25]])
    """
    count = costs.shape[1]
    # Q's entries are tiny and uneven, so measure each h_k in a unit that brings them near 1.
    units = (np.diagonal(costs, axis1=1, axis2=2) + sizes) ** -0.5
    balanced = costs * units[:, :, None] * units[:, None, :]
    values, vectors = np.linalg.eigh(balanced)
    roots = np.sqrt(values.clip(0) + RIDGE)[:, :, None] * vectors.mT  # Rounding gives some < 0.
    sums = units / units.max(axis=1, keepdims=True)
    systems = np.concatenate([roots, sums[:, None, :]], axis=1)
    target = np.append(np.zeros(count), 1.0)
    weights = units * [nnls(system, target, maxiter=100 * count)[0] for system in systems]
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _misfit(labelled_terms: Floats, labels: Labels, degrees: Floats) -> Floats:
    """Return each class's loss as a matrix. As Σ_k h_k = 1, f's error is the mix of the hops'."""
    targets = np.eye(len(labels.classes))[labels.codes] / len(labels.codes)
    errors = ((labelled_terms - targets) / np.sqrt(degrees[labels.positions, None])).T
    return np.asarray(errors.mT @ errors)


def _roughness(terms: Floats, degrees: Floats) -> tuple[Floats, Floats]:
    """Return each class's regulariser as a matrix, and the size p(k)ᵀ D⁻¹ p(k) of each hop.

    Entry [k, l] is p(k)ᵀ D⁻¹ L D⁻¹ p(l) = m(k + l) - m(k + l + 1), where m(k + l) =
    p(k)ᵀ D⁻¹ p(l) depends on the total number of hops alone.
    """
    moments = np.empty((terms.shape[2], 2 * len(terms) - 2))
    for k in range(len(terms) - 1):
        weighted = terms[k] / degrees[:, None]
        moments[:, 2 * k : 2 * k + 2] = np.einsum("nc,knc->ck", weighted, terms[k : k + 2])
    totals = np.add.outer(np.arange(len(terms) - 1), np.arange(len(terms) - 1))
    return moments[:, totals] - moments[:, totals + 1], moments[:, ::2]
