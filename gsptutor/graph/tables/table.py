"""Columns of cells that can be read as names or as numbers."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gsptutor.graph.tables.cells import as_text, is_number, mostly, to_numbers
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.types import Bools, Floats, Ints

#: The cells of one row as text, up to the last that is filled.
type Row = list[str]

_FLOAT_ID = re.compile(r"\d+\.0+|\d(\.\d+)?[eE]\+\d+")


@dataclass
class Table:
    """A grid of cells, or the table that was found in one."""

    reading: Reading
    #: A file's columns hold text, with "" for a blank. A DataFrame's keep their own values.
    columns: list[NDArray[Any]]
    #: The number of each row in the file.
    rows: Ints
    header: Row | None = None
    #: The titles, comments and notes around the table.
    remarks: list[str] = field(default_factory=list)
    #: The mark between the cells, or "" for a DataFrame.
    separator: str = ""
    #: What a row is in the file, if the table has been turned.
    noun: str = "row"

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, rows: slice | Bools | Ints) -> Table:
        return replace(self, columns=[cells[rows] for cells in self.columns], rows=self.rows[rows])

    @cached_property
    def names(self) -> list[str]:
        """The header, or names such as ``column 0``."""
        return self.header or [f"column {k}" for k in range(len(self.columns))]

    @cached_property
    def filled(self) -> list[int]:
        """The columns that hold anything."""
        return [k for k, cells in enumerate(self.columns) if any(map(as_text, cells))]

    def place(self, row: int, column: int) -> str:
        """Describe a cell for a message."""
        return f"In {self.noun} {self.rows[row]:,}, {self.names[column]!r}"

    def blanks(self, column: int) -> Bools:
        """Return which cells of a column are empty."""
        cells = self.columns[column]
        return np.asarray(cells == "" if cells.dtype.kind == "O" else np.isnan(cells))

    def text(self, column: int, limit: int | None = None) -> list[str]:
        """Return a column, or its first cells, as text."""
        cells = self.columns[column][:limit].tolist()
        return list(cells if self.separator else map(as_text, cells))

    def text_rows(self) -> list[Row]:
        """Return the rows as text."""
        rows = [list(row) for row in zip(*map(self.text, range(len(self.columns))), strict=True)]
        for row in rows:
            while row and not row[-1]:
                row.pop()
        return rows

    def ids(self, column: int) -> NDArray[Any]:
        """Return a column as typed, unless NumPy, MATLAB or pandas wrote its ids as floats."""
        cells = self.columns[column]
        if self.separator and all(map(_FLOAT_ID.fullmatch, cells)):
            numbers = cells.astype(float)
            if numbers.max() < 2**53 and not (numbers % 1).any():
                return numbers.astype(np.int64).astype(str).astype(object)
        return cells.astype(object, copy=False)

    def is_numeric(self, column: int) -> bool:
        """Tell whether a column is meant as numbers."""
        cells = self.columns[column]
        return mostly(is_number, cells) if cells.dtype.kind in "Ob" else column in self.filled

    def numbers(self, column: int) -> Floats:
        """Return a column as numbers, with NaN for the missing ones."""
        return self.matrix([column])[:, 0]

    def matrix(self, columns: list[int]) -> Floats:
        """Return several columns as numbers, all with one decimal mark."""
        cells = np.concatenate([self.columns[k] for k in columns])
        if cells.dtype.kind == "O":
            cells = to_numbers(
                cells,
                lambda i: self.place(i % len(self), columns[i // len(self)]),
                self.reading.decimal,
                self.separator,
            )
        return cells.astype(float).reshape(len(columns), -1).T

    def complete(self, columns: list[int]) -> Floats:
        """Return columns as numbers, of which none may be missing."""
        numbers = self.matrix(columns)
        for row, k in np.argwhere(np.isnan(numbers))[:1]:
            raise ValueError(f"{self.place(row, columns[k])} is missing. Fill it in or delete it.")
        return numbers

    def glance(self, column: int) -> Floats:
        """Return the first cells as numbers to judge the column by, or all NaN if they are not."""
        try:
            return to_numbers(self.text(column, 200), str, self.reading.decimal, self.separator)
        except ValueError:
            return np.full(min(len(self), 200), np.nan)

    def has_fractions(self, column: int) -> bool:
        """Tell whether a column holds measurements, since names and counts are whole."""
        numbers = self.glance(column)
        return bool((numbers > np.floor(numbers)).mean() > 0.2)

    def is_distinct(self, column: int) -> bool:
        """Tell whether each row has a cell of its own in a column."""
        samples = (self.text(column, limit) for limit in (1000, None))  # Most repeat early.
        return all(len(set(cells) - {""}) == len(cells) for cells in samples)

    def is_counter(self, column: int) -> bool:
        """Tell whether a column moves in equal steps, as row numbers and times do."""
        steps = np.diff(np.nan_to_num(self.glance(column), posinf=0, neginf=0))
        return bool(len(steps) > 1 and steps[0] and np.allclose(steps, steps[0], 1e-3, 0))

    def overlap(self, one: int, other: int) -> float:
        """Return the share of their values that two columns have in common, as two ends would."""
        a, b = (set(self.text(k, 5000)) - {""} for k in (one, other))
        return len(a & b) / max(len(a), len(b), 1)
