"""The four editions of a course, made from one folder of notebooks."""

from collections.abc import Callable
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from gsptutor.course.editions import editions_of
from gsptutor.course.grading import CONFIGURATION
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.pages import title_of
from gsptutor.course.storing import store

EDITIONS = ("student", "solutions", "nbgrader", "html")


def build(folder: Path, source: Path = NOTEBOOKS, say: Callable[[str], None] = print) -> list[str]:
    """Write student/, solutions/, nbgrader/ and html/. Return the files kept as someone's work.

    A file is replaced only if it is just as an earlier build left it.
    """
    notebooks = {path: _read(path) for path in sorted(source.glob("[!.]*.ipynb"))}
    if not notebooks:
        raise ValueError(
            f"{source} holds no notebooks. `gsptutor copy FOLDER` makes a course to edit."
        )
    if any(source.resolve().is_relative_to((folder / edition).resolve()) for edition in EDITIONS):
        raise ValueError(f"The build would write into its source, {source}. Use another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    contents = {path.stem: title_of(notebook, path.stem) for path, notebook in notebooks.items()}
    files = {"nbgrader/nbgrader_config.py": CONFIGURATION.encode()}
    for path, notebook in notebooks.items():
        say(f"Building {path.name}")
        try:
            files.update(editions_of(path, notebook, contents, say))
        except (CellExecutionError, ValueError) as error:
            raise ValueError(f"{path.name} failed, so nothing was written. {error}") from None
    files.setdefault("html/index.html", files[f"html/{next(iter(contents))}.html"])
    return store(folder, files)


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except ValueError, nbformat.ValidationError:
        raise ValueError(f"{path} is not a readable notebook. Repair it or move it away.") from None
    return notebook
