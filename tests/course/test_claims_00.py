"""What the start page tells students that they will see."""

import numpy as np
import pytest

from tests.course.playing import caption_at, played
from tests.driving import click


@pytest.fixture
def lesson():
    return played("00-start")


def test_one_more_question_can_get_everybody_right(lesson):
    assert lesson.quarrel.caption.endswith(" 9 of 34.")
    assert caption_at(lesson.quarrel, asked=[*lesson.quarrel.asked, 1]).endswith(" 0 of 34.")
    assert caption_at(lesson.quarrel, asked=[]).endswith(" 34 of 34.")


def test_a_click_moves_the_ripples_even_after_play_has_ended(lesson):
    lesson.ripples.time = 20
    before = lesson.ripples.picture[0].values
    click(lesson.ripples, 0)
    assert np.abs(lesson.ripples.picture[0].values - before).max() > 0.01
