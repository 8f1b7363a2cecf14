"""The first step: finding the table in a grid of cells.

Most rows are data, so the commonest pattern of words and numbers shows what a row of data is like.
Above the first such row stand titles, the header and units. Below the last stand totals and notes.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_value, is_word
from gsptutor.graph.tables.headers import (
    Pattern,
    is_header,
    is_sure_header,
    unsure_header,
    with_corner,
)
from gsptutor.graph.tables.table import Row, Table
from gsptutor.graph.types import Ints

_UNIT = re.compile(r"(?i)[(\[].*[)\]]|[%°].?|[kcm]?[mgs]|deg ?[cf]|hpa")
_NOTE = re.compile(r"(?i)(sources?|notes?|quelle|fuente|data from.*|last updated) ?:|©")


def find_table(grid: Table, lengths: Ints | None = None, nodes: Collection[str] = ()) -> Table:
    """Return the table in a grid.

    ``lengths`` counts the cells that each line of a file has, blank ones included. The names of
    ``nodes``, if they are known, help to tell a header from data.
    """
    reading = grid.reading
    if lengths is None:
        lengths = np.full(len(grid), len(grid.columns))
    if not grid.filled:
        raise ValueError("It has no rows of data.")
    if grid.separator or len(grid.columns) > 1:  # In a DataFrame of one column, a blank is a gap.
        has_cells = ~np.logical_and.reduce([grid.blanks(k) for k in grid.filled])
        grid, lengths = grid[has_cells], lengths[has_cells]
    reading.tables.append(grid)
    top = grid[: max(12, min(300, 20_000 // len(grid.columns)))].text_rows()
    # A title may stand left of the table, but no row of several cells does.
    indents = [next(k for k, c in enumerate(row) if c) for row in top if sum(map(bool, row)) > 1]
    margin = min(indents, default=grid.filled[0])
    top = [row[margin:] or row[-1:] or [""] for row in top]
    pattern = Pattern(top, nodes, grid.separator)

    first, has_header = _first_row(grid, top, pattern, lengths - margin)
    if first:
        title = " ".join(top[0]).strip()[:40]
        reading.notes.append(f"Skipped {counted(first, 'line')} at the top, from {title!r}.")
    start, header = first + has_header, grid.header
    if has_header:
        header = [""] * margin + with_corner(top[first], top[start:], grid.separator)
    elif reading.header is not False and grid.separator:
        header = _commented(grid, top[first])
    while header and start < len(top) - 1 and _is_units(top[start], header[margin:], pattern):
        reading.notes.append(f"Skipped row {grid.rows[start]:,}, of units or further headings.")
        start += 1
    end = _end(grid, start, margin, pattern, header or [])
    below = [" ".join(row).strip() for row in grid[end:].text_rows()]
    if below:
        reading.notes.append(
            f"Skipped {counted(len(below), 'line')} below, from {below[0][:40]!r}."
        )
    remarks = grid.remarks + [" ".join(row) for row in top[:first]] + below
    table = replace(grid[start:end], header=None, remarks=remarks)
    if not len(table):
        raise ValueError("The table has no rows of data.")
    if header:
        if has_header and grid.separator in (",", " "):
            _check_width(table, max(lengths[first], len(header)))
        table = replace(table, header=header + [""] * (len(grid.columns) - len(header)))
        table = _without_repeated_headers(table, margin)
    reading.tables[-1] = table
    return table


def _first_row(grid: Table, top: list[Row], pattern: Pattern, lengths: Ints) -> tuple[int, bool]:
    """Return the first row below the titles, and whether it is a header."""
    said = grid.reading.header
    # The columns of a DataFrame have their names, unless pandas took a title for them.
    if said is not False and not (grid.header and all(grid.header[1:])):
        for i, row in enumerate(top[:40]):
            is_prose = grid.separator == " " and len(row) > pattern.widest + 1
            if not is_prose and is_sure_header(row, top[i + 1 :], pattern):
                return i, True
            if i and pattern.is_data(top[i - 1]) and pattern.names.intersection(row[:2]):
                break
    if not grid.separator:
        return 0, bool(said) and not grid.header
    is_apart = np.diff(grid.rows[: len(top)], prepend=grid.rows[0]) > 1
    start = next((i for i, row in enumerate(top) if pattern.is_data(row)), 0)
    for i in np.flatnonzero(is_apart[:20]).tolist():
        # Details such as "Latitude, 48.1" look like data, but a blank line and a header follow.
        are_details = all(len(row) < 3 and is_word(row[0]) for row in top[:i])
        if are_details and pattern.clashes(top[i]) and any(map(pattern.is_data, top[i + 1 :][:1])):
            start = max(start, i + 1)

    def recurs(cell: str) -> bool:
        return bool(cell) and any(cell in grid.columns[k][start + 1 :] for k in grid.filled[:12])

    # The first rows of data may have gaps or slips, so look upwards until something else comes.
    while not (verdict := is_header(top[start], top[start + 1 :], pattern, recurs)):
        is_count = start == 1 and 2 * lengths[0] <= pattern.width and is_value(top[0][0])
        if not start or is_count or not pattern.is_akin(top[start - 1], is_apart[start]):
            break
        start -= 1
    if not verdict and (above := _header_above(top, start, is_apart.tolist(), pattern, grid)):
        return above[0], said is not False
    if verdict is None and said is None:
        raise unsure_header(top[start])
    return start, bool(verdict if said is None else said)


def _header_above(
    top: list[Row], start: int, is_apart: list[bool], pattern: Pattern, grid: Table
) -> list[int]:
    """Return the rows just above the data that could be its header, the likeliest first."""
    merits = {}
    for i in range(start - 1, max(start - 5, -1), -1):
        row = with_corner(top[i], top[start:], grid.separator)
        names = set(row) - {""}
        is_prose = grid.separator == " " and len(row) > pattern.widest
        if (
            len(row) >= min(2, pattern.width)
            and 2 * len(names) >= pattern.width - 1
            and not is_prose
        ):
            are_units = 2 * sum(bool(_UNIT.fullmatch(name)) for name in names) >= len(names)
            is_known = any(map(words.is_heading, names))
            merits[i] = not are_units, min(len(names), pattern.width), is_known, i
        if is_apart[i] and merits:
            break
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _is_units(row: Row, header: Row, pattern: Pattern) -> bool:
    """Tell whether a row below the header says more about the columns, and holds no data."""
    may_be_edge = None not in words.end_columns(header) or row[0] in pattern.names
    is_label = is_word(row[0]) and not (may_be_edge or row[0] in pattern.nodes)
    if any(map(is_value, row)):
        return is_label and pattern.is_timed and not re.search(r"\d", row[0])
    if not row[0] or all(cell[:1] in "([" for cell in row):
        return bool(pattern.numeric) and any(row)
    is_numbers = (
        pattern.is_timed or pattern.clashes(row) > 1 or pattern.numeric >= {0, pattern.width - 1}
    )
    is_slip = len(row) == 1 and re.search(r"\d", row[0])
    return is_label and is_numbers and not is_slip


def _end(grid: Table, start: int, margin: int, pattern: Pattern, header: Row) -> int:
    """Return the position of the first row below the data."""
    low = max(start + 1, len(grid) - 100)
    rows = [row[margin:] or row[-1:] or [""] for row in grid[low:].text_rows()]
    is_apart = np.cumsum(np.diff(grid.rows[low - 1 :]) > 1) > 0
    while rows:
        row = rows[-1]
        label = row[0].partition(" ")[0] if pattern.is_timed else row[0]
        if words.key(label) in words.TOTALS and pattern.width > 1:
            is_edge = any(map(is_word, row[1:2])) or grid.text(margin).count(row[0]) > 1
            if is_edge:
                break
        elif (row[0] in header[1:] and row[0]) or not (
            _NOTE.match(row[0]) or pattern.is_note(row, is_apart[len(rows) - 1])
        ):  # A row of a matrix.
            break
        rows.pop()
    return min(low + len(rows), len(grid))


def _commented(grid: Table, row: Row) -> Row | None:
    """Return a header that stands in a comment, as NumPy, SNAP and NOAA write it."""
    for comment in reversed(grid.remarks[:200]):
        text = comment.lstrip("#% \t")
        cells = text.split() if grid.separator == " " else text.split(grid.separator)
        cells = [cell.strip(' "') for cell in cells]
        if len(cells) == len(row) > 1 and not any(c.endswith(":") or is_value(c) for c in cells):
            known = Counter(map(words.is_heading, cells))
            if None not in words.end_columns(cells) or 2 * known[True] >= known[False]:
                return cells
    return None


def _check_width(table: Table, width: int) -> None:
    """Refuse cells beyond the header that may be parts of a name or a number, cut at a comma."""
    for column in (k for k in table.filled if k >= width):
        for i in np.flatnonzero(~table.blanks(column))[:100]:
            last, extra = table.columns[width - 1][i], table.columns[width][i]
            is_remark = not is_value(extra) and not is_word(last) and table.is_numeric(width - 1)
            if not is_remark:
                raise ValueError(
                    f"Row {table.rows[i]:,} has more cells than the table has columns. Put quotes"
                    " around a cell that holds the separator, or name another with separator=."
                )


def _without_repeated_headers(table: Table, margin: int) -> Table:
    """Drop the header where it comes again, as in long listings and files joined end to end."""
    columns = range(margin, min(margin + 3, len(table.columns)))
    if not any(is_word(table.names[k]) for k in columns):
        return table
    again = np.logical_and.reduce([table.columns[k] == table.names[k] for k in columns])
    return table[~again] if again.any() and not again.all() else table
