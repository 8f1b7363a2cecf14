"""From a time series to a graph (Campanharo et al., "Duality between time series and networks")."""

from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Ints
from gsptutor.series.samples import as_series

MAX_SAMPLES = 30_000_000
MAX_QUANTILES = 3_000


def quantile_bins(series: Any, quantiles: int) -> tuple[Ints, Floats]:
    """Cut the range of a series into bins that hold equally many samples.

    Equal values share a bin: the one in which the middle of their run falls. Bins that this leaves
    empty are dropped.

    Twin: ``gt.textbook.quantile_bins``.

    Returns
    -------
    bins
        Each sample's bin, from 0 for the lowest, and -1 at a gap.
    intervals
        Each bin's (low, high).

    Examples
    --------
    >>> quantile_bins([5, 1, np.nan, 2, 9], 2)
    (array([ 1,  0, -1,  0,  1]), array([[1. , 3.5], [3.5, 9. ]]))
    """
    samples = as_series(series)
    quantiles = check_count(quantiles, "quantiles", 1, MAX_QUANTILES)
    check_size(len(samples), MAX_SAMPLES, "A quantile graph", "Pass a part.", unit="samples")
    is_gap = np.isnan(samples)
    rising = np.sort(samples)[: len(samples) - np.count_nonzero(is_gap)]  # NaN sorts last.
    if len(rising) < max(quantiles, 2):
        raise ValueError(
            f"Too little data: {counted(len(rising), 'sample')} for {counted(quantiles, 'bin')}."
            " Pass a longer series, or fewer quantiles."
        )
    # Each boundary's place among the sorted samples, in whole numbers so that nothing is rounded.
    index, remainder = np.divmod(np.arange(quantiles + 1) * (len(rising) - 1), quantiles)
    below, above = rising[index], rising[index + (remainder > 0)]
    boundaries = below + (above - below) * (remainder / quantiles)
    # A run of equal values that spans a boundary goes above it if its middle does.
    ties = below[1:]
    twice_middles = np.searchsorted(rising, ties) + np.searchsorted(rising, ties, "right") - 1
    goes_above = twice_middles * quantiles > 2 * np.arange(1, quantiles + 1) * (len(rising) - 1)
    tops = np.where(goes_above, np.nextafter(ties, -np.inf), ties)
    kept = np.flatnonzero(np.diff(np.searchsorted(rising, tops, "right"), prepend=0))
    bins = np.searchsorted(tops[kept], samples)
    bins[is_gap] = -1
    return bins, np.column_stack([boundaries[kept], boundaries[kept + 1]])


def transition_counts(bins: Ints, count: int) -> Ints:
    """Return how often bin i is followed by bin j. A gap, which is -1, counts for neither.

    >>> transition_counts(np.array([0, 1, 1, -1, 0]), 2).tolist()
    [[0, 1], [0, 1]]
    """
    # Shifted by one, gaps get row and column 0 of the table, which are then cut off.
    side = count + 1
    pairs = bins[:-1] * side + bins[1:] + (side + 1)
    return np.bincount(pairs, minlength=side**2).reshape(side, side)[1:, 1:]


def series_to_graph(series: Any, quantiles: int) -> Graph:
    """Return the quantile graph: w_ij counts the samples in bin i that are followed by one in j.

    Twin: ``gt.textbook.series_to_graph``.

    Parameters
    ----------
    series
        Numbers in order of time. NaN marks a gap, which no edge spans.
    quantiles
        The number of bins. They become the nodes 0, 1, ... from low to high, and the graph keeps
        their ranges as ``intervals``.

    Examples
    --------
    >>> g = gt.series_to_graph([1, 2, 8, 9, 3, 7], 2)
    >>> g.adjacency.toarray()
    array([[1., 2.],
           [1., 1.]])
    """
    bins, intervals = quantile_bins(series, quantiles)
    counts = transition_counts(bins, len(intervals))
    if not counts.any():
        raise ValueError("Too little data: no two samples are consecutive. Fill or drop the gaps.")
    gaps, dropped = np.count_nonzero(bins < 0), quantiles - len(intervals)
    notes = [f"The quantile graph of {counted(len(bins) - gaps, 'sample')}."]
    if gaps:
        notes.append(f"Skipped {counted(gaps, 'missing sample')}: no edge spans a gap.")
    if dropped:
        notes.append(f"Dropped {counted(dropped, 'empty bin')}: equal values share a bin.")
    return Graph(counts, directed=True, intervals=intervals, notes=notes)
