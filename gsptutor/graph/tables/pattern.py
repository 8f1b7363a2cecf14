"""What a row of data is like, which tells the data from the titles, units and notes around it."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import (
    MONTH,
    is_date,
    is_number,
    is_value,
    is_word,
    is_year,
    mostly,
)
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Row

UNIT = re.compile(r"(?i)[(\[].*[)\]]|[%°$€£].?|[kcm]?[mgs](/[sh])?|deg ?[cf]|hpa|usd|eur|units?")


class Pattern:
    """The commonest pattern of words and numbers in the first rows of a grid."""

    def __init__(
        self, rows: list[Row], reading: Reading, nodes: Collection[str] = (), separator: str = " "
    ) -> None:
        typical = commonest(rows, lambda row: tuple(map(is_word, row[:40])), _say)
        self.width = max(map(len, typical))
        #: The columns that hold numbers or dates.
        self.numeric = {
            k for k in range(min(self.width, 40)) if mostly(is_value, [r[k] for r in typical])
        }
        #: The columns that may name nodes, so that a word there is no heading or unit.
        self.ends = set() if reading.is_series or reading.neighbours else {0, 1}
        if self._mixes_names(rows, rows.index(typical[0])):
            self.numeric -= self.ends
        #: Whether each row starts with its time.
        timed = {_has_time(row) for row in typical if row[0]}
        self.is_timed = reading.is_series and self.width > 1 and timed == {True}
        self.nodes, self.is_spaced = nodes, separator == " "
        #: Whether the names are long, as the titles of papers are.
        self.has_prose = sum(map(_is_prose, typical)) > 2
        # Spaces cut a title into many cells. Other marks do not, so a wide row is still data.
        wide = [rows[len(rows) // 2]] if self.is_spaced else rows
        self.widest = max(self.width, *map(len, wide))
        data = list(filter(self.is_data, rows))
        self.widest = max(map(len, data), default=self.width)
        #: The words in the rows of data.
        self.names = {cell for row in data for cell in row[:3] if is_word(cell)}

    def _mixes_names(self, rows: list[Row], first: int) -> bool:
        """Tell whether words come among the numbered ends of edges, from the first edge on."""
        pairs = [r for r in rows[first:] if len(r) == self.width > 1 and r not in rows[:first]]
        pairs = [r for r in pairs if all(r[:2]) and words.key(r[0]) not in words.TOTALS]
        cells = [r[k] for r in pairs if not _is_prose(r) for k in self.ends & self.numeric]
        return any(map(is_word, cells))

    def clashes(self, row: Row) -> int:
        """Count the words that a row has where the data have numbers."""
        return sum(is_word(row[k]) for k in self.numeric if k < len(row))

    def values(self, row: Row) -> int:
        """Count the numbers that a row has where the data have them."""
        return sum(is_value(row[k]) for k in self.numeric if k < len(row))

    def is_sentence(self, row: Row, spare: int = 0) -> bool:
        """Tell a title that was cut at its spaces: it has commas, or more cells than the data."""
        has_commas = any(cell.endswith(",") for cell in row) and not any(map(is_value, row))
        return self.is_spaced and (has_commas or len(row) > self.widest + spare)

    def is_data(self, row: Row) -> bool:
        """Tell whether a row has the usual shape."""
        if not self.numeric:
            return min(2, self.width) <= sum(map(bool, row)) and len(row) <= self.widest
        if self.is_timed and not _has_time(row):
            return False
        return 2 * len(row) > self.width and self.values(row) > 0 and not self.clashes(row)

    def is_akin(self, row: Row, is_apart: bool) -> bool:
        """Tell whether a row beside the data may be data too, with a gap or a slip in it."""
        if len(row) > self.widest + 1:
            return False
        if row[0] in self.nodes or self.names.intersection(row[:2]):
            return True
        if (0 in self.numeric and re.fullmatch(r"-?\d[\W\d]*", row[0])) or is_date(row[0]):
            return self.clashes(row) <= max(self.values(row), 1)
        if len(row) > self.widest or self.is_sentence(row):
            return False
        if is_apart or self.is_timed or not row[0]:
            return False
        if clashes := self.clashes(row):
            are_ends = bool(self.ends) and not any(map(is_word, row[2:]))
            are_ends = are_ends and not any(map(words.is_heading, row))
            return len(row) == self.width and (are_ends or self.values(row) >= clashes)
        return sum(map(bool, row)) >= min(2, self.width)

    def is_units(self, row: Row) -> bool:
        """Tell whether a row below the header says more about the columns, and holds no data."""
        if self.is_timed:
            return not (_has_time(row) or row[0][:1].isdigit())
        if not self.numeric or self.values(row) or row[0] in self.names or row[0] in self.nodes:
            return False
        labels = [row[k] for k in self.numeric - self.ends if k < len(row) and is_word(row[k])]
        is_first = (
            0 in self.numeric - self.ends and is_word(row[0]) and not re.search(r"\d", row[0])
        )
        is_blank = not row[0] and any(row)
        return is_blank or is_first or len(labels) > 1 or any(map(UNIT.fullmatch, labels))

    def is_note(self, row: Row, is_apart: bool) -> bool:
        """Tell whether a row at the foot of a table is a note, or litter."""
        cells = list(filter(None, row))
        if re.match(r"(?i)(sources?|notes?|quelle|fuente|data from.*|last updated) ?:|©", row[0]):
            return True
        if is_apart and _is_prose(row) and not (self.has_prose or self.values(row) > 1):
            return not is_value(row[0])
        if self.is_data(row) or not cells:
            return False
        if not row[0] and self.width > 1:
            return not self.values(row) and (len(cells) < 2 or is_apart)
        if len(cells) == 1 and self.width > 3 and is_number(row[0]):
            return not is_year(row[0])
        if len(cells) == 1 and is_word(row[0]) and (self.width == 1 or 0 not in self.numeric):
            # A lone word may be a slip in a series, or an edge that lacks an end.
            return _is_prose(row) or (is_apart and " " in row[0])
        is_plain = len(row) == self.width and " " not in "".join(row)
        if is_plain and self.values(row) and not self.is_timed:
            return False
        if not is_apart and (is_plain or (0 not in self.numeric and len(row) >= self.width)):
            return False
        return not self.is_akin(row, is_apart) and (is_apart or self.values(row) < len(row) / 2)


def commonest[T](items: list[T], kind: Callable[[T], object], say: Callable[[T], int]) -> list[T]:
    """Return the items of the kind that gets the most votes. Later ones win a tie.

    >>> commonest(["a", "bb", "c"], len, lambda item: 1)
    ['a', 'c']
    """
    votes: Counter[object] = Counter()
    for item in reversed(items):
        votes[kind(item)] += say(item)
    usual = max(votes, key=votes.__getitem__)
    return [item for item in items if kind(item) == usual]


def _say(row: Row) -> int:
    """Return a row's votes. Titles are mostly words, and pandas heads its columns 0, 1, 2."""
    if _is_prose(row) or row == list(map(str, range(len(row)))):
        return 1
    return min(len(row), 2) + 2 * sum(map(is_value, row[:8]))


def _has_time(row: Row) -> bool:
    first = row[0]
    return is_date(first) or is_year(first.strip("* pe")) or bool(re.fullmatch(MONTH, first, re.I))


def _is_prose(row: Row) -> bool:
    """Tell a sentence, a label with a colon, or a rule, from names."""
    return any(re.search(r"[^\W\d]:( |$)|(\S+ ){3}|^\W{3}", cell) for cell in row[:2])
