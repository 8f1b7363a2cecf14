"""A table whose columns can be read as names or as numbers."""

import io
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gsptutor.graph.types import Floats
from gsptutor.io import words
from gsptutor.io.cells import mostly_numbers, to_numbers
from gsptutor.io.files import File
from gsptutor.io.options import Column

# A whole number that would not print back as typed: 007, -0 or +7.
_PADDED = {"0": r"0(?<![\d.]0)\d", "-": r"-0(?![.\d])", "+": r"\+(?<![eE]\+)"}
_FLOAT_ID = re.compile(r"\d+\.0+|\d(\.\d+)?[eE]\+\d+")


@dataclass
class Table:
    """Columns that can be read as text or as numbers."""

    file: File
    #: The names of the columns, or None.
    header: list[str] | None
    #: The titles and comments above the table.
    remarks: list[str]
    separator: str
    #: The text below the header, and the number of its first row in the file.
    body: str
    start: int
    width: int

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The rows that hold data, by their numbers in the file, as pandas understands them."""
        has_huge_ids = re.search(r"(?<![\d.])\d{19}", self.body[:2000])
        cells = self._parse(object if has_huge_ids else None)
        if self.header and len(cells) and cells[0].dtype.kind == "O":
            repeats = cells[0] == self.header[0]  # Files joined end to end repeat their header.
            if self.width > 1 and repeats.any():
                cells = cells[~(repeats & (cells[1] == self.header[1]))]
        if cells[0].hasnans:
            cells = cells.dropna(how="all")
        while len(cells) > 1 and self.width > 1 and self._is_footer(cells):
            self.file.notes.append(f"Skipped row {cells.index[-1]:,}, a total or a footnote.")
            cells = cells.iloc[:-1]
        if cells.empty:
            raise ValueError("The table has no rows of data.")
        return cells

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def names(self) -> list[str]:
        """The header, or names such as ``column 0``."""
        return self.header or [f"column {k}" for k in range(self.width)]

    def add_columns(self, names: list[str], rows: list[list[str]]) -> None:
        """Add columns of text on the right."""
        self.cells[list(range(self.width, self.width + len(names)))] = rows
        self.header, self.width = self.names + names, self.width + len(names)

    def find(self, column: Column, keyword: str) -> int:
        """Return the position of the column that a keyword names."""
        return words.find(column, self.names, keyword)

    def place(self, row: int, column: int) -> str:
        """Describe a cell for a message."""
        return f"In row {self.cells.index[row]:,}, {self.names[column]!r}"

    def text(self, column: int) -> NDArray[Any]:
        """Return a column as typed, with "" for a blank. It may come as integers, if plain ones."""
        cells = self.cells[column]
        if cells.dtype.kind == "i" and not self._has_padding:
            return cells.to_numpy()
        if pd.api.types.infer_dtype(cells) != "string":
            cells = self._as_text[column]
        return cells.to_numpy(object, na_value="")

    def ids(self, column: int) -> NDArray[Any]:
        """Return a column as typed, unless NumPy, MATLAB or pandas wrote its ids as floats."""
        texts, cells = self.text(column), self.cells[column]
        are_floats = cells.dtype.kind == "f" and all(map(_FLOAT_ID.fullmatch, texts))
        are_exact = are_floats and cells.max() < 2**53 and not (cells % 1).any()
        return cells.to_numpy(np.int64) if are_exact else texts

    def is_blank(self, column: int) -> bool:
        """Tell whether a column has nothing in it."""
        cells = self.cells[column]
        return cells.dtype.kind != "i" and bool(
            pd.isna(cells.to_numpy()[:1]).all() and cells.isna().all()
        )

    def is_numeric(self, column: int) -> bool:
        """Tell whether a column is meant as numbers."""
        cells = self.cells[column]
        if cells.dtype.kind in "iuf":
            return not self.is_blank(column)
        return mostly_numbers(cells.dropna().head(200).tolist())

    def is_counter(self, column: int) -> bool:
        """Tell whether a column rises in equal steps, as row numbers and times do."""
        if self.cells[column].dtype.kind not in "iuf" or len(self) < 3:
            return False
        steps = np.diff(self.cells[column].to_numpy(float))
        return bool(steps[0] > 0 and np.allclose(steps, steps[0], rtol=1e-3, atol=0))

    def numbers(self, column: int) -> Floats:
        """Return a column as numbers, with NaN for the missing ones."""
        cells, decimal = self.cells[column], self.file.options.decimal
        if cells.dtype.kind in self._plain_kinds:
            return cells.to_numpy(float, copy=True)
        texts = self.text(column).tolist()
        return to_numbers(texts, lambda row: self.place(row, column), decimal, self.separator)

    def matrix(self, columns: list[int]) -> Floats:
        """Return several columns as numbers."""
        block = self.cells[columns]
        if all(dtype.kind in self._plain_kinds for dtype in block.dtypes):
            return block.to_numpy(float)
        return np.column_stack([self.numbers(k) for k in columns])

    @property
    def _plain_kinds(self) -> str:
        """The kinds of number that pandas has surely read rightly: 1.500 may stand for 1500."""
        decimal = self.file.options.decimal
        return "biuf" if decimal == "." or (decimal is None and self.separator != ";") else "biu"

    @cached_property
    def _as_text(self) -> pd.DataFrame:
        return self._parse(object).loc[self.cells.index]

    @cached_property
    def _has_padding(self) -> bool:
        return any(mark in self.body and re.search(_PADDED[mark], self.body) for mark in _PADDED)

    def _parse(self, dtype: type | None) -> pd.DataFrame:
        try:
            cells = pd.read_csv(
                io.BytesIO(self.body.rstrip(" \n").encode()),
                sep=r"\s+" if self.separator == " " else self.separator,
                names=range(self.width),
                dtype=dtype,
                keep_default_na=False,
                na_values=[""],
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
            )
        except pd.errors.ParserError as error:
            if line := re.search(r"fields in line (\d+)", str(error)):
                raise too_wide(int(line[1]) + self.start - 1) from None
            raise ValueError('A quotation mark (") opens a cell and is never closed.') from None
        if not isinstance(cells.index, pd.RangeIndex):  # pandas takes extra cells for an index.
            raise too_wide(self.start)
        cells.index += self.start
        return cells

    def _is_footer(self, cells: pd.DataFrame) -> bool:
        if cells[0].dtype.kind != "O":
            return False
        last = cells.iloc[-1]
        if words.key(last[0]) in words.TOTALS:
            is_name = pd.api.types.infer_dtype(cells[1]) == "string" and pd.notna(last[1])
            return not is_name and not cells.iloc[:-1].eq(last[0]).any(axis=None)
        apart = cells.index[-1] - cells.index[-2] > 1
        prose = r"[^\W\d]:? " if apart else r"[^\W\d]: "
        return bool(last[1:].isna().all() and re.search(prose, str(last[0])))


def too_wide(row: int) -> ValueError:
    """Return the complaint about a row with more cells than the others."""
    return ValueError(
        f"Row {row:,} has more cells than the table has columns. Put quotes around a cell that"
        " holds the separator, or name another with separator=."
    )
