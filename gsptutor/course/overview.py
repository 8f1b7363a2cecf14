"""What is done and what is left, in one lesson or in the whole course."""

import os
import re
from pathlib import Path
from urllib.parse import quote

from gsptutor.course.calls import call_in, cells_in, own_notebooks
from gsptutor.course.feedback import Note
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.record import recorded
from gsptutor.graph.checks import choose
from gsptutor.store import notebook_folder

_SIGNS = {"correct": "✓", "answered": "✓", "not attempted": "○"}
_KINDS = {"exercise": "Exercise", "question": "Question", "predict": "Prediction"}


class _Progress(Note):
    """A page's reader has done nothing. Its text stays whole, for the solutions share that run."""

    def _repr_html_(self) -> str | None:
        is_page = os.environ.get("GSPTUTOR_DISPLAY") == "html"
        return "<p><b>Progress</b> is kept when you work in the notebooks.</p>" if is_page else None


def progress(lesson: str | None = None) -> Note:
    """Show what is done and what is left. It is kept beside the notebook, and outlives the kernel.

    Parameters
    ----------
    lesson
        The name of a notebook, such as "01-random-walks". Without it, all in the folder are shown.

    Examples
    --------
    >>> "Exercise 1. The objective" in repr(gt.progress("04-wiener"))
    True
    """
    here = sorted(folder.glob("*.ipynb")) if (folder := notebook_folder()) else []
    course = sorted(NOTEBOOKS.glob("*.ipynb"))
    if lesson is None:
        lessons = {p: steps for p in here if (steps := _steps(p))}
        lessons = lessons or {p: steps for p in course if (steps := _steps(p))}
        lines = [
            f"[{path.stem}]({quote(path.name)}) {' '.join(sign for sign, _ in steps)}"
            for path, steps in lessons.items()
        ]
        steps = [step for steps in lessons.values() for step in steps]
    else:
        named, name = {path.stem: path for path in course + here}, lesson.removesuffix(".ipynb")
        if name not in named and len(own := own_notebooks()) == 1:  # It has been renamed.
            named[name] = own[0]
        steps = _steps(choose(name, "lesson", named))
        lines = [f"{sign} {label}" for sign, label in steps]
    done = sum(sign == "✓" for sign, _ in steps)
    key = "✓ is done, ✗ is not right yet, and ○ is left. Run this cell again to update it."
    return _Progress(f"{done} of {len(steps)} done.", (key, "  \n".join(lines)))


def _steps(path: Path) -> list[tuple[str, str]]:
    """Return the sign of each thing to do in a notebook, and the heading that it comes under."""
    steps, section, task = {}, "", ""
    for cell in cells_in(path):
        if cell["cell_type"] == "markdown":
            for heading in re.findall(r"(?m)^#+ +(.+)", cell["source"]):
                is_task = heading.startswith(("Exercise", "Question"))
                section, task = (section, heading) if is_task else (heading, "")
        elif (call := call_in(cell["source"])) and (
            call.is_written or "gsptutor" in cell.get("metadata", {})
        ):
            label = _KINDS[call.kind] + (f", in “{section}”" if section else "")
            if task and call.kind != "predict":
                label, task = task, ""
            steps[call.id] = _SIGNS.get(recorded(call.id)[0], "✗"), label
    return list(steps.values())
