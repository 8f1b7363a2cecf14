"""The roles by which nbgrader knows a notebook's cells, and the edition that is its source."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, v4

from gsptutor.course.calls import call_in
from gsptutor.course.cells import mark_of
from gsptutor.course.private import with_exact_markers, without_secrets
from gsptutor.course.registry import exercise
from gsptutor.course.sources import regions

CONFIGURATION = """\
from gsptutor.course.marking import configure

c = get_config()
configure(c)
"""


def with_roles(notebook: NotebookNode, keys: Mapping[str, Any]) -> NotebookNode:
    """Return a copy with nbgrader's roles. Every edition has them, so that any can be handed in."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        id, part = mark_of(cell).get("exercise", ""), mark_of(cell).get("part")
        if part in ("answer", "question"):
            cell.metadata.nbgrader = _role(id, solution=True)
        elif part in ("check", "test"):
            points = keys[id]["points"] if id in keys else exercise(id).points
            cell.metadata.nbgrader = _role(f"{id}-test", points=points)
        elif kinds := {kind for kind, _, _ in regions(cell.source)}:
            cell.metadata.setdefault("nbgrader", _private_role(cell, kinds))
    return copy


def for_nbgrader(notebook: NotebookNode, keys: Mapping[str, Any]) -> NotebookNode:
    """Return the source for nbgrader, from a sealed notebook that has its roles."""
    copy = deepcopy(notebook)
    for number, cell in enumerate(copy.cells):
        if (part := mark_of(cell).get("part")) == "test":
            cell = copy.cells[number] = v4.new_code_cell(id=cell.id, metadata=cell.metadata)
        if part in ("check", "test"):
            test = _test(cell, keys)
            cell.source = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS\n{cell.source}"
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("grade"):
            # So that Run All goes on past an exercise that is not attempted.
            cell.metadata.tags = sorted({*cell.metadata.get("tags", ()), "raises-exception"})
    return without_secrets(copy, with_exact_markers)


def _test(cell: NotebookNode, keys: Mapping[str, Any]) -> str:
    """Return the code that marks an answer. A written exercise's key here has its hidden cases."""
    id, call = mark_of(cell)["exercise"], call_in(cell.source)
    if id in keys:
        answer = call.name if call else None
        return (
            f'from gsptutor.course.registry import grade\ngrade("{keys[id]["grading"]}", {answer})'
        )
    # The notebooks of 0.1.0 hold a question's letter in a variable.
    answer = call.name if call else f'globals().get("{id.replace("-", "_")}")'
    return f'import gsptutor\ngsptutor.exercise("{id}").grade({answer})'


def _role(name: str, *, solution: bool = False, points: float | None = None) -> dict[str, Any]:
    flags = {"grade": points is not None, "solution": solution, "locked": not solution}
    worth = {} if points is None else {"points": points}
    return {"schema_version": 3, "grade_id": name, "task": False, **flags, **worth}


def _private_role(cell: NotebookNode, kinds: set[str]) -> dict[str, Any]:
    """Return a private cell's role. Tests are graded by nbgrader, and written answers by hand."""
    if {"SOLUTION", "HIDDEN TESTS"} <= kinds:
        raise ValueError(
            f"The cell that starts {cell.source[:40]!r} holds both a solution and hidden tests."
            " Move the tests to a cell of their own."
        )
    points = _stated_points(cell.source)
    if points is None and ("HIDDEN TESTS" in kinds or cell.cell_type == "markdown"):
        points = 1
    # Named by its id, so that copies already handed out still fit after the cell has moved.
    marks = _role(f"private-{cell.id}", solution="SOLUTION" in kinds, points=points)
    return {**marks, "grade": False, "task": True} if kinds == {"MARK SCHEME"} else marks


def _stated_points(source: str) -> float | None:
    r"""Return the points on the first marker line that states any.

    >>> _stated_points("### BEGIN HIDDEN TESTS [2,5 marks]\n### END HIDDEN TESTS")
    2.5
    """
    for _, first, _ in regions(source):
        line = re.sub(r"(?i)mark.?scheme", "", source.split("\n")[first])
        if stated := re.search(r"(?i)(?<![-/\d])(\d*[.,]?\d+) *(points?|pts?|marks?)\b", line):
            return float(stated[1].replace(",", "."))
        if re.search(r"(?i)[(\[] *[-\d]|\b(points?|pts?|marks?)\b", line):
            raise ValueError(f"The points in {line.strip()!r} are unclear. Write, say, (3 points).")
    return None
