"""Running a notebook, and tidying it so that it opens anywhere."""

import hashlib
import os
import re
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from tqdm import trange

from gsptutor.course.launch import own_kernel
from gsptutor.store import write_whole

MINUTES_A_CELL = 20
#: What the live figures of one page of the HTML edition may take, together and each.
PAGE_BYTES, FIGURE_BYTES = 7_000_000, 3_000_000

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def environment(display: str, figures: int = 1) -> dict[str, str]:
    """Return the variables of a kernel whose live figures show as a "still" or as "html"."""
    share = min(FIGURE_BYTES, PAGE_BYTES // max(figures, 1))
    return {
        "GSPTUTOR_HTML_BYTES": str(share),
        **os.environ,
        "GSPTUTOR_DISPLAY": display,
        "JPY_SESSION_NAME": "",  # Or a build started in Jupyter would show its author's clicks.
        "TQDM_DISABLE": "1",
    }


def executed(
    notebook: NotebookNode,
    display: str = "still",
    files: Mapping[str, bytes] | None = None,
    *,
    allow_errors: bool = False,
) -> NotebookNode:
    """Return a tidy copy with fresh outputs. It runs in a scratch folder that holds ``files``."""
    copy = tidied(notebook)
    code = "\n".join(cell.source for cell in copy.cells if cell.cell_type == "code")
    figures = len(re.findall(r"\blive\(|Explorer\(", code))
    client = _Client(
        copy,
        timeout=60 * MINUTES_A_CELL,
        startup_timeout=180,
        allow_errors=allow_errors,
        record_timing=False,
        shutdown_kernel="immediate",
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
    )
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, own_kernel():
        for name, content in (files or {}).items():
            write_whole(Path(folder, name), content)
        with client.setup_kernel(cwd=folder, env=environment(display, figures)):
            # The bar shows only in a terminal.
            for index in trange(len(copy.cells), unit="cell", leave=False, disable=None):
                client.run(index)
    return tidied(copy)


class _Client(NotebookClient):
    """Runs cells without a browser. What an ``Output`` widget would show stays in its cell."""

    _is_capturing = False
    _outputs_before = 0

    def run(self, index: int) -> None:
        """Run one cell. If it fails, the error says which and why."""
        cell = self.nb.cells[index]
        try:
            self.execute_cell(cell, index)
        except CellExecutionError as error:
            cause = f"raised {error.ename}: {error.evalue}".rstrip(".")
            if error.ename == "FileNotFoundError":
                cause += ". A file goes with a notebook only if a cell names its whole path"
        except DeadKernelError:
            cause = "killed its kernel, perhaps for want of memory"
        except CellTimeoutError:
            cause = f"ran for more than {MINUTES_A_CELL} minutes"
        else:
            return
        raise ValueError(f"{name_of(cell, index)} {cause}.")

    def handle_comm_msg(self, outs: list[NotebookNode], msg: Any, cell_index: int) -> None:
        """Note when an ``Output`` widget, such as that of ``interact``, starts or stops."""
        match msg["content"]["data"]:
            case {"method": "update", "state": {"msg_id": request}}:
                self._is_capturing, self._outputs_before = bool(request), len(outs)

    def clear_output(self, outs: list[NotebookNode], msg: Any, cell_index: int) -> None:
        """Let an ``Output`` widget clear only what is its own."""
        if self._is_capturing:
            del outs[self._outputs_before :]
            self.clear_display_id_mapping(cell_index)
        else:
            super().clear_output(outs, msg, cell_index)


def name_of(cell: NotebookNode, index: int) -> str:
    """Return the words by which a message points to a cell."""
    return f"Cell {index + 1}, which starts {cell.source.strip()[:40]!r},"


def tidied(notebook: NotebookNode) -> NotebookNode:
    """Return a copy without widgets or the details of this machine.

    Each cell keeps its id. One that has none gets it from its text.
    """
    copy = deepcopy(notebook)
    copy.metadata, copy.nbformat_minor = nbformat.from_dict(_METADATA), 5
    taken = {cell.get("id") for cell in copy.cells}
    for cell in copy.cells:
        if "id" not in cell:
            cell.id = _digest(cell.source)
            while cell.id in taken:
                cell.id = _digest(cell.id)
            taken.add(cell.id)
        if cell.cell_type == "code":
            cell.outputs = _tidy_outputs(cell.outputs)
    return copy


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _tidy_outputs(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed text, which arrives in pieces of chance sizes, and drop the views of widgets."""
    tidy: list[NotebookNode] = []
    for output in outputs:
        if output.output_type == "stream":
            if tidy and tidy[-1].get("name") == output.name:
                output.text = tidy.pop().text + output.text
            output.text = re.sub(r"(?m)^.*\r(?=[^\n])", "", output.text)  # Overwritten lines.
        data = output.get("data", {})
        if data.pop(_WIDGET_VIEW, None) and data.keys() == {"text/plain"}:
            data["text/markdown"] = "*Run this cell in the notebook to use its controls.*"
        tidy.append(output)
    return tidy


def with_stills(notebook: NotebookNode) -> NotebookNode:
    """Return a copy in which figures and notes keep their stills but not their pages."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        for output in cell.get("outputs", ()):
            if {"image/png", "text/markdown"} & output.get("data", {}).keys():
                output.data.pop("text/html", None)
    return copy


def downloads_of(notebook: NotebookNode) -> list[str]:
    """Return the data sets that a notebook names in a line that starts with **Downloads:**."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    line = re.search(r"(?m)^\*\*Downloads:\*\*.*", text)
    return re.findall(r"`(\w+)`", line[0]) if line else []


def read_notebook(path: Path) -> NotebookNode:
    """Return the notebook in a file, or say that it is not one."""
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        # nbformat takes much on trust, and says what it lacks by whichever error comes first.
        for cell in notebook.cells:
            cell.source.strip(), cell.metadata.keys(), cell.cell_type == "code" and cell.outputs
    except ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError:
        raise ValueError(f"{path} is not a readable notebook. Repair it or move it away.") from None
    return notebook


def as_bytes(notebook: NotebookNode) -> bytes:
    """Return a notebook's file."""
    return f"{nbformat.writes(notebook)}\n".encode()
