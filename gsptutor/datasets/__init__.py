"""Graphs and series to learn on: some made or shipped here, some downloaded on first use."""

from gsptutor.datasets.catalogue import DOWNLOADS, OFFLINE, SERIES, load, load_series
from gsptutor.datasets.fetching import DownloadError, prefetch

__all__ = ["DOWNLOADS", "OFFLINE", "SERIES", "DownloadError", "load", "load_series", "prefetch"]
