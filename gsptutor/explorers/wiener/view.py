"""The Wiener explorer's picture: three signals, their spectra, and the error at each α."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gsptutor.diffusion import expected_error, interpolating_polynomial, sinkhorn
from gsptutor.diffusion.denoising import Trial, degree_scaling, signal_strength
from gsptutor.diffusion.response import Response
from gsptutor.explorers.settings import same
from gsptutor.explorers.view import Changes, Track, View, derived
from gsptutor.explorers.wiener.signals import clean_signal, responses_for, signal_menu
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.spectrum import Spectrum, spectrum
from gsptutor.graph.types import Floats, Progress
from gsptutor.views import charts, scales
from gsptutor.views.drawing import Drawing
from gsptutor.views.scales import number
from gsptutor.views.scene import Axis, Dots, Line, Panel, Rule, Scene
from gsptutor.views.style import BLUE, GREEN, GREY, INK, ORANGE, PINK

#: Larger graphs show only their lowest frequencies.
_FULL_NODES, _LOWEST = 3_500, 40
_POLYNOMIAL_NODES = 40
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
    #: The α with the least error in this draw, among the slider's; and n²/s², which the model predicts.
    best_alpha: float
    predicted_alpha: float

    def __repr__(self) -> str:
        change = f"from {self.noisy_error:.3g} to {self.error:.3g}"
        return f"Denoised at alpha = {self.alpha:g}: the mean squared error goes {change}"


class WienerView(View):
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
        if len(weighted) <= _FULL_NODES:
            return spectrum(weighted)
        return spectrum(weighted, count=_LOWEST)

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
    def white(clean: Floats, is_model: bool, seed: int) -> Floats:
        """Return the noise at level 1."""
        draw = np.random.default_rng([check_count(seed, "seed"), 1]).normal(size=len(clean))
        return draw if is_model else draw * (clean.std() or 1)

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
        modes: Spectrum,  # Found first, since filtering is quicker with it.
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
    def gains(modes: Spectrum, responses: Response) -> tuple[Floats, Floats, Floats]:
        """Return the gains at the eigenvalues; then the x and y of the responses as curves."""
        x = np.linspace(0, 1, 120) ** 2 * (modes.eigenvalues[-1] or 1)
        return responses(modes.eigenvalues), x, responses(x)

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

    @derived
    @staticmethod
    def scale(clean: Floats) -> Axis:
        """Return the colour scale that the three signals share."""
        reach = float(np.quantile(np.abs(clean - clean.mean()), 0.98)) * 1.3 or 1.0
        return scales.linear_axis("value", clean.mean() - reach, clean.mean() + reach)

    @derived
    @staticmethod
    def inputs(
        drawing: Drawing, clean: Floats, white: Floats, level: float, scale: Axis
    ) -> list[Panel]:
        """Draw the clean and the noisy signal."""
        signals = {"Clean": clean, "Noisy": clean + level * white}
        return [_signal_panel(drawing, title, values, scale) for title, values in signals.items()]

    @derived
    @staticmethod
    def eigenvector(drawing: Drawing, modes: Spectrum, frequency: int) -> tuple[int, Panel]:
        """Draw the chosen frequency's eigenvector."""
        k = min(check_count(frequency, "frequency"), len(modes.eigenvalues) - 1)
        vector, title = (
            modes.eigenvectors[:, k],
            f"Eigenvector {k}, ω² = {modes.eigenvalues[k]:.2g}",
        )
        reach = np.abs(vector).max()
        return k, _signal_panel(drawing, title, vector, scales.linear_axis("entry", -reach, reach))

    def controls(self) -> list[str]:
        columns = ["column"] * (self._column_count() > 1)
        return ["signal", *columns, "noise", "sigma", "stochastic", "Resample"]

    def menus(self) -> dict[str, Any]:
        own = self.settings.signal
        return {
            "signal": signal_menu(self.settings.graph)
            | ({} if isinstance(own, str) else {"Your own": own})
        }

    def shown_values(self) -> Changes:
        return {"noise": self.level}

    def track(self) -> Track:
        return Track("alpha", "α", self.alphas, self.settings.alpha, rate=10)

    def click(self, action: str, index: int, shift: bool) -> Changes:
        return {"frequency": index}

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
            best_alpha=self.alphas[errors.argmin()],
            predicted_alpha=self.level**2 * self.unit_optimum if self.level else 0.0,
        )

    def scene(self, at: float) -> Scene:
        result, which = self.result(at), self.alphas.index(at)
        panels = {
            "clean": self.inputs[0],
            "noisy": self.inputs[1],
            "filtered": _signal_panel(self.drawing, "Filtered", result.filtered, self.scale),
            "eigenvector": self.eigenvector[1],
            **self._spectral_panels(which),
            "error": self._errors(result),
        }
        grid = [
            "clean clean noisy noisy filtered filtered eigenvector eigenvector",
            "response response response response response error error error",
            "spectra spectra spectra spectra spectra error error error",
        ]
        hint = "Click a frequency to see its eigenvector."
        return Scene(
            panels, grid, [1] * 8, [1.95, 0.9, 1.65], self._caption(result), hint, f"{at:g}"
        )

    def _spectral_panels(self, which: int) -> dict[str, Panel]:
        eigenvalues, (gains, x, curves) = self.modes.eigenvalues, self.gains
        clean, white = self.coefficients
        noisy = np.abs(clean + self.level * white)
        count, size = len(eigenvalues), len(self.clean)
        label = "frequency ω²" + (f" (the lowest {count} of {size:,})" if count < size else "")
        axis = scales.linear_axis(label, -0.015 * x[-1], 1.015 * x[-1])
        radius = float(np.clip(28 / np.sqrt(count), 1.1, 3.5))
        chosen = Rule(eigenvalues[self.eigenvector[0]], GREY)
        is_own = self.settings.response is not None
        response = charts.chart(
            "Your response" if is_own else "The response 1/(1 + αω²)",
            Axis("", axis.low, axis.high),
            scales.linear_axis("gain", min(gains.min(), 0), max(gains.max(), 1)),
            chosen,
            Line(x, curves[:, which], BLUE, "gain"),
            self._polynomial(x, which),
            Dots(
                eigenvalues,
                gains[:, which],
                BLUE,
                action="frequency",
                radius=radius,
                headings=self.headings,
                details={"ω²": eigenvalues, "gain": gains[:, which]},
            ),
        )
        top = max(noisy.max(), np.abs(clean).max())
        spectra = charts.chart(
            "Spectra" + (" of D^(σ−½) · signal" if self.settings.sigma != 0.5 else ""),
            axis,
            scales.log_axis("|coefficient|", 0, top, decades=4),
            chosen,
            Dots(
                eigenvalues,
                noisy,
                ORANGE,
                "noisy",
                action="frequency",
                headings=self.headings,
                radius=radius,
                shape=2,
            ),
            Dots(eigenvalues, np.abs(clean), INK, "clean", 0.55, radius=0.75 * radius, shape=1),
            Dots(eigenvalues, noisy * np.abs(gains[:, which]), BLUE, "filtered", radius=radius),
        )
        return {"response": response, "spectra": spectra}

    @derived
    @staticmethod
    def headings(modes: Spectrum) -> list[str]:
        """Name the frequencies."""
        return [f"frequency {k}: ω² = {value:.3g}" for k, value in enumerate(modes.eigenvalues)]

    def _polynomial(self, x: Floats, which: int) -> Line | None:
        """Draw the polynomial in W that is the same filter, where it has few enough turns."""
        settings = self.settings
        if not settings.stochastic or settings.response or len(self.clean) > _POLYNOMIAL_NODES:
            return None
        values = interpolating_polynomial(self.weighted, self.alphas[which])(1 - x)
        return Line(x, values.clip(-10, 10), PINK, "polynomial in W", dashed=True)

    def _errors(self, result: Denoised) -> Panel:
        alphas, errors, expected = (
            np.array(self.alphas),
            self.trial.errors(self.level),
            self.expected,
        )
        is_predicted = self.settings.response is None and 0 < result.predicted_alpha < np.inf
        return charts.chart(
            "Error",
            scales.log_axis("α", alphas[0], alphas[-1]),
            scales.fitted_axis(
                "mean squared error", errors, errors if expected is None else expected, zero=True
            ),
            Rule(result.predicted_alpha, GREEN, "predicted best") if is_predicted else None,
            None if expected is None else Line(alphas, expected, GREY, "expected"),
            Line(alphas, errors, BLUE, "this draw"),
            charts.point(result.alpha, result.error, BLUE),
        )

    def _caption(self, result: Denoised) -> str:
        text = (
            f"At α = {result.alpha:g} the filter takes the mean squared error from"
            f" {number(result.noisy_error)} to {number(result.error)}."
        )
        if self.settings.response is None and 0 < result.predicted_alpha < np.inf:
            ratio = result.alpha / result.best_alpha
            verdict = (
                "Noise gets through"
                if ratio < 0.6
                else "Signal is lost"
                if ratio > 1.7
                else "That is near the best"
            )
            text += (
                f" {verdict}: this draw does best at α = {result.best_alpha:g}, and the model"
                f" predicts {'' if self.is_model else 'about '}n²/s² = {number(result.predicted_alpha)}."
            )
        if self.settings.stochastic:
            text += " Every degree is 1, so σ changes nothing."
        return text + " Directions are ignored." * self.settings.graph.directed

    def _column_count(self) -> int:
        signal = self.settings.signal
        rows = self.settings.graph.signals.get(signal) if isinstance(signal, str) else signal
        return int(np.shape(rows)[1]) if np.ndim(rows) == 2 else 1


def _signal_panel(drawing: Drawing, title: str, values: Floats, scale: Axis) -> Panel:
    return drawing.panel(title, scales.by_value(values, scale, diverging=True), names=False)
