"""What lab 10 tells students that they will see, and its solutions by other routes."""

import numpy as np
import pytest
from scipy.linalg import null_space, qr

import gsptutor as gt
from tests.course.playing import caption_at, played


@pytest.fixture
def lab():
    return played("10-sampling")


def test_the_solutions(lab):
    g, UB, V = lab.orchard, lab.slow, lab.dozen
    x = lab.rebuild(UB, V, lab.with_gaps[V])
    assert x == pytest.approx(gt.recover(g, lab.readings, bandwidth=6))
    assert lab.fill_in(lab.orchard_L, lab.with_gaps, 2) == pytest.approx(
        gt.inpaint(g, lab.readings, 2)
    )
    spikes = [gt.recover(g, {i: float(i == j) for i in V}, bandwidth=6) for j in V]
    assert lab.noise_gain(UB, V) == pytest.approx(np.sum(np.square(spikes)) / 48)
    unseen = null_space(UB[V[:4]])
    assert lab.ghosts(UB, V[:4]) == unseen.shape[1] == 2
    assert lab.news(UB, V[:4]) == pytest.approx(np.sum((UB @ unseen) ** 2, axis=1), abs=1e-12)


def test_the_cases_by_hand(lab):
    UB = lab.path_waves(3, 2)
    assert [lab.noise_gain(UB, [0, i]) for i in (1, 2)] == pytest.approx([7 / 3, 2.5 / 3])
    assert lab.news(UB, [0]) == pytest.approx([0, 1 / 5, 4 / 5])
    assert [lab.ghosts(lab.kite_waves[:, :2], [0, i]) for i in range(1, 5)] == [1, 0, 0, 0]


def test_the_greedy_starts_in_the_corners_and_can_be_beaten(lab):
    assert lab.greedy == list(qr(lab.slow.T, pivoting=True)[2][:6])
    assert set(lab.greedy[:4]) == {0, 5, 42, 47}
    assert "You win" not in caption_at(lab.contest, sensors=lab.greedy)
    assert "You win" in caption_at(lab.contest, sensors=[0, 42, 47, 4, 18, 23])
    assert float(caption_at(lab.six_batteries, sensors=lab.greedy).split()[-2]) < 0.2
    assert "Too few" in caption_at(lab.six_batteries, sensors=[])
    assert lab.to_beat < 1 < 100 < np.median(lab.by_chance)


def test_a_good_band_beats_inpainting_and_a_wide_one_goes_wild(lab):
    errors = lab.misses["at all the trees"]
    inpainted = float(caption_at(lab.inpainting, alpha=0.001).split()[-2])
    assert min(errors) < inpainted < errors[-1] / 2
