"""What a cell holds: a name, a number, or nothing."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any
from unicodedata import normalize

import numpy as np

from gsptutor.graph.types import Floats

#: How people write that a number is missing, in lower case. A name is never missing.
MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", ".", "?"])
#: What a spreadsheet shows where a formula failed.
FORMULA_ERROR = re.compile(r"#(?:N/A|ERROR|NAME\?|[A-Z/0]+!)")

_NUMBER = re.compile(r"[-+−]?(\d+([.,'’\s]\d{3})*([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
_GROUPING = re.compile(r"(?<=\d)['’\s](?=\d{3}(?!\d))")
# The whole of a number whose decimal mark is a point, or a comma, with or without thousands marks.
_STYLES = {
    mark: re.compile(rf"[-+]?([1-9]\d?\d?([{other}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, other in (".,", ",.")
}


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number in any common spelling.

    >>> is_number("1.234,5"), is_number("NaN"), is_number("2024-01-31")
    (True, False, False)
    """
    return bool(_NUMBER.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Tell whether a cell is neither a number nor a sign that one is missing."""
    return not (cell.casefold() in MISSING or is_number(cell) or FORMULA_ERROR.fullmatch(cell))


def mostly_numbers(cells: Sequence[Any]) -> bool:
    """Tell whether cells are meant as numbers, though a few may be missing or mistyped."""
    texts = [str(cell).strip() for cell in cells[:200]]
    return 0 < sum(map(is_number, texts)) >= sum(map(is_word, texts))


def as_texts(values: Sequence[Any]) -> list[str]:
    """Return values as text without surrounding spaces, and None as a blank."""
    return ["" if value is None else normalize("NFC", str(value).strip()) for value in values]


def as_typed(names: Sequence[Any]) -> list[Any]:
    """Return the names as integers if every one prints back as it was typed, else as text.

    >>> as_typed(["1", "20"]), as_typed(["1", "007"])
    ([1, 20], ['1', '007'])
    """
    if isinstance(names, range) or set(map(type, names)) <= {int}:
        return list(names)
    texts = list(map(str, names))
    try:
        numbers = list(map(int, texts))
    except ValueError:
        return texts
    return numbers if list(map(str, numbers)) == texts else texts


def names_in(cell: str, nodes: Container[str]) -> list[str]:
    """Return the names that a cell lists. It is one name, unless a part of it is a known node.

    >>> names_in("Ana; Bo", {"Ana"}), names_in("Li, Wu", {"Ana"})
    (['Ana', 'Bo'], ['Li, Wu'])
    """
    parts = [part.strip() for part in re.split("[;|]" if ";" in cell else "[,|]", cell)]
    is_list = cell not in nodes and any(part in nodes for part in parts)
    return list(filter(None, parts)) if is_list else [cell]


def near_twins(names: Iterable[Any]) -> tuple[str, str] | None:
    """Return two names that may be one, typed in two ways.

    >>> near_twins(["Ana", "Bo", "ana."])
    ('Ana', 'ana.')
    """
    first: dict[str, str] = {}
    for name in map(str, names):
        plain = normalize("NFKC", name).casefold().removesuffix(".0").rstrip(".")
        if (other := first.setdefault(plain, name)) != name:
            return other, name
    return None


def to_numbers(
    cells: Sequence[Any], where: Callable[[int], str], decimal: str | None, separator: str = ","
) -> Floats:
    """Return the numbers that cells spell, with NaN for the missing ones.

    All must use one decimal mark. ``where`` describes a cell's place, for an error.

    >>> to_numbers(["1.234,5", "0,5", "n/a"], str, None)
    array([1.2345e+03, 5.0000e-01,        nan])
    """
    texts = [str(cell).strip() for cell in cells]
    spellings = {
        text: _GROUPING.sub("", text).replace("−", "-")
        for text in dict.fromkeys(texts)
        if text.casefold() not in MISSING
    }
    mark = decimal or _decimal_mark(list(spellings.values()), separator)
    thousands = "," if mark == "." else "."
    values = {}
    for text, spelling in spellings.items():
        if not is_number(text):
            raise ValueError(f"{where(texts.index(text))} is {text[:60]!r}, which is not a number.")
        if not _STYLES[mark].fullmatch(spelling):
            raise ValueError(
                f"{where(texts.index(text))} is {text!r}, but the decimal mark is {mark!r}."
                " Write every number one way, and name the mark with decimal=."
            )
        values[text] = float(spelling.replace(thousands, "").replace(mark, "."))
    return np.array([values.get(text, np.nan) for text in texts])


def _decimal_mark(spellings: list[str], separator: str) -> str:
    """Return the decimal mark that the first telling number has: 0,5 tells, and 1,500 does not."""
    marked = [text for text in spellings if "," in text or "." in text]
    for text in marked:
        if len(fitting := [mark for mark in _STYLES if _STYLES[mark].fullmatch(text)]) == 1:
            return fitting[0]
    if not (marked := list(filter(is_number, marked))):
        return "."
    # Semicolons part the cells where the comma is the decimal mark, and the point marks thousands.
    usual = "," if separator == ";" else "."
    if all(usual in text for text in marked):
        return usual
    if marked == spellings and all("." in text for text in marked):
        return "."
    raise ValueError(
        f"In {marked[0]!r} the mark could stand for decimals or for thousands."
        " Name the decimal mark: decimal=',' or decimal='.'."
    )
