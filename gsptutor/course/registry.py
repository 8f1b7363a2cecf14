"""Finding exercises by id."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

from gsptutor.course import lessons
from gsptutor.graph.checks import choose

if TYPE_CHECKING:
    from gsptutor.course.exercises import Exercise


@cache
def all_exercises() -> dict[str, Exercise]:
    """Return every lesson's exercises by id."""
    found: dict[str, Exercise] = {}
    for module in pkgutil.iter_modules(lessons.__path__, f"{lessons.__name__}."):
        for item in importlib.import_module(module.name).EXERCISES:
            if found.setdefault(item.id, item) is not item:
                raise ValueError(f"Two exercises have the id {item.id!r}. Rename the newer one.")
    return found


def exercise(id: str) -> Exercise:
    """Return an exercise of the course, which offers ``check(answer)``, ``hint`` and ``solution``.

    Parameters
    ----------
    id
        The exercise's permanent id, as the cell that checks it shows.

    Examples
    --------
    >>> gt.exercise("walk-matrix").check(lambda W: W.T / W.sum(axis=1))
    ✓ Correct.
    Your function is right on all 5 cases.
    >>> gt.exercise("walk-matrix").check(lambda W: W / W.sum(axis=1, keepdims=True)).mistake
    'the transposed walk matrix'
    """
    return choose(id, "exercise", all_exercises())
