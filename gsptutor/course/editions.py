"""The files that one notebook becomes: for students, solved, for grading and as a page."""

from collections.abc import Callable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from gsptutor.course.cells import exercises_in, with_answers
from gsptutor.course.grading import for_nbgrader, with_roles
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.linked import named_files
from gsptutor.course.pages import page
from gsptutor.course.private import is_private, without_outputs, without_secrets
from gsptutor.course.reusing import Runs
from gsptutor.course.running import as_bytes, downloads_of, with_stills
from gsptutor.datasets import DownloadError, prefetch


def editions_of(
    path: Path,
    notebook: NotebookNode,
    contents: dict[str, str],
    say: Callable[[str], None],
    run: Runs,
) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file that one notebook becomes."""
    graded = for_nbgrader(notebook)
    public = with_answers(without_secrets(notebook), solved=False)
    files = named_files(public, path.parent)
    student, solutions, shown = _runs(path, notebook, public, files, say, run)
    editions = {"student": with_roles(student, graded), "solutions": with_stills(solutions)}
    if any("nbgrader" in cell.metadata for cell in graded.cells):
        editions[f"nbgrader/source/{path.stem}"] = graded
    for edition, version in editions.items():
        yield f"{edition}/{path.name}", as_bytes(version)
    yield f"html/{path.stem}.html", page(shown, path.stem, contents).encode()
    yield from ((f"{e}/{name}", files[name]) for e in (*editions, "html") for name in files)


def _runs(
    path: Path,
    notebook: NotebookNode,
    public: NotebookNode,
    files: dict[str, bytes],
    say: Callable[[str], None],
    run: Runs,
) -> tuple[NotebookNode, NotebookNode, NotebookNode]:
    """Return the student's notebook, the solutions and the page's, with the fewest runs."""
    original, solved = NOTEBOOKS / path.name, with_answers(notebook, solved=True)
    unchanged = original.is_file() and original.read_bytes() == path.read_bytes()
    if unchanged and not exercises_in(notebook) and "Explorer(" not in _text(notebook):
        return notebook, notebook, notebook
    try:
        for name in downloads_of(notebook):
            prefetch(name)
    except DownloadError as error:
        if not unchanged:
            raise
        say(f"  Its solutions are not run, and its page shows stills. {error}")
        return notebook, without_outputs(solved), notebook
    solutions = run(solved, "html", files)
    if not any(map(is_private, notebook.cells)):
        return notebook if unchanged else run(public, "still", files), solutions, solutions
    # Any later output may give a private solution away, so students see only runs without it.
    student = run(public, "still", files, allow_errors=True)
    shown = run(with_answers(public, solved=True), "html", files, allow_errors=True)
    return student, solutions, shown


def _text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)
