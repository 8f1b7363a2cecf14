"""The first step: finding the table in a grid of cells.

Most rows are data, so the commonest pattern of words and numbers shows what a row of data is like.
Above the first such row stand titles, the header and units. Below the last stand totals and notes.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_number, is_value, is_word
from gsptutor.graph.tables.headers import is_header, is_sure_header, unsure_header, with_corner
from gsptutor.graph.tables.pattern import UNIT, Pattern
from gsptutor.graph.tables.table import Row, Table


def find_table(grid: Table, nodes: Collection[str] = ()) -> Table:
    """Return the table in a grid. The names of ``nodes``, if known, help to tell a header."""
    reading = grid.reading
    if not grid.filled:
        raise ValueError("It has no rows of data.")
    if grid.separator or len(grid.columns) > 1:  # In a DataFrame of one column, a blank is a gap.
        grid = _without(grid, dict.fromkeys(grid.filled, ""))
    reading.tables.append(grid)
    top = grid[: max(12, min(300, 20_000 // len(grid.columns)))].text_rows()
    # A title may stand left of the table, but no row of several cells does.
    indents = [next(k for k, c in enumerate(row) if c) for row in top if sum(map(bool, row)) > 1]
    margin = min(indents, default=grid.filled[0])
    top = [row[margin:] or row[-1:] or [""] for row in top]
    pattern = Pattern(top, reading, nodes, grid.separator)

    first, has_header = _first_row(grid, top, pattern)
    start, header = first + has_header, grid.header
    if has_header:
        header = [""] * margin + with_corner(top[first], top[start:], grid.separator)
    elif reading.header is not False and grid.separator:
        header = _commented(grid, len(top[first]))
    titles = _skipped(grid[:first], "at the top")
    while header and start < len(top) - 1 and pattern.is_units(top[start]):
        reading.notes.append(f"Skipped row {grid.rows[start]:,}, of units or further headings.")
        start += 1
    end = _end(grid, start, margin, pattern, header or [])
    remarks = grid.remarks + titles + _skipped(grid[end:], "below")
    header = header and header + [""] * (len(grid.columns) - len(header))
    table = replace(grid[start:end], header=header, remarks=remarks)
    if header and any(map(is_word, header)):  # It comes again in listings and in joined files.
        table = _without(table, dict(enumerate(header[margin : margin + 3], margin)))
    if not len(table):
        raise ValueError("The table has no rows of data.")
    reading.tables[-1] = table
    return table


def _without(table: Table, cells: dict[int, str]) -> Table:
    """Drop the rows that have all these cells, which are given by column."""
    rows = np.arange(len(table))
    for k, cell in cells.items():
        rows = rows[table.columns[k][rows] == cell if cell else table.blanks(k)[rows]]
        if not rows.size:
            return table
    return table[np.delete(np.arange(len(table)), rows)]


def _skipped(part: Table, where: str) -> list[str]:
    """Say that some rows are skipped, and return them as lines."""
    if lines := [" ".join(row).strip() for row in part.text_rows()]:
        count = counted(len(lines), "line")
        part.reading.notes.append(f"Skipped {count} {where}, from {lines[0][:40]!r}.")
    return lines


def _first_row(grid: Table, top: list[Row], pattern: Pattern) -> tuple[int, bool]:
    """Return the first row below the titles, and whether it is a header."""
    said = grid.reading.header
    # The columns of a DataFrame have their names, unless pandas took a title for them.
    if said is not False and not (grid.header and all(grid.header[1:])):
        for i, row in enumerate(top[:40]):
            if not pattern.is_sentence(row, spare=1) and is_sure_header(row, top[i + 1 :], pattern):
                return i, True
            if i and pattern.is_data(top[i - 1]) and pattern.names.intersection(row[:2]):
                break
    if not grid.separator:
        return 0, bool(said) and not grid.header
    is_apart = (np.diff(grid.rows[: len(top)], prepend=grid.rows[0]) > 1).tolist()
    start = next((i for i, row in enumerate(top) if pattern.is_data(row)), 0)
    # A short line of numbers on top gives the table's size, or its first and last years.
    has_counts = is_value(top[0][0]) and (grid.separator == " " or not grid.reading.is_series)
    lowest = int(has_counts and 2 * len(top[0]) <= pattern.width)

    def recurs(cell: str) -> bool:
        return bool(cell) and any(cell in grid.columns[k][start + 1 :] for k in grid.filled[:12])

    # The first rows of data may have gaps or slips, so look upwards until something else comes.
    while start > lowest and pattern.is_akin(top[start - 1], is_apart[start]):
        start -= 1
    verdict = is_header(top[start], top[start + 1 :], pattern, recurs)
    if not verdict and (above := _header_above(top, start, is_apart, pattern, grid)):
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
        is_wide = len(row) >= min(2, pattern.width) and 2 * len(names) >= pattern.width - 1
        if is_wide and not pattern.is_sentence(row) and not is_number(row[0]):
            are_units = 2 * sum(bool(UNIT.fullmatch(name)) for name in names) >= len(names)
            is_known = any(map(words.is_heading, names))
            merits[i] = not are_units, min(len(names), pattern.width), is_known, i
        if is_apart[i] and merits:
            break
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _end(grid: Table, start: int, margin: int, pattern: Pattern, header: Row) -> int:
    """Return the position of the first row below the data."""
    low = max(start + 1, len(grid) - 100)
    rows = [row[margin:] or row[-1:] or [""] for row in grid[low:].text_rows()]
    is_apart = np.cumsum(np.diff(grid.rows[low - 1 :]) > 1) > 0
    for i, row in reversed(list(enumerate(rows))):
        label = row[0].partition(" ")[0] if pattern.is_timed else row[0]
        if words.key(label) in words.TOTALS and pattern.width > 1:  # Or it is a node's name.
            is_data = any(map(is_word, row[1:2])) or grid.text(margin).count(row[0]) > 1
        else:
            is_of_matrix = bool(pattern.ends and row[0]) and row[0] in header[1:]
            is_data = is_of_matrix or not pattern.is_note(row, is_apart[i])
        if is_data:
            return low + i + 1
    return low


def _commented(grid: Table, width: int) -> Row | None:
    """Return a header that stands in a comment, as NumPy, SNAP and NOAA write it."""
    best, header = min(width / 3, 3), None
    for comment in reversed(grid.remarks[:200]):  # A header stands above its units.
        cells = comment.lstrip("#% \t").split(grid.separator.strip(" ") or None)
        cells = [cell.strip(' "') for cell in cells]
        if len(cells) == width > 1 and not any(c.endswith(":") or is_value(c) for c in cells):
            known = sum(words.is_heading(cell) or words.key(cell) in words.TIMES for cell in cells)
            known += 2 * (None not in words.end_columns(cells))
            if known >= best:
                best, header = known, cells
    return header
