"""What the active learning paper's notebook tells students that they will see."""

import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played
from tests.support import downloaded


@pytest.fixture
def lesson():
    downloaded("facebook")
    return played("08-paper-active-learning")


@pytest.mark.parametrize(
    ("rule", "M", "K", "small", "wrong", "silent"),
    [
        ("Sparse sensing", 3, 4, 1, 0, 0),
        ("Sparse sensing", 6, 8, 1, 4, 0),
        ("Compressed sensing", 6, 4, 3, 0, 37),
        ("Compressed sensing", 2, 8, 2, 12, 207),
        ("Largest degree", 6, 4, 0, 11, 4),
    ],
)
def test_the_counts_on_facebook(lesson, rule, M, K, small, wrong, silent):
    caption = caption_at(lesson.experiment, rule=rule, M=M, K=K)
    assert caption == f"Picks in the small community: {small}. Wrong: {wrong}. No class: {silent}."


def test_facebook_s_errors_are_matters_of_reach(lesson):
    facebook = lesson.facebook

    def classified(rule, M, K):
        labels = {node: facebook.truth[node] for node in lesson.rules[rule](M, K).nodes}
        return gt.classify(facebook, labels, method="adaptive", hops=K)

    assert classified("Sparse sensing", 1, 4).classes == ("small",)
    predicted = classified("Compressed sensing", 6, 4).predicted
    assert {facebook.truth[i] for i in predicted if predicted[i] is None} == {"large"}
    (h,) = classified("Compressed sensing", 2, 8).coefficients
    assert np.flatnonzero(h).max() == 3


def test_the_verdicts_against_random_picks(lesson):
    table = lesson.figure.table.pivot(index=["graph", "order", "budget"], columns="method").error
    for order in ("K = half the diameter", "K = the diameter"):
        blocks, sensor, facebook = (table.loc[name, order] for name in lesson.graphs)
        for errors in blocks.loc[3:16], facebook.loc[3:], sensor.loc[16:]:
            assert (errors.sparse_sensing < 0.85 * errors.random).all()
        for errors in blocks.loc[10:16], facebook.loc[12:]:
            assert (errors.compressed_sensing < errors.random).all()
        assert (sensor.compressed_sensing > sensor.sparse_sensing).loc[:4].all()
        assert (sensor.compressed_sensing > sensor.random - 0.025).all()
