"""What the poster's notebook tells students that they will see."""

import re

import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at

KARATE = gt.datasets.load("karate")
SENSORS = gt.datasets.load("sensor")


@pytest.fixture
def lesson():
    return played("09-paper-wiener")


def test_the_measured_alpha_is_the_poster_s_at_every_noise(lesson):
    for n, curve in lesson.errors.items():
        assert lesson.alphas[curve.argmin()] == pytest.approx(n**2, rel=0.2)


def test_the_anchor_figure_opens_on_the_poster_s_map(lesson):
    assert lesson.anchoring.caption == "The order costs 962, and the poster's 962."
    assert "low anchor" in caption_at(lesson.anchoring, high=lesson.low)


def test_sigma_hands_the_club_to_the_instructor_and_a_small_alpha_holds_it_back(lesson):
    def error(**settings):
        return int(re.search(r"\d+", caption_at(lesson.boundary, **settings))[0])

    assert KARATE.degrees[[0, 26]].tolist() == [16, 2]
    assert error(sigma=0, alpha=10) < error(sigma=1, alpha=1) < error(sigma=1, alpha=10)


def test_the_unscaled_kernel_does_not_commute_though_the_four_ways_agree(lesson):
    assert gt.four_ways(KARATE, lesson.label, alpha=9).gap < 1e-8
    assert not np.allclose(lesson.C @ lesson.W, lesson.W @ lesson.C)


def test_every_click_can_be_taken_back(lesson):
    assert caption_at(lesson.regions, labelled=[]) == "Label some of the nodes."
    assert "three anchors" in caption_at(lesson.unfolding, anchors=[])


@pytest.mark.parametrize("stochastic", [True, False])
def test_sigma_matters_only_without_doubly_stochastic_weights(stochastic):
    explorer = gt.WienerExplorer(KARATE, signal="classes", stochastic=stochastic)
    assert np.allclose(*(result_at(explorer, sigma=s).filtered for s in (0, 1))) == stochastic


def test_the_poster_s_map_wants_a_large_alpha_and_far_anchors():
    far = gt.map_nodes(SENSORS, method="ssl", alpha=1000)
    assert np.mean(np.abs(gt.map_nodes(SENSORS, method="ssl", alpha=1).amplitudes) > 0.99) > 0.7
    low = far.anchors[1]
    for near in SENSORS.to_networkx()[low]:
        assert gt.map_nodes(SENSORS, method="ssl", alpha=1000, anchors=[near, low]).cost > far.cost
