"""A response applied to one signal with no eigenvectors of the graph: the Lanczos method.

The vectors x, Ax, A²x, ... span a small space in which A acts as a tridiagonal matrix T. With an
orthonormal basis Q of that space, f(A) x ≈ ‖x‖ Q f(T) e₁, and T's spectrum is quick to find.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import linalg
from scipy.linalg.blas import daxpy

from gsptutor.diffusion.response import Response, gains_at
from gsptutor.graph.types import Floats, Progress, Sparse

#: The error allowed, as a share of the signal's norm times the largest gain.
TOLERANCE = 1e-10
#: The basis is kept up to this many numbers (160 MB); a larger one is made again when needed.
KEPT_ENTRIES = 20_000_000


class Lanczos:
    """A basis for one signal, which grows as responses need it. A = I - Ln."""

    def __init__(self, adjacency: Sparse, signal: Floats) -> None:
        self.adjacency, self.signal = adjacency, signal
        self.norm = float(linalg.norm(signal, check_finite=False))
        self.diagonal: list[float] = []
        self.beside: list[float] = []
        self.basis = np.empty((0, len(signal)))

    def filtered(self, response: Response, max_steps: int, progress: Progress | None):
        steps = 32
        probes = 1 - np.cos(np.linspace(0, np.pi, 1024))
        probe_gains = gains_at(response, probes).reshape(len(probes), -1)
        if not self.norm:
            return np.zeros((len(self.signal), probe_gains.shape[1]))
        while steps <= max_steps:
            if steps > len(self.basis):
                rows = list(islice(self._steps(), steps))
                self.basis, self.diagonal, self.beside = (np.array(c) for c in zip(*rows))
            values, vectors = linalg.eigh_tridiagonal(self.diagonal, self.beside[:-1])
            ritz = (1 - values).clip(0, 2)
            gains = gains_at(response, ritz).reshape(len(ritz), -1)
            with np.errstate(all="ignore"):
                terms = self.beside[-1] * vectors[0] * vectors[-1] / (ritz - probes[:, None])
            ok = np.abs(terms).max(axis=1) < 1e4
            bound = np.abs(terms[ok] @ gains - terms[ok].sum(1)[:, None] * probe_gains[ok])
            if (bound.max(axis=0) <= TOLERANCE * np.abs(probe_gains).max(axis=0)).all():
                return self.basis.T @ (self.norm * vectors @ (vectors[0][:, None] * gains))
            steps *= 2
        return None

    def _steps(self) -> Iterator[tuple[Floats, float, float]]:
        before, vector, beside = self.signal, self.signal / self.norm, 0.0
        while True:
            after = daxpy(before, self.adjacency @ vector, a=-beside)
            diagonal = after @ vector
            after = daxpy(vector, after, a=-diagonal)
            beside = (after @ after) ** 0.5
            yield vector, diagonal, beside
            if beside < 1e-14:
                return
            before, vector = vector, after / beside
