"""Finding the table in delimited text, or in a sheet of a workbook."""

import csv
import io
import re
import warnings
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

import pandas as pd

from gsptutor.graph.core import counted
from gsptutor.io import rows, words
from gsptutor.io.files import File
from gsptutor.io.pajek import sections
from gsptutor.io.table import Table, too_wide

EDGE_SHEETS = ("edges", "edgelist", "links")
NODE_SHEETS = ("nodes", "nodelist", "vertices")

# The cell that is left when a line is cut at a decimal comma, or at only some of its separators.
_MISCUT = re.compile(r"(\S+ +\S+|-?[\d.]+) +-?[\d.]+|.+;-?\d+")


def read_sheets(file: File) -> dict[str, File]:
    """Return each sheet of a workbook that is not empty, as if it were a CSV file."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = pd.read_excel(
                io.BytesIO(file.data), None, header=None, dtype=object, na_filter=False
            )
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise ValueError(f"The workbook is damaged ({error}). Save it again.") from None
    options = replace(file.options, separator="tab", encoding=None)
    sheets = {}
    for name, cells in book.items():
        # Only errors such as #DIV/0! are read as NaN.
        lines = ["\t".join(map(_quoted, row)) for row in cells.to_numpy(na_value="#ERROR").tolist()]
        if any(line.strip() for line in lines):
            sheets[name] = File(name, "\n".join(lines).encode(), options, file.notes)
    return sheets


def pick_sheet(sheets: dict[str, File], file: File, usual: tuple[str, ...] = ()) -> File:
    """Return the sheet asked for, else the only one, else one with a usual name."""
    names = list(sheets)
    if file.options.sheet is not None:
        found: int | None = words.find(file.options.sheet, names, "sheet")
    else:
        found = 0 if len(names) == 1 else words.first_called(names, usual)
    if found is None:
        raise ValueError(f"Its sheets with data are: {words.listed(names)}. Name one with sheet=.")
    if len(names) > 1:
        file.notes.append(f"Read the sheet {names[found]!r}.")
    return sheets[names[found]]


def read_table(file: File, nodes: Collection[str] = ()) -> Table:
    """Find the table in a file. The names of ``nodes``, if known, help to tell a header."""
    if file.format == "xlsx":
        file = pick_sheet(read_sheets(file), file, NODE_SHEETS if nodes else ())
    elif (
        nodes and file.name.casefold().endswith(".clu") and file.format == "pajek"
    ):  # A partition: the class of each vertex in turn.
        classes = enumerate(sections(file.text)[-1][2], 1)
        file.text = "id,class\n" + "".join(f"{k},{row[0]}\n" for k, row in classes)
    options = file.options
    text, comments = rows.without_comments(_weights_from_dicts(file.text), options.comment)
    top = text.split("\n", 200)[:200]
    lines = {i: line for i, line in enumerate(top) if line.strip(' \t,;|"')}
    if not lines:
        raise ValueError("The file has no rows of data.")
    separator = options.delimiter or rows.find_separator(list(lines.values()))
    head = {
        i: cells for i, line in islice(lines.items(), 60) if (cells := rows.split(line, separator))
    }
    numbers, cells = list(head), list(head.values())
    after_blanks = [i for i in range(1, len(numbers)) if numbers[i] - numbers[i - 1] > 1]
    skipped = rows.count_titles(cells, separator, after_blanks)
    titles = [top[i].strip(' \t,;"') for i in numbers[:skipped]]
    if titles:
        file.notes.append(
            f"Skipped {counted(skipped, 'line')} at the top, from {titles[0][:40]!r}."
        )
    first, cells = numbers[skipped], cells[skipped:]
    start = sum(map(len, top[:first])) + first
    below = start + len(top[first])
    has_header = options.header
    if has_header is None:
        has_header = rows.is_header(cells, text[below:], separator, nodes)
    if has_header is None:
        raise ValueError(
            f"The row {words.listed(cells[0])} could name the columns or be data."
            " Pass header=True or header=False."
        )
    if has_header:
        first, start = first + 1, below + 1
    body = text[start:].rstrip(" \n")
    widths = [len(row) for row in _raw_rows(top[numbers[skipped] :], separator)]
    width = most = max(*widths, *map(len, cells))
    if has_header:
        header = _with_corner(cells[0], cells[1:], separator)
        if separator in ", ":  # An extra cell here is a name or a number that was cut in two.
            most = max(widths[0], len(header))
    else:
        header = None if options.header is False else _commented(comments, cells, separator)
        _check_cut(cells, separator, file)
    if header:
        header += [""] * (width - len(header))
    table = Table(file, header, comments[:20] + titles, separator, body, first + 1, width)
    for column in range(most, width):
        if not table.is_blank(column):
            raise too_wide(table.cells[column].dropna().index[0])
    return table


def _quoted(cell: object) -> str:
    text = str(cell)
    return '"' + text.replace('"', '""') + '"' if re.search(r'["\t\n]', text) else text


def _raw_rows(lines: list[str], separator: str) -> list[rows.Row]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _weights_from_dicts(text: str) -> str:
    """Turn the ``0 1 {'weight': 2}`` of ``networkx.write_edgelist`` into ``0 1 2``."""
    if not re.search(r"[ ,;\t]\{('.*)?\}$", text[:2000], re.M):
        return text
    if "'weight'" not in text:
        return re.sub(r"(?m)[ ,;\t]\{.*\}$", "", text)
    text = re.sub(r"(?m)\{.*'weight': (?:np\.\w+\()?([^,)}]+).*$", r"\1", text)
    return re.sub(r"(?m)\{.*\}$", "1", text)


def _with_corner(header: rows.Row, body: list[rows.Row], separator: str) -> rows.Row:
    """Return the header with a heading for the names of the rows, if R has left that out."""
    names = [row[0] for row in body]
    if {len(row) for row in body} != {len(header) + 1} or len(set(names)) < len(names):
        return header
    counting = names == [str(i + 1) for i in range(len(body))]
    is_short = counting or names[0] == header[0] or (separator == " " and len(header) > 3)
    return ["", *header] if is_short else header


def _commented(comments: list[str], body: list[rows.Row], separator: str) -> rows.Row | None:
    """Return a header that stands in a comment, as NumPy and SNAP write it."""
    for comment in reversed(comments[:50]):
        cells = rows.split(comment.lstrip("#% \t"), separator)
        if len(cells) == len(body[0]) > 1:
            known = sum(words.key(cell) in words.KNOWN for cell in cells)
            if None not in words.end_columns(cells) or 2 * known >= len(cells):
                return cells
    return None


def _check_cut(body: list[rows.Row], separator: str, file: File) -> None:
    miscut = [cell for row in body for cell in row[:2] if _MISCUT.fullmatch(cell)]
    if file.options.separator is None and 2 * len(miscut) >= len(body):
        raise ValueError(
            f"Split at {separator!r}, a row has the cell {miscut[0]!r}, which could be several."
            f" Pass separator='space' or separator={separator!r}."
        )
