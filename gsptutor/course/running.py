"""Running a notebook, and tidying it so that it opens anywhere."""

import os
import re
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from gsptutor.course.launch import own_kernel, write_whole

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def environment(display: str) -> dict[str, str]:
    """Return the variables of a kernel whose explorers show as a "still" or as "html"."""
    return {**os.environ, "GSPTUTOR_DISPLAY": display, "TQDM_DISABLE": "1"}


def executed(
    notebook: NotebookNode,
    display: str = "still",
    files: Mapping[str, bytes] | None = None,
    *,
    allow_errors: bool = False,
) -> NotebookNode:
    """Return a tidy copy with fresh outputs. It runs in a scratch folder that holds ``files``."""
    copy = tidied(notebook)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, own_kernel():
        for name, content in (files or {}).items():
            write_whole(Path(folder, name), content)
        client = NotebookClient(
            copy,
            timeout=1200,
            startup_timeout=180,
            allow_errors=allow_errors,
            coalesce_streams=True,
            record_timing=False,
            store_widget_state=False,
            extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        )
        client.execute(cwd=folder, env=environment(display))
    return tidied(copy)


def tidied(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with stable cell ids, and without widgets or the details of this machine."""
    copy = deepcopy(notebook)
    copy.metadata, copy.nbformat_minor = nbformat.from_dict(_METADATA), 5
    for number, cell in enumerate(copy.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_WIDGET_VIEW, None)
    return copy


def with_stills(notebook: NotebookNode) -> NotebookNode:
    """Return a copy in which explorers keep their stills but not their pages."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        for output in cell.get("outputs", ()):
            if "image/png" in output.get("data", {}):
                output.data.pop("text/html", None)
    return copy


def downloads_of(notebook: NotebookNode) -> list[str]:
    """Return the data sets that a notebook names in a line that starts with **Downloads:**."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    line = re.search(r"(?m)^\*\*Downloads:\*\*.*", text)
    return re.findall(r"`(\w+)`", line[0]) if line else []


def as_bytes(notebook: NotebookNode) -> bytes:
    """Return a notebook's file."""
    return f"{nbformat.writes(notebook)}\n".encode()
