"""The four editions of a course, made from one folder of notebooks."""

import json
from collections.abc import Callable
from pathlib import Path

from gsptutor.course.editions import editions_of
from gsptutor.course.grading import CONFIGURATION
from gsptutor.course.launch import HIDDEN, NOTEBOOKS, notebooks_in
from gsptutor.course.linked import lost_pictures
from gsptutor.course.pages import title_of
from gsptutor.course.reusing import Runs
from gsptutor.course.running import read_notebook
from gsptutor.course.storing import read_record, store

EDITIONS = ("student", "solutions", "nbgrader", "html")


def build(folder: Path, source: Path = NOTEBOOKS, say: Callable[[str], None] = print) -> list[str]:
    """Write student/, solutions/, nbgrader/ and html/. Return the files kept as someone's work.

    A file is replaced only if it is just as an earlier build left it.
    """
    notebooks = {path: read_notebook(path) for path in notebooks_in(source)}
    if not notebooks:
        raise ValueError(f"{source} holds no notebooks. `gsptutor new FOLDER NAME` starts one.")
    if any(source.resolve().is_relative_to((folder / edition).resolve()) for edition in EDITIONS):
        raise ValueError(f"The build would write into its source, {source}. Use another folder.")
    written = read_record(folder)
    folder.mkdir(parents=True, exist_ok=True)
    contents = {path.stem: title_of(notebook, path.stem) for path, notebook in notebooks.items()}
    files = {
        "nbgrader/nbgrader_config.py": CONFIGURATION.encode(),
        "student/.gitignore": HIDDEN.encode(),
    }
    runs = Runs(folder / "solutions" / ".runs")  # Outputs are as private as the solutions.
    for number, (path, notebook) in enumerate(notebooks.items(), 1):
        say(f"[{number}/{len(notebooks)}] {path.name}")
        runs_before = runs.count
        try:
            files.update(editions_of(path, notebook, contents, say, runs))
        except (RuntimeError, ValueError) as error:  # The first is a kernel that does not start.
            raise ValueError(f"{path.name} failed, so no edition was changed. {error}") from None
        for warning in lost_pictures(notebook, source):
            say(f"  {warning}")
        points = _points(files.get(f"nbgrader/source/{path.stem}/{path.name}"))
        work = "Ran it" if runs.count > runs_before else "No need to run it"
        say(f"  {work}. Total points: {points:g}.")
    files.setdefault("html/index.html", files[f"html/{next(iter(contents))}.html"])
    kept = store(folder, files, written)
    runs.forget_unused()
    return kept


def _points(graded: bytes | None) -> float:
    """Return the total that nbgrader will see in a notebook's file."""
    cells = json.loads(graded)["cells"] if graded else []
    return sum(float(cell["metadata"].get("nbgrader", {}).get("points", 0)) for cell in cells)
