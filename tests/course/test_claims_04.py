"""What lesson 4 tells students that they will see."""

import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at
from tests.driving import drag, marks


@pytest.fixture
def lesson():

    return played("04-wiener")


def test_the_hill_has_the_lowest_bill(lesson):
    hill = [18, 7, 3, 2, 3, 7]
    assert marks(lesson.smoothing, 0)["yours, which is right"].y == pytest.approx(hill)
    assert lesson.predictions["wiener-lake"].answer == hill[0]
    assert caption_at(lesson.bill, f=hill).endswith("J = 880.0")
    drag(lesson.bill, 0, 19)
    assert lesson.bill.caption.endswith("J = 883.0")


def test_a_gain_below_1_costs_less(lesson):
    assert "0.75" in lesson.one_gain()[1]


def test_the_gains_are_dragged_and_wiener_s_are_the_best(lesson):
    drag(lesson.beat_wiener, 5, 0.2, panel=1)
    assert lesson.beat_wiener.r[5] == 0.2
    assert (
        caption_at(lesson.beat_wiener, r=lesson.P / (lesson.P + 1), reveal=True).count("0.581") == 2
    )


@pytest.mark.parametrize("n", [1, 2, 4])
def test_the_error_is_lowest_near_the_noise_s_power(lesson, n):
    lesson.noise_or_blur.n = n
    for errors in marks(lesson.noise_or_blur, 2)["this draw"].y, lesson.expected[f"n = {n}"]:
        assert 1 / 1.5 < lesson.alphas[errors.argmin()] / n**2 < 1.5


def test_twice_the_right_strength_costs_little(lesson):
    best, twice = gt.expected_error(lesson.frequencies, [4, 8], noise=2)
    assert round(100 * (twice / best - 1)) == lesson.predictions["wiener-twice"].answer


def test_a_filter_must_fit_its_signal(lesson):
    (figure,) = lesson.predictions["wiener-wrong-model"].show
    old, steep = (marks(figure, 2)[name].y for name in lesson.filters)
    assert steep.min() < 0.8 * old.min()
    assert steep.argmin() > old.argmin()
    for w in lesson.filters.values():
        assert lesson.denoised(lesson.white, 0.3, 1 / (1 + 10 * w))[1] > 2 * 0.3**2


def test_what_each_sigma_keeps(lesson):
    assert "add up to 34.0" in caption_at(lesson.all_ones, sigma=0)
    assert "from 1.00 to 1.00" in caption_at(lesson.all_ones, sigma=1)


def test_sigma_favours_the_better_connected_label(lesson):
    def won(**settings):
        return int(lesson.voices(**settings)[1].split()[-2])

    assert won() == lesson.predictions["wiener-voices"].answer
    assert won(sigma=0) == 17 < won(sigma=0.3) < won()
    assert won(alpha=0.1) < 28
    assert {won(sigma=sigma, rival=33) for sigma in (0, 0.5, 1)} <= {16, 17, 18}


def test_the_cubic_of_the_table(lesson):
    assert "[0.3 0.2 0.3 0.2]" in lesson.cubic.caption


def test_one_draw_s_best_alpha_strays_further_on_a_small_graph(lesson):
    def stray(g):
        explorer = gt.WienerExplorer(g, signal="model", noise=2)
        best = [result_at(explorer, seed=seed).best_alpha for seed in range(2, 10)]
        return np.abs(np.log(np.array(best) / 4)).max()

    assert stray(lesson.sensors) < np.log(2) < stray(lesson.karate)


@pytest.mark.parametrize("stochastic", [True, False])
def test_sigma_matters_only_without_doubly_stochastic_weights(lesson, stochastic):
    lesson.ring.update(graph=lesson.karate, stochastic=stochastic)
    assert np.allclose(*(result_at(lesson.ring, sigma=s).filtered for s in (0, 1))) == stochastic
