"""Building a lecturer's own course: nothing is lost, and nothing private gets out."""

import pytest

from gsptutor.course import editions, reusing
from gsptutor.course.build import build
from gsptutor.course.running import executed
from gsptutor.datasets import DownloadError
from tests.course.support import notebook, write


@pytest.fixture
def instantly(monkeypatch):
    """Build without starting kernels, where the outputs do not matter."""
    monkeypatch.setattr(reusing, "executed", lambda notebook, *_, **__: notebook)


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_faulty_notebook_is_named_and_nothing_is_written(tmp_path):
    write(tmp_path / "source" / "lab.ipynb", notebook("1 / 0"))
    with pytest.raises(ValueError, match=r"(?s)lab\.ipynb failed.*ZeroDivisionError"):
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
