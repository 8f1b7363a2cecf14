"""The cells of an exercise on a page, with the help folded away."""

import re

from nbformat import NotebookNode

from gsptutor.course.cells import blank_source, part_of
from gsptutor.course.exercises import Exercise, Question
from gsptutor.course.feedback import Code
from gsptutor.course.prose import prose


def exercise_html(cell: NotebookNode) -> str | None:
    """Return the HTML of a cell that is part of an exercise, or None for any other."""
    if part_of(cell, "check"):
        return ""
    if item := part_of(cell, "task"):
        # A question's choices follow as things to click, so its list is left out.
        text = re.sub(r"(?m)^- \*\*[a-h]\.\*\* .*", "", cell.source)
        return f'<div class="exercise task">{prose(text)}</div>'
    if item := part_of(cell, "answer"):
        return f'<div class="exercise answer">{_answer(item)}</div>'
    return None


def _answer(item: Exercise) -> str:
    """Return the blank, with the hints and the solution folded away."""
    if isinstance(item, Question):
        return "".join(
            _folded(f"**{letter}.** {choice}", f"**{mark}** {feedback}", "choice")
            for (letter, feedback), choice in zip(item.feedback.items(), item.choices, strict=True)
            for mark in ["✓ Yes." if letter == item.right else "✗ No."]
        )
    hints = (_folded(f"Hint {n}", hint) for n, hint in enumerate(item.hints, 1))
    solution = _folded("Solution", item.solution().markdown())
    return "".join([prose(Code(blank_source(item), "python").markdown()), *hints, solution])


def _folded(summary: str, markdown: str, kind: str = "help") -> str:
    label = prose(summary).strip().removeprefix("<p>").removesuffix("</p>")
    return f'<details class="{kind}"><summary>{label}</summary>{prose(markdown)}</details>'
