"""The regularised kernel as a polynomial in the weights: a shift-invariant filter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.arguments import real_array
from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.progress import watched
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, GraphLike

#: p(W) as a matrix takes N products for each of about N points.
MAX_MATRIX_NODES = 1_000
MAX_ALPHA = 1e6


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    """The polynomial that equals g(λ) = 1/((1 + α) - αλ) at ``points``, in Newton's form.

    For this g the divided differences are known exactly, so none is found by subtraction:

        p(λ) = Σ_k g(λ_k) Π_{j<k} α g(λ_j) (λ - λ_j)
    """

    #: The distinct eigenvalues λ_k in the order used. One that rounding would spoil comes again.
    points: Floats
    alpha: float

    @property
    def degree(self) -> int:
        """One less than the number of points."""
        return len(self.points) - 1

    def __call__(self, x: Any, signal: Any = None) -> Floats:
        """Return p at each number in ``x``; for a square matrix W, p(W) or p(W) · signal."""
        x = x if sparse.issparse(x) else real_array(x, "The polynomial's argument")
        if x.ndim < 2:
            return self._times(x.__mul__, np.ones_like(x))[0]
        size = x.shape[0]
        if x.shape != (size, size):
            raise ValueError(f"Pass numbers or a square matrix, not shape {x.shape}.")
        if signal is None:
            check_size(size, MAX_MATRIX_NODES, "The matrix p(W)", "Use p(W, signal).")
        start = np.eye(size) if signal is None else real_array(signal, "signal")
        if start.ndim not in (1, 2) or len(start) != size:
            raise ValueError(f"signal needs {size:,} rows, not shape {start.shape}.")
        with np.errstate(all="ignore"):
            total, left = self._times(x.__matmul__, start)
        if not np.abs(left).max() <= 1e-6 * np.abs(start).max():
            raise ValueError(
                "This matrix has other eigenvalues than the polynomial was made for. Make the"
                " weights doubly stochastic with sinkhorn first, or pass gt.walk_matrix(g)."
            )
        return total

    def _times(self, multiply: Callable[[Floats], Floats], term: Floats) -> tuple[Floats, Floats]:
        """Return the sum, and the next product, which is zero at the points."""
        total = np.zeros_like(term)
        for point in self.points:
            term = term / (1 + self.alpha * (1 - point))
            total += term
            term = self.alpha * (multiply(term) - point * term)
        return total, term

    def __repr__(self) -> str:
        return f"Polynomial: degree {self.degree}, interpolating the kernel with α = {self.alpha:g}"


@watched
def interpolating_polynomial(g: GraphLike, alpha: float) -> Polynomial:
    """Return the polynomial p for which p(A) = (I + α Ln)⁻¹, where A = D^-1/2 W D^-1/2.

    It interpolates 1/((1 + α) - αλ) on the distinct eigenvalues of A. If W is doubly stochastic
    then A is W, and p(W) is the kernel C for every σ.

    Twin: ``gt.textbook.interpolating_polynomial``.

    >>> g = gt.diffusion.sinkhorn(nx.complete_graph(3))
    >>> p = interpolating_polynomial(g, alpha=2)
    >>> p
    Polynomial: degree 1, interpolating the kernel with α = 2
    >>> p(g.adjacency)
    array([[0.5 , 0.25, 0.25],
           [0.25, 0.5 , 0.25],
           [0.25, 0.25, 0.5 ]])
    """
    alpha = check_number(alpha, "alpha", 0, MAX_ALPHA)
    return Polynomial(_leja_order(spectrum(g).eigenvalues, alpha), alpha)


def _leja_order(frequencies: Floats, alpha: float) -> Floats:
    """Put next the eigenvalue at which the product in Newton's form is largest.

    In a sorted order the products grow so large that rounding swamps their sum. Even in this one,
    a factor λ - λ_j leaves rounding noise at λ_j, not zero. If later factors blow that noise up,
    λ_j is used again, which fits the slope there too.
    """
    levels, noise = tied_ranks(frequencies, floor=1e-13), 2e-15
    order: list[np.intp] = []
    products, unused = np.ones(len(frequencies)), np.ones(len(frequencies), dtype=bool)
    while unused.any() or products.max() > 1e-10:
        order.append(np.where(unused | (products > 1e-10), products, -1).argmax())
        unused &= levels != levels[order[-1]]
        factors = alpha * (np.abs(frequencies - frequencies[order[-1]]) + noise)
        products = (products + noise * products.max()) * factors
        products /= 1 + alpha * frequencies[order[-1]]
    return 1 - frequencies[order]
