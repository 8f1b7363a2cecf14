"""The files that go with a notebook: those that it names, links to or imports."""

import os
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from gsptutor.course.prose import prose
from gsptutor.course.running import name_of


def named_files(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """Return the files of the folder that the notebook needs. Any other may be private."""
    names: list[str] = []
    for cell in notebook.cells:
        names += re.findall(r"""["']([^"'\n]{1,200}\.\w+)(?=["'])""", cell.source)
        names += re.findall(r"(?m)^%run (\S+)", cell.source)
        names += [*_links(cell, "src|href"), *_imports(cell.source, Path())]
    files: dict[str, bytes] = {}
    while names:
        name = Path(names.pop())
        if name.suffix != ".ipynb" and name.as_posix() not in files and _is_in(folder, name):
            files[name.as_posix()] = content = (folder / name).read_bytes()
            if name.suffix == ".py":
                names += _imports(content.decode(errors="replace"), name.parent)
    return dict(sorted(files.items()))


def lost_pictures(notebook: NotebookNode, folder: Path) -> Iterator[str]:
    """Yield a sentence for each linked picture that cannot go with the notebook."""
    for index, cell in enumerate(notebook.cells):
        for name in _links(cell, "src"):
            if not re.match(r"https?:|data:|//", name) and not _is_in(folder, Path(name)):
                yield f"{name_of(cell, index)} shows {name}, which is not in the notebook's folder."


def _links(cell: NotebookNode, attribute: str) -> list[str]:
    """Return where the text of a cell points, however Markdown or HTML spells it."""
    html = prose(cell.source, cell.get("attachments")) if cell.cell_type == "markdown" else ""
    links = re.findall(rf"""<\w[^<>]*\b(?:{attribute})=("[^"]*"|'[^']*'|[^\s>]+)""", html)
    return [unquote(re.split("[?#]", unescape(link.strip("\"'")))[0]) for link in links]


def _imports(code: str, home: Path) -> Iterator[str]:
    """Yield the files that the unindented imports of some code, kept in ``home``, might mean.

    >>> [name for name in _imports("from a import b", Path()) if "init" not in name]
    ['a.py', 'a/b.py']
    """
    statement = r"(?m)^(?:from (\.*)([\w.]*) )?import (\([^)]*|[\w., *]+)"
    for dots, package, members in re.findall(statement, code):
        for member in re.findall(r"([\w.]+|\*)(?: as \w+)?", members):
            path = home if dots else Path()
            for part in filter(None, f"{package}.{member}".split(".")):
                path /= part
                yield from (f"{path.as_posix()}.py", f"{path.as_posix()}/__init__.py")


def _is_in(folder: Path, name: Path) -> bool:
    is_inside = not name.anchor and ".." not in name.parts
    return is_inside and os.path.isfile(folder / name)  # noqa: PTH113 (never raises)
