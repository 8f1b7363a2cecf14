"""The contract that every exercise keeps. Mistaken answers are in answers/, one module a lesson."""

import importlib
import pkgutil
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from nbformat.v4 import new_code_cell
from numpy.linalg import matrix_power

import gsptutor as gt
from gsptutor import textbook
from gsptutor.course import examples, lessons
from gsptutor.course.cells import mark_of
from gsptutor.course.coding import Coding
from gsptutor.course.private import public_source
from gsptutor.course.questions import Question
from tests.course.references import REFERENCES
from tests.course.support import read

LESSONS = {
    module.name: importlib.import_module(f"{lessons.__name__}.{module.name}").EXERCISES
    for module in pkgutil.iter_modules(lessons.__path__)
}


def each(kind=object):
    found = [
        pytest.param(lesson, exercise, id=f"{lesson}-{exercise.id}")
        for lesson, exercises in LESSONS.items()
        for exercise in exercises
        if isinstance(exercise, kind)
    ]
    return pytest.mark.parametrize(("lesson", "exercise"), found)


def answers(lesson):
    return importlib.import_module(f"tests.course.answers.{lesson}")


def run(source, name):
    """Run a cell with no more in scope than every lesson imports."""
    scope = {"gt": gt, "np": np, "nx": nx}
    exec(source, scope)
    return scope[name]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_five_functions_to_write_and_a_question(lesson):
    assert sum(isinstance(exercise, Coding) for exercise in LESSONS[lesson]) >= 5
    assert any(isinstance(exercise, Question) for exercise in LESSONS[lesson])
    names = [getattr(exercise, "name", exercise.id) for exercise in LESSONS[lesson]]
    assert len(set(names)) == len(names)


@each(Coding)
def test_the_solution_passes_and_the_blank_is_not_attempted(lesson, exercise):
    assert gt.exercise(exercise.id) is exercise
    assert exercise.check(run(exercise.source, exercise.name)).status == "correct"
    blank = run(public_source(new_code_cell(exercise.source)), exercise.name)
    assert exercise.check(blank).status == "not attempted"
    assert exercise.hints[0] in repr(exercise.hint(1))


def test_names_signatures_and_points_are_those_that_were_released():
    paths = (Path(__file__).parents[1] / "released" / "notebooks").glob("*.ipynb")
    marked = [(mark_of(cell), cell) for path in paths for cell in read(path).cells if mark_of(cell)]
    assert len(marked) > 100
    for mark, cell in marked:
        item = gt.exercise(mark["exercise"])
        if mark["part"] == "check":
            assert item.points == cell.metadata.nbgrader.points
        elif mark["part"] == "answer" and isinstance(item, Coding):
            assert item.source.splitlines()[0] == cell.source.splitlines()[0]


@each(Coding)
def test_a_solution_is_the_textbooks_or_agrees_with_it(lesson, exercise):
    if not exercise.solved.__module__.startswith("gsptutor.textbook"):
        outcome = exercise.check(REFERENCES[exercise.id])
        assert outcome.status == "correct", outcome


@each(Coding)
def test_no_argument_can_be_ignored(lesson, exercise):
    """An answer must fail if it swaps one argument for the first of that size that it met."""
    for place, name in enumerate(exercise.cases[0]):
        first = {}

        def forgetful(*arguments, place=place, first=first):
            value = arguments[place]
            kept = first.setdefault(value.shape if isinstance(value, np.ndarray) else (), value)
            return exercise.solved(*arguments[:place], kept, *arguments[place + 1 :])

        with np.errstate(all="ignore"):
            assert not exercise.check(forgetful), name


def within(hops):
    def unreached(W, labelled):
        return np.flatnonzero(matrix_power(W + np.eye(len(W)), hops)[labelled].sum(axis=0) == 0)

    return unreached


@pytest.mark.parametrize(
    ("id", "shortcut"),
    [
        ("walk-landing", lambda S, p0, k: matrix_power(S, k)[:, p0.argmax()]),
        ("walk-pagerank", lambda S, p0, h, K: textbook.pagerank_matrix(S, h, K)[:, p0.argmax()]),
        ("project-reach", within(3)),
        ("project-reach", within(10)),
        ("diffusion-starts", lambda N, labels: textbook.starts(max(labels) + 1, labels)),
        ("diffusion-scores", lambda S, P0, h: textbook.class_scores(S, np.sign(P0), h)),
        ("series-counts", lambda bins, Q: textbook.transition_counts(bins, max(bins) + 1)),
        ("series-amplitudes", lambda W, u, v, a: REFERENCES["series-amplitudes"](W, -1, 0, a)),
    ],
)
def test_a_shortcut_that_suits_only_some_cases_is_wrong(id, shortcut):
    assert gt.exercise(id).check(shortcut).status == "wrong"


@each(Coding)
def test_each_named_mistake_is_recognised(lesson, exercise):
    mistaken = answers(lesson).MISTAKEN.get(exercise.id, {})
    assert set(mistaken) == {name for name, _, _ in exercise.mistakes}
    for name, answer in mistaken.items():
        with np.errstate(all="ignore"):
            outcome = exercise.check(answer)
        assert (outcome.status, outcome.mistake) == ("wrong", name), outcome


@each(Coding)
def test_the_cases_tell_nonsense_from_an_answer(lesson, exercise):
    cases = exercise.cases
    assert len(cases) >= 3
    assert len(exercise.hints) >= 2
    assert exercise.solved.__doc__
    for nonsense in ("text", [], {}, np.nan, np.zeros((7, 2)), exercise.solved(*cases[0].values())):
        assert exercise.check(lambda *_, result=nonsense: result).status == "wrong", nonsense


@each(Question)
def test_each_choice_has_its_own_feedback(lesson, exercise):
    outcomes = {letter: exercise.check(letter) for letter in exercise.feedback}
    assert [letter for letter, outcome in outcomes.items() if outcome] == [exercise.right]
    assert len({outcome.parts for outcome in outcomes.values()}) == len(exercise.choices) >= 3


def test_no_id_is_used_twice():
    ids = [exercise.id for listed in LESSONS.values() for exercise in listed]
    assert len(set(ids)) == len(ids)


def test_every_common_mistake_is_named_by_some_exercise():
    common = {v for k, v in vars(examples).items() if k.isupper() and isinstance(v, str)}
    exercises = [exercise for listed in LESSONS.values() for exercise in listed]
    assert common <= {m[0] for exercise in exercises for m in getattr(exercise, "mistakes", ())}
