"""The contract that every exercise keeps. Other answers are in answers/, one module a lesson."""

import importlib
import pkgutil
import re

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.course import examples, lessons
from gsptutor.course.cells import blank_source, solved_source
from gsptutor.course.coding import Coding
from gsptutor.course.exercises import Question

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
    assert len({exercise.name for exercise in LESSONS[lesson]}) == len(LESSONS[lesson])


@each()
def test_the_solution_passes_and_the_blank_is_not_attempted(lesson, exercise):
    assert re.fullmatch("[a-z][a-z0-9-]{2,40}", exercise.id)
    assert gt.exercise(exercise.id) is exercise
    assert exercise.check(run(solved_source(exercise), exercise.name)).status == "correct"
    blank = exercise.check(run(blank_source(exercise), exercise.name))
    assert blank.status == "not attempted"
    assert "not attempted" in repr(blank)
    assert exercise.hints[0] in repr(exercise.hint(1))


@each(Coding)
def test_a_different_solution_passes(lesson, exercise):
    other = answers(lesson).CORRECT[exercise.id]
    assert other is not exercise.solved
    outcome = exercise.check(other)
    assert outcome.status == "correct", outcome


@each(Coding)
def test_each_named_mistake_is_recognised(lesson, exercise):
    mistaken = answers(lesson).MISTAKEN.get(exercise.id, {})
    assert set(mistaken) == {mistake.name for mistake in exercise.mistakes}
    for name, answer in mistaken.items():
        with np.errstate(all="ignore"):
            outcome = exercise.check(answer)
        assert (outcome.status, outcome.mistake) == ("wrong", name), outcome


@each(Coding)
def test_the_cases_tell_nonsense_from_an_answer(lesson, exercise):
    cases = list(exercise.cases())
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


def test_every_common_mistake_is_named_by_some_exercise():
    common = {v for k, v in vars(examples).items() if k.isupper() and isinstance(v, str)}
    exercises = [exercise for listed in LESSONS.values() for exercise in listed]
    assert common <= {m.name for exercise in exercises for m in getattr(exercise, "mistakes", ())}
