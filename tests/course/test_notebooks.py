"""Every notebook of the course, in its student, solution and HTML editions."""

import re
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

import gsptutor as gt
from gsptutor.course.build import build
from gsptutor.course.cells import mark_of, solved
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.pages import page
from gsptutor.course.refresh import faults
from gsptutor.course.registry import all_exercises
from gsptutor.course.running import downloads_of, executed
from gsptutor.course.sources import regions
from tests.course.support import nbval, read, write
from tests.support import downloaded

PATHS = sorted(NOTEBOOKS.glob("*.ipynb"))


def cells_of(notebook, *parts):
    return [cell for cell in notebook.cells if mark_of(cell).get("part") in parts]


LESSONS = [path for path in PATHS if cells_of(read(path), "check")]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[p.stem.replace("-", "_") for p in paths])


def runnable_copy(path, folder):
    for name in downloads_of(read(path)):
        downloaded(name)
    folder.mkdir()
    return folder / shutil.copy(path, folder)


def checks(notebook):
    return [c.outputs[-1].data["text/plain"] for c in cells_of(notebook, "check")]


def unconverted(html):
    """The formulas that did not become MathML."""
    words = re.sub(r"(?s)<(script|style|pre|code)\b.*?</\1>", "", html)
    return re.findall(r'<code class="tex".*?</code>', html) + re.findall(r"\$.{0,40}", words)


@each(PATHS)
def test_a_notebook_is_stored_fresh_and_clean(path):
    notebook = read(path)
    assert faults(notebook) == []
    parts = [[mark_of(c).get("part") for c in n.cells] for n in (notebook, solved(notebook))]
    assert parts[0] == parts[1], "Refresh it."
    assert not any(regions(cell.source) for cell in notebook.cells)
    assert all("not attempted" in text for text in checks(notebook))
    assert unconverted(page(notebook, "only", {"only": ""})) == []


def test_a_live_figure_that_failed_is_unfit_to_store():
    failure = new_output("error", ename="ValueError", evalue="No such node.", traceback=[])
    cell = new_code_cell("figure", execution_count=1, outputs=[failure])
    (fault,) = faults(new_notebook(cells=[cell]))
    assert fault.endswith("fails: No such node.")


@each(PATHS)
def test_downloads_are_declared(path):
    notebook = read(path)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    loaded = set(re.findall(r'(?m)^[^#\n]*(?:load|Explorer)\(\s*"(\w+)"', code))
    declared = set(downloads_of(notebook))
    assert loaded & set(gt.datasets.DOWNLOADS) <= declared <= set(gt.datasets.DOWNLOADS)
    assert not declared or path.name >= "07", "Lessons 1 to 6 run offline."


def test_links_between_notebooks_lead_somewhere():
    text = "\n".join(cell.source for path in PATHS for cell in read(path).cells)
    linked = set(re.findall(r"\]\(([\w-]+\.ipynb)", text))
    assert linked | {PATHS[0].name} == {path.name for path in PATHS}


def test_each_exercise_is_set_once():
    cells = [c for path in PATHS for c in cells_of(read(path), "check", "question", "prediction")]
    ids = [mark_of(cell)["exercise"] for cell in cells]
    assert len(set(ids)) == len(ids)
    assert set(ids) >= set(all_exercises())


@each(PATHS)
def test_nbval_passes_the_student_edition(path, tmp_path):
    run = nbval(runnable_copy(path, tmp_path / "student"), stills=path not in LESSONS)
    assert run.returncode == 0, run.stdout


@each(LESSONS)
def test_nbval_passes_the_solution_edition(path, tmp_path):
    build(tmp_path, runnable_copy(path, tmp_path / "source").parent)
    assert (tmp_path / "student" / path.name).read_bytes() == path.read_bytes()
    solutions = read(tmp_path / "solutions" / path.name)
    assert faults(solutions) == []
    for text in checks(solutions):  # A written exercise shows itself, if its solution passes.
        assert text.startswith(("✓ Correct", "Exercise '"))
    html = (tmp_path / "html" / f"{path.stem}.html").read_text("utf-8")
    assert unconverted(html) == []
    assert not re.search(r'(src|<link[^>]*href)="(?!data:)', html)
    run = nbval(tmp_path / "solutions" / path.name, stills=False)
    assert run.returncode == 0, run.stdout


def test_nbval_fails_a_planted_wrong_number(tmp_path):
    lesson = read(NOTEBOOKS / "02-frequencies.ipynb")
    lesson.cells = [cell for cell in lesson.cells if cell.cell_type == "code"][:3]
    printed = lesson.cells[-1].outputs[0]
    assert "5.2" in printed.text
    printed.text = printed.text.replace("5.2", "5.3")
    run = nbval(write(tmp_path / "planted.ipynb", lesson), stills=False)
    assert run.returncode == 1
    assert "mismatch 'stdout'" in run.stdout


def test_headless_runs_end_while_an_explorer_still_has_work_in_hand():
    explorer = "gt.SelectionExplorer(gt.datasets.load('sensor', size=1000))"
    code = f"import gsptutor as gt; print(bool({explorer}.children[-1].frame['busy']))"
    for _ in range(10):
        assert (
            executed(new_notebook(cells=[new_code_cell(code)])).cells[0].outputs[0].text == "True\n"
        )
