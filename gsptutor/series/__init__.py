"""Graphs to time series and back: node maps, walks, quantile graphs and smoothness."""

from gsptutor.series.maps import METHODS, map_nodes
from gsptutor.series.nodemap import NodeMap, Snapshot, equal_intervals, ordering_cost
from gsptutor.series.quantiles import quantile_bins, series_to_graph
from gsptutor.series.smoothness import autocorrelation, mean_squared_step, power_spectrum
from gsptutor.series.walks import amplitudes_along, graph_to_series, series_walk

__all__ = [
    "METHODS",
    "NodeMap",
    "Snapshot",
    "amplitudes_along",
    "autocorrelation",
    "equal_intervals",
    "graph_to_series",
    "map_nodes",
    "mean_squared_step",
    "ordering_cost",
    "power_spectrum",
    "quantile_bins",
    "series_to_graph",
    "series_walk",
]
