"""From what users pass as a time series to an array."""

from typing import Any

import numpy as np

from gsptutor.graph.convert import is_instance
from gsptutor.graph.types import Floats


def as_series(series: Any) -> Floats:
    """Return the samples as floats, with NaN at the gaps. The result may share the input's memory.

    >>> as_series([1, None, 3])
    array([ 1., nan,  3.])
    """
    if _has_times(series):
        from gsptutor.io import read_series  # Only pandas users pay for importing it.

        return np.asarray(read_series(series, missing=None))
    try:
        if (kind := np.asarray(series).dtype.kind) in "cM":
            raise TypeError("it is complex" if kind == "c" else "it holds dates")
        samples = np.asarray(series, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"series must hold real numbers: {error}. To open a file, use gt.read_series."
        ) from None
    if np.ma.isMaskedArray(series):
        samples = np.where(np.ma.getmaskarray(series), np.nan, samples)
    if samples.ndim == 2 and samples.shape[1] == 1:
        samples = samples[:, 0]
    if samples.ndim != 1:
        raise ValueError(f"series must be one column of numbers, not shape {samples.shape}.")
    if np.isinf(samples).any():
        where = np.isinf(samples).argmax()
        raise ValueError(f"series is {samples[where]} at sample {where}. Mark gaps with NaN.")
    if np.isnan(samples).all():
        raise ValueError("series has no samples. Pass at least one number that is not NaN.")
    return samples


def _has_times(series: Any) -> bool:
    """Tell a pandas table that may hold times, in its index or in a column beside the samples."""
    if not (is_instance(series, "pandas", "Series") or is_instance(series, "pandas", "DataFrame")):
        return False
    index = series.index
    return series.size > len(series) or index.name is not None or hasattr(index, "year")
