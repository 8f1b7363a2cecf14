"""Clicked work and progress, kept beside the notebook so that they outlive its kernel.

Each entry is a small JSON file of its own, so two open notebooks never overwrite each other.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

FOLDER = ".gsptutor-work"
VERSION = 1

#: What could not be written, as in a read-only folder. It lasts as long as the kernel.
_unwritten: dict[str, str] = {}


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that a full disk or an interrupt cannot leave half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@cache
def notebook_folder() -> Path | None:
    """Return the folder of the running notebook, or None in a script, which keeps no files."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not hasattr(shell, "kernel"):
        return None
    notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return notebook.parent if notebook.is_absolute() and notebook.is_file() else Path.cwd()


def remember(key: str, value: Any) -> None:
    """Keep a value that JSON can hold.

    >>> remember("example", {"picks": [0, 33]})
    >>> recall("example"), recall("another")
    ({'picks': [0, 33]}, None)
    """
    _unwritten[key] = json.dumps({"version": VERSION, "key": key, "value": value})
    if path := _path(key):
        with suppress(OSError):
            write_whole(path, _unwritten[key].encode())
            del _unwritten[key]


def recall(key: str) -> Any:
    """Return the value kept under a key, or None if there is none that can be read."""
    with suppress(OSError, ValueError):
        path = _path(key)
        match json.loads(_unwritten.get(key) or (path.read_bytes() if path else "null")):
            case {"version": version, "value": value} if version == VERSION:
                return value
    return None


def _path(key: str) -> Path | None:
    folder = notebook_folder()
    name = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:20]
    return folder and folder / FOLDER / f"{name}.json"
