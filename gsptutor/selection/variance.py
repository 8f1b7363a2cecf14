"""V-optimal and Σ-optimal picks: those that most reduce the variance of a Gaussian field."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian
from gsptutor.graph.types import Floats
from gsptutor.selection.cholesky import PivotedCholesky
from gsptutor.selection.covariance import Inverse, invert
from gsptutor.selection.rule import Rule

MAX_NODES = 30_000
#: The default δ, and the range of δ, in units of the mean edge weight.
DELTA, LEAST_DELTA, MOST_DELTA = 0.01, 1e-6, 1e6


class GaussianField(Rule):
    """A smooth random signal with covariance C = (L + δI)⁻¹, seen exactly at the picks.

    Seeing node k turns C into C - f fᵀ, with f = C_:k / sqrt(C_kk).
    """

    undirected = True
    has_objective = True

    def __init__(self, g: Graph, *, delta: float | None = None) -> None:
        check_size(len(g), MAX_NODES, self.title, 'Use method="auto" or "degree".')
        super().__init__(g)
        matrix = laplacian(self.g)
        links = -matrix.data[matrix.data < 0]
        # Working in units of the mean weight makes the picks the same in any unit.
        self.unit = float(links.mean()) if len(links) else 1.0
        self.delta = DELTA
        if delta is not None:
            allowed = LEAST_DELTA * self.unit, MOST_DELTA * self.unit
            self.delta = check_number(delta, "delta", *allowed) / self.unit
        self.matrix = sparse.csr_array(matrix / self.unit + self.delta * sparse.eye_array(len(g)))

    @cached_property
    def covariance(self) -> Inverse:
        """C, before any pick."""
        return invert(self.matrix)

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Begin with nothing seen."""
        self.factor = PivotedCholesky(budget, len(self.g))

    @property
    def variances(self) -> Floats:
        """C_kk for the free nodes, scaled to give scores in the unit of the weights."""
        left = self.covariance.diagonal - self.factor.explained
        return np.where(self.free, left * self.unit, np.inf)


class VOptimal(GaussianField):
    """Pick the largest ‖C_:k‖²/C_kk, which most lowers the total variance, trace C.

    From Ji and Han, "A variance minimization criterion to active learning on graphs", 2012.
    Twin: ``gt.textbook.v_optimal``.

    >>> gt.select(nx.path_graph(9), 1, method="v_optimal").nodes
    [4]
    """

    title = "V-optimal"
    score_name = "fall in total variance"

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Measure the columns of C."""
        super().start(budget, given)
        self.norms = self.covariance.squared_norms

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return ‖C_:k‖²/C_kk."""
        return self.norms / self.variances

    def see(self, pick: int) -> None:
        """Update each ‖C_:k‖² to ‖C_:k - f_k f‖²."""
        earlier, f = self.factor.rows, self.factor.add(pick, self.covariance.column(pick))
        Cf = self.covariance.times(f) - (earlier @ f) @ earlier
        self.norms = self.norms - f * (2 * Cf - (f @ f) * f)


class SigmaOptimal(GaussianField):
    """Pick the largest (Σ_i C_ik)²/C_kk, which most lowers the variance of the sum, 1ᵀC1.

    From Ma, Garnett and Schneider, "Σ-optimality for active learning on Gaussian random fields",
    2013. Twin: ``gt.textbook.sigma_optimal``.

    >>> gt.select(nx.star_graph(5), 1, method="sigma_optimal").nodes
    [0]
    """

    title = "Σ-optimal"
    score_name = "fall in the variance of the sum"

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Sum the columns of C. Each gives 1/δ, because L1 = 0."""
        super().start(budget, given)
        self.sums: Floats = np.full(len(self.g), 1 / self.delta)

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return (Σ_i C_ik)²/C_kk."""
        return self.sums**2 / self.variances

    def see(self, pick: int) -> None:
        """Take f fᵀ out of the column sums."""
        f = self.factor.add(pick, self.covariance.column(pick))
        self.sums -= f.sum() * f
