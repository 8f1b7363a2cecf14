"""Writing exercises, questions and predictions, and finding them by id."""

import importlib
import os
import pkgutil
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gsptutor.course import lessons
from gsptutor.course.calls import cells_in, own_notebooks
from gsptutor.course.coding import Function, coding
from gsptutor.course.exercises import Exercise
from gsptutor.course.keys import from_key, key_of
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.predictions import Prediction
from gsptutor.course.questions import Question
from gsptutor.graph.checks import choose

#: What has been written in this kernel, by id.
written: dict[str, Any] = {}
#: What a build takes from this kernel about each of those.
for_the_build: dict[str, dict[str, Any]] = {}


def exercise(id: str, solution: Function | None = None, /, **options: Any) -> Any:
    """Write an exercise, or with only an id return one, for its ``check``, ``hint`` and so on.

    Parameters
    ----------
    id
        A permanent name of letters, digits and hyphens.
    solution
        The function that students write, solved.
    **options
        ``cases`` lists the arguments of small calls, smallest first: a tuple each, or the only
        argument. ``hidden`` lists more, for grading only. ``hints`` run from a nudge to nearly
        the answer. ``mistakes`` lists (name, advice, function): an answer that errs as the function
        does is told "This looks like *name*". ``same`` is "close", "up to sign", "in any order" or
        a function of (result, expected). ``valid(result, *arguments)`` accepts other right results.
        ``points`` is 2. ``release=True`` lets students see the solution, and ``why`` explains it.

    Examples
    --------
    >>> gt.exercise("walk-matrix").check(lambda W: W / W.sum(axis=1, keepdims=True)).mistake
    'the transposed walk matrix'
    >>> def cube(x):
    ...     return x**3
    >>> gt.exercise("cube", cube, cases=[1, 2, -3]).check(lambda x: x * x * x)
    ✓ Correct.
    Your function is right on all 3 cases.
    """
    if solution is None and not options:
        return _found(id)
    if not callable(solution):
        raise ValueError(f"Give the solved function after the id: gt.exercise({id!r}, f, ...).")
    item = coding(id, solution, **{"release": False, **_with_listed_hints(options)})
    if not (outcome := item.judge(solution)):
        raise ValueError(
            f"The solution of {id!r} fails its own check. It must return a result, the same each"
            f" time, that `same` can compare.\n{outcome!r}"
        )
    return _registered(item)


def question(
    id: str,
    prompt: str | None = None,
    choices: Mapping[str, str] | Sequence[str] = (),
    /,
    *,
    right: str | None = None,
    hints: Sequence[str] = (),
    points: float = 1,
    release: bool = True,
) -> Any:
    """Write a question that is answered with a click, or with only an id return one.

    Parameters
    ----------
    id
        A permanent name of letters, digits and hyphens.
    prompt
        The question, in Markdown.
    choices
        The choices, or a mapping from each to the feedback that it gets.
    right
        The letter of the right choice: "a" for the first.
    hints
        From a nudge to nearly the answer.
    points
        What it is worth.
    release
        If false, students get no feedback, and the right choice is not handed out.

    Examples
    --------
    >>> edges = gt.question("edges", "A triangle has how many edges?", ["2", "3"], right="b")
    >>> edges.check("b").status
    'correct'
    """
    if prompt is None:
        return _found(id)
    replies = choices if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
    options = _with_listed_hints({"hints": hints, "points": points, "release": release})
    replies = {str(choice): reply for choice, reply in replies.items()}
    item = Question(id=id, task=prompt, choices=replies, right=right, **options)
    if not 2 <= len(replies) == len(choices) <= 26:
        raise ValueError(f"Question {id!r} needs from 2 to 26 choices, all different.")
    choose(right, "letter of the right choice", item.feedback)
    return _registered(item)


def predict(
    id: str,
    prompt: str | None = None,
    among: Any = None,
    /,
    *,
    answer: Any = None,
    why: str = "",
    show: Any = (),
    marked: Sequence[Any] = (),
) -> Any:
    """Write a prediction, which hides its outcome until a guess; or with only an id return one.

    Parameters
    ----------
    id
        A permanent name of letters, digits and hyphens.
    prompt
        What to predict, in Markdown.
    among
        A list of choices, a graph on which to click a node, or a tuple (min, max) or
        (min, max, step) in which to set a number.
    answer
        The right choice, node or number, or a list of them.
    why
        A line on why, in Markdown.
    show
        The outcome: a picture, a live figure or an explorer, or a list of them.
    marked
        The nodes to mark on the graph that is clicked.

    Examples
    --------
    >>> gt.predict("rooms", "How many rooms?", (1, 9), answer=5, why="Count them.")
    Prediction 'rooms': How many rooms?
    """
    if prompt is None:
        # The outcome may be a live figure, so it is made afresh from the notebook's variables.
        if mark := _marks(own_notebooks(), id) or (id not in written and _marks(_course(), id)):
            from IPython.utils.capture import capture_output

            code = compile("".join(mark["written"]), f"<{id}>", "exec")
            with capture_output():  # Whatever the cell shows by itself would give the outcome away.
                exec(code, sys._getframe(1).f_globals)
        return choose(id, "prediction", written)
    parts = list(show) if isinstance(show, list | tuple) else [show]
    if not all(hasattr(part, "html") for part in parts):
        raise ValueError("`show` takes pictures, live figures and explorers, such as gt.draw(g).")
    for error in filter(None, (getattr(part, "error", None) for part in parts)):
        raise ValueError(f"The outcome of {id!r} failed. {error}")
    return _registered(Prediction(id, prompt, among, answer, why, parts, marked))


@cache
def all_exercises() -> dict[str, Exercise]:
    """Return the exercises that are written in the package, by id."""
    modules = pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}.")
    return {item.id: item for m in modules for item in importlib.import_module(m.name).EXERCISES}


def grade(key: str, answer: Any = None) -> None:
    """Raise ``AssertionError`` unless an answer to the exercise in a key is right."""
    item = from_key(key)
    written[item.id] = item
    item.grade(answer)


def _found(id: str) -> Any:
    """Look in this kernel, this notebook, the package's lessons and then its notebooks."""
    if id in written:
        return written[id]
    mark = _marks(own_notebooks(), id) or (id not in all_exercises() and _marks(_course(), id))
    return (
        from_key(mark["key"]) if mark and "key" in mark else choose(id, "exercise", all_exercises())
    )


def _course() -> list[Path]:
    return sorted(NOTEBOOKS.glob("*.ipynb"))


def _marks(notebooks: Iterable[Path], id: str) -> dict[str, Any]:
    """Return what a build has stored about an id, in the metadata of its cell."""
    for path in notebooks:
        if stored := _stored_in(path, path.stat().st_mtime_ns if path.exists() else 0).get(id):
            return stored
    return {}


@cache
def _stored_in(path: Path, modified: int) -> dict[str, dict[str, Any]]:
    marks = (cell.get("metadata", {}).get("gsptutor", {}) for cell in cells_in(path))
    return {
        m["exercise"]: m for m in marks if "key" in m or ("written" in m and m["part"] != "answer")
    }


def _with_listed_hints(options: dict[str, Any]) -> dict[str, Any]:
    hints = options.get("hints", ())
    return options | {"hints": [hints] if isinstance(hints, str) else list(hints)}


def _registered(item: Exercise | Prediction) -> Any:
    if not re.fullmatch(r"[\w-]{1,50}", item.id, re.ASCII):
        raise ValueError(f"An id is up to 50 letters, digits and hyphens, unlike {item.id!r}.")
    written[item.id], for_the_build[item.id] = item, {}
    if isinstance(item, Exercise) and os.environ.get("GSPTUTOR_DISPLAY"):
        # Made now, because later cells may change the variables that its functions use.
        keys = {"key": key_of(item), "grading": key_of(item, for_grading=True)}
        for_the_build[item.id] = keys | {"points": item.points, "release": item.release}
    return item
