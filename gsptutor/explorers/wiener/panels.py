"""The Wiener explorer's picture: three signals, their spectra, and the error at each α."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gsptutor.diffusion import interpolating_polynomial
from gsptutor.explorers.diffusion.model import SIGMA
from gsptutor.explorers.scene import NotYetError, derived, reseed
from gsptutor.explorers.wiener.model import ALPHAS, Denoised, Denoising
from gsptutor.explorers.wiener.signals import signal_menu, takes_alpha
from gsptutor.graph.checks import check_count
from gsptutor.graph.operators import is_normalized
from gsptutor.graph.spectrum import Spectrum
from gsptutor.graph.types import Floats
from gsptutor.interactive.controls import Control, Menu, Play, Settings, Slider, Switch, evenly
from gsptutor.interactive.gestures import Tap
from gsptutor.pictures import charts, scales
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Dots, Line, Panel, Rule
from gsptutor.pictures.style import BLUE, GREEN, GREY, INK, ORANGE, PINK
from gsptutor.pictures.words import number

_POLYNOMIAL_NODES = 40
_LAPLACIANS = {"normalised": "normalized", "D − W": "combinatorial"}


class Wiener(Denoising):
    """The three signals, an eigenvector, the spectra and the errors."""

    grid = (
        "clean clean noisy noisy filtered filtered eigenvector eigenvector",
        "response response response response response error error error",
        "spectra spectra spectra spectra spectra error error error",
    )
    columns, rows = (1,) * 8, (2.05, 0.95, 1.6)

    @derived
    @staticmethod
    def headings(modes: Spectrum) -> list[str]:
        """Name the frequencies."""
        return [f"frequency {k}: ω² = {value:.3g}" for k, value in enumerate(modes.eigenvalues)]

    @property
    def now(self) -> Denoised:
        """The signals at the α on view."""
        return self.result()

    @property
    def chosen(self) -> int:
        """The number of the frequency on view."""
        eigenvalues, k = self.modes.eigenvalues, self.settings.frequency
        k = int((eigenvalues == 0).sum()) if k is None else check_count(k, "frequency")
        return min(k, len(eigenvalues) - 1)

    def shown(self) -> Settings:
        return {"noise": self.level}

    def controls(self) -> dict[str, Control | None]:
        columns = 1 if self.table is None else self.table.shape[1]
        hint = "Click a frequency to see its eigenvector."
        return {
            "signal": Menu(signal_menu(self.graph), label="Signal", help="The clean signal."),
            "column": Slider(range(columns), label="Column", help="Which of the signal's columns.")
            if columns > 1
            else None,
            "noise": Slider(evenly(0, 5, 0.05), label="Noise", help="Its standard deviation."),
            "laplacian": Menu(
                _LAPLACIANS, label="Laplacian", help="Whose frequencies the filter works on."
            ),
            "sigma": SIGMA if is_normalized(self.settings.laplacian) else None,
            "stochastic": Switch(label="Doubly stochastic", help="Make every degree 1."),
            "seed": reseed("Resample"),
            "alpha": Play(ALPHAS, rate=10, label="α", help="The strength of the smoothing."),
            "frequency": Tap(
                lambda k, shift, _: {"frequency": k}, ["response", "spectra"], help=hint
            ),
        }

    def clean_panel(self) -> Panel:
        return self._signal("Clean", self.clean, self.clean)

    def noisy_panel(self) -> Panel:
        return self._signal(
            f"Noisy, n = {number(self.level * self.unit)}", self.now.noisy, self.clean
        )

    def filtered_panel(self) -> Panel:
        clean, filtered = self.clean, self.now.filtered
        # On the clean signal's scale, what a high-pass leaves would be one flat colour.
        is_apart = (
            abs(filtered.mean() - clean.mean()) > clean.std() or filtered.std() < clean.std() / 4
        )
        if self.settings.response is not None and is_apart:
            return self._signal("Filtered, on its own scale", filtered, filtered)
        return self._signal("Filtered", filtered, clean)

    def _signal(self, title: str, values: Floats, typical: Floats) -> Panel:
        reach = 2 * float(typical.std()) or 1.0
        limits = float(typical.mean()) - reach, float(typical.mean()) + reach
        return draw(self.graph, values, title=title, limits=limits, label="value")[0]

    def eigenvector_panel(self) -> Panel:
        vector, value = self.modes.eigenvectors[:, self.chosen], self.modes.eigenvalues[self.chosen]
        reach = np.quantile(np.abs(vector), 0.99) or np.abs(vector).max()
        title = f"Eigenvector {self.chosen}, ω² = {value:.2g}"
        return draw(self.graph, vector, title=title, limits=(-reach, reach), label="entry")[0]

    def response_panel(self) -> Panel:
        (gains, x, curves), which = self.gains, self.alphas.index(self.settings.alpha)
        details = {"ω²": self.modes.eigenvalues, "gain": gains[:, which]}
        return charts.chart(
            "The response 1/(1 + αω²)" if self.settings.response is None else "Your response",
            replace(self._frequencies(), label="", ticks=(), fine_ticks=()),
            scales.fixed("gain", gains.min(initial=0), gains.max(initial=1)),
            Rule(self.modes.eigenvalues[self.chosen], colour=GREY),
            Line(x, curves[:, which], name="gain", colour=BLUE),
            self._polynomial(x),
            replace(self._dots(gains[:, which], "", BLUE), details=details),
        )

    def _polynomial(self, x: Floats) -> Line | None:
        """Draw the polynomial in W that is the same filter, where it has few enough turns."""
        settings = self.settings
        if not settings.stochastic or settings.response or len(self.graph) > _POLYNOMIAL_NODES:
            return None
        values = interpolating_polynomial(self.weighted, settings.alpha)(1 - x).clip(-10, 10)
        return Line(x, values, name="polynomial in W", colour=PINK, dashed=True)

    def spectra_panel(self) -> Panel:
        clean, white = self.coefficients
        noisy = np.abs(clean + self.level * white)
        gains = self.gains[0][:, self.alphas.index(self.settings.alpha)]
        top = 1.5 * max(noisy.max(), np.abs(clean).max()) or 1
        return charts.chart(
            "Spectra" + (" of D^(σ−½) · signal" if self.scaling != 0.5 else ""),
            self._frequencies(),
            scales.fixed("|coefficient|", top / 1e4, top, log=True),
            Rule(self.modes.eigenvalues[self.chosen], colour=GREY),
            replace(self._dots(noisy, "noisy", ORANGE), shape=2),
            replace(self._dots(np.abs(clean), "clean", INK, 0.75), shape=1, opacity=0.55),
            self._dots(noisy * np.abs(gains), "filtered", BLUE),
        )

    def _frequencies(self) -> scales.Axis:
        count, size, top = len(self.headings), len(self.graph), self.modes.eigenvalues[-1] or 1
        label = "frequency ω²" + (f" (the lowest {count} of {size:,})" if count < size else "")
        return scales.fixed(label, -0.015 * top, 1.015 * top)

    def _dots(self, y: Floats, name: str, colour: str, size: float = 1) -> Dots:
        radius = size * float(np.clip(28 / np.sqrt(len(y)), 1.1, 3.5))
        x, headings = self.modes.eigenvalues, self.headings
        return Dots(x, y, name=name, colour=colour, radius=radius, headings=headings, is_data=True)

    def error_panel(self) -> Panel:
        alphas, errors, expected = np.array(self.alphas), self.trial.errors(self.level), None
        with suppress(NotYetError):
            expected = self.expected if self.follows_model else None
        is_predicted = self.settings.response is None and 0 < self.predicted < np.inf
        return charts.chart(
            "Error",
            scales.fixed("α", alphas[0], alphas[-1], log=True),
            scales.fitted("mean squared error", errors, [] if expected is None else expected, 0),
            Rule(self.predicted, name="predicted best", colour=GREEN) if is_predicted else None,
            None if expected is None else Line(alphas, expected, name="expected", colour=GREY),
            Line(alphas, errors, name="this draw", colour=BLUE),
            charts.point(self.now.alpha, self.now.error, BLUE),
        )

    def caption(self) -> str:
        now, own = self.now, self.settings.response
        subject = (
            f"At α = {now.alpha:g} the filter"
            if own is None or takes_alpha(own)
            else "Your response"
        )
        change = f"from {number(now.noisy_error)} to {number(now.error)}"
        text = f"{subject} takes the mean squared error {change}."
        if (
            own is None
            and 0 < self.predicted < np.inf
            and np.isfinite(ratio := now.alpha / now.best_alpha)
        ):
            verdict = "Noise gets through" if ratio < 0.6 else "Signal is lost"
            text += (
                f" {'That is near the best' if 0.6 <= ratio <= 1.7 else verdict}: this draw does"
                f" best at α = {now.best_alpha:g}, and the model predicts"
                f" n²/s² {'=' if self.is_model else '≈'} {number(self.predicted)}."
            )
        if self.settings.stochastic:
            text += " Every degree is 1, so σ changes nothing."
        return text + " Directions are ignored." * self.graph.directed
