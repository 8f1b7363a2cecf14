"""Diffusion filters: H = Σ h_k S^k, a weighted sum over hops."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np
from scipy import special

from gsptutor.diffusion.arguments import check_entries, real_array
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import walk_matrix
from gsptutor.graph.types import Floats, GraphLike, Progress
from gsptutor.graph.values import node_values, start_distribution

#: The longest filter.
MAX_HOPS = 1_000_000
#: With no ``hops``, a filter ends where its coefficients fall below the smallest ordinary float.
TINY = float(np.finfo(float).tiny)


def pagerank_filter(damping: float = 0.9, hops: int | None = None) -> Floats:
    """Return the PageRank coefficients h_k = (1 - h) h^k for k = 0, ..., hops.

    They are not rescaled, so they sum to 1 - h^(hops + 1). With no ``hops`` they go on for as long
    as a float can hold them, and ``diffuse`` uses as many as it needs.

    >>> gt.pagerank_filter(0.5, 3)
    array([0.5   , 0.25  , 0.125 , 0.0625])
    """
    damping = check_number(damping, "damping", 0, below=1)
    if hops is None:
        hops = int(np.log(TINY) / np.log(damping)) if damping else 0
        if hops > MAX_HOPS:
            raise ValueError(
                f"With damping {damping} the filter has over {MAX_HOPS:,} coefficients."
                " Pass hops, or use pagerank_scores, which needs none."
            )
    return (1 - damping) * damping ** np.arange(check_count(hops, "hops", 0, MAX_HOPS) + 1.0)


def heat_filter(time: float = 5.0, hops: int | None = None) -> Floats:
    """Return the heat coefficients h_k = e^-t t^k / k! for k = 0, ..., hops.

    With no ``hops`` they go on for as long as a float can hold them.

    >>> gt.heat_filter(1, 3).round(3)
    array([0.368, 0.368, 0.184, 0.061])
    """
    time = check_number(time, "time", 0, MAX_HOPS // 2)
    last = int(time + 40 * time**0.5 + 300) if hops is None else hops
    k = np.arange(check_count(last, "hops", 0, MAX_HOPS) + 1)
    # Logarithms, because t^k and k! overflow long before their ratio does.
    weights: Floats = np.exp(special.xlogy(k, time) - time - special.gammaln(k + 1))
    return weights[: np.flatnonzero(weights >= TINY)[-1] + 1] if hops is None else weights


def diffuse(
    g: GraphLike, start: Any, coefficients: Any, *, progress: Progress | None = None
) -> Floats:
    """Return Σ h_k S^k p(0), the landing probabilities weighted by the coefficients h_0, h_1, ...

    ``start`` is a node, several nodes, or weights by node, which are scaled to sum to 1.

    >>> gt.diffuse(nx.path_graph(3), 0, [0.5, 0.3, 0.2])
    array([0.6, 0.3, 0.1])
    """
    graph = as_graph(g)
    return hop_sum(graph, start_distribution(graph, start), _checked(coefficients), progress)


def hop_terms(g: GraphLike, starts: Any, hops: int) -> Floats:
    """Return S^k · starts for k = 0, ..., hops, stacked along a new first axis.

    >>> hop_terms(nx.path_graph(3), np.eye(3)[:, :2], 4).shape
    (5, 3, 2)
    """
    graph = as_graph(g)
    starts, hops = node_values(graph, starts, "starts"), check_count(hops, "hops")
    check_entries((hops + 1) * starts.size, "A table of hops", "Use fewer hops, or diffuse.")
    terms = np.empty((hops + 1, *starts.shape))
    for k, term in enumerate(islice(_hops(graph, starts), hops + 1)):
        terms[k] = term
    return terms


def hop_response(coefficients: Any, eigenvalues: Any) -> Floats:
    """Return a diffusion filter's gain at each frequency ω²: Σ h_k (1 - ω²)^k.

    >>> hop_response([0.5, 0.5], [0, 1, 2])
    array([1. , 0.5, 0. ])
    """
    walk_eigenvalues = 1 - real_array(eigenvalues, "eigenvalues")
    return np.asarray(np.polyval(_checked(coefficients)[::-1], walk_eigenvalues))


def hop_sum(graph: Graph, starts: Floats, weights: Floats, progress: Progress | None) -> Floats:
    """Return Σ weights[k] S^k starts, leaving out hops that can no longer change any node."""
    total = np.zeros_like(starts)
    still_to_come = np.cumsum(np.abs(weights[::-1]))[::-1]
    # No node ever holds more than all the mass.
    mass = np.abs(starts).sum(axis=0).max(initial=0)
    reachable = None
    for k, (weight, term) in enumerate(zip(weights, _hops(graph, starts), strict=False)):
        if progress:
            progress(k / len(weights))
        total += weight * term
        if k % 4 == 0 and still_to_come[k] < 1e-14 * still_to_come[0]:
            # Once a hop finds no new node, none will; then the smallest value decides.
            reached = (total != 0) | (term != 0)
            if np.array_equal(reached, reachable):
                smallest = np.abs(total[reached]).min(initial=np.inf)
                if still_to_come[k] * mass <= 1e-13 * smallest:
                    break
            reachable = reached
    return total


def _hops(graph: Graph, starts: Floats) -> Iterator[Floats]:
    walk = walk_matrix(graph)
    for _ in count():
        yield starts
        starts = walk @ starts


def _checked(coefficients: Any) -> Floats:
    weights = real_array(coefficients, "coefficients")
    if weights.ndim != 1 or not weights.size:
        raise ValueError(
            f"coefficients must list one number per hop, from hop 0, not have shape {weights.shape}."
        )
    return weights
