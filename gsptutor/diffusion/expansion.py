"""Filters given by their frequency response."""

from typing import Any

import numpy as np

from gsptutor.diffusion.lanczos import Lanczos
from gsptutor.diffusion.response import Response, gains_at
from gsptutor.graph.core import as_graph
from gsptutor.graph.operators import normalized_adjacency
from gsptutor.graph.spectrum import kept_spectrum, spectrum
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.graph.values import node_values


class Expansion:
    """A signal made ready for many responses."""

    def __init__(self, g: GraphLike, signal: Any) -> None:
        self.graph = as_graph(g)
        self.signal = node_values(self.graph, signal, "signal")
        self.columns = self.signal.reshape(len(self.graph), -1).T
        self.bases = [Lanczos(normalized_adjacency(self.graph), c.copy()) for c in self.columns]

    def filtered(self, response: Response) -> Floats:
        """Return the filtered signal."""
        size = len(self.graph)
        shape = self.signal.shape + gains_at(response, np.linspace(0, 2, size)).shape[1:]
        if size > 500 and not kept_spectrum(self.graph, size):
            parts = [basis.filtered(response, 1024, None) for basis in self.bases]
            if all(part is not None for part in parts):
                return np.stack(parts, axis=1).reshape(shape)
        full = spectrum(self.graph)
        u, gains = full.eigenvectors, gains_at(response, full.eigenvalues).reshape(size, -1)
        return np.stack([u @ (gains * (c @ u)[:, None]) for c in self.columns], 1).reshape(shape)


def expand(g: GraphLike, signal: Any) -> Expansion:
    """Make a signal ready for many responses."""
    return Expansion(g, signal)


def filter_signal(g: GraphLike, signal: Any, response: Response) -> Floats:
    """Return U response(Λ) Uᵀ x."""
    return expand(g, signal).filtered(response)
