"""The cells of exercises, questions and predictions, as they are written and as students get them.

Each is known by the call that ends it. Its part is then noted in its metadata, under "gsptutor".
"""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, v4

from gsptutor.course.calls import Call, call_in
from gsptutor.course.coding import Coding
from gsptutor.course.questions import Question
from gsptutor.course.registry import exercise
from gsptutor.course.running import name_of
from gsptutor.course.sources import BLANK, regions

#: It shows as nothing. Grading puts the question's test in its place.
_TEST = "<!-- The question above is marked here. -->"


def mark_of(cell: NotebookNode) -> dict[str, Any]:
    """Return a cell's "exercise" id and "part": answer, check, question, test or prediction."""
    mark: dict[str, Any] = cell.metadata.get("gsptutor", {})
    return mark


def opened(notebook: NotebookNode) -> NotebookNode:
    """Return a notebook as it was written, as far as it keeps that: the course's own do."""
    copy, cells = deepcopy(notebook), []
    for index, cell in enumerate(copy.cells):
        mark, call = cell.metadata.pop("gsptutor", {}), call_in(cell.source)
        part, text = mark.get("part"), "".join(mark.get("written", ()))
        if mark:
            cell.metadata.pop("nbgrader", None)
        if part == "check" and not call and ".check(" in cell.source and not regions(cell.source):
            raise ValueError(f"{name_of(cell, index)} must hold only its check, to be graded.")
        if text and part == "answer":
            cell.source = _filled(cell.source, text)
        elif text and call and not call.is_written and call.id == mark["exercise"]:
            cell.source = text
        # In 0.1.0 a question was a task that listed the choices, a typed letter and a check.
        is_typed = part in ("task", "answer", "check") and not text and not regions(cell.source)
        if is_typed and isinstance(item := _ours(mark["exercise"]), Question):
            asked = f'gt.question("{item.id}")'
            cell.source = {"answer": asked, "check": _TEST}.get(part or "", cell.source)
            cell.source = cell.source.replace(item.statement(), "").strip()
        if cell.source != _TEST:
            cells.append(cell)
    copy.cells = cells
    return copy


def solved(notebook: NotebookNode) -> NotebookNode:
    """Return the written notebook with the course's solutions in it, and each part noted.

    A cell that holds only ``gt.exercise("id")`` becomes the cells of that exercise.
    """
    copy = opened(notebook)
    cells: list[NotebookNode] = []
    seen: dict[str, str] = {}
    for index, cell in enumerate(copy.cells):
        call = call_in(cell.source) if cell.cell_type == "code" else None
        try:
            if call and call.is_written and call.id in seen:
                raise ValueError(f"uses the id {call.id!r} a second time.")
            number = 1 + sum(kind != "predict" for kind in seen.values())
            is_new = call and call.id not in seen
            if call and is_new and (parts := _parts(cell, call, cells, number)):
                seen[call.id] = call.kind
                cells += parts
            else:
                cells.append(cell)
            if re.fullmatch(r"gt\.progress\(\)", cell.source):  # It depends on the other notebooks.
                cell.metadata.tags = ["nbval-ignore-output"]
        except ValueError as error:
            raise ValueError(f"{name_of(cell, index)} {error}") from None
    copy.cells = cells
    return copy


def sealed(notebook: NotebookNode, keys: Mapping[str, Any], *, whole: bool = False) -> NotebookNode:
    """Return a solved notebook with each written call cut short, and its key in the metadata.

    With ``whole``, the written text is kept there too, so that the notebook can be `opened`.
    """
    copy = deepcopy(notebook)
    for cell in copy.cells:
        if (mark := mark_of(cell)).get("exercise") not in keys or mark["part"] == "test":
            continue
        if whole or mark["part"] == "prediction":
            mark["written"] = cell.source.splitlines(keepends=True)
        if mark["part"] != "answer" and (call := call_in(cell.source)):
            cell.source = call.short
            mark.update({"key": key} if (key := keys[call.id].get("key")) else {})
    return copy


def _ours(id: str) -> Any:
    try:
        return exercise(id)
    except ValueError:
        return None


def _parts(
    cell: NotebookNode, call: Call, above: list[NotebookNode], number: int
) -> list[NotebookNode]:
    """Return the cells that a call becomes, or none if it only tries something out."""

    def noted(cell: NotebookNode, part: str, **more: Any) -> NotebookNode:
        cell.metadata.gsptutor = {"exercise": call.id, "part": part, **more}
        return cell

    if call.is_written and regions(cell.source):
        raise ValueError("holds both markers and the call. Give the call a cell of its own.")
    if call.kind == "predict":
        return [noted(cell, "prediction")]
    item = None if call.is_written else exercise(call.id)
    if item and call.name and call.name != getattr(item, "name", None):
        return []
    added = []
    if item and call.kind == "exercise" and not call.name:
        is_coding = isinstance(item, Coding)
        heading = f"### {'Exercise' if is_coding else 'Question'} {number}. {item.title}"
        task = f"{heading}\n\n{item.task}" if is_coding else heading
        added = [v4.new_markdown_cell(task, id=f"{call.id}-task")]
        if is_coding:
            added.append(v4.new_code_cell(f"def {item.name}():", id=f"{call.id}-answer"))
        asked = (
            f'exercise("{call.id}").check({item.name})' if is_coding else f'question("{call.id}")'
        )
        cell.source = f"gt.{asked}"
    if call.kind == "question" or isinstance(item, Question):
        fixed = {"editable": False, "deletable": False}
        test = v4.new_markdown_cell(_TEST, id=f"{call.id}-test", metadata=fixed)
        return [*added, noted(cell, "question"), noted(test, "test")]
    name = item.name if item else call.name
    defining = re.compile(rf"(?m)^def {re.escape(name)}\(")
    answers = [c for c in above + added if c.cell_type == "code" and defining.search(c.source)]
    if not answers or mark_of(answers[-1]):
        raise ValueError(f"needs a cell above it that defines {name}, for this exercise alone.")
    is_ours = bool(item) and not regions(answers[-1].source)
    if item and is_ours:
        answers[-1].source = _filled(answers[-1].source, item.source)
    if not regions(answers[-1].source):
        raise ValueError(
            f"needs ### BEGIN SOLUTION and ### END SOLUTION round the answer in {name}."
        )
    noted(answers[-1], "answer", **{"ours": True} if is_ours else {})
    return [*added, noted(cell, "check")]


def _filled(source: str, solution: str) -> str:
    """Return an answer cell with the solution in it. What is written round the blanks is kept."""
    if regions(source):
        return source
    lines = solution.split("\n")
    secrets = ["\n".join(lines[first : last + 1]).lstrip() for _, first, last in regions(solution)]
    if source.count(BLANK) != len(secrets):
        return solution
    return re.sub(re.escape(BLANK), lambda _: secrets.pop(0), source)
