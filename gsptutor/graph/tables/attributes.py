"""Which of the nodes' attributes are the classes, and which the positions."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import GAP, as_text, as_typed, is_word, near_twins, to_numbers
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.types import Floats

#: The nodes' attributes by name, each with one value per node.
type Attributes = Mapping[str, Sequence[Any]]

# Attributes that say how a node is drawn or measure it, and values that are colours.
_LOOKS = re.compile(
    r"[xyzrgb]|.*(size|shape|colou?r|fill|outline|style|font|image|icon|url|degree).*"
    r"|width|height|weight|age|year|eccentricity|lat.*|lon.*|selected|hidden|fixed"
)
_COLOUR = re.compile(r"#[\da-fA-F]{3,8}|rgba?\(.*")


def node_truth(attributes: Attributes, reading: Reading) -> list[Any] | None:
    """Return each node's class, or None for it, if an attribute holds classes."""
    names = list(attributes)
    if (found := reading.asked("truth", names)) is not None:
        name: str | None = names[found]
    else:
        name = None if reading.truth is None else class_attribute(attributes, reading)
    if name is None:
        return None
    reading.assign("truth", name, "Classes")
    classes = as_classes(attributes[name])
    if twins := near_twins(dict.fromkeys(value for value in classes if value is not None)):
        reading.notes.append(f"Classes stay as typed: {words.listed(twins)} are two classes.")
    return classes


def as_classes(values: Sequence[Any]) -> list[Any]:
    """Return classes as typed, with None where they are unknown.

    >>> as_classes(["1.0", "NA", "2"]), as_classes(["EU", "NA", ""])
    ([1, None, 2], ['EU', 'NA', None])
    """
    texts = list(map(as_text, values))
    known = [t for t in dict.fromkeys(texts) if not GAP.fullmatch(t) or t.lower() in ("none", "-")]
    if known and all(re.fullmatch("[A-Z]{2}", text) for text in known):
        known += ["NA", "ND", "MM"]  # Codes of places, which elsewhere mark gaps.
    whole = as_typed([text.removesuffix(".0") for text in known])
    classes = dict(zip(known, whole if set(map(type, whole)) == {int} else known, strict=True))
    return [classes.get(text) for text in texts]


def class_attribute(attributes: Attributes, reading: Reading) -> str | None:
    """Return the attribute named like classes, or else the only one that looks like them."""
    names = [name for name, values in attributes.items() if any(map(as_text, values))]
    if (named := words.first_called(names, words.CLASSES)) is not None:
        return names[named]
    names = [n for n in names if not _LOOKS.fullmatch(words.key(n))]
    likely = [name for name in names if _looks_like_classes(name, attributes[name])]
    if (named := words.first_called(likely, ("value", "label", "labels", "type"))) is not None:
        return likely[named]
    others = likely or [n for n in names if words.key(n) not in words.IDS + words.LABELS]
    if len(likely) != 1 and others:
        reading.notes.append(f"No classes; truth= can name one of {words.listed(others)}.")
    return likely[0] if len(likely) == 1 else None


def _looks_like_classes(name: str, values: Sequence[Any]) -> bool:
    """Tell a few words that repeat. Numbers may be sizes, so they need a name that allows them."""
    known = [value for value in as_classes(values) if value is not None]
    kinds = set(known)
    if not 1 < len(kinds) <= min(0.7 * len(known), 100):
        return False
    if not all(isinstance(kind, int) for kind in kinds):
        return 2 * sum(map(is_word, kinds)) > len(kinds) and not any(map(_COLOUR.match, kinds))
    if words.key(name) == "value":  # Newman's classes, and D3's sizes.
        return kinds <= set(range(-1, len(kinds) + 1))
    endings = "|".join((*words.CLASSES, "labels?", "target", "type", "gnd", "department", "team"))
    return bool(re.fullmatch(rf"column\d+|.*({endings})(id|no)?", words.key(name)))


def node_points(attributes: Attributes, reading: Reading) -> Floats | None:
    """Return the positions, if a pair of attributes places every node."""
    wanted, names = reading.positions, list(attributes)
    if wanted is None:
        return None
    if wanted == "auto":
        pairs = words.axis_columns(names)
    elif wanted.count(",") == 1:
        pairs = [[reading.find(axis.strip(), names, "positions") for axis in wanted.split(",")]]
    else:
        raise ValueError(f"positions must name two columns, such as 'x,y', not {wanted!r}.")
    for pair in pairs:
        axes = [names[k] for k in pair]
        try:
            points = np.column_stack([_coordinates(attributes[a], a, reading) for a in axes])
        except ValueError as error:
            if wanted != "auto":
                raise
            reading.notes.append(f"Positions not used. {error}")
            continue
        if np.ptp(points, axis=0).any():
            reading.notes.append(f"Positions: {words.listed(axes)}.")
            return points
    return None


def _coordinates(values: Sequence[Any], axis: str, reading: Reading) -> Floats:
    texts = list(map(as_text, values))
    separator = ";" if any("," in text for text in texts) else ","
    numbers = to_numbers(texts, lambda _: f"One {axis!r}", reading.decimal, separator)
    if gaps := np.count_nonzero(~np.isfinite(numbers)):
        raise ValueError(f"{axis!r} is missing for {counted(gaps, 'node')}.")
    return numbers
