"""Small notebooks, and the programs that the tests run on them."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import psutil
from nbformat import v4

from gsptutor.course.cells import expanded
from gsptutor.course.running import environment

IMPORTS = "import numpy as np\nimport gsptutor as gt"


def notebook(*sources):
    """A notebook of code cells. A source that starts with "md " is Markdown."""
    cells = [
        v4.new_markdown_cell(text[3:]) if text.startswith("md ") else v4.new_code_cell(text)
        for text in sources
    ]
    return expanded(v4.new_notebook(cells=cells))


def write(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def read(path):
    return nbformat.read(path, as_version=4)


def python(*arguments, cwd):
    variables = {**environment("still"), "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8")


def nbval(path):
    """Run nbval in a pytest of its own: under xdist, a notebook's cells would be dealt apart."""
    options = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=600", "-q", "--color=no"]
    plugins = ["-p", "no:hypothesispytest", "-p", "no:cacheprovider", "-p", "no:anyio"]
    return python("pytest", *options, *plugins, path.name, cwd=path.parent)


def private_jupyter(folder):
    """Variables that keep Jupyter away from the settings of whoever runs the tests."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    return {**os.environ, **{name: str(folder / name) for name in names}}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(arguments, port, *, cwd, env):
    """Run a Python module until it listens on the port, and afterwards stop it and its children."""
    log = cwd / "server.log"
    with log.open("w") as output:
        process = psutil.Popen(
            [sys.executable, "-m", *arguments], cwd=cwd, env=env, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 180
        while True:
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield process
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family[:1]:
            member.terminate()
        psutil.wait_procs(family[:1], timeout=30)
        for member in psutil.wait_procs(family, timeout=0.5)[1]:
            member.kill()
