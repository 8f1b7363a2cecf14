"""The edition that nbgrader takes as its source."""

import re
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode

from gsptutor.course.cells import BLANK, part_of, role, roles
from gsptutor.course.exercises import Exercise, Question
from gsptutor.course.private import regions, with_exact_markers, without_outputs

CONFIGURATION = f"""\
c = get_config()

c.CourseDirectory.course_id = "gsptutor"
c.ClearSolutions.code_stub = {{"python": "{BLANK}"}}
c.Execute.timeout = 300
"""


def for_nbgrader(notebook: NotebookNode) -> NotebookNode:
    """Return a copy whose answers and tests are marked for nbgrader, with their points."""
    copy = without_outputs(notebook)
    for number, cell in enumerate(copy.cells):
        if item := part_of(cell, "answer"):
            cell.source = _marked_solution(item)
            cell.metadata.nbgrader = roles(item)["answer"]
        elif item := part_of(cell, "check"):
            cell.source = f'gt.exercise("{item.id}").grade({item.name})'
            cell.metadata.nbgrader = roles(item)["check"]
        elif kinds := {kind for kind, _, _ in regions(cell)}:
            # Named by its id, so that copies already handed out still fit after the cell has moved.
            name = f"private-{cell.get('id', number)}"
            cell.metadata.setdefault("nbgrader", _private_role(cell, kinds, name))
            cell.source = with_exact_markers(cell)
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("grade"):
            # So that Run All goes on past an exercise that is not attempted.
            cell.metadata.tags = sorted({*cell.metadata.get("tags", ()), "raises-exception"})
    return copy


def with_roles(notebook: NotebookNode, graded: NotebookNode) -> NotebookNode:
    """Return a copy with the marks of ``graded`` on its cells, so that it can be handed in."""
    copy = deepcopy(notebook)
    for cell, marked in zip(copy.cells, graded.cells, strict=True):
        if "nbgrader" in marked.metadata:
            cell.metadata.nbgrader = marked.metadata.nbgrader
    return copy


def _marked_solution(item: Exercise) -> str:
    given, rest = item.cell()
    if isinstance(item, Question):
        return f"{given}\n### BEGIN SOLUTION\n{rest}\n### END SOLUTION"
    return f"{given}\n    ### BEGIN SOLUTION\n{rest}\n    ### END SOLUTION"


def _private_role(cell: NotebookNode, kinds: set[str], name: str) -> dict[str, Any]:
    """Return a private cell's role. Tests are graded by nbgrader, and written answers by hand."""
    if {"SOLUTION", "HIDDEN TESTS"} <= kinds:
        raise ValueError(
            f"The cell that starts {cell.source[:40]!r} holds both a solution and hidden tests."
            " Move the tests to a cell of their own."
        )
    stated = re.search(r"(?i)begin.*\((\d+(?:\.\d+)?) points?\)", cell.source)
    graded = stated or "HIDDEN TESTS" in kinds or cell.cell_type == "markdown"
    points = float(stated[1]) if stated else 1 if graded else None
    marks = role(name, solution="SOLUTION" in kinds, points=points)
    return {**marks, "grade": False, "task": True} if kinds == {"MARK SCHEME"} else marks
