"""V-optimal and Σ-optimal picks: those that most reduce the variance of a Gaussian field."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian
from gsptutor.graph.progress import part
from gsptutor.graph.types import Floats, Progress
from gsptutor.selection.cholesky import PivotedCholesky, check_budget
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
    covariance: Inverse
    variances: Floats
    factor: PivotedCholesky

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

    def start(self, budget: int, given: Sequence[int], progress: Progress) -> None:
        """Invert L + δI."""
        check_budget(budget, len(self.g))
        if not hasattr(self, "factor"):
            self.covariance = invert(self.matrix, part(progress, 0, 2))
            self.variances = self.covariance.diagonal(lambda share: progress(0.5))
            self.factor = PivotedCholesky(self.covariance.column, len(self.g))
        self.factor.reserve(budget)

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return how much the objective falls when each node is seen."""
        variances = self.variances - self.factor.explained(picked)
        variances[list(picked)] = np.inf
        return self.influence(picked) / variances / self.unit

    @abstractmethod
    def influence(self, picked: Sequence[int]) -> Floats:
        """Return the numerator of each node's score."""


class VOptimal(GaussianField):
    """Pick the largest ‖C_:k‖²/C_kk, which most lowers the total variance, trace C.

    From Ji and Han, "A variance minimization criterion to active learning on graphs", 2012.

    >>> gt.select(nx.path_graph(9), 1, method="v_optimal").nodes
    [4]
    """

    title = "V-optimal"
    score_name = "fall in total variance"
    first_norms: Floats
    _latest: tuple[list[int], Floats]

    def start(self, budget: int, given: Sequence[int], progress: Progress) -> None:
        """Invert L + δI and measure its columns."""
        super().start(budget, given, progress)
        if not hasattr(self, "first_norms"):
            self.first_norms = self.covariance.squared_norms(part(progress, 1, 2))
        self._latest = [], self.first_norms

    def influence(self, picked: Sequence[int]) -> Floats:
        """Return ‖C_:k‖², updating it for each pick since the last call."""
        seen, norms = self._latest
        if seen != list(picked[: len(seen)]):
            seen, norms = [], self.first_norms
        rows = self.factor.rows(picked)
        for step in range(len(seen), len(picked)):
            earlier, f = rows[:step], rows[step]
            spread = self.covariance.times(f) - (earlier @ f) @ earlier
            norms = norms - f * (2 * spread - (f @ f) * f)
        self._latest = list(picked), norms
        return norms

    def gains(self, picks: Sequence[int]) -> Floats:
        """Return each pick's fall in trace C."""
        gains: Floats = (self.factor.rows(picks) ** 2).sum(axis=1) / self.unit
        return gains


class SigmaOptimal(GaussianField):
    """Pick the largest (Σ_i C_ik)²/C_kk, which most lowers the variance of the sum, 1ᵀC1.

    From Ma, Garnett and Schneider, "Σ-optimality for active learning on Gaussian random fields",
    2013.

    >>> gt.select(nx.star_graph(5), 1, method="sigma_optimal").nodes
    [0]
    """

    title = "Σ-optimal"
    score_name = "fall in the variance of the sum"

    def influence(self, picked: Sequence[int]) -> Floats:
        """Return (Σ_i C_ik)². Before any pick each column sums to 1/δ, because L1 = 0."""
        rows = self.factor.rows(picked)
        sums: Floats = 1 / self.delta - rows.sum(axis=1) @ rows
        return sums**2

    def gains(self, picks: Sequence[int]) -> Floats:
        """Return each pick's fall in 1ᵀC1."""
        gains: Floats = self.factor.rows(picks).sum(axis=1) ** 2 / self.unit
        return gains
