"""Diffusion filters: H = Σ h_k S^k, a weighted sum over hops."""

import math
from itertools import islice
from typing import Any

import numpy as np

from gsptutor.diffusion.arguments import check_coefficients, check_entries, real_array
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.hops import hops_from
from gsptutor.graph.operators import walk_entries, walk_matrix
from gsptutor.graph.products import Matrix, powers
from gsptutor.graph.progress import report, track, watched
from gsptutor.graph.types import Floats, GraphLike, Ints
from gsptutor.graph.values import node_values, start_distribution

#: The longest filter.
MAX_HOPS = 1_000_000
#: With no ``hops``, a filter ends where its coefficients fall below the smallest ordinary float.
TINY = float(np.finfo(float).tiny)


def pagerank_filter(damping: float = 0.9, hops: int | None = None) -> Floats:
    """Return the PageRank coefficients h_k = (1 - h) h^k for k = 0, ..., hops.

    They are not rescaled, so they sum to 1 - h^(hops + 1). With no ``hops`` they go on for as long
    as a float can hold them, and ``diffuse`` uses as many as it needs.

    Twin: ``gt.textbook.pagerank_filter``.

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

    Twin: ``gt.textbook.heat_filter``.

    >>> gt.heat_filter(1, 3).round(3)
    array([0.368, 0.368, 0.184, 0.061])
    """
    time = check_number(time, "time", 0, MAX_HOPS // 2)
    last = int(time + 40 * time**0.5 + 300) if hops is None else hops
    k = np.arange(check_count(last, "hops", 0, MAX_HOPS) + 1)
    # Logarithms, because t^k and k! overflow long before their ratio does.
    log_factorials = np.array([math.lgamma(n + 1) for n in range(len(k))])
    weights: Floats = np.exp(k * math.log(time) - time - log_factorials) if time else 1.0 * (k == 0)
    return weights[: np.flatnonzero(weights >= TINY)[-1] + 1] if hops is None else weights


@watched
def diffuse(g: GraphLike, start: Any, coefficients: Any) -> Floats:
    """Return Σ h_k S^k p(0), the landing probabilities weighted by the coefficients h_0, h_1, ...

    ``start`` is a node, several nodes, or weights by node, which are scaled to sum to 1.

    Twin: ``gt.textbook.diffuse``.

    >>> gt.diffuse(nx.path_graph(3), 0, [0.5, 0.3, 0.2])
    array([0.6, 0.3, 0.1])
    """
    graph = as_graph(g)
    return hop_sum(graph, start_distribution(graph, start), check_coefficients(coefficients))


@watched
def hop_terms(g: GraphLike, starts: Any, hops: int) -> Floats:
    """Return S^k · starts for k = 0, ..., hops, stacked along a new first axis.

    Twin: ``gt.textbook.landing_probabilities``.

    >>> hop_terms(nx.path_graph(3), np.eye(3)[:, :2], 4).shape
    (5, 3, 2)
    """
    graph = as_graph(g)
    starts, hops = node_values(graph, starts, "starts"), check_count(hops, "hops")
    remedy = "Use fewer hops, or a converged filter, which keeps no table."
    check_entries((hops + 1) * starts.size, "A table of hops", remedy)
    terms = np.empty((hops + 1, *starts.shape))
    for row, term in zip(track(terms), powers(walk_entries(graph), starts), strict=False):
        row[:] = term
    return terms


def hop_response(coefficients: Any, eigenvalues: Any) -> Floats:
    """Return a diffusion filter's gain at each frequency ω²: Σ h_k (1 - ω²)^k.

    Twin: ``gt.textbook.hop_response``.

    >>> hop_response([0.5, 0.5], [0, 1, 2])
    array([1. , 0.5, 0. ])
    """
    walk_eigenvalues = 1 - real_array(eigenvalues, "eigenvalues")
    return np.asarray(np.polyval(check_coefficients(coefficients)[::-1], walk_eigenvalues))


def hop_sum(graph: Graph, starts: Floats, weights: Floats) -> Floats:
    """Return Σ weights[k] S^k starts, leaving out hops that can no longer change any node."""
    near, walk = walk_within(graph, starts, len(weights))
    result, total = np.zeros_like(starts), np.zeros_like(starts[near])
    # No node ever holds more than all the mass, which bounds what the remaining hops can add.
    to_come = np.cumsum(np.abs(weights[::-1]))[::-1] * np.abs(starts).sum(axis=0).max(initial=0)
    negligible = 1e-16 * to_come[0]
    for k, term in enumerate(islice(powers(walk, starts[near]), len(weights))):
        report(k / len(weights))
        if to_come[k] <= negligible:
            reached = (total != 0) | (term != 0)
            if np.any((walk @ reached.astype(float)) * ~reached):
                negligible = 1e-4 * to_come[k]  # The diffusion is still finding new nodes.
            else:
                negligible = 1e-12 * np.abs(total[reached]).min(initial=np.inf)
            if to_come[k] <= negligible:
                break
        total += weights[k] * term
    result[near] = total
    return result


def walk_within(graph: Graph, starts: Floats, hops: float) -> tuple[Ints | slice, Matrix]:
    """Return the nodes that so many hops can reach, and S on them. It saves work on long graphs."""
    sources = np.flatnonzero(starts.reshape(len(starts), -1).any(axis=1))
    # The search costs some thirty products, so it pays only for many hops on a large graph.
    if 300 < hops < len(graph) / 2 and 0 < len(sources) < len(graph) / hops:
        near = np.flatnonzero(hops_from(graph.adjacency, sources) <= hops)
        if len(near) < len(graph):
            return near, walk_matrix(graph)[near][:, near].tocsc().tocoo()
    return slice(None), walk_entries(graph)
