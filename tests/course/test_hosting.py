"""The set-ups for JupyterHub and Binder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gsptutor.course.launch import copy_course
from tests.browser import jupyter
from tests.support import unavailable

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="Hubs and Binder do not run on Windows.")


@posix
def test_the_hub_admits_only_the_listed_students_and_only_on_loopback(tmp_path, monkeypatch):
    from jupyterhub.app import JupyterHub

    monkeypatch.chdir(tmp_path)
    (tmp_path / "students.txt").write_bytes(b"\xef\xbb\xbfada\r\n\r\nemmy \r\n")
    hub = JupyterHub()
    hub.load_config_file(str(ROOT / "hub" / "jupyterhub_config.py"))
    authenticator = hub.authenticator_class(parent=hub)
    admitted = [name for name in ("ada", "emmy", "eve") if authenticator.check_allowed(name)]
    assert admitted == ["ada", "emmy"]
    assert hub.bind_url.startswith("http://127.0.0.1:")


@posix
def test_two_students_work_side_by_side_on_a_real_hub():
    from benchmarks import classroom

    if not classroom.PROXY:
        unavailable("JupyterHub needs its proxy: npm install configurable-http-proxy")
    # The class asserts that each kernel has its own state, one thread and a modest size.
    rows = classroom.run(count=2, moves=4, pause=0, endurance=4)
    assert "MB a kernel" in rows[1].note


def test_repo2docker_will_see_that_the_requirement_is_the_repository():
    content = (ROOT / "binder" / "requirements.txt").read_bytes()
    assert content.splitlines()[-1] == b"."
    assert content.startswith(b"# "), "Without some words, its encoding is guessed wrongly."


@posix
def test_binder_starts_its_command_with_one_thread():
    command = [ROOT / "binder" / "start", "sh", "-c", "echo $OPENBLAS_NUM_THREADS"]
    assert subprocess.check_output(command, env={"PATH": os.defpath}, text=True) == "1\n"


def test_binder_opens_on_the_start_page(tmp_path, page):
    copy_course(tmp_path / "notebooks")
    shutil.copy(ROOT / "binder" / "workspace.json", tmp_path)
    subprocess.run(
        [sys.executable, "-m", "jupyterlab", "workspaces", "import", "workspace.json"],
        cwd=tmp_path,
        env=os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path / ".jupyter")},
        check=True,
    )
    with jupyter(tmp_path) as lab:
        page.goto(f"{lab.url}/lab?token={lab.token}")
        page.get_by_role("heading", name="Start here").wait_for()
        page.goto("about:blank")
