"""What a cell holds: a name, a number, or nothing."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike

from gsptutor.graph.types import Floats

#: How people write that a number is missing. A name is never missing.
GAP = re.compile(
    r"(?i)|na|#?n/a|n\.a\.|na[nt]|null|none|missing|(?-i:ND|MM)|[-–—*.:?/…]+|: [a-z]+|\[[a-z]\]"
)
#: What a spreadsheet shows where a formula failed.
FORMULA_ERROR = re.compile(r"#(?:N/A|ERROR|NAME\?|[A-Z/0]+!)")
#: The months, by how their names begin in English, German, French, Spanish and Italian.
MONTHS = (
    *("jan|jän|ene|gen", "f[eé][bv]", "mar|mär|mrz", "a[pbv]r", "ma[yig]", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ckt]t", "nov", "d[eéi][cz]"),
)

# A number may bear a currency, a per cent sign, or a flag such as 47.7* or Eurostat's 1.2 p.
# Accountants write a negative one in brackets.
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?|(?P<bracket>\())(?P<before>[$€£¥] ?)?"
    r"(?P<digits>(\d+([.,'’\s]\d{3})*([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?)"
    r"(?P<after>\s?[%€])?(?(bracket)\))(\s?[*#†]+| [bdeprsu]{1,3}| ?[(\[][a-zA-Z][)\]])?"
)
MONTH = rf"(?:{'|'.join(MONTHS)})[^\W\d]{{0,7}}\.?"
_DATE = re.compile(
    r"(?i)(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d{4}[-/]\d\d?|\d\d?/\d{4})([ T]\d.*)?|\d\d?:\d\d.*"
    r"|\d{4}\W?[QMW]\d\d?|Q\d\W\d{4}"
    rf"|(\d+\W+{MONTH}|(\w{{3}},? )?{MONTH}\W+\d\d?)\W+\d.*"
    rf"|\d{{4}}\W+{MONTH}|{MONTH}\W\d\d(\d\d)?"
)
_DEGREES = re.compile(
    r"(\d+)\s*[°º]\s*(?:(\d+\.?\d*)\s*['′’]?\s*)?(?:(\d+\.?\d*)\s*[\"″”']*\s*)?([NSEW])"
)
_GROUPING = re.compile(r"(?<=\d)['’\s](?=\d{3}(?!\d))")
# The whole of a number whose decimal mark is a point, or a comma, with or without thousands marks.
_STYLES = {
    mark: re.compile(rf"[-+]?([1-9]\d?\d?([{other}]\d{{3}})+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, other in (".,", ",.")
}


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number in any common spelling.

    >>> is_number("1.234,5"), is_number("47.7*"), is_number("NaN"), is_number("31.01.2024")
    (True, True, False, False)
    """
    return bool(_NUMBER.fullmatch(cell) or _DEGREES.fullmatch(cell)) and not is_date(cell)


def is_date(cell: str) -> bool:
    """Tell a date, a time of day, or a period such as ``2020-Q1``. ``1-Mar`` may be a gene."""
    return bool(_DATE.fullmatch(cell))


def is_year(cell: str) -> bool:
    """Tell whether a cell could be a year."""
    return bool(re.fullmatch(r"(1[6-9]|20)\d\d", cell))


def is_value(cell: str) -> bool:
    """Tell whether a cell is a number or a date."""
    return is_number(cell) or is_date(cell)


def is_word(cell: str) -> bool:
    """Tell whether a cell is neither a value nor a sign that one is missing."""
    return not (GAP.fullmatch(cell) or is_value(cell) or FORMULA_ERROR.fullmatch(cell))


def mostly(test: Callable[[str], object], cells: Iterable[Any]) -> bool:
    """Tell whether cells are meant to pass a test, though a few may be missing or mistyped."""
    texts = list(islice((text for text in map(as_text, cells) if not GAP.fullmatch(text)), 200))
    return 2 * sum(bool(test(text)) for text in texts) >= len(texts) > 0


def as_text(value: Any) -> str:
    """Return a value as text without surrounding spaces, and None or NaN as a blank."""
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return normalize("NFC", str(value).strip())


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
    cells: ArrayLike, where: Callable[[int], str], decimal: str | None, separator: str = ","
) -> Floats:
    """Return the numbers that cells spell, with NaN for the missing ones.

    All must use one decimal mark. ``where`` describes a cell's place, for an error.

    >>> to_numbers(["1.234,5", "0,5", "n/a"], str, None)
    array([1.2345e+03, 5.0000e-01,        nan])
    """
    cells = np.asarray(cells, dtype=object)
    has_points = decimal == "." if decimal else separator != ";"
    if has_points or "." not in "".join(map(str, cells)):
        with suppress(ValueError, TypeError):  # Most columns are plain.
            return np.where(cells == "", np.nan, cells).astype(float)
    texts = list(map(str, cells))
    values: dict[str, float] = {}
    spellings, units = {}, set()
    for text in dict.fromkeys(texts):
        if angle := _DEGREES.fullmatch(text):
            degrees = sum(float(angle[k + 1] or 0) / 60**k for k in range(3))
            values[text] = -degrees if angle[4] in "SW" else degrees
        elif parts := _NUMBER.fullmatch(text.strip()):
            spellings[text] = re.sub("[−(]", "-", parts["sign"]) + _GROUPING.sub(
                "", parts["digits"]
            )
            units |= {unit.strip() for unit in parts.group("before", "after") if unit}
            if len(units) > 1:
                raise ValueError(f"{where(texts.index(text))} is {text!r}, in another unit.")
        elif not GAP.fullmatch(text.strip()):
            raise ValueError(f"{where(texts.index(text))} is {text[:60]!r}, which is not a number.")
    if {"(", "-"} <= {text[0] for text in spellings}:
        text = next(text for text in spellings if text[0] == "(")
        raise ValueError(f"{where(texts.index(text))} is {text!r}, beside numbers with a minus.")
    mark = decimal or _decimal_mark(list(spellings.values()), separator)
    thousands = "," if mark == "." else "."
    for text, spelling in spellings.items():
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
    if not marked:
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
