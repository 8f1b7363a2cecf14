"""The command line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from gsptutor import cli
from gsptutor.course.launch import NOTEBOOKS, START_PAGE
from tests.browser import Notebook, jupyter
from tests.course.support import notebook, write

COURSE = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))


@pytest.fixture
def launched(tmp_path, monkeypatch):
    """The flags with which JupyterLab would have started."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", (flags := []).extend)
    return flags


def test_copying_fills_gaps_and_never_replaces_a_students_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    cli.main(["copy"])
    folder = tmp_path / "gsptutor-course"
    (folder / COURSE[0]).unlink()
    (folder / COURSE[1]).write_text("my answers")
    cli.main(["copy"])
    assert sorted(path.name for path in folder.iterdir()) == COURSE
    assert (folder / COURSE[1]).read_text() == "my answers"
    assert f"Kept your own {COURSE[1]}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ([], "gsptutor-course"),
        (["--port", "9000"], "gsptutor-course"),
        (["work", "--port", "9000"], "work"),
        (["--port=9000", "work"], "work"),
        (["--no-browser", "work", "--ServerApp.token", "abc"], "work"),
    ],
)
def test_the_folder_is_told_from_the_flags(words, folder, tmp_path, launched):
    cli.main(["lab", *words])
    assert launched[:-2] == [word for word in words if word != "work"]
    assert launched[-2] == f"--ServerApp.root_dir={tmp_path / folder}"


def test_lab_leaves_a_deleted_notebook_out_and_says_how_to_get_it(launched, capsys):
    cli.main(["lab", "mine"])
    Path("mine", COURSE[1]).unlink()
    cli.main(["lab", "mine"])
    assert not Path("mine", COURSE[1]).exists()
    assert f'To add {COURSE[1]}, run: gsptutor copy "mine"' in capsys.readouterr().out


def test_lab_adds_nothing_to_a_course_of_ones_own_and_opens_its_first_notebook(launched):
    Path("mine").mkdir()
    for name in ("week 10", "week 2"):
        Path("mine", f"{name}.ipynb").write_text("{}")
    cli.main(["lab", "mine"])
    assert len(list(Path("mine").iterdir())) == 2
    assert launched[-1] == "--LabApp.default_url=/lab/tree/week%202.ipynb"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lab", "my", "course"], "in quotes"),
        (["copy", "taken"], "taken"),
        (["build", "out", "--source", "nowhere"], "holds no notebooks"),
        (["copy", "--from", "nowhere"], "nowhere is no folder of notebooks"),
        (["app"], "needs Voilà"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    Path("taken").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        cli.main(words)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("taken", "mine")]


def test_the_app_names_a_picture_that_would_stall_voila(tmp_path):
    lecture = write(tmp_path / "lecture.ipynb", notebook("md ![](../map.png)"))
    with pytest.raises(SystemExit, match=r"lecture.ipynb: Cell 1.*\.\./map.png"):
        cli.main(["app", "--port", "1", str(lecture)])


def test_the_command_loads_nothing_heavy_until_it_must():
    code = "import sys, gsptutor.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "nbformat", "jupyterlab", "traitlets"} & set(loaded)


def test_lab_opens_the_start_page_on_this_python(tmp_path, page, monkeypatch):
    other = tmp_path / "other" / "kernels" / "python3" / "kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text(json.dumps({"argv": ["another-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    folder = tmp_path / "mon cours été"
    with jupyter(folder, command=["gsptutor", "lab", str(folder)]) as lab:
        page.goto(f"{lab.url}/?token={lab.token}")
        notebook = Notebook(page)
        assert START_PAGE[:5] in page.title()
        assert notebook.python("__import__('sys').executable") == sys.executable
        notebook.command("notebook:run-all-cells")
        assert notebook.python("ripples.time") == 6
        page.goto("about:blank")
    assert set(COURSE) <= {path.name for path in folder.iterdir()}
