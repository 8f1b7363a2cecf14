"""The files that one notebook becomes: for students, solved, for grading and as a page."""

import json
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4

from gsptutor.course.calls import call_in
from gsptutor.course.cells import mark_of, opened, sealed, solved
from gsptutor.course.grading import for_nbgrader, with_roles
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.linked import named_files
from gsptutor.course.pages import page
from gsptutor.course.private import has_secrets, public_source, without_secrets
from gsptutor.course.registry import exercise
from gsptutor.course.running import as_bytes, downloads_of, executed, name_of, tidied, with_stills
from gsptutor.course.sources import without_markers
from gsptutor.datasets import DownloadError, prefetch

type Keys = dict[str, dict[str, Any]]
type Files = dict[str, bytes]
type Run = Callable[..., NotebookNode]

_EXPORT = """\
import json, gsptutor.course.registry
print(json.dumps(gsptutor.course.registry.for_the_build))"""


def editions_of(
    path: Path,
    notebook: NotebookNode,
    contents: dict[str, str],
    say: Callable[[str], None],
    run: Run,
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file that one notebook becomes."""
    original = NOTEBOOKS / path.name
    unchanged = original.is_file() and original.read_bytes() == path.read_bytes()
    written = solved(notebook)
    for number, cell in enumerate(written.cells):
        cell.setdefault("id", str(number))
    every_file = named_files(written, path.parent)
    if unchanged and not _can_run(notebook, say):
        unsolved = without_secrets(written, lambda cell: cell.source)
        has_answers = any(map(mark_of, written.cells))
        solutions, keys, shown = unsolved if has_answers else written, _keys(notebook), notebook
    else:
        for name in downloads_of(notebook):
            prefetch(name)
        solutions, keys = _solutions(
            run, written, "html", every_file | _outline(written, path.name)
        )
        shown = solutions
    closed = with_roles(sealed(written, keys), keys)
    student = without_secrets(closed)
    files = named_files(opened(student), path.parent)

    def is_released(cell: NotebookNode) -> bool:
        mark = mark_of(cell)
        return bool(mark.get("ours") or keys.get(mark.get("exercise", ""), {}).get("release"))

    private = any(has_secrets(cell) and not is_released(cell) for cell in written.cells)
    if private or not all(key.get("release", True) for key in keys.values()):
        # Any later output may give a private solution away, so students see only runs without it.
        public = without_secrets(closed, lambda c: c.source if is_released(c) else public_source(c))
        shown = _run_sealed(run, public, "html", files, path.name, lenient=True)
    elif shown is solutions:
        shown = sealed(solutions, keys)
    student = (
        notebook if unchanged else _run_sealed(run, student, "still", files, path.name, private)
    )
    editions = {"student": student, "solutions": _for_reading(with_roles(solutions, keys))}
    if any("nbgrader" in cell.metadata for cell in closed.cells):
        editions[f"nbgrader/source/{path.stem}"] = for_nbgrader(closed, keys)
    for edition, version in editions.items():
        yield f"{edition}/{path.name}", as_bytes(version)
    yield f"html/{path.stem}.html", page(shown, path.stem, contents).encode()
    for name, content in every_file.items():
        places = (
            (*editions, "html") if name in files else ("solutions", f"nbgrader/hidden/{path.stem}")
        )
        yield from ((f"{place}/{name}", content) for place in places)


def for_the_course(draft: NotebookNode, name: str) -> NotebookNode:
    """Return the student's edition, executed, in a form that `cells.opened` turns back."""
    written, keys = tidied(solved(draft)), dict[str, Any]()
    if _written_calls(written):
        _, keys = _solutions(executed, written, "still", _outline(written, name))
    if private := [id for id, key in keys.items() if not key.get("release", True)]:
        raise ValueError(f"The course keeps its solutions, so give {private[0]!r} release=True.")
    student = without_secrets(with_roles(sealed(written, keys, whole=True), keys))
    return _run_sealed(executed, student, "still", {}, name)


def _can_run(notebook: NotebookNode, say: Callable[[str], None]) -> bool:
    """Say whether one of the course's notebooks has anything to add to its stills, and its data."""
    text = "\n".join(cell.source for cell in notebook.cells)
    if not re.search(r"Explorer\(|gt\.(live|exercise|question|predict)", text):
        return False
    try:
        for name in downloads_of(notebook):
            prefetch(name)
    except DownloadError as error:
        say(f"  Its solutions are not run, and its page shows stills. {error}")
        return False
    return True


def _keys(notebook: NotebookNode) -> Keys:
    """Return the keys that one of the course's notebooks already holds."""
    marks = [mark for mark in map(mark_of, notebook.cells) if "written" in mark]
    return {mark["exercise"]: {} for mark in marks} | {
        id: {"key": key, "grading": key, "points": exercise(id).points, "release": True}
        for id, key in ((mark["exercise"], mark["key"]) for mark in marks if "key" in mark)
    }


def _written_calls(notebook: NotebookNode) -> set[str]:
    calls = (call_in(cell.source) for cell in notebook.cells if mark_of(cell))
    return {call.id for call in calls if call and call.is_written}


def _solutions(
    run: Run, notebook: NotebookNode, display: str, files: Files
) -> tuple[NotebookNode, Keys]:
    """Run the written notebook, and take from its kernel the keys of all that it has written."""
    if not _has_calls(notebook):
        return run(notebook, display, files), {}
    asked = deepcopy(notebook)
    asked.cells.append(v4.new_code_cell(_EXPORT))
    solutions = run(asked, display, files)
    keys = json.loads(solutions.cells.pop().outputs[-1].text.splitlines()[-1])
    if unseen := keys.keys() - _written_calls(notebook):
        raise ValueError(
            f"The call that writes {min(unseen)!r} would be handed out, answers and all. Make it"
            " the last thing in its cell, with its id in quotes, and do not assign it to a name."
        )
    for index, cell in enumerate(solutions.cells):
        if mark_of(cell).get("part") == "check" and mark_of(cell)["exercise"] not in keys:
            said = cell.outputs[-1].data["text/plain"]
            if not said.startswith("✓"):
                raise ValueError(f"{name_of(cell, index)} refuses the solution above it. {said}")
    return solutions, keys


def _run_sealed(
    run: Run, notebook: NotebookNode, display: str, files: Files, name: str, lenient: bool = False
) -> NotebookNode:
    """Run a sealed notebook. If it is lenient, cells that meet a blank may fail."""
    done = run(notebook, display, files | _outline(notebook, name), allow_errors=lenient)
    for index, cell in enumerate(done.cells):
        errors = [output for output in cell.get("outputs", ()) if output.output_type == "error"]
        if errors and mark_of(cell).get("part") not in (None, "answer"):
            cause = f"{errors[0].ename}: {errors[0].evalue}"
            raise ValueError(f"{name_of(cell, index)} fails without the private parts. {cause}")
    return done


def _outline(notebook: NotebookNode, name: str) -> Files:
    """Return what a notebook reads from its own saved file: its keys and its headings."""
    cells = [
        {"cell_type": "code", "source": cell.source, "metadata": {"gsptutor": mark_of(cell)}}
        if mark_of(cell)
        else {"cell_type": "markdown", "source": re.findall(r"(?m)^#+ .*\n?", cell.source)}
        for cell in notebook.cells
        if mark_of(cell) or (cell.cell_type == "markdown" and re.search("(?m)^#", cell.source))
    ]
    return {name: json.dumps({"cells": cells}).encode()} if _has_calls(notebook) else {}


def _has_calls(notebook: NotebookNode) -> bool:
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return bool(re.search(r"\b(exercise|question|predict|progress)\b", code))


def _for_reading(solutions: NotebookNode) -> NotebookNode:
    """Return the solutions with stills, and with the answers to the course's questions."""
    copy = with_stills(solutions)
    for cell in copy.cells:
        mark, call = mark_of(cell), call_in(cell.source)
        if mark.get("ours"):
            cell.source = without_markers(cell.source)
        if mark.get("part") == "question" and call and not call.is_written:
            cell.source += f"  # The right choice is {exercise(call.id).right}."
        if mark.get("part") in ("question", "prediction"):
            for output in cell.outputs:
                output.get("data", {}).pop("text/html", None)
    return copy
