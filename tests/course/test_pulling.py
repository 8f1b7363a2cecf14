"""A lecturer's course reaches a student, and later corrections cost them no work."""

import shutil
import subprocess
from pathlib import Path

import pytest
from nbformat import v4

from gsptutor import cli
from gsptutor.course.launch import HIDDEN
from gsptutor.course.pulling import pull
from tests.course.support import read, write


def git(folder, *arguments):
    author = ["-c", "user.name=Lecturer", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *author, *arguments], cwd=folder, text=True)


def lab(*sources, first_count=1):
    """A notebook that has been run. A cell's id is its first word."""
    cells = [
        v4.new_code_cell(source, id=source.split()[0], execution_count=count)
        for count, source in enumerate(sources, first_count)
    ]
    return v4.new_notebook(cells=cells)


def sources(path):
    return [cell.source for cell in read(path).cells]


class Course:
    """What a lecturer hands out, as a shared folder or through a git server."""

    def __init__(self, home, kind):
        self.folder, self.server = home / "mon cours été", home / "server.git"
        self.address = str(self.folder) if kind == "folder" else self.server.as_uri()
        self.folder.mkdir()
        if kind == "git":
            git(home, "init", "-q", "--bare", "-b", "main", self.server)
            git(self.folder, "init", "-q", "-b", "main")
            (self.folder / ".gitignore").write_text(HIDDEN)

    def hand_out(self, name, notebook):
        write(self.folder / name, notebook)
        if self.server.exists():
            git(self.folder, "add", "-A")
            git(self.folder, "commit", "-qm", name)
            git(self.folder, "push", "-q", self.server, "main")


@pytest.fixture(params=["folder", "git"])
def course(request, tmp_path):
    course = Course(tmp_path, request.param)
    (course.folder / ".gsptutor-work").mkdir()
    (course.folder / ".gsptutor-work" / "prediction.json").write_text("{}")
    course.hand_out("one.ipynb", lab("typo = 1", "middle = 2", "answer = None"))
    return course


def test_a_student_gets_new_labs_and_corrections_and_keeps_their_work(
    course, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    cli.main(["copy", "mine", "--from", course.address])
    assert {path.name for path in Path("mine").iterdir()} - {".git", ".gitignore"} == {"one.ipynb"}
    write(Path("mine/one.ipynb"), lab("typo = 1", "middle = 2", "answer = 42", first_count=7))
    write(Path("mine/été.ipynb"), lab("notes = 1"))
    course.hand_out("one.ipynb", lab("typo = 'mended'", "middle = 2", "answer = None"))
    course.hand_out("été.ipynb", lab("second = 1"))
    cli.main(["copy", "mine"])  # The address is remembered.
    assert sources("mine/one.ipynb") == ["typo = 'mended'", "middle = 2", "answer = 42"]
    both = sorted(map(sources, Path("mine").glob("été*")))
    assert both == [["notes = 1"], ["second = 1"]]
    assert "Updated: one.ipynb\nNew: été.ipynb\n" in capsys.readouterr().out
    assert pull(Path("mine"), course.address) == []


@pytest.mark.parametrize(
    "corrected",
    [
        ["typo = 1", "middle = 2", "answer = 'a new blank'"],
        ["typo = 1", "added = 0", "middle = 2", "answer = None"],
        ["typo = 1", "middle = 2"],
    ],
)
def test_a_correction_that_git_cannot_merge_is_set_beside_the_work(course, tmp_path, corrected):
    pull(mine := tmp_path / "mine", course.address)
    write(mine / "one.ipynb", lab("typo = 1", "middle = 2", "answer = 42", first_count=7))
    course.hand_out("one.ipynb", lab(*corrected))
    for _ in range(2):
        pull(mine, course.address)
    assert "answer = 42" in sources(mine / "one.ipynb")
    assert set(corrected) - {"answer = None"} <= {
        s for p in mine.glob("*.ipynb") for s in sources(p)
    }
    assert len(list(mine.glob("*.ipynb"))) <= 2


def test_a_renamed_lab_arrives_as_a_new_one_beside_the_work(course, tmp_path):
    pull(mine := tmp_path / "mine", course.address)
    write(mine / "one.ipynb", lab("typo = 1", "middle = 2", "answer = 42"))
    (course.folder / "one.ipynb").unlink()
    course.hand_out("week-1.ipynb", lab("typo = 1", "middle = 2", "answer = None"))
    assert pull(mine, course.address) == ["New: week-1.ipynb"]
    course.hand_out("week-1.ipynb", lab("typo = 2", "middle = 2", "answer = None"))
    pull(mine, course.address)
    assert sources(mine / "one.ipynb") == ["typo = 1", "middle = 2", "answer = 42"]
    assert sources(mine / "week-1.ipynb") == ["typo = 2", "middle = 2", "answer = None"]


def test_a_course_out_of_reach_leaves_the_copy_as_it_is(course, tmp_path):
    pull(mine := tmp_path / "mine", course.address)
    (course.folder / "one.ipynb").unlink()
    shutil.rmtree(course.server, ignore_errors=True)
    (said,) = pull(mine, course.address)
    assert said.startswith("Your copy was not updated.")
    assert sources(mine / "one.ipynb")[0] == "typo = 1"


def test_a_folder_that_holds_something_else_is_left_alone(course, tmp_path):
    (thesis := tmp_path / "thesis").mkdir()
    git(thesis, "init", "-q")
    with pytest.raises(ValueError, match="already holds other files"):
        pull(thesis, course.address)
    pull(tmp_path / "mine", course.address)
    with pytest.raises(ValueError, match="holds the course from"):
        pull(tmp_path / "mine", str(thesis))
