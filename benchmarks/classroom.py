"""A class on a real JupyterHub, on loopback: `python -m benchmarks.classroom [STUDENTS]`.

Each scripted student runs lesson 1 and then moves an explorer's controls, sending the messages
that a browser would. It needs jupyterhub, configurable-http-proxy, and 0.3 GB a student.
"""

import json
import os
import random
import secrets
import shutil
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_binary_message

from benchmarks.timing import Row
from tests.browser import free_port, serving

ROOT = Path(__file__).parents[1]
LESSON = "gsptutor-course/01-random-walks.ipynb"
PROXY = shutil.which("configurable-http-proxy") or shutil.which(
    "configurable-http-proxy", path=ROOT / "node_modules" / ".bin"
)
MEGABYTES_A_KERNEL = 250

# The shipped configuration, with scratch folders for accounts and a token for logins.
_CONFIGURATION = """
load_subconfig({shipped!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = ["--allow-root"]
c.JupyterHub.services = [dict(name="script", api_token={token!r})]
scopes = ["admin:users", "admin:servers", "tokens"]
c.JupyterHub.load_roles = [dict(name="script", services=["script"], scopes=scopes)]
"""
_STATE = """dict(
    user=os.environ["JUPYTERHUB_USER"],
    laziness=cats.laziness,
    error=cats.error,
    step=cats.step,
    right=np.allclose(
        cats.result, gt.landing_probabilities(cats.graph, 0, cats.step, laziness=cats.laziness)[-1]
    ),
    threads=max(pool["num_threads"] for pool in threadpoolctl.threadpool_info()),
    megabytes=psutil.Process().memory_info().rss / 1e6,
)"""


def call(method, url, token, **options):
    with requests.Session() as session:
        session.trust_env = False
        headers = {"Authorization": f"token {token}"}
        reply = session.request(method, url, headers=headers, timeout=600, **options)
    reply.raise_for_status()
    return reply


@contextmanager
def hub(names):
    """Run a hub for these students. Give its address and a token that may start their servers."""
    ports, token = [free_port() for _ in range(3)], secrets.token_hex(16)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "students.txt").write_text("\n".join(names))
        configuration = _CONFIGURATION.format(
            shipped=str(ROOT / "hub" / "jupyterhub_config.py"),
            ports=ports,
            proxy=PROXY,
            homes=str(folder / "{username}"),
            token=token,
        )
        (folder / "jupyterhub_config.py").write_text(configuration)
        start = f"import os, jupyterhub.app as hub; os.chdir({scratch!r}); hub.main()"
        url = f"http://127.0.0.1:{ports[0]}"
        # Without the caller's thread limits, so that the configuration's own are tested.
        env = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
        with serving([sys.executable, "-c", start], f"{url}/hub/api", log=folder / "log", env=env):
            yield url, token


class Student:
    """One student's server, kernel and widgets."""

    def __init__(self, name, url, hub_token):
        self.name, self.api = name, f"{url}/user/{name}/api"
        user = f"{url}/hub/api/users/{name}"
        self.token = call("POST", f"{user}/tokens", hub_token).json()["token"]
        call("POST", f"{user}/server", hub_token)
        while not call("GET", user, hub_token).json()["servers"][""]["ready"]:
            time.sleep(0.5)
        session = {"path": LESSON, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = call("POST", f"{self.api}/sessions", self.token, json=session).json()["kernel"]
        self.socket = websocket.create_connection(
            f"ws{self.api.removeprefix('http')}/kernels/{kernel['id']}/channels",
            header=[f"Authorization: token {self.token}"],
            http_no_proxy=["127.0.0.1"],
            timeout=600,
        )

    def run_lesson(self):
        lesson = call("GET", f"{self.api}/contents/{LESSON}", self.token).json()["content"]
        for cell in lesson["cells"]:
            if cell["cell_type"] == "code":
                self.execute(cell["source"])

    def execute(self, code):
        """Run code, and return what it prints."""
        sent, printed = self._send("execute_request", {"code": code, "silent": False}), ""
        while True:
            message = self._receive()
            if message["parent_header"].get("msg_id") == sent:
                printed += message["content"].get("text", "")
                if message["content"].get("execution_state") == "idle":
                    return printed

    def open_explorer(self):
        code = "cats = gt.WalkExplorer(); display(cats); print(cats._canvas.model_id)"
        self.canvas = self.execute(code).strip()

    def move(self, control, stop):
        """Move a slider to a stop. Return the seconds until the picture arrives."""
        content = {"id": secrets.token_hex(8), "events": [{"name": control, "index": stop}]}
        start, frame = time.perf_counter(), {"behind": False}
        self._send(
            "comm_msg", {"comm_id": self.canvas, "data": {"method": "custom", "content": content}}
        )
        while frame.get("seen") != content["id"] or frame["behind"]:
            reply = self._receive()["content"]
            if reply.get("comm_id") == self.canvas:
                patch = reply["data"]["state"]["_change"]["patch"]
                frame |= {key: patch[key] for key in ("seen", "behind") if key in patch}
        return time.perf_counter() - start

    def state(self):
        imports = "import gc, json, os, numpy as np, psutil, threadpoolctl; gc.collect()"
        return json.loads(self.execute(f"{imports}\nprint(json.dumps({_STATE}))"))

    def _send(self, kind, content):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self.name}
        header |= {"username": self.name, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps({**message, "channel": "shell"}))
        return header["msg_id"]

    def _receive(self):
        raw = self.socket.recv()
        message = deserialize_binary_message(raw) if isinstance(raw, bytes) else json.loads(raw)
        kind, content = message["header"]["msg_type"], message["content"]
        assert kind != "error", f"{self.name}: {content['ename']}: {content['evalue']}"
        return message


def _play(student, own, moves, pause):
    """Move both controls by turns, ending on this student's own stop of each."""
    rng, seconds = random.Random(student.name), []
    for i in range(moves // 2 - 1, -1, -1):
        for control, value in (("step", own[0] + i % 20), ("laziness", own[1] + i % 10)):
            time.sleep(rng.uniform(0, 2 * pause))
            seconds.append(student.move(control, value))
    return seconds


def _timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def _row(work, seconds, note=""):
    tail = f"95 % within {statistics.quantiles(seconds, n=20, method='inclusive')[-1]:.3f} s"
    return Row(work, seconds[0], statistics.median(seconds), note=f"{tail}{note}")


def run(count=30, moves=60, pause=0.5, endurance=1000):
    """Hold a class. Each student makes a move every ``pause`` seconds, on average."""
    assert PROXY, "JupyterHub needs its proxy: npm install configurable-http-proxy"
    names = [f"student{number}" for number in range(count)]
    own = [(7 + number // 9 % 30, 1 + number % 9) for number in range(count)]
    with hub(names) as (url, token), ThreadPoolExecutor(count) as everyone:
        students, logins = zip(
            *everyone.map(lambda name: _timed(Student, name, url, token), names), strict=True
        )
        lessons = [seconds for _, seconds in everyone.map(_timed, [s.run_lesson for s in students])]
        list(everyone.map(Student.open_explorer, students))
        played = list(everyone.map(lambda s, x: _play(s, x, moves, pause), students, own))
        states = list(everyone.map(Student.state, students))
        for name, (step, stop), state in zip(names, own, states, strict=True):
            wanted = {"user": name, "step": step, "laziness": stop / 20}
            wanted |= {"error": "", "right": True, "threads": 1}
            assert wanted.items() <= state.items(), state
        largest = max(state["megabytes"] for state in states)
        assert largest < MEGABYTES_A_KERNEL, f"A kernel takes {largest:.0f} MB."
        alone = _play(students[0], own[0], endurance, 0)
        growth = students[0].state()["megabytes"] - states[0]["megabytes"]
        assert growth < 5, f"{endurance} moves took {growth:.1f} MB."
        for student in students:
            student.socket.close()
    return [
        _row(f"{count} students start their servers at once", logins),
        _row(f"{count} students run lesson 1 at once", lessons, f"; {largest:.0f} MB a kernel"),
        _row(f"{count} students move controls: to the reply", [s for p in played for s in p]),
        _row(f"One student makes {endurance:,} moves", alone, f"; memory {growth:+.1f} MB"),
    ]


if __name__ == "__main__":
    for row in run(*map(int, sys.argv[1:2])):
        print(f"{row.work}: median {row.later:.3f} s; {row.note}")
