import numpy as np
import pytest
from scipy import signal

from gsptutor import textbook
from gsptutor.series import autocorrelation, mean_squared_step, power_spectrum

WALK = np.random.default_rng(0).normal(size=1000).cumsum()


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
@pytest.mark.parametrize("lags", [0, 20, 999])
def test_autocorrelation_is_the_textbooks(scale, lags):
    expected = textbook.autocorrelation(WALK, lags)
    assert autocorrelation(WALK * scale, lags) == pytest.approx(expected)


def with_gaps(series, share=0.3):
    return np.where(np.random.default_rng(0).random(len(series)) < share, np.nan, series)


@pytest.mark.parametrize("lags", [40, 600])
def test_gaps_do_not_make_a_slow_sine_look_rough(lags):
    sine = np.sin(np.arange(2000) / 30)
    found = autocorrelation(with_gaps(sine), lags)
    assert found[1].round(2) == 1
    assert found == pytest.approx(autocorrelation(sine, lags), abs=0.04)


def test_gaps_neither_lose_power_nor_spread_it_over_the_spectrum():
    series = signal.lfilter([1], [1, -0.9], np.random.default_rng(1).normal(size=100_000))
    whole, gappy = (power_spectrum(x)[1][1:].reshape(4, -1) for x in (series, with_gaps(series)))
    assert gappy.sum(axis=1) == pytest.approx(whole.sum(axis=1), rel=0.1)


def test_a_lag_with_no_pairs_is_unknown():
    series = [1, np.nan, 3, np.nan, 1, np.nan, 3]
    assert autocorrelation(series, 2) == pytest.approx([1, np.nan, -0.75], nan_ok=True)


@pytest.mark.parametrize("length", [2, 31, 256, 1000])
def test_the_power_spectrum_agrees_with_scipy(length):
    series = WALK[:length]
    expected = signal.welch(series - series.mean(), nperseg=min(length, 256), detrend=False)
    assert np.allclose(power_spectrum(series), expected)


def test_variance_is_not_smoothness():
    shuffled = np.random.default_rng(0).permutation(WALK)
    assert mean_squared_step(WALK) == pytest.approx(textbook.mean_squared_step(WALK))
    assert mean_squared_step(WALK) == pytest.approx(1, rel=0.1)
    assert mean_squared_step(shuffled) == pytest.approx(2 * WALK.var(), rel=0.1)


def test_gaps_are_skipped_and_left_in_the_input():
    series = np.array([0, 2, np.nan, 10, 12])
    assert mean_squared_step(series) == 4
    assert autocorrelation(series, 1) == pytest.approx([1, 48 / 52 * 68 / 104])
    assert np.isfinite(power_spectrum(series)[1]).all()
    assert np.isnan(series[2])


def test_a_constant_series_is_perfectly_smooth():
    series = [0.1] * 7
    assert mean_squared_step(series) == 0
    assert autocorrelation(series, 2).tolist() == [1, 1, 1]
    assert not power_spectrum(series)[1].any()


def test_too_little_data_is_named():
    for measure in (mean_squared_step, power_spectrum):
        with pytest.raises(ValueError, match="Too little data"):
            measure([1])
    with pytest.raises(ValueError, match="lags must be from 0 to 2"):
        autocorrelation([1, 2, 3], 3)
