"""The outputs of earlier builds, so that a notebook runs again only when it has to."""

import gzip
import hashlib
import json
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from zlib import error as zlib_error

import nbformat
from nbformat import NotebookNode

from gsptutor.course.running import executed, tidied
from gsptutor.store import write_whole


class Runs:
    """Runs notebooks as ``executed`` does, and keeps their outputs in a folder.

    Outputs are found by a checksum of all that they depend on, gsptutor's code included. So one
    version never reads another's, and prose can be edited without running anything.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.used: set[Path] = set()
        self.count = 0  # How many notebooks did have to run.

    def __call__(
        self,
        notebook: NotebookNode,
        display: str = "still",
        files: Mapping[str, bytes] | None = None,
        *,
        allow_errors: bool = False,
    ) -> NotebookNode:
        """Return a tidy copy of the notebook with its outputs."""
        code = [(cell.source, cell.metadata.get("tags")) for cell in _code_cells(notebook)]
        settings = display, allow_errors, os.environ.get("GSPTUTOR_HTML_BYTES")
        inputs = code, settings, files, _outside_files(notebook), _own_code()
        path = self.folder / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]}.json.gz"
        self.used.add(path)
        try:
            results = json.loads(gzip.decompress(path.read_bytes()))
        except OSError, EOFError, ValueError, zlib_error:
            ran = executed(notebook, display, files, allow_errors=allow_errors)
            results = [(cell.execution_count, cell.outputs) for cell in _code_cells(ran)]
            write_whole(path, gzip.compress(json.dumps(results).encode(), 1))
            self.count += 1
        copy = tidied(notebook)
        for cell, (count, outputs) in zip(_code_cells(copy), results, strict=True):
            cell.execution_count, cell.outputs = count, nbformat.from_dict(outputs)
        return copy

    def forget_unused(self) -> None:
        """Delete the outputs that nothing has asked for."""
        for path in set(self.folder.glob("*.json.gz")) - self.used:
            path.unlink()


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _outside_files(notebook: NotebookNode) -> list[int]:
    """Return when each file that the code names by an absolute path was last changed."""
    code = "\n".join(cell.source for cell in _code_cells(notebook))
    names = re.findall(r"""["']((?:[/~]|[A-Z]:)[^"'\n]+)""", code)
    paths = filter(os.path.isfile, map(os.path.expanduser, names))
    return [Path(path).stat().st_mtime_ns for path in paths]


@cache
def _own_code() -> str:
    paths = sorted(Path(__file__).parents[1].rglob("*"))
    sources = (path.read_bytes() for path in paths if path.suffix in (".py", ".js", ".css"))
    return hashlib.sha256(b"".join(sources)).hexdigest()
