"""From a series to its quantile graph, sample by sample, and back to a new series."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gsptutor import datasets
from gsptutor.explorers.scene import Scene, button, derived, reseed, same
from gsptutor.explorers.series.panels import SHOW, compared, spectra_panel
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints
from gsptutor.interactive.controls import Control, Menu, Slider, evenly
from gsptutor.pictures import charts, scales
from gsptutor.pictures.drawing import drawing_of
from gsptutor.pictures.graphs import draw
from gsptutor.pictures.marks import Line, Panel, Rule
from gsptutor.pictures.style import BLUE, GREY, INK, RED
from gsptutor.series import autocorrelation, graph_to_series, quantile_bins, series_to_graph
from gsptutor.series.quantiles import transition_counts
from gsptutor.series.samples import as_series

MAX_SAMPLES, MAX_QUANTILES = 1_000_000, 60
_WINDOW, _ONE_BY_ONE, _LAGS, _LONGEST_WALK = 200, 40, 40, 20_000


class Quantiles(Scene):
    """A series, the graph that grows from it, and a new series from a walk on that graph."""

    grid = (
        "graph first first first new new new",
        "graph histogram histogram autocorrelation autocorrelation spectrum spectrum",
    )
    columns, rows = (3.1, *[1] * 6), (1, 1.1)
    shows_graph = False

    @derived
    @staticmethod
    def samples(series: Any, noise: float) -> Floats:
        """Return the series that the setting names or holds."""
        if isinstance(series, str):
            return datasets.load_series(
                series, **({"noise": noise} if series == "periodic" else {})
            )
        samples = np.asarray(as_series(series))
        remedy = "gt.series_to_graph goes much further."
        check_size(len(samples), MAX_SAMPLES, "The explorer", remedy, unit="samples")
        return samples

    @derived
    @staticmethod
    def whole(samples: Floats, quantiles: int) -> Graph:
        """Return the quantile graph of the whole series."""
        graph = series_to_graph(samples, check_count(quantiles, "quantiles", 1, MAX_QUANTILES))
        turn = np.pi * (-0.5 - 2 * (np.arange(len(graph)) + 0.5) / len(graph))
        return Graph(graph, positions=np.c_[np.cos(turn), np.sin(turn)], name="quantile graph")

    @derived
    @staticmethod
    def bins(samples: Floats, quantiles: int) -> tuple[Ints, Floats]:
        """Return each sample's bin, and the bins' intervals."""
        return quantile_bins(samples, quantiles)

    @derived
    @staticmethod
    def remade(whole: Graph, samples: Floats, seed: int) -> Floats:
        """Return a new series from a walk on the graph."""
        return graph_to_series(whole, min(len(samples), _LONGEST_WALK), seed=seed)

    @derived
    @staticmethod
    def comparisons(samples: Floats, remade: Floats) -> dict[str, Panel]:
        """Compare the two series by histogram, autocorrelation and spectrum."""
        both, lags = {"original": samples, "walk": remade}, min(_LAGS, len(remade) - 1)
        edges = np.histogram_bin_edges(samples[np.isfinite(samples)], 16)
        counts = {
            name: np.histogram(x, edges)[0] / np.isfinite(x).sum() for name, x in both.items()
        }
        shares = {name: (np.repeat(edges, 2)[1:-1], np.repeat(y, 2)) for name, y in counts.items()}
        memory = {
            name: (np.arange(lags + 1.0), autocorrelation(x, lags)) for name, x in both.items()
        }
        return {
            "histogram": compared("Histogram", shares, xlabel="value", ylabel="share", ymarks=0),
            "memory": compared(
                "Autocorrelation", memory, xlabel="lag", ylabel="correlation", ylim=(-1, 1)
            ),
            "spectrum": spectra_panel(both),
        }

    @property
    def so_far(self) -> Graph:
        """The graph of the samples that have been read."""
        bins, intervals = self.bins
        counts = transition_counts(bins[: self.step], len(intervals))
        return Graph(counts, directed=True, positions=self.whole.positions)

    def steps(self) -> tuple[Sequence[int], int]:
        length = len(self.samples)
        later = np.geomspace(min(_ONE_BY_ONE, length), length, 40).round().astype(int).tolist()
        return sorted({*range(1, min(_ONE_BY_ONE, length)), *later}), length

    def controls(self) -> dict[str, Control | None]:
        noise = Slider(evenly(0, 1, 0.02), label="Noise", help="From periodic (0) to random (1).")
        return {
            "view": SHOW,
            "series": Menu(
                {title: name for name, title in datasets.SERIES.items()},
                label="Series",
                help="The series to read.",
            ),
            "noise": noise if same(self.settings.series, "periodic") else None,
            "quantiles": Slider(range(2, 31), label="Quantiles", help="The number of bins."),
            "seed": reseed("New seed"),
            "walk": button(
                "Walk this graph", "Turn it back into a series.", graph=self.whole, view="walk"
            ),
            "step": self.play("Samples read", 4, lambda step: f"{step:,} of {len(self.samples):,}"),
        }

    def result(self) -> Graph:
        return self.whole

    def graph_panel(self) -> Panel:
        (bins, intervals), graph = self.bins, self.so_far
        now = bins[self.step - 1 : self.step]
        picture = draw(
            graph, intervals.mean(axis=1), title="The quantile graph", label="middle of the bin"
        )
        return picture[0].over(drawing_of(graph).rings(now[now >= 0], "latest sample"))

    def first_panel(self) -> Panel:
        panel = self._series("The series and its bins", self.samples, self.step, BLUE)
        return panel.over(charts.point(self.step, self.samples[self.step - 1], INK))

    def new_panel(self) -> Panel:
        return self._series(
            "A walk on the finished graph", self.remade, min(_WINDOW, len(self.remade)), RED
        )

    def _series(self, title: str, samples: Floats, read: int, colour: str) -> Panel:
        start, intervals = max(read - _WINDOW, 0), self.bins[1]
        window = samples[start : start + _WINDOW]
        times = np.arange(start + 1.0, start + len(window) + 1)
        return charts.chart(
            title,
            scales.fixed("time", start, start + len(window), whole=True),
            scales.fitted("value", intervals),
            *(Rule(edge, False, False, colour=GREY, opacity=0.5) for edge in intervals[1:, 0]),
            Line(times, window, name="value", colour=colour, width=1.2, count=read - start),
        )

    def histogram_panel(self) -> Panel:
        return self.comparisons["histogram"]

    def autocorrelation_panel(self) -> Panel:
        return self.comparisons["memory"]

    def spectrum_panel(self) -> Panel:
        return self.comparisons["spectrum"]

    def caption(self) -> str:
        bins, at = self.bins[0], self.step
        if at == len(bins):
            return (
                f"{' '.join(self.whole.notes)} Bins run clockwise from low to high, and wider"
                " arrows were taken more often. A walk on it remembers only the present bin:"
                " compare the two series at longer lags."
            )
        if bins[at - 1] < 0:
            return f"Sample {at:,} is missing, and no edge spans a gap."
        text = f"Sample {at:,} falls in bin {bins[at - 1]}."
        if at == 1 or bins[at - 2] < 0:
            return text
        times = counted(int(self.so_far.adjacency[bins[at - 2], bins[at - 1]]), "time")
        return f"{text} The one before was in bin {bins[at - 2]}, a step now seen {times}."
