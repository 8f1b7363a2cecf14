"""Steep responses with no eigenvectors of the graph: the Lanczos method.

The vectors x, Ax, A²x, ... span a small space in which A = I - Ln acts as a tridiagonal matrix T.
With a basis Q of that space, f(A) x ≈ ‖x‖ Q f(T) e₁, and T's spectrum is quick to find. The space
adapts to the graph, so it needs fewer products than a series that must fit all of [0, 2].
"""

import numpy as np
from scipy import linalg

from gsptutor.diffusion.converged import spread_by_degree
from gsptutor.diffusion.response import TOLERANCE, Response, gains_at, probes
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import normalized_adjacency, walk_weights
from gsptutor.graph.types import Floats, Progress

#: The basis grows by this many vectors at least, before its error is looked at.
STRIDE = 48


class Lanczos:
    """A basis of up to ``capacity`` vectors for one signal, which grows as responses need it."""

    def __init__(self, graph: Graph, signal: Floats, capacity: int) -> None:
        self.adjacency = normalized_adjacency(graph).tocoo().T
        # The part at frequency zero is known. Without it, the steep end of a low-pass is no harder
        # than the gap up to the next frequency.
        root = np.sqrt(walk_weights(graph)[1])
        self.flat = spread_by_degree(graph, root * signal) / root
        self.norm = float(linalg.norm(signal - self.flat))
        self.basis = np.empty((capacity + 1, len(graph)))  # Rows take memory only once written.
        self.basis[0] = (signal - self.flat) / (self.norm or 1)
        self.entries: list[tuple[float, float]] = []  # T's diagonal, and what lies beside it.

    def filtered(self, response: Response, progress: Progress | None) -> Floats | None:
        """Return the (N, R) filtered signals, or None if the basis cannot grow large enough."""
        points = probes(1024)
        wanted = gains_at(response, points).reshape(len(points), -1)
        steps, capacity = max(STRIDE, len(self.entries)), len(self.basis) - 1
        while True:
            self._grow(min(steps, capacity), progress)
            diagonal, beside = np.transpose(self.entries)
            # This driver leaves SciPy's BLAS threads asleep, so they do not fight NumPy's.
            values, vectors = linalg.eigh_tridiagonal(diagonal, beside[:-1], lapack_driver="stemr")
            frequencies = (1 - values).clip(0, 2)
            gains = gains_at(response, frequencies).reshape(len(values), -1)
            # The error is e(Ln) q, with q the next basis vector and e a sum of difference quotients
            # of the response. So the largest |e| on [0, 2] bounds it.
            gaps = frequencies - points[:, None]
            apart = np.abs(gaps).min(axis=1) > 1e-7
            slopes = beside[-1] * vectors[0] * vectors[-1] / gaps[apart]
            errors = np.abs(slopes @ gains - slopes.sum(axis=1, keepdims=True) * wanted[apart])
            if (errors.max(axis=0) <= TOLERANCE * np.abs(wanted).max(axis=0)).all():
                break
            if steps >= capacity:
                return None
            steps += max(STRIDE, steps // 3)
        mixes = self.norm * (vectors * vectors[0]) @ gains
        rows: Floats = mixes.T @ self.basis[: len(values)]
        for row, gain in zip(rows, wanted[0], strict=True):
            row += gain * self.flat
        return rows.T

    def _grow(self, steps: int, progress: Progress | None) -> None:
        """Multiply the last vector by A, and make the product orthogonal to the last two."""
        for k in range(len(self.entries), steps):
            if progress:
                progress(k / (k + 100))
            vector, new = self.basis[k], self.adjacency @ self.basis[k]
            if k:
                new -= self.entries[-1][1] * self.basis[k - 1]
            diagonal = new @ vector
            new -= diagonal * vector
            length = float(np.sqrt(new @ new))
            np.multiply(new, 1 / length if length else 0, out=self.basis[k + 1])
            self.entries.append((diagonal, length))
