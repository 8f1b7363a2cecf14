"""From a series to its quantile graph, sample by sample, and back to a new series."""

from typing import Any

import numpy as np

from gsptutor import datasets
from gsptutor.explorers.series.panels import compared, spectra_panel
from gsptutor.explorers.settings import same
from gsptutor.explorers.view import Track, View, derived
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints
from gsptutor.series import autocorrelation, graph_to_series, quantile_bins, series_to_graph
from gsptutor.series.quantiles import transition_counts
from gsptutor.series.samples import as_series
from gsptutor.views import charts, scales
from gsptutor.views.drawing import Drawing
from gsptutor.views.scene import Line, Panel, Rule, Scene
from gsptutor.views.style import BLUE, GREY, INK, ORANGE

MAX_SAMPLES, MAX_QUANTILES = 1_000_000, 60
_WINDOW, _ONE_BY_ONE, _LAGS, _LONGEST_WALK = 200, 40, 40, 20_000


class QuantileView(View):
    """A series, the graph that grows from it, and a new series from a walk on that graph."""

    shows_graph = False

    @derived
    @staticmethod
    def samples(series: Any, noise: float) -> Floats:
        """Return the series that the setting names or holds."""
        if isinstance(series, str):
            options = {"noise": noise} if series == "periodic" else {}
            return datasets.load_series(series, **options)
        samples = as_series(series)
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
        both = {"original": samples, "walk": remade}
        edges = np.histogram_bin_edges(samples[np.isfinite(samples)], 16)
        shares = {
            name: (
                np.repeat(edges, 2)[1:-1],
                np.repeat(np.histogram(x, edges)[0] / np.isfinite(x).sum(), 2),
            )
            for name, x in both.items()
        }
        lags = min(_LAGS, len(remade) - 1)
        memory = {
            name: (np.arange(lags + 1.0), autocorrelation(x, lags)) for name, x in both.items()
        }
        return {
            "histogram": charts.chart(
                "Histogram",
                scales.linear_axis("value", edges[0], edges[-1]),
                scales.fitted_axis("share", *(y for _, y in shares.values()), zero=True),
                *compared(shares),
            ),
            "autocorrelation": charts.chart(
                "Autocorrelation",
                scales.linear_axis("lag", 0, lags, whole=True),
                scales.linear_axis("correlation", -1, 1),
                *compared(memory),
            ),
            "spectrum": spectra_panel(both),
        }

    def controls(self) -> list[str]:
        noise = ["noise"] * same(self.settings.series, "periodic")
        return ["view", "series", *noise, "quantiles", "New seed", "Walk this graph"]

    def track(self) -> Track:
        length = len(self.samples)
        later = np.geomspace(min(_ONE_BY_ONE, length), length, 40).round().astype(int).tolist()
        stops = sorted({*range(1, min(_ONE_BY_ONE, length)), *later})
        return self.steps("Samples read", stops, length, rate=4)

    def result(self) -> Graph:
        return self.whole

    def scene(self, at: int) -> Scene:
        bins, intervals = self.bins
        so_far = Graph(transition_counts(bins[:at], len(intervals)), directed=True)
        drawing, now = Drawing(so_far, self.whole.positions), bins[at - 1 : at]
        scale = scales.linear_axis("middle of the bin", intervals.min(), intervals.max())
        graph = drawing.panel(
            "The quantile graph",
            scales.by_value(intervals.mean(axis=1), scale),
            drawing.rings(now[now >= 0], "latest sample"),
        )
        panels = {
            "graph": graph,
            "first": self._series("The series and its bins", self.samples, at, BLUE),
            "new": self._series("A walk on the finished graph", self.remade, None, ORANGE),
            **self.comparisons,
        }
        grid = [
            "graph first first first new new new",
            "graph histogram histogram autocorrelation autocorrelation spectrum spectrum",
        ]
        readout = f"{at:,} of {len(bins):,}"
        return Scene(
            panels, grid, [3.1, *[1] * 6], [1, 1.1], self._caption(at, so_far), "", readout
        )

    def _series(self, title: str, samples: Floats, at: int | None, colour: str) -> Panel:
        start = 0 if at is None else max(at - _WINDOW, 0)
        window, intervals = samples[start : start + _WINDOW], self.bins[1]
        times = np.arange(start + 1.0, start + len(window) + 1)
        count = None if at is None else at - start
        return charts.chart(
            title,
            scales.linear_axis("time", start, start + len(window), whole=True),
            scales.fitted_axis("value", intervals),
            *(
                Rule(edge, GREY, upright=False, dashed=False, opacity=0.5)
                for edge in intervals[1:, 0]
            ),
            Line(times, window, colour, "sample", width=1.2, count=count),
            None if at is None else charts.point(at, samples[at - 1], INK),
        )

    def _caption(self, at: int, so_far: Graph) -> str:
        bins = self.bins[0]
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
        times = counted(int(so_far.adjacency[bins[at - 2], bins[at - 1]]), "time")
        return f"{text} The one before was in bin {bins[at - 2]}, a step now seen {times}."
