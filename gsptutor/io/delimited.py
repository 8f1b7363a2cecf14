"""Finding the table in delimited text."""

import re
from collections.abc import Collection

from gsptutor.graph.core import counted
from gsptutor.io import words
from gsptutor.io.files import File
from gsptutor.io.headers import count_titles, has_header, is_units
from gsptutor.io.lines import Row, find_separator, split, without_comments, without_dialects
from gsptutor.io.table import Table, too_wide
from gsptutor.io.workbooks import NODE_SHEETS, pick_sheet, read_sheets

# What is left of a line that is cut in the wrong places: "a b 1" of "a b 1,5", or "(1" of "(1, 2)".
_MISCUT = re.compile(r"(\S+ +\S+|-?[\d.]+) +-?[\d.]+|.+;-?\d+|[(\[][^)\]]*|\S+[:,]|\d+: \d+")


def read_table(file: File, nodes: Collection[str] = ()) -> Table:
    """Find the table in a file. The names of ``nodes``, if known, help to tell a header."""
    if file.format == "xlsx":
        file = pick_sheet(read_sheets(file), file, NODE_SHEETS if nodes else ())
    options = file.options
    text, remarks = without_comments(without_dialects(file.text), options.comment)
    lines = _first_lines(text)
    separator = options.delimiter or find_separator(list(lines.values()))
    starts, rows, margin = _split_lines(lines, separator)
    after_blanks = [
        i for i in range(1, len(rows)) if starts[i] > starts[i - 1] + len(lines[starts[i - 1]]) + 1
    ]
    if skipped := count_titles(rows, separator, after_blanks):
        titles = [" ".join(row).strip() for row in rows[:skipped]]
        file.notes.append(
            f"Skipped {counted(skipped, 'line')} at the top, from {titles[0][:40]!r}."
        )
        starts, rows = starts[skipped:], rows[skipped:]
    else:
        titles = []
    widths = [len(split(lines[start], separator, trim=False)) for start in starts]
    width = allowed = max(*widths, *(margin + len(row) for row in rows))
    below = starts[0] + len(lines[starts[0]])
    if has_header(rows, lambda c: c in nodes or _recurs(c, text, below, separator), nodes, file):
        header: Row | None = _with_corner(rows[0], rows[1:], separator)
        if separator in ", ":  # An extra cell here is a name or a number that was cut in two.
            allowed = max(widths[0], len(header or ()))
        if is_units(rows[1:]):
            file.notes.append("Skipped the row of units below the header.")
            starts = starts[1:]
        start = starts[1] if starts[1:] else len(text)
    else:
        header = None if options.header is False else _commented(remarks, rows, separator)
        start = starts[0]
        _check_cut(rows, separator, file)
    if header:
        header = [""] * margin + header + [""] * (width - margin - len(header))
    first = text.count("\n", 0, start) + 1
    table = Table(file, header, remarks[:20] + titles, separator, text[start:], first, width)
    for column in range(allowed, width):
        if not table.is_blank(column):
            raise too_wide(table.cells[column].dropna().index[0])
    return table


def _first_lines(text: str) -> dict[int, str]:
    """Return enough filled lines to judge the table by, each under its place in the text."""
    lines, size = {}, 0
    for line in re.finditer(r".+", text):
        if line[0].strip(' \t,;|"'):
            lines[line.start()] = line[0]
            size += len(line[0])
            if len(lines) == 50 or (len(lines) > 10 and size > 10_000):
                break
    if not lines:
        raise ValueError("The file has no rows of data.")
    return lines


def _split_lines(lines: dict[int, str], separator: str) -> tuple[list[int], list[Row], int]:
    """Return the lines' places, their cells, and how many empty columns were cut from the left."""
    rows = {start: row for start, line in lines.items() if (row := split(line, separator))}
    if not rows:
        raise ValueError("The file has no rows of data.")
    indents = [next(k for k, cell in enumerate(row) if cell) for row in rows.values()]
    # A title may stand left of the table, but no row of several cells does.
    margin = min(
        (k for k, row in zip(indents, rows.values(), strict=True) if len(row) > k + 1), default=0
    )
    cut = [row[min(k, margin) :] for k, row in zip(indents, rows.values(), strict=True)]
    return list(rows), cut, margin


def _recurs(cell: str, text: str, start: int, separator: str) -> bool:
    """Tell whether a cell comes again in the text from ``start`` on."""
    edge = rf'[\n{re.escape(separator)}"]'
    pattern = rf"{edge} *{re.escape(cell)} *({edge}|$)"
    return text.find(cell, start) > 0 and bool(re.compile(pattern).search(text, start))


def _with_corner(header: Row, body: list[Row], separator: str) -> Row:
    """Return the header with a heading for the names of the rows, if R has left that out."""
    names = [row[0] for row in body]
    if {len(row) for row in body} != {len(header) + 1} or len(set(names)) < len(names):
        return header
    counting = names == [str(i + 1) for i in range(len(body))]
    is_short = counting or names[0] == header[0] or (separator == " " and len(header) > 3)
    return ["", *header] if is_short else header


def _commented(comments: list[str], body: list[Row], separator: str) -> Row | None:
    """Return a header that stands in a comment, as NumPy and SNAP write it."""
    for comment in reversed(comments[:50]):
        cells = split(comment.lstrip("#% \t"), separator)
        if len(cells) == len(body[0]) > 1:
            known = sum(map(words.is_heading, cells))
            if None not in words.end_columns(cells) or 2 * known >= len(cells):
                return cells
    return None


def _check_cut(body: list[Row], separator: str, file: File) -> None:
    miscut = [cell for row in body for cell in row[:2] if _MISCUT.fullmatch(cell)]
    if file.options.separator is None and 2 * len(miscut) >= len(body):
        raise ValueError(
            f"Split at {separator!r}, a row has the cell {miscut[0]!r}, which looks cut wrongly."
            f" Pass separator='space', or separator={separator!r} if the cell is right, or"
            " format='lists' if a row lists a node's neighbours."
        )
