"""Telling the rows of data from a header and from notes."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import pairwise

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_date, is_number, is_value, is_word, is_year, mostly
from gsptutor.graph.tables.table import Row


class Pattern:
    """What a row of data is like, judged from the first rows of a grid."""

    def __init__(self, rows: list[Row], nodes: Collection[str] = (), separator: str = " ") -> None:
        shapes = [tuple(map(is_word, row[:40])) for row in rows]
        # Titles repeat their shape too, but are mostly one cell, and all words.
        votes: Counter[tuple[bool, ...]] = Counter()
        for row, shape in reversed(list(zip(rows, shapes, strict=True))):  # Lower rows win a tie.
            votes[shape] += min(len(row), 2) + 2 * sum(map(is_value, row[:8]))
        if rows[0] == list(map(str, range(len(rows[0])))) and rows[1:]:
            votes[shapes[0]] -= 2 * len(rows[0][:8]) + 1  # How pandas heads unnamed columns.
        shape = max(votes, key=votes.__getitem__)
        typical = [row for row, other in zip(rows, shapes, strict=True) if other == shape]
        self.width = max(map(len, typical))
        #: The columns that hold numbers or dates.
        self.numeric = {k for k in range(len(shape)) if mostly(is_value, [r[k] for r in typical])}
        # The ends of edges may mix numbers with names, which then come on both sides.
        pairs = [row[:2] for row in rows if 1 < len(row) == self.width and row[0] != row[1]]
        if any(map(is_word, {a for a, _ in pairs} & {b for _, b in pairs})):
            self.numeric -= {0, 1}
        self.is_timed = all(is_date(row[0]) or is_year(row[0].strip("* pe")) for row in typical)
        self.nodes = nodes
        # Spaces cut a title into many cells. Other marks do not, so a wide row is still data.
        self.widest = max(
            self.width, *map(len, [rows[len(rows) // 2]] if separator == " " else rows)
        )
        data = list(filter(self.is_data, rows))
        self.widest = max(map(len, data), default=self.width)
        #: The words in the rows of data.
        self.names = {cell for row in data for cell in row[:3] if is_word(cell)}

    def clashes(self, row: Row) -> int:
        """Count the words that a row has where the data have numbers."""
        return sum(is_word(row[k]) for k in self.numeric if k < len(row))

    def values(self, row: Row) -> int:
        """Count the numbers that a row has where the data have them."""
        return sum(is_value(row[k]) for k in self.numeric if k < len(row))

    def is_data(self, row: Row) -> bool:
        """Tell whether a row has the usual shape."""
        if not self.numeric:
            return min(2, self.width) <= sum(map(bool, row)) and len(row) <= self.widest
        return 2 * len(row) > self.width and self.values(row) > 0 and not self.clashes(row)

    def is_akin(self, row: Row, is_apart: bool) -> bool:
        """Tell whether a row beside the data may be data too, with a gap or a slip in it."""
        if row[0] in self.nodes or (
            self.names.intersection(row[:2]) and len(row) <= self.widest + 1
        ):
            return True
        if (0 in self.numeric and re.fullmatch(r"\W*\d[\W\d]*", row[0])) or is_date(row[0]):
            return self.clashes(row) <= max(self.values(row), 1) and len(row) <= self.widest + 1
        if len(row) > self.widest or is_apart:
            return False
        if self.clashes(row):
            return len(row) == self.width and self.values(row) >= self.clashes(row)
        return sum(map(bool, row)) >= min(2, self.width) and bool(row[0])

    def is_note(self, row: Row, is_apart: bool) -> bool:
        """Tell whether a row at the foot of a table is a note, or litter."""
        cells = list(filter(None, row))
        if self.is_data(row) or not cells:
            return False
        if not row[0] and self.width > 1:
            return not self.values(row) and (len(cells) < 2 or is_apart)
        if len(cells) == 1 and self.width > 3 and is_number(row[0]) and not is_year(row[0]):
            return True
        if len(cells) == 1 and is_word(row[0]) and (self.width == 1 or 0 not in self.numeric):
            # A lone word may be a slip in a series, or an edge that lacks an end.
            prose = r"[^\W\d]:? |^\W{3}" if is_apart else r"[^\W\d]: |(\S+ ){3}|^\W{3}"
            return bool(re.search(prose, row[0]))
        is_plain = len(row) == self.width and " " not in "".join(row)
        if is_plain and self.values(row) and not self.is_timed:
            return False
        if not is_apart and (is_plain or (0 not in self.numeric and len(row) >= self.width)):
            return False
        return not self.is_akin(row, is_apart) and (is_apart or self.values(row) < len(row) / 2)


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
    # A header such as gene1, gene2 may also be an edge between two of gene1, gene2, gene3.
    one, other = row[source], row[target]
    if one[:-1].casefold() != other[:-1].casefold() or pattern.clashes(row):
        return True
    has_kin = any(cell.startswith(one[:-1]) for r in below if r != row for cell in r)
    return bool(below) and len(one) > 1 and not has_kin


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
    if pattern.clashes(row):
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
    if pattern.numeric and max(pattern.numeric) < len(row):
        return False  # A row of data with gaps.
    cells = {cell for other in below for cell in other}
    stem = re.escape(row[0][:-1])
    if re.match(f"{stem}1,{stem}2", ",".join(row)):  # V1, V2 are R's columns, or two of V1 ... V9.
        return not any(re.fullmatch(rf"{stem}\d+", cell) for cell in cells)
    # Codes such as A or n7 are data if those below are spelled alike.
    are_codes = all(len(cell) < 2 or re.search(r"\d", cell) for cell in row)
    if are_codes and set(map(_spelling, row)) & set(map(_spelling, cells)):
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
