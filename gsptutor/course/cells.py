"""The three cells of an exercise: its task, the student's answer and the check."""

import re
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, v4

from gsptutor.course.exercises import Exercise, Question
from gsptutor.course.registry import exercise

BLANK = "pass  # Replace this line with your code."


def blank_source(item: Exercise) -> str:
    """Return the answer cell as the student finds it."""
    given, _ = item.cell()
    return given if isinstance(item, Question) else f"{given}\n    {BLANK}"


def solved_source(item: Exercise) -> str:
    """Return the answer cell with the solution in it."""
    given, rest = item.cell()
    return rest if isinstance(item, Question) else f"{given}\n{rest}"


def part_of(cell: NotebookNode, part: str) -> Exercise | None:
    """Return the exercise whose "task", "answer" or "check" this cell is, if it is one."""
    mark = cell.metadata.get("gsptutor", {})
    return exercise(mark["exercise"]) if mark.get("part") == part else None


def exercises_in(notebook: NotebookNode) -> list[Exercise]:
    """Return the exercises of a notebook, in order."""
    return [item for cell in notebook.cells if (item := part_of(cell, "answer"))]


def with_answers(notebook: NotebookNode, *, solved: bool) -> NotebookNode:
    """Return a copy in which every answer cell holds its solution, or its blank."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        if item := part_of(cell, "answer"):
            cell.source = solved_source(item) if solved else blank_source(item)
    return copy


def expanded(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with each exercise's cells written afresh from its definition.

    A cell that holds only ``gt.exercise("id")`` stands for the three cells.
    """
    copy = deepcopy(notebook)
    copy.cells, number = [], 0
    for cell in deepcopy(notebook.cells):
        alone = re.fullmatch(r'gt\.exercise\("([\w-]+)"\)', cell.source.strip())
        if item := exercise(alone[1]) if alone else part_of(cell, "answer"):
            number += 1
            copy.cells += _cells(item, number)
        elif "gsptutor" not in cell.metadata:
            copy.cells.append(cell)
    return copy


def role(name: str, *, solution: bool = False, points: float | None = None) -> dict[str, Any]:
    """Return the metadata by which nbgrader knows an answer, or a test with its points."""
    flags = {"grade": points is not None, "solution": solution, "locked": not solution}
    worth = {} if points is None else {"points": points}
    return {"schema_version": 3, "grade_id": name, "task": False, **flags, **worth}


def roles(item: Exercise) -> dict[str, dict[str, Any]]:
    """Return the roles of an exercise's cells. Every copy has them, so that any can be graded."""
    return {
        "answer": role(item.id, solution=True),
        "check": role(f"{item.id}-test", points=item.points),
    }


def _cells(item: Exercise, number: int) -> list[NotebookNode]:
    def mark(part: str) -> dict[str, Any]:
        grading = {} if part == "task" else {"nbgrader": roles(item)[part]}
        return {"gsptutor": {"exercise": item.id, "part": part}, **grading}

    kind = "Question" if isinstance(item, Question) else "Exercise"
    task = f"### {kind} {number}. {item.title}\n\n{item.statement()}"
    return [
        v4.new_markdown_cell(task, metadata=mark("task")),
        v4.new_code_cell(blank_source(item), metadata=mark("answer")),
        v4.new_code_cell(f'gt.exercise("{item.id}").check({item.name})', metadata=mark("check")),
    ]
