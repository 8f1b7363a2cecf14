"""Pictures on their way to the browser: only what changed, with arrays as bytes."""

import json
from dataclasses import is_dataclass
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.pictures.marks import Cells, Dots, Panel, alike
from gsptutor.pictures.style import GRAPH_SIZE, GROWTH, SHAPES, legible_on

if TYPE_CHECKING:
    from gsptutor.pictures.picture import Picture

type Frame = dict[str, Any]

_WEB = resources.files(__package__) / "web"
#: Fields that only Python reads.
_KEPT_HOME = ("nodes", "span", "whole")


def framed(picture: Picture, **extras: Any) -> Frame:
    """Return all that the browser needs to draw a picture."""
    return {
        "panels": {k: _coloured(panel) for k, panel in enumerate(picture.panels)},
        "layout": picture.layout._asdict(),
        "caption": picture.caption,
        "shapes": SHAPES,
        "sizing": (GRAPH_SIZE, GROWTH),
        **extras,
    }


def patch(old: Any, new: Any) -> dict[str, Any]:
    r"""Return what has changed from one frame to another.

    It is nested like the frame. None deletes a field, and ``{"$": [type, bytes]}`` is an array.

    >>> patch({"a": 1, "b": 2, "c": 3}, {"a": 1, "b": np.array([7], np.uint8)})
    {'c': None, 'b': {'$': ['uint8', b'\x07']}}
    """
    old, new = _fields(old) or {}, _fields(new) or {}
    changes: dict[str, Any] = {str(key): None for key in old if key not in new}
    for key, value in new.items():
        was = old.get(key)
        if value is was or key in _KEPT_HOME:
            continue
        if isinstance(value, dict) or is_dataclass(value):
            if (inner := patch(was, value)) or _fields(was) is None:
                changes[str(key)] = inner
        elif not alike(value, was):
            changes[str(key)] = _packed(value) if isinstance(value, np.ndarray) else value
    return changes


@cache
def script(entry: str) -> str:
    """Return a module whose export ``loading`` is the promise of a module in the folder ``web``."""
    sources = {file.name: file.read_text("utf-8") for file in sorted(_WEB.iterdir(), key=str)}
    linker = sources.pop("link.js")
    # Within a page's <script>, a "<" could end the element.
    modules = json.dumps(sources).replace("<", r"\u003c")
    return f"{linker}\nexport const loading = link({modules}, {entry!r});"


def _coloured(panel: Panel) -> dict[str, Any]:
    """Return a panel's fields, with the colour of each dot and cell, and of the text in it."""
    marks: dict[int, Any] = dict(enumerate(panel.marks))
    for k, mark in enumerate(panel.marks):
        if isinstance(mark, Dots | Cells) and (mark.values is not None or mark.texts):
            codes, palette = panel.codes(mark)
            inks = _inks(tuple(palette)) if mark.texts else None
            marks[k] = {**(_fields(mark) or {}), "codes": codes, "palette": palette, "inks": inks}
    return {**vars(panel), "marks": marks}


@cache
def _inks(palette: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(legible_on, palette))


def _fields(value: Any) -> dict[Any, Any] | None:
    """Return the named parts of a value, or None if it travels whole."""
    if isinstance(value, dict):
        return value
    return {"kind": type(value).__name__, **vars(value)} if is_dataclass(value) else None


def _packed(array: np.ndarray[Any, Any]) -> dict[str, Any]:
    """Return an array as bytes, in single precision unless that would blur or lose its values."""
    if array.dtype not in (np.uint8, np.uint16, np.float32):
        array = array.astype(float)
        finite = array[np.isfinite(array)]
        size = np.abs(finite).max(initial=0)
        if 1e-20 < size < 1e30 and not 0 < np.ptp(finite) < 1e-3 * size:
            array = array.astype(np.float32)
    return {"$": [array.dtype.name, array.tobytes()]}
