"""Small notebooks, and the programs that the tests run on them."""

import json
import subprocess
import sys

import nbformat
from nbformat import v4

from gsptutor.course.running import environment

IMPORTS = "import numpy as np\nimport gsptutor as gt"


def notebook(*sources):
    """A notebook of code cells. A source that starts with "md " is Markdown."""
    cells = [
        v4.new_markdown_cell(text[3:]) if text.startswith("md ") else v4.new_code_cell(text)
        for text in sources
    ]
    return v4.new_notebook(cells=cells)


def write(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def read(path):
    return nbformat.read(path, as_version=4)


def python(*arguments, cwd, **variables):
    variables |= {"PYTHONUTF8": "1", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    variables = environment("still") | variables
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8")


def nbval(path, *, stills=True):
    """Run nbval in a pytest of its own: under xdist, a notebook's cells would be dealt apart.

    It compares only text, so stills that another run has drawn can be left out.
    """
    home = path.parent / ".ipython"
    (home / "profile_default").mkdir(parents=True)
    formatters = {name: {"enabled": stills} for name in ("PNGFormatter", "MimeBundleFormatter")}
    (home / "profile_default" / "ipython_kernel_config.json").write_text(json.dumps(formatters))
    options = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=600", "-q", "--color=no"]
    command = ["pytest", "-p", "nbval.plugin", *options, path.name]
    return python(*command, cwd=path.parent, IPYTHONDIR=str(home))
