"""The set-ups for JupyterHub and Binder."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import pytest
import requests

from benchmarks import classroom
from gsptutor.course.launch import copy_course
from gsptutor.course.running import tidied
from tests.browser import Notebook, free_port, jupyter, serving
from tests.course.support import notebook
from tests.course.test_pulling import Course
from tests.support import unavailable

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="Hubs and Binder do not run on Windows.")


@contextmanager
def hub(folder, configuration):
    """Run a hub on loopback, with scratch folders for accounts. Any password will do."""
    if not classroom.PROXY:
        unavailable("JupyterHub needs its proxy: npm install configurable-http-proxy")
    url, inner, proxy = (f"http://127.0.0.1:{free_port()}" for _ in range(3))
    (folder / "jupyterhub_config.py").write_text(f"""{configuration}
c.JupyterHub.update(dict(bind_url={url!r}, hub_bind_url={inner!r}))
c.JupyterHub.update(dict(authenticator_class="dummy", spawner_class="simple"))
c.DummyAuthenticator.allow_all = False
c.ConfigurableHTTPProxy.update(dict(api_url={proxy!r}, command=[{classroom.PROXY!r}]))
c.SimpleLocalProcessSpawner.home_dir_template = {str(folder / "{username}")!r}
c.Spawner.args = ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.args += ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
""")
    start = f"import os, jupyterhub.app as hub; os.chdir({str(folder)!r}); hub.main()"
    with serving([sys.executable, "-c", start], f"{url}/hub/api", log=folder / "log"):
        yield url


def log_in(url, name):
    visitor = requests.Session()
    visitor.trust_env = False
    visitor.get(f"{url}/hub/login")
    form = {"username": name, "password": "any", "_xsrf": visitor.cookies["_xsrf"]}
    visitor.post(f"{url}/hub/login", form, allow_redirects=False)
    return visitor


def is_let_in(url, visitor):
    return visitor.get(f"{url}/hub/home", allow_redirects=False).status_code == 200


@posix
def test_the_hub_admits_only_those_who_are_on_the_list_today(tmp_path):
    ours = f"load_subconfig({str(ROOT / 'hub' / 'jupyterhub_config.py')!r})"
    ours += "\nassert c.JupyterHub.bind_url.startswith('http://127.0.0.1:')"
    (tmp_path / "students.txt").write_bytes(b"\xef\xbb\xbfAda\r\n\r\nemmy \r\n")
    with hub(tmp_path, ours) as url:
        visitors = [log_in(url, name) for name in ("ada", "emmy", "eve")]
        assert [is_let_in(url, visitor) for visitor in visitors] == [True, True, False]
    (tmp_path / "students.txt").write_text("ada")
    with hub(tmp_path, ours) as url:
        visitors[2] = log_in(url, "emmy")
        assert [is_let_in(url, visitor) for visitor in visitors] == [True, False, False]


@posix
def test_a_link_opens_a_lecturers_lab_on_a_hub_without_our_configuration(tmp_path, page):
    course = Course(tmp_path, "git")
    lab = notebook("import gsptutor as gt\ngt.WalkExplorer()")
    course.hand_out("week-1.ipynb", tidied(lab))
    query = {"repo": course.address, "targetPath": "signals"}
    query |= {"urlpath": "lab/tree/signals/week-1.ipynb"}
    with hub(tmp_path, "c.Authenticator.allowed_users = {'ada'}") as url:
        page.goto(f"{url}/hub/user-redirect/git-pull?{urlencode(query)}")
        page.get_by_label("Username").fill("ada")
        page.get_by_label("Password").fill("any")
        page.keyboard.press("Enter")
        page.wait_for_url("**/week-1.ipynb")
        Notebook(page).run_cell(0)
        page.locator(".gsp-picture canvas").first.wait_for()
        page.goto("about:blank")


@posix
def test_two_students_work_side_by_side_on_a_real_hub():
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
