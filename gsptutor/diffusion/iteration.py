"""Iterative solves that are right in every entry, not only in norm."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg, gcrotmk

from gsptutor.graph.factors import factorise
from gsptutor.graph.types import Floats, Progress, Sparse

#: Each equation must hold to this share of the sizes of its own terms.
TOLERANCE = 1e-12
#: Smaller values are at the end of what a float can hold, and count as zero.
UNDERFLOW = 1e-295
#: Products for one right side, before and after looking for a better method.
FIRST_TRY, LAST_TRY = 500, 10_000


class Iteration:
    """Conjugate gradients, or GCROT if not symmetric, on the system scaled to a unit diagonal."""

    def __init__(self, matrix: Sparse, *, symmetric: bool) -> None:
        self.symmetric, self.is_last_resort = symmetric, False
        self.preconditioner: LinearOperator | None = None
        self.chains = np.empty(0, dtype=np.intp)
        self.along_chains: Callable[[Floats], Floats] = np.copy
        self.scale = matrix.diagonal() ** -0.5
        # Entry by entry and column by column: the quickest product when most rows are short.
        self.matrix = matrix.tocoo().T if symmetric else matrix.tocoo()
        self.matrix.data = self.matrix.data * self.scale[self.matrix.row]
        self.matrix.data *= self.scale[self.matrix.col]
        self.sizes = sparse.coo_array((np.abs(self.matrix.data), self.matrix.coords), matrix.shape)
        # A long row cannot be summed without some rounding.
        self.tolerance = TOLERANCE + np.finfo(float).eps * np.diff(matrix.indptr)

    def try_harder(self) -> None:
        """Allow many more steps, and shorten the distances that made the iteration slow."""
        self.is_last_resort = True
        rows = sparse.csr_array(self.matrix)
        rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
        # Nodes with at most two neighbours form chains, which elimination solves with no fill.
        self.chains = np.flatnonzero(np.diff(rows.indptr) <= 3)
        if self.chains.size:
            self.along_chains = factorise(rows[self.chains][:, self.chains])
        cycle = np.copy
        if self.symmetric:
            from pyamg import smoothed_aggregation_solver

            # Smoothing would make the coarse levels dense on a well-connected graph.
            levels = smoothed_aggregation_solver(rows, B=1 / self.scale, smooth=None)
            cycle = levels.aspreconditioner()
        chains, along_chains = self.chains, self.along_chains

        def guess(left: Floats) -> Floats:
            x = cycle(left)
            x[chains] += along_chains(left[chains])
            return x

        self.preconditioner = LinearOperator(rows.shape, guess, dtype=float)

    def refine(self, x: Floats, b: Floats, report: Progress) -> bool:
        """Improve x in place, and tell whether every equation now holds.

        Iterative methods stop on a norm, which small entries do not move. So solve again for what
        is left in the equations that still fail: each round reaches far smaller entries.
        """
        method, gain, products_a_step = (cg, 1e-14, 1) if self.symmetric else (gcrotmk, 1e-8, 20)
        budget = (LAST_TRY if self.is_last_resort else FIRST_TRY) // products_a_step
        b, steps = b * self.scale, 0

        def count_step(_: Floats) -> None:
            nonlocal steps
            steps += 1
            report(steps / (steps + 100))

        while True:
            y = x / self.scale
            if self.chains.size:  # Given the other nodes, the chains are exact to their far ends.
                y[self.chains] = 0
                y[self.chains] = self.along_chains((b - self.matrix @ y)[self.chains])
                x[:] = y * self.scale
            left = b - self.matrix @ y
            terms = self.sizes @ np.abs(y) + np.abs(b)
            allowed = self.tolerance * terms + UNDERFLOW
            if not (failing := np.abs(left) > allowed).any():
                return True
            if steps >= budget:
                return False
            largest = np.abs(left[failing]).max()
            left = np.where(failing, left, 0) / largest
            wanted = 0.1 * allowed[failing].min() / largest
            with np.errstate(all="ignore"):
                change, _ = method(
                    self.matrix,
                    left,
                    rtol=gain,
                    atol=wanted,
                    maxiter=budget - steps,
                    M=self.preconditioner,
                    callback=count_step,
                )
            if not np.isfinite(change).all():
                return False
            x += largest * self.scale * change
