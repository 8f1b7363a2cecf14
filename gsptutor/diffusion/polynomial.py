"""The regularised kernel as a polynomial in the weights: a shift-invariant filter."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.arguments import real_array
from gsptutor.graph.checks import check_number
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, GraphLike


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    """The polynomial that equals g(λ) = 1/((1 + α) - αλ) at ``points``, in Newton's form.

    For this g the divided differences are known exactly, so none is found by subtraction:

        p(λ) = Σ_k g(λ_k) Π_{j<k} α g(λ_j) (λ - λ_j)
    """

    #: The distinct eigenvalues λ_k, in the order in which they are used.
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
            times, term = x.__mul__, np.ones_like(x)
        elif x.ndim == 2 and x.shape[0] == x.shape[1]:
            times, term = x.__matmul__, np.eye(x.shape[0]) if signal is None else signal
        else:
            raise ValueError(f"Pass numbers or a square matrix, not shape {x.shape}.")
        term = real_array(term, "signal")
        total = np.zeros_like(term)
        for point in self.points:
            term = term / (1 + self.alpha * (1 - point))
            total += term
            term = self.alpha * (times(term) - point * term)
        return total

    def __repr__(self) -> str:
        return f"Polynomial: degree {self.degree}, interpolating the kernel with α = {self.alpha:g}"


def interpolating_polynomial(g: GraphLike, alpha: float) -> Polynomial:
    """Return the polynomial p for which p(A) = (I + α Ln)⁻¹, where A = D^-1/2 W D^-1/2.

    It interpolates 1/((1 + α) - αλ) on the distinct eigenvalues of A. If W is doubly stochastic
    then A is W, and p(W) is the kernel C for every σ.

    >>> g = gt.diffusion.sinkhorn(nx.complete_graph(3))
    >>> p = interpolating_polynomial(g, alpha=2)
    >>> p
    Polynomial: degree 1, interpolating the kernel with α = 2
    >>> p(g.adjacency)
    array([[0.5 , 0.25, 0.25],
           [0.25, 0.5 , 0.25],
           [0.25, 0.25, 0.5 ]])
    """
    alpha = check_number(alpha, "alpha", 0)
    values = spectrum(g).eigenvalues
    distinct = values[np.unique(tied_ranks(values, floor=1e-13), return_index=True)[1]]
    return Polynomial(_leja_order(1 - distinct), alpha)


def _leja_order(points: Floats) -> Floats:
    """Put next the point whose product of distances to those before it is largest.

    In any sorted order the partial products grow so large that rounding swamps their sum.
    """
    order, log_products = [], np.zeros(len(points))
    with np.errstate(divide="ignore"):
        for _ in points:
            order.append(log_products.argmax())
            log_products += np.log(np.abs(points - points[order[-1]]))
    return points[order]
