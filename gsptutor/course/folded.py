"""The cells of an exercise on a page: the blank, with the help folded away."""

from nbformat import NotebookNode

from gsptutor.course.cells import mark_of
from gsptutor.course.feedback import Code
from gsptutor.course.keys import from_key
from gsptutor.course.private import public_source
from gsptutor.course.prose import prose
from gsptutor.course.registry import exercise


def exercise_html(cell: NotebookNode) -> str | None:
    """Return the HTML of a cell that is part of an exercise, or None for any other."""
    match mark := mark_of(cell):
        case {"part": "answer"}:
            return f'<div class="exercise">{prose(Code(public_source(cell), "python"))}</div>'
        case {"part": "check"}:
            item = from_key(mark["key"]) if "key" in mark else exercise(mark["exercise"])
            return f'<div class="exercise answer">{prose(item.buttons())}</div>'
        case {"part": "question" | "prediction"} if cell.outputs:
            data = cell.outputs[-1].data
            html = data.get("text/html") or prose(data["text/markdown"])
            return f'<div class="card">{html}</div>'
        case {"part": "test"}:
            return ""
    return None
