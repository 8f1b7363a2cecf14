"""Chromium and a real Jupyter server on loopback, for tests, benchmarks and pictures."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlparse

import nbformat
from playwright.sync_api import Error, sync_playwright

from tests.support import unavailable

LAPTOP = {"width": 1366, "height": 768}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"kernelShutdown": True},
}
#: Settings that put every cell on the page, and not only those on view.
ALL_CELLS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none", "kernelShutdown": True}
}
#: The figures of gt.live that have something to move.
FIGURES = ".gsp-live:not(.gsp-explorer):has(.gsp-control, [data-listens]):visible"
#: A hash of each panel's picture.
PIXELS = """root => [...root.querySelectorAll(".gsp-body")].map(body => {
    let hash = 0;
    for (const canvas of [...body.querySelectorAll("canvas")].slice(0, 2)) {
        const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        hash = new Int32Array(data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) | 0, hash);
    }
    return hash;
})"""
_PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def settled(within):
    """Wait until a figure has painted its answer to all that was done to it."""
    picture = within.locator(".gsp-picture[data-current=true][data-busy=false]")
    picture.evaluate(f"() => {_PAINTED}")


def handles(figure):
    """Return a figure's controls and the panels that listen, each with the key that works it."""
    found = {
        each.get_attribute("data-control"): each for each in figure.locator(".gsp-control").all()
    }
    for number, panel in enumerate(figure.locator(".gsp-panel[data-listens]").all()):
        key = {"click": "Enter", "drag": "]", "edit": "n"}[
            gesture := panel.get_attribute("data-listens")
        ]
        panel.evaluate("(panel, key) => panel.dataset.key = key", key)
        found[f"{gesture} {number + 1}"] = panel
    return found


def point_at(panel, index):
    """Move the keyboard's cursor to a point of a panel, and return its place on the page."""
    surface = panel.locator(".gsp-surface")
    surface.scroll_into_view_if_needed()
    surface.page.mouse.move(0, 0)
    surface.blur()
    for _ in range(index + 1):
        surface.press("PageDown")
    surface.page.evaluate(_PAINTED)
    place = "tip => [parseFloat(tip.style.left), parseFloat(tip.style.top)]"
    (x, y), box = panel.locator(".gsp-tip").evaluate(place), surface.bounding_box()
    return box["x"] + x, box["y"] + y


@contextmanager
def chromium():
    """Launch the Chromium on PATH, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        except Error:
            unavailable("no Chromium: put one on PATH, or run `playwright install chromium`")
        yield browser
        browser.close()


def watched_page(browser, **options):
    """Return a new page. Its ``faults`` lists console errors and (blocked) outside requests."""
    page = browser.new_context(**{"viewport": LAPTOP, **options}).new_page()
    page.set_default_timeout(60_000)
    page.faults = []

    def is_outside(url):
        return urlparse(url).scheme.startswith("http") and urlparse(url).hostname != "127.0.0.1"

    def block(route):
        page.faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(is_outside, block)
    page.on("pageerror", lambda error: page.faults.append(error.stack or str(error)))
    page.on("console", lambda m: m.type == "error" and page.faults.append(f"{m.text} {m.location}"))
    return page


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, *, log, env=None):
    """Run a server until the block ends, once it answers at ``url``."""
    with Path(log).open("w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT)
    try:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            assert server.poll() is None, Path(log).read_text()
            with suppress(OSError), opener.open(url, timeout=60):
                break
            time.sleep(0.2)
        yield server
    finally:
        server.terminate()
        server.wait(60)


@contextmanager
def jupyter(folder, *, command=None, theme="JupyterLab Light", settings=None):
    """Serve a folder with ``gsptutor lab`` or another command, apart from the user's settings."""
    folder, port, token = Path(folder), free_port(), secrets.token_hex(16)
    home = folder / ".jupyter"
    ours = {**_SETTINGS, "apputils-extension/themes": {"theme": theme}}
    for plugin, values in (
        {f"@jupyterlab/{k}": v for k, v in ours.items()} | (settings or {})
    ).items():
        path = home / "lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    env = os.environ | dict.fromkeys(places, str(home))
    flags = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
        *[f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"],
        *["--LabApp.extension_manager=readonly", "--ServerApp.terminals_enabled=False"],
    ]
    command = command or ["jupyterlab", f"--ServerApp.root_dir={folder}"]
    url = f"http://127.0.0.1:{port}"
    with serving([sys.executable, "-m", *command, *flags], f"{url}/api", log=home / "log", env=env):
        yield Lab(folder, url, token)


class Lab:
    """A running Jupyter server."""

    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def open(self, page, name, cells=None):
        """Open a notebook in JupyterLab, first writing it if there are ``cells`` of code."""
        if cells is not None:
            self.write(name, cells)
        page.goto(
            f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}"
        )
        return Notebook(page)

    def write(self, name, cells):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)


class Notebook:
    """The notebook in front, once its kernel is ready."""

    _PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page):
        self.page = page
        kernel = f"{self._PANEL}?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.python("1")
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        call = "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => {})"
        self.page.evaluate(call, [name, arguments])

    def run_cell(self, index):
        self.page.evaluate(f"({self._PANEL}).content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def python(self, expression, *, before=""):
        """Run ``before`` in the kernel, and return an expression's value by way of JSON."""
        reply = self.page.evaluate(
            f"""([code, value]) => {self._PANEL}.sessionContext.session.kernel
                .requestExecute({{code, silent: true, user_expressions: {{value}}}})
                .done.then(reply => reply.content)""",
            [before, f"__import__('IPython').display.JSON([{expression}])"],
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", "\n".join(value["traceback"])
        return value["data"]["application/json"][0]

    def shut_down(self):
        self.page.evaluate(f"{self._PANEL}.sessionContext.shutdown()")
