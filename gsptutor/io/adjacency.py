"""Tables with a row and a column for each node."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.io import words
from gsptutor.io.network import Network, from_matrix, not_square
from gsptutor.io.table import Table


def read_adjacency(table: Table) -> Network | None:
    """Read a table with a row and a column per node, or return None if it is no such table."""
    forced, count = table.file.options.format == "matrix", len(table)
    if count > 2 * table.width and not forced:
        return None
    columns = [
        k for k in range(table.width) if (table.header and table.header[k]) or not table.is_blank(k)
    ]
    names = table.names
    down = [str(name).strip() for name in table.text(columns[0])]
    if len(down) > 2 and set(down) <= set(names):  # Totals or remarks may stand beside a matrix.
        beside = [k for k in columns[1:] if names[k] not in down and not _holds_weights(table, k)]
        columns = [k for k in columns if k not in beside]
    across = [names[k] for k in columns[1:]]
    if table.header and (order := _by_name(table, across, down, columns[1:], forced)):
        return _from_cells(table, order, down)
    numbered = across == [f"V{k + 1}" for k in range(count)]  # How R heads unnamed columns.
    if len(columns) == count + 1 and (forced or numbered or _has_row_names(table, columns)):
        return _from_cells(table, columns[1:], down)
    if len(columns) == count and (forced or _looks_square(table, columns)):
        ids = [names[k] for k in columns] if table.header else range(count)
        return _from_cells(table, columns, ids)
    if forced:
        raise not_square(count, len(columns))
    return None


def _by_name(
    table: Table, across: list[str], down: list[str], columns: list[int], forced: bool
) -> list[int] | None:
    """Return the columns in the order of the rows, if the two name the same nodes."""
    # This is how pandas and R head a list of edges.
    is_numbered = re.fullmatch("0 1( 2)?|X1 X2( X3)?", " ".join(across))
    if set(across) != set(down) and len(set(map(_as_r_names, down))) == len(down):
        spelled = {_as_r_names(name): name for name in down}
        across = [spelled.get(_as_r_names(name), name) for name in across]
    odd = sorted(set(across) ^ set(down))
    if is_numbered and (odd or not table.is_numeric(columns[0])):
        return None
    if not odd and len(across) == len(down) == len(set(down)):
        column_of = dict(zip(across, columns, strict=True))
        return [column_of[name] for name in down]
    if not forced and 2 * len(set(across) & set(down)) > len(across) > 1:
        raise ValueError(
            "The rows and the columns must name the same nodes once each, but differ in"
            f" {words.listed(odd or down)}. format='matrix' pairs them by position."
        )
    return None


def _from_cells(table: Table, columns: list[int], names: Sequence[Any]) -> Network:
    matrix = table.matrix(columns)
    notes, blank = table.file.notes, np.isnan(matrix)
    notes.append("Read as an adjacency table: edges run from a row to a column.")
    lower = np.tri(len(matrix), k=-1, dtype=bool)
    if blank[lower].all() != blank[lower.T].all() and not (
        blank[lower].any() and blank[lower.T].any()
    ):
        matrix = np.where(blank, matrix.T, matrix)
        notes.append("One triangle is blank, so the other stands for both directions.")
    elif blank.any():
        notes.append(f"{counted(blank.sum(), 'cell')} without a number: no edge there.")
    return from_matrix(np.where(np.isnan(matrix), 0, matrix), names)


def _holds_weights(table: Table, column: int) -> bool:
    is_text = table.cells[column].dtype.kind == "O" and not table.is_numeric(column)
    return not is_text and words.key(table.names[column]) not in words.TOTALS


def _has_row_names(table: Table, columns: list[int]) -> bool:
    if table.header or len(table) < 4:
        return False
    return not table.is_numeric(columns[0]) and all(map(table.is_numeric, columns[1:]))


def _looks_square(table: Table, columns: list[int]) -> bool:
    """Tell a matrix from a list of as many edges as it has columns."""
    if None not in words.end_columns(table.header or []) or words.key(table.names[0]) in words.IDS:
        return False
    if not all(map(table.is_numeric, columns[:5])):
        return False
    if not table.header and table.cells[columns[-1]].isna().sum() > 1:
        return False  # Rows of different lengths may be lists of neighbours.
    if not 1 < len(columns) < 5:
        return len(columns) > 1
    matrix = table.matrix(columns)
    ends, diagonal = matrix[:, :2], matrix.diagonal()
    symmetric = np.array_equal(matrix, matrix.T) and (diagonal == diagonal[0]).all()
    no_names = (ends % 1 > 0).any() or np.isin(ends, (0, 1)).all()
    return bool(not diagonal.any() or no_names or (symmetric and len(matrix) > 2))


def _as_r_names(name: str) -> str:
    """Spell a name as R does in a heading: ``X1`` for 1, and ``New.York``."""
    return re.sub(r"\W", ".", re.sub(r"^(?=\d)", "X", name)).casefold()
