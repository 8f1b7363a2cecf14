"""Scenes on their way to the browser: only what changed, with arrays as bytes."""

from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from importlib import resources
from typing import Any

import numpy as np


def web_source(*names: str) -> str:
    """Return files of the folder ``web`` joined as one, without their imports of each other."""
    texts = ((resources.files(__package__) / "web" / name).read_text("utf-8") for name in names)
    lines = (line for text in texts for line in text.splitlines())
    return "\n".join(line for line in lines if not line.startswith("import "))


#: The modules that draw a picture, each after those that it uses.
PICTURE_MODULES = (
    "film.js",
    "dom.js",
    "dots.js",
    "marks.js",
    "axes.js",
    "targets.js",
    "gestures.js",
    "panel.js",
    "transport.js",
    "picture.js",
)


def pack(before: object, scenes: Iterable[object]) -> tuple[list[dict[str, Any]], bytes]:
    r"""Return a patch from each scene to the next, starting at ``before``, and their arrays' bytes.

    A patch is nested like the scene. ``None`` in it deletes a field, and ``{"$": [type, offset,
    length]}`` stands for an array.

    >>> pack({"a": 1, "b": 2, "c": 3}, [{"a": 1, "b": np.array([7], np.uint8)}])
    ([{'c': None, 'b': {'$': ['uint8', 0, 1]}}], b'\x07')
    """
    buffer = bytearray()
    patches = []
    for scene in scenes:
        patches.append(_patch(_fields(before) or {}, _fields(scene) or {}, buffer))
        before = scene
    return patches, bytes(buffer)


def _fields(value: object) -> Mapping[Any, Any] | None:
    """Return the named parts of a value, or None if it travels whole."""
    if is_dataclass(value):
        return {"kind": type(value).__name__, **vars(value)}
    return value if isinstance(value, dict) else None


def _patch(old: Mapping[Any, Any], new: Mapping[Any, Any], buffer: bytearray) -> dict[str, Any]:
    patch: dict[str, Any] = {str(key): None for key in old if key not in new}
    for key, value in new.items():
        was = old.get(key)
        if value is was:
            continue
        if isinstance(value, np.ndarray):
            if not (isinstance(was, np.ndarray) and np.array_equal(was, value)):
                patch[str(key)] = _append(value, buffer)
        elif (fields := _fields(value)) is not None:
            had = _fields(was)
            if (inner := _patch(had or {}, fields, buffer)) or had is None:
                patch[str(key)] = inner
        elif isinstance(was, np.ndarray) or value != was:
            patch[str(key)] = value
    return patch


def _append(array: np.ndarray[Any, Any], buffer: bytearray) -> dict[str, Any]:
    if array.dtype not in (np.uint8, np.uint16, np.float32):
        array = array.astype(np.float64, copy=False)
    buffer.extend(bytes(-len(buffer) % 8))
    offset = len(buffer)
    buffer.extend(array.tobytes())
    return {"$": [array.dtype.name, offset, array.size]}
