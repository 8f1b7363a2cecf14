"""The numbers behind the Wiener explorer: one signal and one draw of noise, at every α."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from gsptutor.diffusion import expected_error, sinkhorn
from gsptutor.diffusion.denoising import Trial, degree_scaling
from gsptutor.diffusion.expansion import lowest_gains
from gsptutor.diffusion.response import Response
from gsptutor.explorers.scene import QUICK_NODES, NotYetError, Scene, derived, same
from gsptutor.explorers.wiener.signals import clean_signal, responses_for, signal_rows
from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import is_normalized
from gsptutor.graph.spectrum import Spectrum, spectrum
from gsptutor.graph.types import Floats

#: Larger graphs show only their lowest frequencies.
_FULL_NODES, _LOWEST = 3_500, 40
ALPHAS = tuple(float(f"{alpha:.3g}") for alpha in np.logspace(-2, 3, 51))


@dataclass(frozen=True, eq=False, repr=False)
class Denoised:
    """A signal, with noise added, then filtered."""

    clean: Floats
    noisy: Floats
    filtered: Floats
    alpha: float
    #: The mean squared error of the filtered signal, and of the noisy one.
    error: float
    noisy_error: float
    #: The slider's α with the least error in this draw; and n²/s², which the model predicts.
    best_alpha: float
    predicted_alpha: float

    def __repr__(self) -> str:
        change = f"from {self.noisy_error:.3g} to {self.error:.3g}"
        return f"Denoised at alpha = {self.alpha:g}: the mean squared error goes {change}"


class Denoising(Scene):
    """One signal and one draw of noise, filtered at every α of the slider."""

    def unhurried(self) -> Collection[str]:
        return ("modes", "trial") if len(self.graph) > QUICK_NODES else ()

    @derived
    @staticmethod
    def scaled(graph: Graph) -> Callable[[], Graph]:
        """Return what makes the doubly stochastic graph, which it does only once."""
        W = (undirected := graph.to_undirected()).adjacency
        return cache(lambda: sinkhorn(undirected, loops=float(W.data.mean()) if W.nnz else 1.0))

    @derived
    @staticmethod
    def weighted(graph: Graph, scaled: Callable[[], Graph], stochastic: bool) -> Graph:
        """Return the graph that the filter works on."""
        return scaled() if stochastic else graph.to_undirected()

    @derived
    @staticmethod
    def modes(weighted: Graph, laplacian: str) -> Spectrum:
        """Finding the graph's frequencies."""
        count = None if len(weighted) <= _FULL_NODES else _LOWEST
        return spectrum(weighted, count=count, laplacian=laplacian)

    @derived
    @staticmethod
    def table(graph: Graph, signal: Any) -> Floats | None:
        """Return the signal's columns, unless it is drawn from the model."""
        return None if same(signal, "model") else signal_rows(graph, signal)

    @derived
    @staticmethod
    def is_model(table: Floats | None) -> bool:
        """Tell whether the signal is drawn from the model. Any other has its mean taken out."""
        return table is None

    @derived
    @staticmethod
    def clean(
        weighted: Graph, table: Floats | None, column: int, seed: int, laplacian: str
    ) -> Floats:
        """Return the signal without noise."""
        return clean_signal(weighted, table, column, seed, laplacian)

    @derived
    @staticmethod
    def unit(clean: Floats, is_model: bool) -> float:
        """Return the noise's standard deviation at level 1."""
        return 1.0 if is_model else float(clean.std()) or 1.0

    @derived
    @staticmethod
    def white(clean: Floats, unit: float, seed: int) -> Floats:
        """Return the noise at level 1."""
        return np.random.default_rng([check_count(seed, "seed"), 1]).normal(size=len(clean)) * unit

    @derived
    @staticmethod
    def level(noise: float | None, is_model: bool) -> float:
        """Return the level of the noise."""
        return (2.0 if is_model else 0.7) if noise is None else check_number(noise, "noise", 0, 1e6)

    @derived
    @staticmethod
    def scaling(sigma: float, laplacian: str) -> float:
        """Return σ. The combinatorial Laplacian has none, which is as if it were ½."""
        return check_number(sigma, "sigma", -2, 3) if is_normalized(laplacian) else 0.5

    @derived
    @staticmethod
    def predicted(
        weighted: Graph, clean: Floats, is_model: bool, level: float, laplacian: str
    ) -> float:
        """Return n²/s². Under the model each frequency above 0 adds s² to xᵀLx, which gives s²."""
        if is_model or not level:
            return level**2
        x, L = (
            clean - clean.mean(),
            operators.laplacian(weighted, normalized=is_normalized(laplacian)),
        )
        strength = x @ (L @ x) / max(len(x) - int(weighted.components.max()) - 1, 1)
        return float(level**2 * clean.var() / strength) if strength > 0 else np.inf

    @derived
    @staticmethod
    def alphas(alpha: float) -> Sequence[float]:
        """Return the slider's stops, with one more if α was set between two of them."""
        alpha = check_number(alpha, "alpha", 1e-6, 1e6)
        return ALPHAS if alpha in ALPHAS else tuple(sorted([*ALPHAS, alpha]))

    @derived
    @staticmethod
    def responses(response: Callable[..., Any] | None, alphas: Sequence[float]) -> Response:
        """Return the response at every stop of the slider."""
        return responses_for(response, alphas)

    @derived
    @staticmethod
    def try_filters(
        weighted: Graph,
        clean: Floats,
        white: Floats,
        scaling: float,
        is_model: bool,
        laplacian: str,
    ) -> Callable[[Response], Trial]:
        """Return what puts the signal and the noise through some filters."""
        return partial(
            Trial, weighted, clean, white, sigma=scaling, centred=not is_model, laplacian=laplacian
        )

    @derived
    @staticmethod
    def trial(try_filters: Callable[[Response], Trial], responses: Response) -> Trial:
        """Trying every α."""
        return try_filters(responses)

    @derived
    @staticmethod
    def lone_trial(try_filters: Callable[[Response], Trial], response: Any, alpha: float) -> Trial:
        """Try only the α on view, for the picture that comes before the others are tried."""
        return try_filters(responses_for(response, [alpha]))

    @derived
    @staticmethod
    def coefficients(
        weighted: Graph,
        modes: Spectrum,
        clean: Floats,
        white: Floats,
        scaling: float,
        is_model: bool,
    ) -> Floats:
        """Return the Fourier coefficients of the signal and the noise, as the filter meets them."""
        both = np.array([clean, white])
        both -= both.mean(axis=1, keepdims=True) * (not is_model)
        return np.asarray((both * degree_scaling(weighted, scaling)) @ modes.eigenvectors)

    @derived
    @staticmethod
    def gains(
        weighted: Graph, modes: Spectrum, responses: Response, response: Any, laplacian: str
    ) -> tuple[Floats, Floats, Floats]:
        """Return the gains at the eigenvalues; then the x and y of the responses as curves."""
        gains = lowest_gains(weighted, responses, modes.eigenvalues, laplacian)
        x = np.linspace(0, 1, 120) ** 2 * (modes.eigenvalues[-1] or 1)
        # A student's response may depend on the whole spectrum, so it is known only there.
        return (gains, x, responses(x)) if response is None else (gains, modes.eigenvalues, gains)

    @derived
    @staticmethod
    def expected(modes: Spectrum, alphas: Sequence[float], level: float) -> Floats:
        """Return the model's error, averaged over all draws."""
        return expected_error(modes.eigenvalues, alphas, level)

    @property
    def follows_model(self) -> bool:
        """Whether ``expected`` holds. With every degree 1, it does for any σ."""
        is_wiener = self.settings.response is None and (
            self.scaling == 0.5 or self.settings.stochastic
        )
        return bool(self.is_model and is_wiener and len(self.graph) <= _FULL_NODES)

    def result(self) -> Denoised:
        alpha, level, best = self.settings.alpha, self.level, np.nan
        try:
            trial, which = self.trial, self.alphas.index(alpha)
            best = self.alphas[int(trial.errors(level).argmin())]
        except NotYetError:
            trial, which = self.lone_trial, 0
        noise = level * self.white
        return Denoised(
            self.clean,
            self.clean + noise,
            trial.filtered(level, which),
            alpha,
            error=float(trial.errors(level)[which]),
            noisy_error=float(noise @ noise) / len(noise),
            best_alpha=best,
            predicted_alpha=self.predicted,
        )
