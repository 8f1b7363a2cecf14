"""The Wiener explorer's picture: three signals, their spectra, and the error at each α."""

from typing import Any

import numpy as np

from gsptutor.diffusion import interpolating_polynomial
from gsptutor.explorers.view import Changes, Track, derived
from gsptutor.explorers.wiener.model import Denoised, Denoising
from gsptutor.explorers.wiener.signals import signal_menu, takes_alpha
from gsptutor.graph.checks import check_count
from gsptutor.graph.spectrum import Spectrum
from gsptutor.graph.types import Floats
from gsptutor.views import charts, scales
from gsptutor.views.drawing import Drawing
from gsptutor.views.scales import number
from gsptutor.views.scene import Axis, Dots, Line, Panel, Rule, Scene
from gsptutor.views.style import BLUE, GREEN, GREY, INK, ORANGE, PINK

_POLYNOMIAL_NODES = 40
#: On a larger graph the picture does not wait for the spectrum, and gains its panels afterwards.
_QUICK_NODES = 600
_WAITING = {
    name: charts.notice(name.capitalize(), "The frequencies are", "not yet known.")
    for name in ("eigenvector", "response", "spectra")
}


class WienerView(Denoising):
    """The three signals, an eigenvector, the spectra and the errors."""

    @derived
    @staticmethod
    def headings(modes: Spectrum) -> list[str]:
        """Name the frequencies."""
        return [f"frequency {k}: ω² = {value:.3g}" for k, value in enumerate(modes.eigenvalues)]

    @derived
    @staticmethod
    def scale(clean: Floats) -> Axis:
        """Return the colour scale that the three signals share."""
        reach = 2 * float(clean.std()) or 1.0
        return scales.linear_axis("value", clean.mean() - reach, clean.mean() + reach)

    @derived
    @staticmethod
    def inputs(
        drawing: Drawing, clean: Floats, white: Floats, level: float, unit: float, scale: Axis
    ) -> list[Panel]:
        """Draw the clean and the noisy signal."""
        signals = {"Clean": clean, f"Noisy, n = {number(level * unit)}": clean + level * white}
        return [_signal_panel(drawing, title, values, scale) for title, values in signals.items()]

    @derived
    @staticmethod
    def eigenvector(drawing: Drawing, modes: Spectrum, frequency: int | None) -> tuple[int, Panel]:
        """Draw the chosen frequency's eigenvector."""
        k = int((modes.eigenvalues == 0).sum()) if frequency is None else frequency
        k = min(k, len(modes.eigenvalues) - 1)
        vector = modes.eigenvectors[:, k]
        title = f"Eigenvector {k}, ω² = {modes.eigenvalues[k]:.2g}"
        reach = np.quantile(np.abs(vector), 0.99) or np.abs(vector).max()
        return k, _signal_panel(drawing, title, vector, scales.linear_axis("entry", -reach, reach))

    def controls(self) -> list[str]:
        columns = ["column"] * (self._column_count() > 1)
        return ["signal", *columns, "noise", "sigma", "stochastic", "Resample"]

    def menus(self) -> dict[str, Any]:
        return {"signal": signal_menu(self.settings.graph)}

    def shown_values(self) -> Changes:
        return {"noise": self.level}

    def track(self) -> Track:
        return Track("alpha", "α", self.alphas, self.settings.alpha, rate=10)

    def click(self, action: str, index: int, shift: bool) -> Changes:
        return {"frequency": index}

    def scene(self, at: float) -> Scene:
        result, which = self.result(at), self.alphas.index(at)
        if self.settings.frequency is not None:
            check_count(self.settings.frequency, "frequency")
        has_modes = len(self.clean) <= _QUICK_NODES or self.if_ready("modes") is not None
        panels = {
            "clean": self.inputs[0],
            "noisy": self.inputs[1],
            "filtered": _signal_panel(self.drawing, "Filtered", result.filtered, self.scale),
            **(self._spectral_panels(which) if has_modes else _WAITING),
            "error": self._errors(result, self.expected if has_modes else None),
        }
        grid = [
            "clean clean noisy noisy filtered filtered eigenvector eigenvector",
            "response response response response response error error error",
            "spectra spectra spectra spectra spectra error error error",
        ]
        hint = "Click a frequency to see its eigenvector."
        return Scene(
            panels, grid, [1] * 8, [2.05, 0.95, 1.6], self._caption(result), hint, f"{at:g}"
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
            scales.linear_axis("gain", gains.min(initial=0), gains.max(initial=1)),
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
        return {"eigenvector": self.eigenvector[1], "response": response, "spectra": spectra}

    def _polynomial(self, x: Floats, which: int) -> Line | None:
        """Draw the polynomial in W that is the same filter, where it has few enough turns."""
        settings = self.settings
        if not settings.stochastic or settings.response or len(self.clean) > _POLYNOMIAL_NODES:
            return None
        values = interpolating_polynomial(self.weighted, self.alphas[which])(1 - x)
        return Line(x, values.clip(-10, 10), PINK, "polynomial in W", dashed=True)

    def _errors(self, result: Denoised, expected: Floats | None) -> Panel:
        alphas, errors = np.array(self.alphas), self.trial.errors(self.level)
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
        own = self.settings.response
        has_alpha = own is None or takes_alpha(own)
        subject = f"At α = {result.alpha:g} the filter" if has_alpha else "Your response"
        text = (
            f"{subject} takes the mean squared error from"
            f" {number(result.noisy_error)} to {number(result.error)}."
        )
        if own is None and 0 < result.predicted_alpha < np.inf:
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
                f" predicts n²/s² {'=' if self.is_model else '≈'} {number(result.predicted_alpha)}."
            )
        if self.settings.stochastic:
            text += " Every degree is 1, so σ changes nothing."
        return text + " Directions are ignored." * bool(self.settings.graph.directed)

    def _column_count(self) -> int:
        signal = self.settings.signal
        rows = self.settings.graph.signals.get(signal) if isinstance(signal, str) else signal
        return int(np.shape(rows)[1]) if np.ndim(rows) == 2 else 1


def _signal_panel(drawing: Drawing, title: str, values: Floats, scale: Axis) -> Panel:
    return drawing.panel(title, scales.by_value(values, scale, diverging=True), names=False)
