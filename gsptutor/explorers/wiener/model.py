"""The numbers behind the Wiener explorer: one signal and one draw of noise, at every α."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gsptutor.diffusion import expected_error, sinkhorn
from gsptutor.diffusion.denoising import Trial, degree_scaling, signal_strength
from gsptutor.diffusion.expansion import lowest_gains
from gsptutor.diffusion.response import Response
from gsptutor.explorers.settings import same
from gsptutor.explorers.view import View, derived
from gsptutor.explorers.wiener.signals import clean_signal, responses_for
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.spectrum import Spectrum, spectrum
from gsptutor.graph.types import Floats, Progress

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


class Denoising(View):
    """One signal and one draw of noise, filtered at every α of the slider."""

    @derived
    @staticmethod
    def weighted(graph: Graph, stochastic: bool, progress: Progress) -> Graph:
        """Scaling the weights."""
        graph = graph.to_undirected()
        typical = graph.adjacency.data.mean() if graph.adjacency.nnz else 1.0
        return sinkhorn(graph, loops=float(typical), progress=progress) if stochastic else graph

    @derived
    @staticmethod
    def modes(weighted: Graph, progress: Progress) -> Spectrum:
        """Finding the graph's frequencies."""
        count = None if len(weighted) <= _FULL_NODES else _LOWEST
        return spectrum(weighted, count=count, progress=progress)

    @derived
    @staticmethod
    def clean(weighted: Graph, signal: Any, column: int, seed: int) -> Floats:
        """Return the signal without noise."""
        return clean_signal(weighted, signal, column, seed)

    @derived
    @staticmethod
    def is_model(signal: Any) -> bool:
        """Tell whether the signal is drawn from the model. Any other has its mean taken out."""
        return same(signal, "model")

    @derived
    @staticmethod
    def unit(clean: Floats, is_model: bool) -> float:
        """Return the noise's standard deviation at level 1."""
        return 1.0 if is_model else float(clean.std()) or 1.0

    @derived
    @staticmethod
    def white(clean: Floats, unit: float, seed: int) -> Floats:
        """Return the noise at level 1."""
        draw = np.random.default_rng([check_count(seed, "seed"), 1]).normal(size=len(clean))
        return draw * unit

    @derived
    @staticmethod
    def level(noise: float | None, is_model: bool) -> float:
        """Return the level of the noise."""
        return (2.0 if is_model else 0.7) if noise is None else check_number(noise, "noise", 0, 1e6)

    @derived
    @staticmethod
    def unit_optimum(weighted: Graph, clean: Floats, is_model: bool) -> float:
        """Return n²/s² at noise level 1, with s² estimated if the signal is not the model's."""
        strength = signal_strength(weighted, clean - clean.mean())
        return 1.0 if is_model else float(clean.var() / strength) if strength > 0 else np.inf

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
    def trial(
        weighted: Graph,
        clean: Floats,
        white: Floats,
        responses: Response,
        sigma: float,
        is_model: bool,
        progress: Progress,
    ) -> Trial:
        """Filtering."""
        sigma = check_number(sigma, "sigma", -2, 3)
        return Trial(weighted, clean, white, responses, sigma=sigma, centred=not is_model)

    @derived
    @staticmethod
    def coefficients(
        weighted: Graph, modes: Spectrum, clean: Floats, white: Floats, sigma: float, is_model: bool
    ) -> Floats:
        """Return the Fourier coefficients of the signal and the noise, as the filter meets them."""
        both = np.array([clean, white])
        both -= both.mean(axis=1, keepdims=True) * (not is_model)
        return np.asarray((both * degree_scaling(weighted, sigma)) @ modes.eigenvectors)

    @derived
    @staticmethod
    def gains(
        weighted: Graph, modes: Spectrum, responses: Response, response: Any
    ) -> tuple[Floats, Floats, Floats]:
        """Return the gains at the eigenvalues; then the x and y of the responses as curves."""
        gains = lowest_gains(weighted, responses, modes.eigenvalues)
        x = np.linspace(0, 1, 120) ** 2 * (modes.eigenvalues[-1] or 1)
        if response is None:
            return gains, x, responses(x)
        # A student's response may depend on the whole spectrum, so it is known only there.
        x = np.union1d(x, modes.eigenvalues)
        return gains, x, np.column_stack([np.interp(x, modes.eigenvalues, y) for y in gains.T])

    @derived
    @staticmethod
    def expected(
        modes: Spectrum,
        alphas: Sequence[float],
        level: float,
        is_model: bool,
        sigma: float,
        response: Any,
    ) -> Floats | None:
        """Return the error averaged over all draws, where the model gives it."""
        is_whole = len(modes.eigenvalues) == len(modes.eigenvectors)
        applies = is_model and is_whole and sigma == 0.5 and response is None
        return expected_error(modes.eigenvalues, alphas, level) if applies else None

    def result(self, alpha: float | None = None) -> Denoised:
        alpha = alpha or self.settings.alpha
        which, errors = self.alphas.index(alpha), self.trial.errors(self.level)
        noise = self.level * self.white
        return Denoised(
            self.clean.copy(),
            self.clean + noise,
            self.trial.filtered(self.level, which),
            alpha,
            error=float(errors[which]),
            noisy_error=float(noise @ noise) / len(noise),
            best_alpha=self.alphas[int(errors.argmin())],
            predicted_alpha=self.level**2 * self.unit_optimum if self.level else 0.0,
        )
