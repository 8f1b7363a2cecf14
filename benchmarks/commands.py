"""The command and the import, each in a new process, and the explorers' exports."""

import itertools
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import gsptutor as gt
from benchmarks.timing import compare
from tests.browser import jupyter


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def serve(folder, command):
    with jupyter(folder, command=command):
        pass


def run():
    with tempfile.TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(k)) for k in itertools.count())
        script = "import gsptutor as gt; gt.classify(gt.datasets.load('karate'), {0: 1})"
        yield compare("A script that classifies on karate", partial(python, "-c", script))
        yield compare("`gsptutor copy`", lambda: python("-m", "gsptutor", "copy", next(folders)))
        yield compare(
            "`gsptutor lab`: start, answer and stop",
            lambda: serve(folder := next(folders), ["gsptutor", "lab", str(folder)]),
            {"`jupyter lab`": lambda: serve(next(folders), None)},
        )
        yield compare("`gsptutor build`", lambda: python("-m", "gsptutor", "build", next(folders)))
        for name in ("karate", "cora"):
            explorer = gt.WalkExplorer(name)
            page, slide = Path(scratch, "walk.html"), Path(scratch, "walk.pdf")
            yield compare(f"`to_html` of a walk, {name}", partial(explorer.to_html, page))
            yield compare(
                f"`figure` of a walk, saved as PDF, {name}",
                lambda explorer=explorer, slide=slide: explorer.figure().savefig(slide),
            )
