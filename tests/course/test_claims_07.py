"""What lesson 7 tells students that they will see."""

import numpy as np
import pytest

from tests.course.playing import caption_at, played
from tests.driving import marks, use
from tests.support import downloaded


@pytest.fixture
def lesson():
    downloaded("football"), downloaded("polbooks")
    return played("07-project")


def test_fay_is_out_of_reach_until_she_is_labelled(lesson):
    def codes(labelled):
        lesson.reach.labelled = labelled
        return marks(lesson.reach, 0)["Dots"].codes.tolist()

    assert codes([]) == [2] * 6
    assert codes(["Ana", "Eli"]) == [1] * 5 + [2]
    assert codes(["Ana", "Fay"]) == [1] * 6


def test_homophily_is_seven_times_chance_until_the_classes_are_shuffled(lesson):
    chance = np.sum(lesson.games.sum(axis=1) ** 2)
    assert round(lesson.games.trace() / chance) == 7
    shares = [float(caption_at(lesson.shuffling, shuffled=n).split()[-1][:-1]) for n in (0, 115)]
    assert shares == pytest.approx([0.64, chance], abs=0.02)


def test_more_calls_help_less_and_less(lesson):
    assert len(lesson.wrong) == 16
    answer = lesson.predictions["project-more-calls"].answer
    assert lesson.calling("sparse_sensing")[2].startswith(f"{answer} of")
    error = lesson.race.table.set_index(["method", "budget"]).error
    assert error["sparse_sensing", 12] < error["random", 24]
    assert error["sparse_sensing", 24] > 0.65 * error["sparse_sensing", 12]
    assert error.min() > 0


def test_four_paired_draws_say_as_much_as_fifty_unpaired_ones(lesson):
    def mean_and_error(**settings):
        return [float(x) for x in caption_at(lesson.evidence, **settings).split()[-3::2]]

    mean, error = mean_and_error(n=4, same_labels=True)
    assert mean > 4 * error
    assert mean_and_error(n=4, same_labels=False)[1] > 1.5 * error
    assert mean_and_error(n=50)[1] == pytest.approx(error, rel=0.25)


def test_calling_an_independent_wins_nothing_and_calling_north_texas_wins_some(lesson):
    assert lesson.one_more_call("NotreDame")[1].endswith("wins 0 other teams and loses Purdue.")
    assert lesson.football.to_networkx().has_edge("NotreDame", "Purdue")
    assert "conference 10, wins 4" in lesson.one_more_call("NorthTexas")[1]


def test_a_pick_of_unknown_class_is_no_label(lesson):
    caption = caption_at(lesson.gaps, among_known=False)
    assert caption.startswith("With 5 labels")
    assert "7 picks of unknown class gave no label" in caption
    assert caption_at(lesson.gaps, among_known=True).startswith("With 12 labels")


def test_a_dozen_answers_sort_most_of_the_colours(lesson):
    words = ["blue purple violet", "yellow brown gold orange", "green", "red pink", "white grey"]
    family = {
        w: name for name, each in zip(lesson.families, words, strict=True) for w in each.split()
    }
    told = {c: family[w] for c in lesson.colours.nodes for w in family if c.endswith(w)}
    oracle = lesson.oracle
    assert not lesson.colours.truth
    while oracle.result.label.count() < 12:
        asked = oracle.caption.split("“")[1].split("”")[0]
        use(oracle, f"It is {told[asked]}" if asked in told else "Don't know")
    assert len(oracle.labels) > 12
    assert oracle.result.predicted.count() == len(lesson.colours)
    assert np.mean([oracle.result.predicted[c] == told[c] for c in told]) > 0.7
