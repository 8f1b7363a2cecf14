"""Delimited text as a grid of cells: its comments, its separator and its quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import pairwise

import clevercsv
import numpy as np
import pandas as pd

from gsptutor.graph.checks import check_size
from gsptutor.graph.tables.cells import FORMULA_ERROR, is_date
from gsptutor.graph.tables.finding import find_table
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Row, Table

#: The most lines times the cells in the longest.
MAX_CELLS = 30_000_000

# A comment, or a rule such as |---|---| under a header.
_COMMENT = re.compile(
    r"""^[ \t]*(?:(?:"?[#%](?![\w/])|//\s|```|"?sep=).*|(?=.*[-=]{3})[-=|+: ]{5,}$)""", re.M
)
_TRAILING_COMMENT = re.compile(r"[ \t]# [^\d\n\"][^\n\",;\t]*$", re.M)
_TAGGED = re.compile(rf"^(?!{FORMULA_ERROR.pattern})[#%].*", re.M)
_TOKEN = re.compile(r'"[^"]*"(?!\S)|[^ \t]+')
# What is left of a line that is cut in the wrong places: "a b 1" of "a b 1,5", or "(1" of "(1, 2)".
_MISCUT = re.compile(r"(\S+ +\S+|-?[\d.]+) +-?[\d.]+|.+;-?\d+|[(\[][^)\]]*|\S+[:,]|\d+: \d+")


def text_table(
    text: str, reading: Reading, nodes: Collection[str] = (), separator: str | None = None
) -> Table:
    """Split text into cells, and find the table in them."""
    remedy = "Load it yourself, and pass a matrix to gt.Graph."
    check_size(2 * text.count("\n"), MAX_CELLS, "A table", remedy, unit="cells")
    text, remarks = without_comments(_without_dialects(text), reading.comment)
    if not text.strip(' \t\n,;|"'):
        raise ValueError("The file has no rows of data.")
    is_told = separator or reading.delimiter
    separator = is_told or find_separator(text.lstrip().split("\n", 500)[:500])
    mark = "\t" if separator == " " else separator
    data = (_with_tabs(text) if separator == " " else text).encode() + b"\n"
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n")
    lengths = np.fromiter(map(len, csv.reader(lines, delimiter=mark, skipinitialspace=True)), int)
    check_size(len(lengths) * int(lengths.max()), MAX_CELLS, "A table", remedy, unit="cells")
    try:
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=mark,
            names=range(lengths.max()),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError:
        raise ValueError('A quotation mark (") opens a cell and is never closed.') from None
    columns = [np.fromiter(map(str.strip, cells), object) for cells in frame.to_numpy().T]
    grid = Table(reading, columns, np.arange(1, len(frame) + 1), None, remarks[:200], separator)
    table = find_table(grid, lengths, nodes)
    cells = [cell for k in table.filled[:2] for cell in table.text(k, 50)]
    miscut = [cell for cell in cells if _MISCUT.fullmatch(cell) and not is_date(cell)]
    if not (is_told or table.header) and 2 * len(miscut) >= min(len(table), 50):
        raise ValueError(
            f"Split at {separator!r}, a row has the cell {miscut[0]!r}, which looks cut wrongly."
            f" Pass separator='space', or separator={separator!r} if the cell is right, or"
            " format='lists' if a row lists a node's neighbours."
        )
    return table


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
    lines = [line for line in lines if line.strip(' \t,;|"')] or lines
    votes: Counter[object] = Counter()
    for line in reversed(lines):
        is_numbers = len(re.findall(r"\d", line[:200])) > len(re.findall(r"[^\W\d]", line[:200]))
        votes[kind(line)] += 4 if is_numbers else 1
    usual = max(votes, key=votes.__getitem__)
    return [line for line in lines if kind(line) == usual]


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
    r"""Return the rows of KONECT and of ``networkx.write_edgelist`` as plain rows.

    >>> _without_dialects("0 1\t2"), _without_dialects("0 1 {'weight': 2}")
    ('0 1 2', '0 1 2')
    """
    top = text[:2000]
    if re.search(r"^% *(a?sym|bip) |^\d+ +\d+\t[\d\s.]*$", top, re.M):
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
        pattern = re.compile(rf"^[ \t]*{re.escape(mark)}.*" if mark else "(?!)", re.M)
        return pattern.sub("", text), pattern.findall(text)
    comments = _COMMENT.findall(text)
    text = _TRAILING_COMMENT.sub("", _COMMENT.sub("", text))
    if not (tagged := _TAGGED.findall(text)) or re.search(r'[\t;|, ]"?#\w', text):
        return text, comments
    untagged = _TAGGED.sub("", text)
    others = [line for line in untagged.split("\n", 5000)[:5000] if line.strip()]
    if len(others) < min(2, len(tagged)):
        return text, comments
    separator = find_separator(others)
    for line in _TAGGED.findall(text, text.find(others[0])):
        if len(split(line, separator)) == len(split(others[-1], separator)):
            raise ValueError(
                f"The line {line[:60]!r} could be a comment or a row."
                f" Pass comment={line[0]!r} to skip such lines, or comment='' to read them."
            )
    return untagged, comments + tagged
