"""How smooth a time series is. NaN marks a gap, and only pairs of samples that exist count."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gsptutor.graph.checks import check_count
from gsptutor.graph.types import Bools, Floats
from gsptutor.series.samples import as_series

#: The number of samples in each stretch that the power spectrum averages over.
SEGMENT = 256


def mean_squared_step(series: Any) -> float:
    """Return the mean of (x[t+1] - x[t])².

    It grows with the scale of the series: divide by the variance to compare two node maps.

    Twin: ``gt.textbook.mean_squared_step``.

    >>> mean_squared_step([0, 1, 4])
    5.0
    """
    steps = np.diff(as_series(series))
    if np.isnan(steps).all():
        raise ValueError("Too little data: a step needs two consecutive samples.")
    return float(np.nanmean(steps**2))


def autocorrelation(series: Any, lags: int) -> Floats:
    """Return r(k) = Σ y[t] y[t+k] / Σ y[t]² for k = 0..lags, where y is the series less its mean.

    A constant series predicts itself perfectly, and gets 1 at every lag. With gaps, the pairs
    present stand for all, and a lag that has none gets NaN.

    Twin: ``gt.textbook.autocorrelation``.

    >>> autocorrelation([1, -1, 1, -1], 2)
    array([ 1.  , -0.75,  0.5 ])
    """
    swings, is_present = _centred(series)
    lags = check_count(lags, "lags", 0, len(swings) - 1)
    if not swings.any():
        return np.ones(lags + 1)
    swings /= np.abs(swings).max()  # So that no square overflows or vanishes.
    sums = _sums_across_gaps(swings[None], is_present[None], np.ones(len(swings)), lags)
    return np.asarray(sums / sums[0])


def power_spectrum(series: Any) -> tuple[Floats, Floats]:
    """Return frequencies, from 0 to 0.5 cycles a sample, and the power density at each.

    This is Welch's estimate: the mean squared Fourier transform of tapered, half-overlapping
    stretches. It is found as the transform of their autocorrelation, which allows for gaps.

    >>> frequencies, power = power_spectrum(np.sin(2 * np.pi * np.arange(1000) / 8))
    >>> float(frequencies[power.argmax()])
    0.125
    """
    swings, is_present = _centred(series)
    size = min(len(swings), SEGMENT)
    if size < 2:
        raise ValueError("Too little data: a power spectrum needs at least two samples.")
    taper = np.hanning(size + 1)[:-1]
    scale = np.abs(swings).max() or 1
    stretches = sliding_window_view(swings / scale, size)[:: size - size // 2]
    masks = sliding_window_view(is_present, size)[:: size - size // 2]
    sums = np.nan_to_num(_sums_across_gaps(stretches, masks, taper, size - 1))
    # Lag -k has the same sum as lag k, and lag 0 counts once.
    power = (2 * np.fft.rfft(sums).real - sums[0]).clip(0) * scale**2
    power /= masks.sum(axis=0) @ taper**2 or 1
    power[1 : (size + 1) // 2] *= 2  # These stand for their negative frequencies too.
    return np.fft.rfftfreq(size), power


def _centred(series: Any) -> tuple[Floats, Bools]:
    """Return the series less its mean, with 0 at the gaps, and which samples are present."""
    samples = as_series(series)
    raised = samples - np.nanmin(samples)  # Makes a constant series exactly 0.
    return np.nan_to_num(raised - np.nanmean(raised), copy=False), ~np.isnan(samples)


def _sums_across_gaps(y: Floats, is_present: Bools, taper: Floats, lags: int) -> Floats:
    """Return Σ y[t] y[t+k] over the tapered rows, as if each sample had its partner k steps away.

    The sum over the pairs present is scaled up by the share of the energy y² that those pairs hold.
    """
    tapered = y * taper
    sums = _lagged_sums(tapered, tapered, lags)
    if is_present.all():
        return sums
    energy, everywhere = tapered * y, np.broadcast_to(taper, y.shape)
    paired, whole = (
        _lagged_sums(energy, partners, lags) * _lagged_sums(partners, energy, lags)
        for partners in (is_present * taper, everywhere)
    )
    shares = np.divide(paired, whole, out=np.ones(lags + 1), where=paired > 1e-12 * paired[0])
    has_pairs = _lagged_sums(1.0 * is_present, 1.0 * is_present, lags) > 0.5
    return np.where(has_pairs, sums / np.sqrt(shares), np.nan)


def _lagged_sums(a: Floats, b: Floats, lags: int) -> Floats:
    """Return Σ a[t] b[t+k] over all rows, for k = 0..lags."""
    if len(a) == 1 and lags <= 500:
        return np.correlate(np.append(b, np.zeros(lags)), a[0])
    size = 2 ** (a.shape[1] + lags - 1).bit_length()
    products = np.zeros(size // 2 + 1, dtype=complex)
    for rows in np.array_split(np.arange(len(a)), 1 + len(a) // 256):  # To spare memory.
        first = np.fft.rfft(a[rows], size)
        products += (first.conj() * (first if b is a else np.fft.rfft(b[rows], size))).sum(axis=0)
    return np.fft.irfft(products, size)[: lags + 1]
