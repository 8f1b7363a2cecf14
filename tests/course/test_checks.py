"""What a check accepts, and what it tells the student."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import gsptutor as gt
from gsptutor.course.compare import close, in_any_order, up_to_sign
from gsptutor.course.prose import prose
from tests.support import graphs

WALK = gt.exercise("walk-matrix")


def right(W):
    return W.T / W.sum(axis=1)


@pytest.mark.parametrize(
    "dress",
    [np.ndarray.tolist, sparse.csr_array, np.float32, lambda S: S.round(3), lambda S: S + 1e-12],
)
def test_the_form_of_a_right_answer_does_not_matter(dress):
    assert WALK.check(lambda W: dress(right(W)))


@pytest.mark.parametrize("spoil", [lambda S: S.round(1), lambda S: S * 1.001, np.ravel, np.sign])
def test_a_near_miss_is_wrong(spoil):
    assert WALK.check(lambda W: spoil(right(W))).status == "wrong"


def test_an_answer_may_change_its_arguments():
    def in_place(W):
        W /= W.sum(axis=1, keepdims=True)
        return W.T

    assert WALK.check(in_place)
    assert WALK.check(right)


def test_a_wrong_answer_gets_the_smallest_counterexample():
    outcome = WALK.check(lambda W: W if len(W) > 3 else right(W))
    assert (bool(outcome), outcome.mistake) == (False, None)
    assert "fails on 3 of 5 cases" in repr(outcome)
    assert "W = [[0 1 1 0 0]" in repr(outcome)


def test_a_wrong_shape_or_a_nan_is_pointed_out():
    assert "shape (3,), not (3, 3)" in repr(WALK.check(lambda W: W.sum(axis=0)))
    assert "holds NaN" in repr(WALK.check(lambda W: W * np.nan))
    assert "uncalled" in repr(WALK.check(np.eye(3)))


def test_a_counterexample_names_the_nodes_and_prints_plain_numbers():
    farthest = gt.exercise("select-farthest")
    assert "is a dictionary" in repr(farthest.check(lambda g, picked: dict.fromkeys(g.nodes, 0)))
    shown = repr(farthest.check(lambda g, picked: list(np.full(len(g), 7))))
    assert "the graph on [0, 1, 2]" in shown
    assert "your result = [7, 7, 7]" in shown


def test_an_exception_is_shown_with_the_students_line():
    def careless(W):
        return W[99]

    outcome = WALK.check(careless)
    assert outcome.status == "error"
    assert "return W[99]" in repr(outcome)
    assert "IndexError" in repr(outcome)
    assert "coding.py" not in repr(outcome)


def raising(error):
    def answer(W):
        raise error

    return answer


@pytest.mark.parametrize("blank", [None, ..., lambda W: None, raising(NotImplementedError)])
def test_every_kind_of_blank_is_not_attempted(blank):
    assert WALK.check(blank).status == "not attempted"


def test_an_interrupted_answer_is_told_the_case():
    outcome = WALK.check(lambda W: right(W) if len(W) == 3 else raising(KeyboardInterrupt)(W))
    assert outcome.status == "error"
    assert "did not return" in repr(outcome)
    assert "W = [[0 1 1 0 0]" in repr(outcome)


def test_a_counterexample_shows_tiny_values_and_small_differences():
    decide = gt.exercise("diffusion-decide")
    assert "2e-12" in repr(decide.check(lambda F: decide.solved(F.round(9))))
    lines = repr(WALK.check(lambda W: right(W) * (1 + 2e-5))).splitlines()
    assert "0.50001" in lines[-8] + lines[-7]


def test_a_wrong_answer_points_to_the_hint_and_a_right_one_offers_none():
    wrong, correct = (WALK.check(answer)._repr_markdown_() for answer in (np.sign, right))
    assert "Open the hint" in wrong
    assert all(hint in wrong and hint not in correct for hint in WALK.hints)
    assert all(">Solution</summary>" in shown for shown in (wrong, correct))


@pytest.mark.parametrize(
    ("answer", "titles"),
    [
        (right, ["yours, which is right"]),
        (np.sign, ["yours", "right"]),
        (lambda W: None, ["right (yours is blank)"]),
        (lambda W: W[9], ["right (yours raises IndexError)"]),
        (np.sum, ["right (yours has another shape)"]),
    ],
)
def test_a_figure_gets_the_right_result_beside_any_answer(answer, titles):
    W = np.array([[0, 2.0], [1, 1]])
    results = WALK.beside(answer, W)
    assert list(results) == titles
    assert results[titles[-1]] == pytest.approx(right(W))


def test_a_students_text_stays_text():
    outcome = WALK.check(lambda W: "\n```\n<img src=x onerror=alert(1)>")
    assert "<img" not in prose(outcome._repr_markdown_())


def test_any_valid_tie_break_passes():
    busiest = gt.exercise(
        "busiest",
        lambda degrees: degrees.argmax(),
        cases=[np.array([3, 1, 3])],
        valid=lambda answer, degrees: degrees[answer] == degrees.max(),
    )
    assert [bool(busiest.check(lambda _, i=i: i)) for i in (0, 1, 2, 9)] == [1, 0, 1, 0]


@given(graphs(), st.integers(0, 100))
def test_eigenvectors_match_with_any_signs_but_no_other_scale(g, seed):
    vectors = gt.spectrum(g).eigenvectors
    signs = np.random.default_rng(seed).choice([-1, 1], len(g))
    assert up_to_sign(vectors * signs, vectors)
    assert not up_to_sign(2 * vectors, vectors)
    assert not up_to_sign(vectors[:, ::-1], vectors)


def test_structured_answers():
    assert close([[1, 2], 0.5], (np.array([1.0, 2.0]), 0.5))
    assert close({"a": 1 / 3}, {"a": 1 - 2 / 3})
    assert not close({"a": 1, "b": 1}, {"a": 1})
    assert not close(np.zeros(2), np.array([1e-6, 2e-6]))
    assert close([0, None, "x"], [0, None, "x"])
    assert close([[1], [2, 3.0]], [[1], [2, 3 + 1e-12]])
    assert close([1j + 1e-12], np.array([1j]))
    assert not close([-1j], np.array([1j]))
    assert not in_any_order([0, 0, 2], [0, 2])


def test_hints_come_one_at_a_time_and_then_start_again():
    headings = [WALK.hint().heading for _ in range(4)]
    assert len(set(headings)) == 3
    assert headings[0] == headings[3]
    with pytest.raises(ValueError, match="from 1 to 3, not 4"):
        WALK.hint(4)


def test_the_solution_shows_plain_code_and_the_reason():
    shown = repr(WALK.solution())
    assert "def walk_matrix(W):" in shown
    assert "    degrees = W.sum(axis=1)" in shown
    assert WALK.why in shown


def test_a_letter_may_be_typed_in_any_way():
    question = gt.exercise("walk-busiest")
    assert all(question.check(letter) for letter in ("c", " C ", "(c)", "c."))
    assert '`"a"`, `"b"`' in repr(question.check(3))


def test_grading_raises_unless_the_answer_is_right():
    WALK.grade(right)
    for answer in (None, np.transpose, raising(KeyError)):
        with pytest.raises(AssertionError):
            WALK.grade(answer)


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'walk-matrix'"):
        gt.exercise("walk_matrix")
