"""What users stored with 0.1.0 opens in this release. The files beside this one were made by it.

They must never be made again. Its notebooks are kept without their prose and outputs.
"""

import json
import pickle
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import gsptutor as gt
from gsptutor.course.build import build
from gsptutor.course.launch import NOTEBOOKS, own_kernel
from tests.support import downloaded

HERE = Path(__file__).parent
LESSONS = sorted((HERE / "notebooks").glob("*.ipynb"))
FACTS = json.loads((HERE / "results.json").read_text("utf-8"))
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def stored(name):
    return pickle.loads(pickle.loads((HERE / "results.pickle").read_bytes())[name])


def grading_ids(path):
    cells = nbformat.read(path, as_version=4).cells
    return {cell.metadata.nbgrader.grade_id for cell in cells if "nbgrader" in cell.metadata}


@each_lesson
def test_a_released_notebook_runs_unchanged(path, tmp_path):
    if path.name >= "07":
        downloaded("cora")
    notebook = nbformat.read(path, as_version=4)
    with own_kernel():
        NotebookClient(notebook, timeout=600, store_widget_state=False).execute(cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)


@each_lesson
def test_a_lesson_keeps_its_name_and_its_grading_cells(path):
    assert grading_ids(path) <= grading_ids(NOTEBOOKS / path.name)


@pytest.mark.parametrize("name", FACTS)
def test_a_released_pickle_opens_whole(name):
    facts = FACTS[name]
    for value in (stored(name), pickle.loads(pickle.dumps(stored(name)))):
        if "scores" in facts:
            assert value.scores[5].tolist() == facts["scores"]
            assert list(value.predicted.values()) == facts["predicted"]
            assert (value.method, list(value.classes)) == (facts["method"], facts["classes"])
        elif "nodes" in facts:
            assert (value.method, value.nodes) == (facts["method"], facts["nodes"])
        else:
            assert repr(value) == facts["text"]


def test_a_released_graph_works_as_a_new_one():
    old, new = stored("graph"), gt.datasets.load("karate")
    assert old.truth == new.truth
    assert gt.select(old, 3).nodes == gt.select(new, 3).nodes
    assert gt.spectrum(old).eigenvalues == pytest.approx(stored("spectrum").eigenvalues)


def test_a_released_build_folder_is_renewed_and_its_changed_files_are_kept(tmp_path):
    built = shutil.copytree(HERE / "built", tmp_path / "built")
    source = shutil.copytree(HERE / "course", tmp_path / "course")
    lab = source / "lab.ipynb"
    lab.write_text(lab.read_text("utf-8").replace("My lab", "Week one"), "utf-8")
    (built / "solutions/lab.ipynb").write_text("my notes")
    assert build(built, source) == ["solutions/lab.ipynb"]
    assert (built / "solutions/lab.ipynb").read_text() == "my notes"
    assert "Week one" in (built / "student/lab.ipynb").read_text("utf-8")
    graded = "nbgrader/source/lab/lab.ipynb"
    assert grading_ids(built / graded) == grading_ids(HERE / "built" / graded)
