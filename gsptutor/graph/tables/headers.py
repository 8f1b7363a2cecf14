"""Telling a header from a row of data."""

import re
from collections.abc import Callable
from itertools import pairwise

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_date, is_number, is_value, is_word, is_year
from gsptutor.graph.tables.pattern import Pattern
from gsptutor.graph.tables.table import Row


def is_sure_header(row: Row, below: list[Row], pattern: Pattern) -> bool:
    """Tell whether a row shows by itself that it is the header, whatever stands above it."""
    if len(row) < 2:
        return False
    firsts = [other[0] for other in below[: min(len(row) - 1, 5)]]
    names_rows = len(set(firsts)) == len(firsts) > 1 and set(firsts) <= set(row[1:])
    if names_rows and (not row[0] or (pattern.numeric and all(map(is_word, row)))):
        return True
    if below and _has_times_across(row) and not any(map(is_date, below[0][1:])):
        return True
    if len(row) > 100 or pattern.values(row) or not any(map(is_word, row)):
        return False
    source, target = words.end_columns(row)
    if source is None or target is None:
        is_known = bool(pattern.numeric) and len(row) >= pattern.width
        is_known = is_known and all(map(words.is_heading, row))
        return is_known and not any(cell in other for other in below for cell in row)
    return bool(pattern.clashes(row)) or not _may_be_edge(row[source], row[target], below)


def _may_be_edge(one: str, other: str, below: list[Row]) -> bool:
    """Tell whether twins such as gene1 and gene2, or V1 and V2, have kin such as gene3 below."""
    stem = one[:-1]
    if stem.casefold() != other[:-1].casefold():
        return False
    cells = (cell for row in below if one not in row or other not in row for cell in row)
    return not below or any(cell.startswith(stem) for cell in cells)


def _has_times_across(row: Row) -> bool:
    """Tell whether all the values in a row are dates, or years in even steps."""
    years = [int(cell[:4]) for cell in row if is_year(cell.partition(" [")[0])]
    steps = {abs(b - a) for a, b in pairwise(years)}
    are_years = steps == {1} or (len(years) > 3 and steps <= {1, 5, 10})
    count = len(years) * are_years + sum(map(is_date, row))
    fewest = 2 if words.is_heading(row[0]) or not row[0] else 3 if is_word(row[0]) else 4
    return count >= max(fewest, sum(map(is_value, row)))


def unsure_header(row: Row) -> ValueError:
    """Return the question about a first row that shows neither that it is a header nor data."""
    return ValueError(
        f"The row {words.listed(row)} could name the columns or be data."
        " Pass header=True or header=False."
    )


def is_header(
    row: Row, below: list[Row], pattern: Pattern, recurs: Callable[[str], bool]
) -> bool | None:
    """Tell whether the first row of a table names the columns, or None if nothing shows it.

    ``recurs`` tells whether a cell comes again further down.
    """
    if not row[0] and all(row[1:]):  # A blank corner, unless a weighted edge lacks its first end.
        is_edge = len(row) == 3 and is_number(row[2])
        return not is_edge or row[1:] in (["0", "1"], [r[0] for r in below])
    if len(row) > 2 and [(r[0], len(r) - 1) for r in below[:2]] == [(c, len(row)) for c in row[:2]]:
        return True  # A matrix from R, which leaves out the corner.
    if not any(map(is_word, row)):
        return _is_numbered(row, below, any(map(recurs, row[:2])))
    if row[0][:1].isdigit() or row[0] in pattern.nodes:
        return False
    is_known, numbers = any(map(words.is_heading, row)), sum(map(is_value, row))
    if is_known and (pattern.clashes(row) or (words.is_heading(row[0]) and is_year(row[-1]))):
        return True
    if is_word(row[0]) and recurs(row[0]):
        return False
    # Words above numbers are headings, unless the next row shows that words are names too.
    if pattern.clashes(row) and not (below and pattern.clashes(below[0]) and len(row) == 2):
        is_corner = 0 in pattern.numeric and is_word(row[0])
        return (
            not numbers
            or is_year(row[-1])
            or (len(row) > 3 and (is_corner or pattern.clashes(row) > 1))
        )
    if numbers or not below or any(map(recurs, row[:12])):
        return False
    if is_known or pattern.nodes:
        return True
    if pattern.numeric and max(pattern.numeric) < len(row) and not pattern.clashes(row):
        return False  # A row of data with gaps.
    if row[0].endswith("1") and row[1:2] == [row[0][:-1] + "2"]:
        return not _may_be_edge(row[0], row[1], below)
    # Codes such as A or n7 are data if those below are spelled alike.
    are_codes = all(len(cell) < 2 or re.search(r"\d", cell) for cell in row)
    if are_codes and set(map(_spelling, row)) & {_spelling(c) for r in below for c in r}:
        return False
    return True if max(map(len, row)) == 1 else None


def _is_numbered(row: Row, below: list[Row], recurs: bool) -> bool | None:
    """Tell whether a row of numbers is a header: years, or the 0, 1, 2 that pandas writes."""
    counts_from = [n for n in (0, 1) if row == [str(k + n) for k in range(len(row))]]
    if counts_from and len(row) > 4 and {len(r) for r in below} == {len(row)}:
        return True
    if len(below) < 2 or not (counts_from == [0] or all(map(is_year, row))):
        return counts_from == [0] and len(row) > 1 and bool(below) and all(map(is_word, below[0]))
    last = [r[-1] for r in below if len(r) == len(row) and is_number(r[-1])]
    if last and all(re.search("[.,]", cell) for cell in last):
        return None
    if len(row) == 1 and last and all(re.fullmatch(r"-?[\d.]+", cell) for cell in last):
        low, *_, high = sorted([*map(float, last), float(last[0])])
        return None if max(low - int(row[0]), int(row[0]) - high) > high - low else False
    if counts_from and len(row) > 1:
        if all(is_word(cell) for r in below for cell in r[:2]):
            return True
        return None if len(below) > 3 and not recurs else False
    return False


def _spelling(cell: str) -> str:
    """Return the pattern of a name: ``Aa`` for Ana, ``a9`` for node12, and ``A`` for B."""
    return re.sub(r"\d+", "9", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", cell)))


def with_corner(header: Row, body: list[Row], separator: str) -> Row:
    """Return the header with a heading for the names of the rows, if R has left that out."""
    names = [row[0] for row in body]
    if not body or len(body[0]) != len(header) + 1 or len(set(names)) < len(names):
        return header
    counting = names == [str(i + 1) for i in range(len(body))]
    all_longer = all(len(row) > len(header) for row in body[:-1])
    is_short = counting or names[0] == header[0] or (separator == " " and len(header) > 2)
    return ["", *header] if header[0] and all_longer and is_short else header
