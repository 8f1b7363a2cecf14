"""Delimited text as a grid of cells: its comments, its separator and its quotes."""

import csv
import io
import re
from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

import clevercsv
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gsptutor.graph.checks import check_size
from gsptutor.graph.tables.cells import FORMULA_ERROR, is_date, is_value, is_word
from gsptutor.graph.tables.finding import find_table
from gsptutor.graph.tables.pattern import commonest
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Row, Table
from gsptutor.graph.types import Ints

#: The most lines times the cells in the longest.
MAX_CELLS = 30_000_000

# A comment, or a rule such as |---|---| under a header.
_COMMENT = r"""(?:"?[#%](?![\w/])|//[ \t]|```|"?sep=).*|(?=[|+: ]*[-=]{3})[-=|+: ]{5,}$"""
_TRAILING_COMMENT = re.compile(r"#(?<=[ \t]#) [^\d\n\"][^\n\",;\t]*$", re.M)
_TAGGED = rf"(?!{FORMULA_ERROR.pattern})[#%].*"
_TOKEN = re.compile(r'"[^"]*"(?!\S)|[^ \t]+')
# What is left of a line that is cut in the wrong places: "a b 1" of "a b 1,5", or "(1" of "(1, 2)".
_MISCUT = re.compile(r"(\S+ +\S+|-?[\d.]+) +-?[\d.]+|.+;-?\d+|[(\[][^)\]]*|\S+[:,]|\d+: \d+")


def text_table(
    text: str, reading: Reading, nodes: Collection[str] = (), separator: str | None = None
) -> Table:
    """Split text into cells, and find the table in them."""
    _check_cells(2 * text.count("\n"))
    text, remarks = without_comments(_without_dialects(text), reading.comment)
    if not text.strip(' \t\n,;|"'):
        raise ValueError("The file has no rows of data.")
    is_told = separator or reading.delimiter
    separator = is_told or find_separator(text.lstrip().split("\n", 500)[:500])
    text, mark = (_with_tabs(text), "\t") if separator == " " else (text, separator)
    text = text.rstrip("\n")
    lengths = _line_lengths(text, mark)
    _check_cells(len(lengths) * int(lengths.max()))
    columns = _columns(text, mark, int(lengths.max()))
    rows = np.arange(1, len(columns[0]) + 1)
    table = find_table(Table(reading, columns, rows, None, remarks[:200], separator), nodes)
    if table.header and separator in ", ":
        _check_width(table, lengths[: table.rows[0] - 1])
    cells = [cell for k in table.filled[:2] for cell in table.text(k, 50)]
    miscut = [cell for cell in cells if _MISCUT.fullmatch(cell) and not is_date(cell)]
    if not (is_told or table.header) and 2 * len(miscut) >= min(len(table), 50):
        raise ValueError(
            f"Split at {separator!r}, a row has the cell {miscut[0]!r}, which looks cut wrongly."
            f" Pass separator='space', or separator={separator!r} if the cell is right, or"
            " format='lists' if a row lists a node's neighbours."
        )
    return table


def _check_cells(count: int) -> None:
    remedy = "Load it yourself, and pass a matrix to gt.Graph."
    check_size(count, MAX_CELLS, "A table", remedy, unit="cells")


def _line_lengths(text: str, mark: str) -> Ints:
    """Count the cells of each line, blank ones included."""
    text = f"\n{text}\n"
    if '"' in text:  # A mark between quotes is part of a cell.
        text = re.sub(rf'(?<=[\n{re.escape(mark)}]) *"(?:[^"]+|"")*+"', "", text)
    codes = np.frombuffer(text.encode(), np.uint8)
    marks = codes[(codes == ord(mark)) | (codes == ord("\n"))]
    return np.diff(np.flatnonzero(marks == ord("\n")))


def _columns(text: str, mark: str, width: int) -> list[NDArray[Any]]:
    """Return each column as typed, but for the spaces around its cells."""
    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=mark,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError:
        raise ValueError('A quotation mark (") opens a cell and is never closed.') from None
    if any(space in text for space in '" \t\xa0'.replace(mark, "")):
        return [np.fromiter(map(str.strip, frame[k].to_numpy()), object) for k in frame]
    return [frame[k].to_numpy() for k in frame]


def _check_width(table: Table, lengths_above: Ints) -> None:
    """Refuse cells beyond the header that may be parts of a name or a number, cut at a comma."""
    named = [k + 1 for k, name in enumerate(table.names) if name]
    width = max([1, *named, *lengths_above[lengths_above > 1][-1:]])
    for column in (k for k in table.filled if k >= width):
        for i in np.flatnonzero(~table.blanks(column))[:100]:
            last, extra = table.columns[width - 1][i], table.columns[width][i]
            is_remark = not is_value(extra) and not is_word(last) and table.is_numeric(width - 1)
            if not is_remark:
                raise ValueError(
                    f"Row {table.rows[i]:,} has more cells than the header. Put quotes around a"
                    " cell that holds the separator, or pass header=False, or another separator=."
                )


def find_separator(lines: list[str]) -> str:
    """Return the mark between the cells of these lines, or a tab if each is one cell."""
    lines = _typical(lines, lambda line: bool(re.search(r"[\t;|,]", line)))[:100]
    sample = "\n".join(_without_prose(line[:1000])[:200] for line in lines[-30:])
    dialect = clevercsv.Detector().detect(sample, delimiters="\t;|, ")
    if dialect is None:
        raise ValueError("Several marks could separate the cells. Name one with separator=.")
    return dialect.delimiter or "\t"


def _typical(lines: list[str], kind: Callable[[str], object]) -> list[str]:
    """Return the lines of the commonest kind. Numbers count more, since titles are words."""

    def say(line: str) -> int:
        return (
            4 if len(re.findall(r"\d", line[:200])) > len(re.findall(r"[^\W\d]", line[:200])) else 1
        )

    return commonest([line for line in lines if line.strip(' \t,;|"')] or lines, kind, say)


def _without_prose(line: str) -> str:
    """Drop the punctuation inside cells, which would pass for separators.

    >>> _without_prose('Li, Wu;New York;"a; b"')
    'LiWu;NewYork;a'
    """
    line = re.sub(r'"[^"]*"?', "a", line)
    if re.search(r"\w ?\t+[-:\w]", line):
        return re.sub("[;|, ]", "", line)
    if ";" in line:
        line = re.sub(r", |\|", "", line)
    return line.replace(" ", "") if re.search("[\t;|,]", line) else line


def split(line: str, separator: str) -> Row:
    """Return the cells of one line."""
    if separator == " ":
        return [cell.strip('"') for cell in _TOKEN.findall(line)]
    return [c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _with_tabs(text: str) -> str:
    """Put tabs between cells that spaces part. Where columns line up, a blank keeps its place."""
    if not any(mark in f"\n{text}\n" for mark in ("  ", "\t", '"', "\n ", " \n")):
        return text.replace(" ", "\t")
    lines = text.split("\n")
    sample = _typical(lines[:500], lambda line: len(_TOKEN.findall(line)))
    width = len(_TOKEN.findall(sample[0]))
    columns = zip(*map(_TOKEN.finditer, sample), strict=True)
    spans = [(min(c.start() for c in cells), max(c.end() for c in cells)) for cells in columns]
    are_aligned = all(left[1] <= right[0] for left, right in pairwise(spans))

    def cells(line: str) -> Row:
        found: Row = _TOKEN.findall(line)
        if len(found) == width or "  " not in line:
            return found
        if len(wide := re.split(r"\s\s+", line.strip())) == width:
            return wide  # A single space is part of a name.
        if not are_aligned or not 0 < len(found) < width:
            return found
        shares = np.array(
            [[min(c.end(), b) - max(c.start(), a) for a, b in spans] for c in _TOKEN.finditer(line)]
        )
        placed = dict(zip(shares.argmax(axis=1).tolist(), found, strict=True))
        if len(placed) < len(found) or shares.max(axis=1).min() <= 0:
            return found
        return [placed.get(k, "") for k in range(max(placed) + 1)]

    return "\n".join("\t".join(cells(line)) for line in lines)


def _without_dialects(text: str) -> str:
    r"""Return plain rows for those that mix tabs and spaces, or end in NetworkX's attributes.

    >>> _without_dialects("0 1\t2"), _without_dialects("0 1 {'weight': 2}")
    ('0 1 2', '0 1 2')
    """
    top = text[:2000]
    if re.search(r"^% *(a?sym|bip) |^\d+ +\d+\t[\d\s.]*$|\t[\d.]+  +\d", top, re.M):
        return text.replace("\t", " ")
    if not re.search(r"[ ,;\t]\{('.*)?\}$", top, re.M):
        return text
    if "'weight'" not in text:
        return re.sub(r"(?m)[ ,;\t]\{.*\}$", "", text)
    text = re.sub(r"(?m)\{.*'weight': (?:np\.\w+\()?([^,)}]+).*$", r"\1", text)
    return re.sub(r"(?m)\{.*\}$", "1", text)


def without_comments(text: str, mark: str | None) -> tuple[str, list[str]]:
    """Return the text with its comments blanked, and the comments.

    By default they start with # or %. But ``#python`` may be a hashtag, and so a name.
    """
    if mark is not None:
        return _without_lines(text, re.escape(mark) + ".*") if mark else (text, [])
    if not any(sign in text for sign in ("#", "%", "//", "`", "=", "---")):
        return text, []
    text, comments = _without_lines(text, _COMMENT)
    text = _TRAILING_COMMENT.sub("", text)
    untagged, tagged = _without_lines(text, _TAGGED)
    if not tagged or re.search(r'[\t;|, ]"?#\w', text):
        return text, comments
    others = [line for line in untagged.split("\n", 5000)[:5000] if line.strip()]
    if len(others) < min(2, len(tagged)):
        return text, comments
    separator = find_separator(others)
    for line in _without_lines(text[text.find(others[0]) :], _TAGGED)[1]:
        if len(split(line, separator)) == len(split(others[-1], separator)):
            raise ValueError(
                f"The line {line[:60]!r} could be a comment or a row."
                f" Pass comment={line[0]!r} to skip such lines, or comment='' to read them."
            )
    return untagged, comments + tagged


def _without_lines(text: str, pattern: str) -> tuple[str, list[str]]:
    """Return the text with the lines that match blanked, and those lines."""
    parts = re.split(rf"(?m)\n[ \t]*({pattern})", "\n" + text)
    return "\n".join(parts[::2])[1:], parts[1::2]
