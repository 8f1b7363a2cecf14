"""Which of the nodes' attributes are the classes, and which the positions."""

import re
from typing import Any

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.graph.neighbours import CLASS_NAMES
from gsptutor.graph.types import Floats
from gsptutor.io import words
from gsptutor.io.cells import MISSING, as_texts, as_typed, mostly_numbers, near_twins, to_numbers
from gsptutor.io.files import File

Attributes = dict[str, list[Any]]

# Attributes that say how a node is drawn, or measure it, and so are no classes.
_LOOKS = re.compile(
    r"[xyzrgb]|size|shape|width|height|.*degree|weight|age|year|eccentricity|lat.*|lon.*"
)


def node_truth(attributes: Attributes, file: File) -> list[Any] | None:
    """Return each node's class, or None for it, if an attribute holds classes."""
    wanted, keys = file.options.truth, list(attributes)
    if wanted is None:
        return None
    name = (
        _class_attribute(attributes, file)
        if wanted == "auto"
        else keys[words.find(wanted, keys, "truth")]
    )
    if name is None:
        return None
    file.notes.append(f"Classes: {name!r}.")
    classes = as_classes(attributes[name])
    if twins := near_twins(dict.fromkeys(value for value in classes if value is not None)):
        file.notes.append(f"Classes stay as typed: {words.listed(twins)} are two classes.")
    return classes


def as_classes(values: list[Any]) -> list[Any]:
    """Return classes as typed, with None where they are unknown.

    >>> as_classes(["1.0", "NA", "2"]), as_classes(["EU", "NA", ""])
    ([1, None, 2], ['EU', 'NA', None])
    """
    texts = as_texts(values)
    known = [
        text for text in dict.fromkeys(texts) if text.casefold() not in MISSING - {"none", "-"}
    ]
    if known and all(re.fullmatch("[A-Z]{2}", text) for text in known):
        known.append("NA")
    whole = as_typed([text.removesuffix(".0") for text in known])
    classes = dict(zip(known, whole if set(map(type, whole)) == {int} else known, strict=True))
    return [classes.get(text) for text in texts]


def node_points(attributes: Attributes, file: File) -> Floats | None:
    """Return the positions, if a pair of attributes places every node."""
    wanted, keys = file.options.positions, list(attributes)
    if wanted is None:
        return None
    if wanted == "auto":
        pairs = [[words.first_called(keys, [axis]) for axis in axes] for axes in words.AXES]
    elif wanted.count(",") == 1:
        pairs = [[words.find(axis.strip(), keys, "positions") for axis in wanted.split(",")]]
    else:
        raise ValueError(f"positions must name two columns, such as 'x,y', not {wanted!r}.")
    for pair in pairs:
        if len(axes := [keys[k] for k in pair if k is not None]) < 2:
            continue
        try:
            points = np.column_stack([_coordinates(attributes[a], a, file) for a in axes])
        except ValueError as error:
            if wanted != "auto":
                raise
            file.notes.append(f"Positions not used. {error}")
            continue
        if np.ptp(points, axis=0).any():
            file.notes.append(f"Positions: {words.listed(axes)}.")
            return points
    return None


def _coordinates(values: list[Any], axis: str, file: File) -> Floats:
    try:
        numbers = np.array(values, dtype=float)
    except TypeError, ValueError:
        numbers = to_numbers(values, lambda _: f"One {axis!r}", file.options.decimal, ";")
    if gaps := np.count_nonzero(~np.isfinite(numbers)):
        raise ValueError(f"{axis!r} is missing for {counted(gaps, 'node')}.")
    return numbers


def _class_attribute(attributes: Attributes, file: File) -> str | None:
    """Return the attribute named like classes, else the only one whose few values repeat."""
    filled = {name: list(filter(None, as_texts(values))) for name, values in attributes.items()}
    keys = [name for name in filled if filled[name]]
    if (named := words.first_called(keys, CLASS_NAMES)) is not None:
        return keys[named]
    repeating = [
        name
        for name in keys
        if 1 < len(set(filled[name])) <= min(0.7 * len(filled[name]), 100)
        and not _LOOKS.fullmatch(words.key(name))
        and not (
            mostly_numbers(filled[name])
            and any(re.search(r"[.,]\d*[1-9]", v) for v in filled[name])
        )
    ]
    if (
        named := words.first_called(repeating, ("value", "label", "labels", "gnd", "type"))
    ) is not None:
        return repeating[named]
    if len(repeating) > 20:  # Among many features, the class is the one that is a word.
        repeating = [name for name in repeating if not mostly_numbers(filled[name])] or repeating
    others = repeating or [
        n
        for n in keys
        if not _LOOKS.fullmatch(words.key(n)) and words.key(n) not in words.IDS + words.LABELS
    ]
    if len(repeating) != 1 and others:
        file.notes.append(f"No classes; truth= can name one of {words.listed(others)}.")
    return repeating[0] if len(repeating) == 1 else None
