"""A new lab to edit: a short starter, or one of the course's notebooks as it was written."""

import re
from pathlib import Path

import nbformat
from nbformat import v4

from gsptutor.course.cells import opened
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.private import without_secrets
from gsptutor.course.running import as_bytes, tidied
from gsptutor.store import write_whole


def new_lab(folder: Path, name: str) -> Path:
    """Write the notebook NAME.ipynb in a folder, and return its path. No file is replaced."""
    name = name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]{0,29}", name, re.ASCII):
        raise ValueError(f"A lab's name is up to 30 letters, digits and hyphens, unlike {name!r}.")
    path, ours = folder / f"{name}.ipynb", NOTEBOOKS / f"{name}.ipynb"
    if path.exists(follow_symlinks=False):
        raise ValueError(f"{path} is already there. Choose another name.")
    if ours.is_file():
        lab = without_secrets(opened(nbformat.read(ours, as_version=4)), lambda cell: cell.source)
    else:
        text = Path(__file__).with_name("starter.md").read_text("utf-8").replace("NAME", name)
        parts = enumerate(re.split(r"(?ms)^```python\n(.*?)^```$", text))
        lab = v4.new_notebook()
        for number, part in parts:
            if source := part.strip():
                lab.cells += [
                    v4.new_code_cell(source) if number % 2 else v4.new_markdown_cell(source)
                ]
    write_whole(path, as_bytes(tidied(lab)))
    return path
