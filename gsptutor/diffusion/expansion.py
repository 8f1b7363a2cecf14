"""Filters given by their frequency response: U f(Λ) Uᵀ x, on graphs of any size."""

from typing import Any

import numpy as np

from gsptutor.diffusion.arguments import check_entries, real_array
from gsptutor.diffusion.chebyshev import chebyshev_series, chebyshev_sum
from gsptutor.diffusion.lanczos import STRIDE, Lanczos
from gsptutor.diffusion.response import Response, can_be_sampled, gains_at, probes
from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.core import as_graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.spectrum import MAX_FULL_NODES, Spectrum, kept_spectrum, max_count, spectrum
from gsptutor.graph.types import Floats, GraphLike, Progress
from gsptutor.graph.values import node_values

#: Up to this size the spectrum costs next to nothing.
SMALL_NODES = 300
#: The most numbers in the Lanczos bases of one expansion (80 MB), and the most vectors in each.
BASIS_ENTRIES, BASIS_VECTORS = 10_000_000, 600


class Expansion:
    """A signal made ready for many responses. ``expand`` makes one."""

    def __init__(self, g: GraphLike, signal: Any) -> None:
        self._source = as_graph(g)
        self._graph = self._source.to_undirected()
        values = node_values(self._graph, signal, "signal")
        self._shape, self._columns = values.shape, values.reshape(len(values), -1).T
        self._bases: list[Lanczos] = []

    def filtered(self, response: Response, *, progress: Progress | None = None) -> Floats:
        """Return U response(Λ) Uᵀ x, with one more axis if the response gives R gains at once."""
        size = len(self._graph)
        if size > SMALL_NODES and not kept_spectrum(self._source, size):
            result = self._without_spectrum(response, progress)
            if result is not None:
                return result
        if size > MAX_FULL_NODES:
            raise TooLargeError(
                "This response jumps, bends sharply, is zero nearly everywhere or depends on all"
                f" the eigenvalues, so it needs the full spectrum: limited to {MAX_FULL_NODES:,}"
                f" nodes, not {size:,}. Use a smooth one, such as 1 / (1 + (x / 0.5)**20), or"
                " fourier and inverse_fourier with count=50."
            )
        full = spectrum(self._source, progress=progress)
        return self._in_basis(full, gains_at(response, full.eigenvalues))

    def __repr__(self) -> str:
        return f"Expansion: a signal of shape {self._shape}"

    def _in_basis(self, basis: Spectrum, gains: Floats) -> Floats:
        self._check_room(gains)
        u, rows = basis.eigenvectors, gains.reshape(len(gains), -1).T
        # All signals and responses at once, so that U is read only twice.
        scaled = (self._columns @ u)[:, None] * rows
        parts = (scaled.reshape(-1, len(gains)) @ u.T).reshape(len(scaled), len(rows), len(u))
        return parts.transpose(2, 0, 1).reshape(self._shape + gains.shape[1:])

    def _without_spectrum(self, response: Response, progress: Progress | None) -> Floats | None:
        """Try the methods from the cheapest on. Each vouches for its own error, or declines."""
        is_large, is_pointwise = len(self._graph) > MAX_FULL_NODES, can_be_sampled(response)
        if not (is_pointwise or is_large):
            return None
        samples = gains_at(response, probes(1024))
        self._check_room(samples)
        # A response that looks flat may pick out one eigenvalue, between two samples.
        if not (is_pointwise and (samples.any() if is_large else np.ptp(samples))):
            return None
        series = chebyshev_series(response, 1024)
        if series is None or len(series) > 2 * STRIDE:
            if (parts := self._by_lanczos(response, progress)) is not None:
                return self._stacked(parts, samples)
            for degree in (2**12, 2**14, 2**16):
                series = chebyshev_series(response, degree) if series is None else series
        if series is None:
            return self._by_lowest(response, samples, progress) if is_large else None
        # Ln = D^-1/2 (I - S) D^1/2.
        root = np.sqrt(walk_weights(self._graph)[1])
        sums = (chebyshev_sum(self._graph, root * x, series, progress) for x in self._columns)
        return self._stacked([part / root[:, None] for part in sums], samples)

    def _by_lanczos(self, response: Response, progress: Progress | None) -> list[Floats] | None:
        capacity = min(BASIS_VECTORS, BASIS_ENTRIES // max(1, self._columns.size))
        if capacity < 2 * STRIDE:
            return None
        self._bases = self._bases or [Lanczos(self._graph, x, capacity) for x in self._columns]
        parts = []
        for basis in self._bases:
            if (part := basis.filtered(response, progress)) is None:
                return None
            parts.append(part)
        return parts

    def _by_lowest(
        self, response: Response, samples: Floats, progress: Progress | None
    ) -> Floats | None:
        """Apply an ideal low-pass or high-pass: it differs from a constant on few eigenvalues."""
        varies = (samples != samples[-1]).reshape(len(samples), -1).any(axis=1)
        cutoff = probes(1024)[np.flatnonzero(varies).max(initial=0) + 1]
        most = min(200, max_count(len(self._graph)))
        for count in (min(50, most), most) if cutoff < 0.5 else ():
            lowest = spectrum(self._source, count=count, progress=progress)
            if lowest.eigenvalues[-1] >= cutoff:
                gains = gains_at(response, lowest.eigenvalues) - samples[-1]
                constant = np.multiply.outer(self._columns.T.reshape(self._shape), samples[-1])
                return np.asarray(constant + self._in_basis(lowest, gains))
        return None

    def _check_room(self, gains: Floats) -> None:
        remedy = "Pass fewer signals or responses at once."
        check_entries(2 * self._columns.size * gains[0].size, "A filter's work space", remedy)

    def _stacked(self, parts: list[Floats], gains: Floats) -> Floats:
        """Turn one (N, R) array per signal into the shape of the signal and then of the gains."""
        stack = parts[0] if len(parts) == 1 else np.stack(parts, axis=1)
        return stack.reshape(self._shape + gains.shape[1:])


def expand(g: GraphLike, signal: Any) -> Expansion:
    """Make a signal ready for many responses, which then share most of the work.

    >>> ready = expand(nx.path_graph(2), [1, 0])
    >>> ready.filtered(lambda x: gt.wiener_response(x, [0.5, 2]))
    array([[0.75, 0.6 ],
           [0.25, 0.4 ]])
    """
    return Expansion(g, signal)


def filter_signal(
    g: GraphLike, signal: Any, response: Any, *, progress: Progress | None = None
) -> Floats:
    """Return U f(Λ) Uᵀ x: scale each frequency of the signal by the response f.

    ``response`` is a function of the eigenvalues of the normalised Laplacian, which lie in [0, 2],
    or an array with one gain for each. A smooth function needs no spectrum, so it works on graphs
    of any size. A directed graph uses (W + Wᵀ)/2.

    >>> gt.filter_signal(nx.cycle_graph(4), [4, 0, 0, 0], lambda x: x < 0.5)
    array([1., 1., 1., 1.])
    """
    graph = as_graph(g)
    ready = expand(graph, signal)
    if callable(response):
        return ready.filtered(response, progress=progress)
    gains = real_array(response, "response, if not a function,")
    if gains.ndim:
        spectrum(graph, progress=progress)  # Gains by position need the frequencies themselves.
    return ready.filtered(lambda _: gains, progress=progress)
