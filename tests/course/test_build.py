"""The build takes ordinary notebooks, runs few of them, and leaves the last build whole."""

import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from gsptutor.course import editions, reusing
from gsptutor.course.build import build
from gsptutor.course.linked import named_files
from gsptutor.course.storing import RECORD, read_record, store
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


def test_only_a_notebook_whose_code_or_data_has_changed_is_run_again(tmp_path, monkeypatch):
    source, built, outside = tmp_path / "source", tmp_path / "built", tmp_path / "outside.txt"
    code = f"print(open('a.txt').read() + open({str(outside)!r}).read())"
    write(source / "a.ipynb", notebook("md # First", code))
    (source / "a.txt").write_text("one")
    outside.write_text("!")
    build(built, source)

    def runs():
        build(built, source, (said := []).append)
        return "".join(said).count("Ran it.")

    write(source / "a.ipynb", notebook("md # Second", "md More prose.", code))
    assert runs() == 0
    page = (built / "html/a.html").read_text("utf-8")
    assert "More prose." in page
    assert "one!" in page
    (source / "a.txt").write_text("two")
    assert runs() == 1
    assert "two!" in (built / "html/a.html").read_text("utf-8")
    monkeypatch.setattr(reusing, "executed", lambda notebook, *_, **__: notebook)
    outside.write_text("?")
    assert runs() == 1
    kept = list((built / "solutions/.runs").iterdir())
    assert len(kept) <= 2
    for path in kept:
        path.write_text("damaged")
    assert runs() == 1


def test_the_build_gives_each_labs_points_and_names_a_lost_picture(tmp_path, instantly):
    tests = "### BEGIN HIDDEN TESTS (2.5 points)\nassert True\n### END HIDDEN TESTS"
    write(tmp_path / "source/lab.ipynb", notebook(tests, "md ![](../map.png)", tests))
    build(tmp_path / "built", tmp_path / "source", (said := []).append)
    assert said[0] == "[1/1] lab.ipynb"
    assert "Cell 2" in said[1]
    assert "shows ../map.png" in said[1]
    assert said[2].endswith("Total points: 5.")


@pytest.mark.parametrize(
    ("cell", "needed"),
    [
        ('md ![a](./my%20map.png "Title")', ["my map.png"]),
        ("md ![a](<my map.png>)", ["my map.png"]),
        ("md ![a][m]\n\n[m]: img/été(1).svg", ["img/été(1).svg"]),
        ("md <img width=30 src='img/a.jpg?raw=true'>", ["img/a.jpg"]),
        ("import os, helper as h", ["helper.py", "tools/__init__.py", "tools/draw.py"]),
        ("from tools import (\n    draw,\n)", ["tools/__init__.py", "tools/draw.py"]),
    ],
)
def test_a_file_goes_with_a_notebook_however_it_is_linked(tmp_path, cell, needed):
    texts = {"helper.py": "from tools.draw import f\ndef check():\n    import answers"}
    for name in {*needed, "answers.py", "tools/answers.py", "marks.csv"}:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(texts.get(name, ""))
    assert list(named_files(notebook(cell), tmp_path)) == needed


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"\xff\x00", b'{"nbformat": 4}', b'{"nbformat": 9}', b"<<<<<<< HEAD"]
    + [
        json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()
        for cells in (3, [3], [{}], [{"cell_type": "code", "source": "1"}])
    ],
)
def test_a_file_that_is_no_notebook_is_named(tmp_path, content):
    (tmp_path / "lab.ipynb").write_bytes(content)
    with pytest.raises(ValueError, match=r"lab\.ipynb is not a readable notebook"):
        build(tmp_path / "built", tmp_path)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"a', b"\xff"])
def test_a_damaged_record_is_named_before_anything_runs(tmp_path, content):
    write(tmp_path / "lab.ipynb", notebook("1 / 0"))
    (tmp_path / RECORD).write_bytes(content)
    with pytest.raises(ValueError, match=f"{RECORD} is damaged"):
        build(tmp_path, tmp_path)


def test_a_full_disk_leaves_the_last_build_whole(tmp_path, monkeypatch):
    store(tmp_path, {"a": b"old", "b": b"old", "c": b"old"}, {})
    before, write_bytes = files_under(tmp_path), Path.write_bytes

    def filling_up(path, content):
        if content == b"too much":
            raise OSError("No space left on device")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling_up)
    with pytest.raises(OSError, match="No space"):
        store(tmp_path, {"a": b"new", "b": b"too much"}, read_record(tmp_path))
    assert files_under(tmp_path) == before


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal.")
def test_ctrl_c_stops_the_build_and_its_kernel_without_a_traceback(tmp_path):
    source, built, started = tmp_path / "source", tmp_path / "built", tmp_path / "started"
    slow = f"import os, time\nprint(os.getpid(), file=open({str(started)!r}, 'w'))\ntime.sleep(600)"
    write(source / "lab.ipynb", notebook(slow))
    command = [sys.executable, "-m", "gsptutor", "build", built, "--source", source]
    # A shell makes background jobs ignore Ctrl-C, and the build would inherit that from the tests.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while not (started.exists() and started.read_text()):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].strip() == "gsptutor: Stopped."
    assert process.returncode == 130
    assert files_under(built) == {}
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)
