"""Filters given by their frequency response: U f(Λ) Uᵀ x, on graphs of any size."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gsptutor.diffusion.arguments import check_entries, real_array
from gsptutor.diffusion.response import Response, gains_at, probes, samples_of, series_of
from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.lowest import MAX_FULL_NODES, count_below
from gsptutor.graph.operators import centred_laplacian, is_normalized
from gsptutor.graph.products import chebyshev_sum
from gsptutor.graph.progress import watched
from gsptutor.graph.spectrum import kept_spectrum, max_count, spectrum
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.graph.values import node_values

#: Up to this size the spectrum costs next to nothing.
SMALL_NODES = 300


@watched
def filter_signal(
    g: GraphLike, signal: Any, response: Any, *, laplacian: str = "normalized"
) -> Floats:
    """Return U f(Λ) Uᵀ x: scale each frequency of the signal by the response f.

    ``response`` is a function of the eigenvalues of the Laplacian, or an array with one gain for
    each. Those of the "normalized" Laplacian lie in [0, 2]; the other is "combinatorial", D - W.
    R gains for each eigenvalue, in columns, give R results along a new last axis. A smooth function
    needs no spectrum, so it works on graphs of any size. A directed graph uses (W + Wᵀ)/2.

    Twin: ``gt.textbook.filter_signal``.

    >>> gt.filter_signal(nx.cycle_graph(4), [4, 0, 0, 0], lambda x: x < 0.5)
    array([1., 1., 1., 1.])
    """
    graph = as_graph(g)
    x, size = node_values(graph, signal, "signal"), len(graph)
    gains = None if callable(response) else real_array(response, "response, if not a function,")
    function = response if gains is None else lambda _: gains
    if size > SMALL_NODES and not kept_spectrum(graph, size, laplacian):
        result = _without_spectrum(graph, x, function, laplacian)
        if result is not None:
            return result
    if size > MAX_FULL_NODES:
        raise TooLargeError(
            "This response jumps, bends sharply, is zero nearly everywhere or depends on all"
            f" the eigenvalues, so it needs the full spectrum: limited to {MAX_FULL_NODES:,}"
            f" nodes, not {size:,}. Use a smooth one, such as 1 / (1 + (x / 0.5)**20), or"
            " fourier and inverse_fourier with count=50."
        )
    full = spectrum(graph, laplacian=laplacian)
    return _in_basis(full.eigenvectors, gains_at(function, full.eigenvalues), x)


def lowest_gains(
    graph: Graph, response: Response, lowest: Floats, laplacian: str = "normalized"
) -> Floats:
    """Return the gains that ``filter_signal`` applies at the graph's ``lowest`` eigenvalues.

    Calling the response on these alone would be wrong if it looks at the others.

    >>> lowest_gains(gt.Graph(nx.path_graph(3)), lambda x: x.max() - x, np.zeros(1))
    array([2.])
    """
    if len(graph) > SMALL_NODES and not kept_spectrum(graph, len(graph), laplacian):
        top = centred_laplacian(graph, normalized=is_normalized(laplacian))[1]
        if samples_of(response, top) is not None:
            return gains_at(response, lowest)
    return gains_at(response, spectrum(graph, laplacian=laplacian).eigenvalues)[: len(lowest)]


def _in_basis(u: Floats, gains: Floats, x: Floats) -> Floats:
    """Return U diag(gains) Uᵀ x, for each column of x and each column of the gains."""
    _check_room(x, gains)
    scaled = (u.T @ x).reshape(len(gains), -1, 1) * gains.reshape(len(gains), 1, -1)
    return (u @ scaled.reshape(len(gains), -1)).reshape(x.shape + gains.shape[1:])


def _without_spectrum(graph: Graph, x: Floats, response: Response, laplacian: str) -> Floats | None:
    """Apply a polynomial that fits the response, or return None if the full spectrum is needed."""
    matrix, top = centred_laplacian(graph, normalized=is_normalized(laplacian))
    samples, is_large = samples_of(response, top), len(graph) > MAX_FULL_NODES
    # A response that looks flat may pick out one eigenvalue, between two samples.
    if samples is None or not (samples.any() if is_large else np.ptp(samples)):
        return None
    _check_room(x, samples)
    if (series := series_of(response, top)) is not None:
        return chebyshev_sum(matrix, x, series)
    if not is_large:
        return None
    # An ideal low-pass or high-pass is constant beyond a cut-off, so few eigenvectors may do.
    beyond = samples[-1]
    cutoff = probes(1024, top)[np.nonzero(samples != beyond)[0].max(initial=0) + 1]
    most = min(200, max_count(len(graph)))
    at_least = count_below(matrix, cutoff / top)
    for count in (min(50, most), most):
        if at_least < 1.25 * count:
            lowest = spectrum(graph, count=count, laplacian=laplacian)
            if lowest.eigenvalues[-1] >= cutoff:
                gains = gains_at(response, lowest.eigenvalues) - beyond
                constant: Floats = np.multiply.outer(x, beyond)
                return constant + _in_basis(lowest.eigenvectors, gains, x)
    return None


def _check_room(x: Floats, gains: Floats) -> None:
    remedy = "Pass fewer signals or responses at once."
    check_entries(2 * x.size * gains[0].size, "A filter's work space", remedy)


@dataclass(frozen=True, eq=False, repr=False)
class Expansion:
    """A signal on its graph, which ``expand`` makes."""

    graph: Graph
    signal: Floats

    def filtered(self, response: Response, **options: Any) -> Floats:
        """Return ``filter_signal(graph, signal, response, **options)``."""
        return filter_signal(self.graph, self.signal, response, **options)

    def __repr__(self) -> str:
        return f"Expansion: a signal of shape {self.signal.shape}"


def expand(g: GraphLike, signal: Any) -> Expansion:
    """Hold a graph and a signal, to try several responses on them.

    >>> ready = expand(nx.path_graph(2), [1, 0])
    >>> ready.filtered(lambda x: gt.wiener_response(x, [0.5, 2]))
    array([[0.75, 0.6 ],
           [0.25, 0.4 ]])
    """
    graph = as_graph(g)
    return Expansion(graph, node_values(graph, signal, "signal"))
