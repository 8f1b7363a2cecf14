"""How smooth a time series is. Gaps (NaN) are skipped."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gsptutor.graph.checks import check_count
from gsptutor.graph.types import Floats
from gsptutor.series.samples import as_series

#: The number of samples in each stretch that the power spectrum averages over.
SEGMENT = 256


def mean_squared_step(series: Any) -> float:
    """Return the mean of (x[t+1] - x[t])².

    It grows with the scale of the series: divide by the variance to compare two node maps.

    >>> mean_squared_step([0, 1, 4])
    5.0
    """
    steps = np.diff(as_series(series))
    if np.isnan(steps).all():
        raise ValueError("Too little data: a step needs two consecutive samples.")
    return float(np.nanmean(steps**2))


def autocorrelation(series: Any, lags: int) -> Floats:
    """Return r(k) = Σ y[t] y[t+k] / Σ y[t]² for k = 0..lags, where y is the series less its mean.

    A constant series predicts itself perfectly, and gets 1 at every lag.

    >>> autocorrelation([1, -1, 1, -1], 2)
    array([ 1.  , -0.75,  0.5 ])
    """
    swings = _centred(series)
    lags = check_count(lags, "lags", 0, len(swings) - 1)
    if not swings.any():
        return np.ones(lags + 1)
    swings /= np.abs(swings).max()  # So that no square overflows or vanishes.
    padded = np.append(swings, np.zeros(lags))
    if lags <= 500:
        sums = np.correlate(padded, swings)
    else:  # The same sums, sooner: they are the inverse transform of the power.
        sums = np.fft.irfft(np.abs(np.fft.rfft(padded)) ** 2, len(padded))[: lags + 1]
    return np.asarray(sums / sums[0])


def power_spectrum(series: Any) -> tuple[Floats, Floats]:
    """Return frequencies, from 0 to 0.5 cycles a sample, and the power density at each.

    This is Welch's estimate: the mean squared Fourier transform of tapered, half-overlapping
    stretches. (Importing SciPy's would hold up an explorer's first picture.)

    >>> frequencies, power = power_spectrum(np.sin(2 * np.pi * np.arange(1000) / 8))
    >>> float(frequencies[power.argmax()])
    0.125
    """
    swings = _centred(series)
    size = min(len(swings), SEGMENT)
    if size < 2:
        raise ValueError("Too little data: a power spectrum needs at least two samples.")
    taper = np.hanning(size + 1)[:-1]
    stretches = sliding_window_view(swings, size)[:: size - size // 2] * taper
    power = (np.abs(np.fft.rfft(stretches)) ** 2).mean(axis=0) / (taper @ taper)
    power[1 : (size + 1) // 2] *= 2  # These stand for their negative frequencies too.
    return np.fft.rfftfreq(size), power


def _centred(series: Any) -> Floats:
    """Return the series less its mean, with 0 at the gaps."""
    samples = as_series(series)
    raised = samples - np.nanmin(samples)  # Makes a constant series exactly 0.
    return np.nan_to_num(raised - np.nanmean(raised), copy=False)
