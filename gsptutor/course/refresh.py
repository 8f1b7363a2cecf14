"""Run the course's notebooks and store their outputs: ``python -m gsptutor.course.refresh``."""

import argparse
import json
import os
import sys
import tempfile
from base64 import b64decode, b64encode
from io import BytesIO
from math import inf
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from PIL import Image

from gsptutor.course.editions import for_the_course
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.running import as_bytes, name_of
from gsptutor.store import write_whole

#: The metadata of a cell that means something to the course. Editors add more of their own.
_KEPT = ("tags", "gsptutor", "nbgrader", "jupyter")
_STILL_WIDTH = 800


def faults(notebook: NotebookNode) -> list[str]:
    """Return what makes an executed notebook unfit to commit."""
    folders = map(str, [sys.prefix, NOTEBOOKS.parent, Path.home(), tempfile.gettempdir()])
    places = [folder + os.sep for folder in folders]
    found = []
    for index, cell in enumerate(notebook.cells):
        where = name_of(cell, index)
        if cell.cell_type == "code" and cell.execution_count is None:
            found.append(f"{where} has not been run.")
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            text = output.get("text", "") + data.get("text/plain", "")
            if output.output_type == "error":  # As from a live figure, whose cell runs on.
                found.append(f"{where} fails: {output.evalue}")
            elif output.get("name") == "stderr":
                found.append(f"{where} warns: {text}")
            elif any(place in text for place in places):
                found.append(f"{where} prints a path of this machine.")
            elif " at 0x" in text or (text.startswith("<Figure") and "image/png" not in data):
                found.append(f"{where} shows {text[:60]}, not a result.")
    if "vnd.jupyter.widget" in json.dumps(notebook):
        found.append("It holds a widget's view or state.")
    return found


def refresh(path: Path) -> list[str]:
    """Store a notebook, or a script in Jupytext's percent format, executed; or return its faults.

    A script becomes the course's notebook of the same name.
    """
    if path.suffix == ".py":
        import jupytext

        draft, path = jupytext.read(path, fmt="py:percent"), NOTEBOOKS / f"{path.stem}.ipynb"
    else:
        draft = nbformat.read(path, as_version=4)
    for cell in draft.cells:
        cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k in _KEPT})
    _reuse_ids(draft, nbformat.read(path, as_version=4).cells if path.exists() else [])
    notebook = for_the_course(draft, path.name)
    if not (found := faults(notebook)):
        _shrink_stills(notebook)
        write_whole(path, as_bytes(notebook))
    return found


def _reuse_ids(notebook: NotebookNode, stored: list[NotebookNode]) -> None:
    """Give each cell the id under which it, or else its text, is stored. Leave others none."""
    unused = {cell.id: cell.source for cell in stored if "id" in cell}
    strangers = [cell for cell in notebook.cells if unused.pop(cell.get("id"), None) is None]
    for cell in strangers:
        cell.pop("id", None)
        if twin := next((id for id, source in unused.items() if source == cell.source), None):
            cell.id = twin
            del unused[twin]


def _shrink_stills(notebook: NotebookNode) -> None:
    """Store each still in 64 colours, no wider than it is shown. Running its cell renews it."""
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if still := output.get("data", {}).get("image/png"):
            picture = Image.open(BytesIO(b64decode(still))).convert("RGB")
            width = min(_STILL_WIDTH, output.metadata.get("image/png", {}).get("width", inf))
            picture.thumbnail((width, picture.height), Image.Resampling.HAMMING)
            picture = picture.quantize(64, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
            picture.save(png := BytesIO(), "png", optimize=True)
            output.data["image/png"] = b64encode(png.getvalue()).decode()


def main() -> None:
    """Refresh the files named on the command line, or the whole course."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="notebooks or percent-format scripts")
    for path in parser.parse_args().files or sorted(NOTEBOOKS.glob("*.ipynb")):
        try:
            found = refresh(path)
        except (OSError, ValueError) as error:
            found = [str(error)]
        if found:
            sys.exit("\n".join([f"{path.name} was not stored.", *found]))
        print(f"Stored {path.stem}.ipynb")


if __name__ == "__main__":
    main()
