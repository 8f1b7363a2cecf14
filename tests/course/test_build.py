"""Building a lecturer's own course: nothing is lost, and nothing private gets out."""

import json
import shutil

import pytest

from gsptutor.course import editions, reusing
from gsptutor.course.build import build
from gsptutor.course.cells import exercises_in, with_answers
from gsptutor.course.grading import for_nbgrader
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.private import without_secrets
from gsptutor.course.registry import all_exercises
from gsptutor.course.running import executed
from gsptutor.datasets import DownloadError
from tests.course.support import IMPORTS, notebook, python, read, write

PRIVATE = """\
def triangles(W):
    ### BEGIN SOLUTION
    return np.trace(W @ W @ W) / 6  # SECRET
    ### END SOLUTION"""
HIDDEN = """\
### BEGIN HIDDEN TESTS (3 points)
assert triangles(np.loadtxt("data/club.txt")) == 1  # SECRET
### END HIDDEN TESTS"""


@pytest.fixture
def instantly(monkeypatch):
    """Build without starting kernels, where the outputs do not matter."""
    monkeypatch.setattr(reusing, "executed", lambda notebook, *_, **__: notebook)


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_private_exercise_is_built_and_graded_by_nbgrader_with_all_the_others(tmp_path):
    source, built = tmp_path / "mon cours été", tmp_path / "built"
    lab = notebook(
        "md # My lab",
        f"import networkx as nx\n{IMPORTS}",
        *(f'gt.exercise("{id}")' for id in all_exercises()),
        PRIVATE,
        'W = np.loadtxt("data/club.txt")\nprint("SEC" + "RET" if triangles(W) else "")',
        HIDDEN,
    )
    # The lecturer has worked through the lab, and saved it with answers.
    write(source / "lab.ipynb", with_answers(lab, solved=True))
    (source / "data").mkdir()
    (source / "data" / "club.txt").write_text("0 1 1\n1 0 1\n1 1 0")
    (source / "marks.csv").write_text("SECRET")
    build(built, source)

    made = files_under(built)
    assert {name for name, content in made.items() if b"SECRET" in content} == {
        "solutions/lab.ipynb",
        "nbgrader/source/lab/lab.ipynb",
    }
    assert "student/data/club.txt" in made
    assert "✓ Correct".encode() not in made["student/lab.ipynb"]

    course = built / "nbgrader"
    run = python("nbgrader", "generate_assignment", "lab", cwd=course)
    assert run.returncode == 0, run.stderr
    assert b"SECRET" not in (course / "release/lab/lab.ipynb").read_bytes()
    shutil.copytree(course / "release", course / "submitted" / "blank")
    # One student works in nbgrader's release, and one in the student edition.
    for name, folder in {"ada": course / "release/lab", "emmy": built / "student"}.items():
        handed_in, solutions = read(folder / "lab.ipynb"), read(built / "solutions/lab.ipynb")
        for cell, solved in zip(handed_in.cells, solutions.cells, strict=True):
            if cell.metadata.get("nbgrader", {}).get("solution"):
                # A warning must not cost a right answer its points.
                cell.source = solved.source.replace("return W.T /", "W / 0; return W.T /")
        write(course / "submitted" / name / "lab/lab.ipynb", handed_in)
    run = python("nbgrader", "autograde", "lab", cwd=course)
    assert run.returncode == 0, run.stderr

    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        marks = {s.student_id: (s.score, s.max_score) for s in book.assignment_submissions("lab")}
    full = 3 + sum(item.points for item in all_exercises().values())
    assert marks == {"ada": (full, full), "emmy": (full, full), "blank": (0, full)}


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_nbgrader_accepts_every_lesson(path):
    from nbgrader.nbgraderformat import MetadataValidator

    graded = for_nbgrader(read(path))
    MetadataValidator().validate_nb(graded)
    points = [cell.metadata.get("nbgrader", {}).get("points", 0) for cell in graded.cells]
    assert sum(points) == sum(item.points for item in exercises_in(graded))


@pytest.mark.parametrize(
    "source",
    [
        "# begin solution\nSECRET\n# end solution",
        "x = 1\r\n###BEGIN SOLUTION\r\nSECRET\r\n###END SOLUTION\r\n",
        "### BEGIN HIDDEN TEST\nSECRET\n### END HIDDEN TEST",
        "md Why?\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
        "md <!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->",
    ],
)
def test_a_marker_hides_its_secret_however_it_is_spelled(source):
    assert "SECRET" not in json.dumps(without_secrets(notebook(source)))


def test_a_private_exercise_keeps_its_grading_names_when_cells_are_added_above():
    lab = notebook(PRIVATE, HIDDEN)
    handed_out = [cell.metadata.nbgrader for cell in for_nbgrader(lab).cells]
    lab.cells[:0] = notebook("md A note that was added later.").cells
    assert [cell.metadata.nbgrader for cell in for_nbgrader(lab).cells[1:]] == handed_out


def test_a_cell_of_hidden_tests_tells_students_to_leave_it():
    (shown,), (graded,) = (make(notebook(HIDDEN)).cells for make in (without_secrets, for_nbgrader))
    assert "Leave this cell" in shown.source
    assert graded.source.startswith(f"{shown.source}\n### BEGIN HIDDEN TESTS\n")


def test_a_cell_marked_with_nbgraders_toolbar_is_hidden_whole():
    lab = notebook("SECRET")
    lab.cells[0].metadata.nbgrader = {"solution": True}
    assert "SECRET" not in json.dumps(without_secrets(lab))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("### BEGIN SOLUTION\nx = 1", "do not pair up"),
        ("### BEGN SOLUTION\nx = 1\n### END SOLUTION", "do not pair up"),
        (f"{PRIVATE}\n{HIDDEN}", "a cell of their own"),
        ("x = 1  ### BEGIN SOLUTION\ny = 2  ### END SOLUTION", "lines of their own"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_notebook_is_named_and_nothing_is_written(tmp_path, source, cause):
    write(tmp_path / "source" / "lab.ipynb", notebook(source))
    with pytest.raises(ValueError, match=rf"(?s)lab\.ipynb failed.*{cause}"):
        build(tmp_path / "built", tmp_path / "source")
    assert files_under(tmp_path / "built") == {}


def test_a_rebuild_renews_its_own_files_and_keeps_everyone_elses(tmp_path, instantly):
    source, built = tmp_path / "source", tmp_path / "built"
    write(source / "lab.ipynb", notebook("md # First"))
    (built / "html").mkdir(parents=True)
    (built / "html" / "index.html").write_text("mine")
    assert build(built, source) == ["html/index.html"]
    for name in ("student/lab.ipynb", "nbgrader/gradebook.db"):
        (built / name).write_text("mine")
    write(source / "lab.ipynb", notebook("md # Second"))
    for _ in range(2):
        assert build(built, source) == ["student/lab.ipynb", "html/index.html"]
    made = files_under(built)
    assert [content for content in made.values() if content == b"mine"] == [b"mine"] * 3
    assert b"Second" in made["solutions/lab.ipynb"]


def test_a_rebuild_withdraws_what_the_source_no_longer_holds(tmp_path, instantly):
    source, built = tmp_path / "source", tmp_path / "built"
    for name in ("exam", "lab"):
        write(source / f"{name}.ipynb", notebook("md # Title"))
    build(built, source)
    (built / "solutions/exam.ipynb").write_text("mine")
    (source / "exam.ipynb").unlink()
    build(built, source)
    assert [name for name in files_under(built) if "exam" in name] == ["solutions/exam.ipynb"]


def test_an_edition_cannot_be_built_over_itself(tmp_path, instantly):
    write(tmp_path / "source" / "lab.ipynb", notebook("md # Title"))
    build(tmp_path, tmp_path / "source")
    with pytest.raises(ValueError, match="another folder"):
        build(tmp_path, tmp_path / "solutions")


def test_a_lesson_whose_data_is_out_of_reach_is_still_built(tmp_path, monkeypatch):
    def offline(name):
        raise DownloadError(f"No {name}.")

    lab = notebook("md **Downloads:** `cora`", 'gt.exercise("walk-matrix")')
    source = write(tmp_path / "source" / "lab.ipynb", lab).parent
    monkeypatch.setattr(editions, "prefetch", offline)
    monkeypatch.setattr(editions, "NOTEBOOKS", source)
    build(tmp_path, source, (said := []).append)
    assert "No cora." in "".join(said)
    assert "return W.T" in (tmp_path / "solutions/lab.ipynb").read_text("utf-8")


def test_a_folder_without_readable_notebooks_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="holds no notebooks"):
        build(tmp_path / "built", tmp_path)
    (tmp_path / "lab.ipynb").write_text("{")
    with pytest.raises(ValueError, match=r"lab\.ipynb is not a readable notebook"):
        build(tmp_path / "built", tmp_path)


def test_notebooks_run_on_this_python_whatever_kernel_the_user_has(tmp_path, monkeypatch):
    (folder := tmp_path / "kernels" / "python3").mkdir(parents=True)
    (folder / "kernel.json").write_text('{"argv": ["another-python"], "display_name": "Other"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert executed(notebook("print(6 * 7)")).cells[0].outputs[0].text == "42\n"
