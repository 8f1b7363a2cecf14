import numpy as np
import pytest

import gsptutor as gt

KARATE = gt.datasets.load("karate")
WARM = 280 + np.sin(np.arange(34))


@pytest.mark.parametrize(
    "response",
    [
        lambda w: (w < np.median(w)) * 1.0,
        lambda w: np.exp(-10 * w / w.max()),
        np.vectorize(lambda w: 1 if w < 0.5 else 0.5),
        lambda w, **k: np.exp(-w),
    ],
)
def test_a_response_sees_the_whole_spectrum(response):
    explorer = gt.WienerExplorer(KARATE, signal=WARM, response=response)
    noisy = explorer.result.noisy
    expected = noisy.mean() + gt.filter_signal(KARATE, noisy - noisy.mean(), response)
    np.testing.assert_allclose(explorer.result.filtered, expected)


def test_a_vectorised_response_may_take_alpha():
    own = np.vectorize(lambda w, a: 1 / (1 + a * w) if w else 1)
    found, expected = (gt.WienerExplorer(KARATE, response=each).result for each in (own, None))
    np.testing.assert_allclose(found.filtered, expected.filtered)
