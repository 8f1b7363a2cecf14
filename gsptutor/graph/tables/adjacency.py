"""Tables with a cell for each pair of nodes: adjacency tables, and two-mode ones."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import GAP, as_text, is_word
from gsptutor.graph.tables.network import Network, from_matrix, not_square
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Floats

_TICKS = {"true": "1", "yes": "1", "x": "1", "✓": "1", "false": "0", "no": "0"}


def read_adjacency(table: Table) -> Network | None:
    """Read a table with a row and a column per node, or return None if it is no such table."""
    shape, names, count = table.reading.format, table.names, len(table)
    names_ends = None not in words.end_columns(table.header or []) and names[0]
    if names_ends and not shape and not set(table.text(0, 3)) <= set(names):
        return None
    columns = [k for k, name in enumerate(names) if k in table.filled or (table.header and name)]
    label = _label_column(table, columns)
    body = _body_columns(table, columns, label)
    down, across = table.text(label, 2 * len(names) + 1), [names[k] for k in body]
    if shape == "two-mode":
        return _two_mode(table, label, body)
    if table.header and (order := _by_name(table, across, down, body)):
        return _square(table, order, table.columns[label].tolist())
    has_names = not table.header and count > 3 and not table.is_numeric(label)
    is_from_r = across == [f"V{k + 1}" for k in range(count)]
    if len(body) == count and (shape == "matrix" or is_from_r or (has_names and _all(table, body))):
        return _square(table, body, table.columns[label].tolist())
    if len(columns) == count and (shape == "matrix" or _looks_square(table, columns)):
        return _square(
            table, columns, [names[k] for k in columns] if table.header else range(count)
        )
    if shape == "matrix":
        raise not_square(count, len(columns) if table.is_numeric(label) else len(body))
    return _two_mode(table, label, body) if _looks_two_mode(table, label, body) else None


def _label_column(table: Table, columns: list[int]) -> int:
    """Return the column that names the rows: the first, the one after a numbering, or the last."""
    headings = set(table.names)
    if set(table.text(columns[0], 50)) <= headings:
        return columns[0]
    labels = [k for k in (*columns[:2], columns[-1]) if not table.is_numeric(k)]
    labels = [k for k in labels if table.is_distinct(k)] or columns[:1]
    return max(labels, key=lambda k: len(headings.intersection(table.text(k, 50))))


def _body_columns(table: Table, columns: list[int], label: int) -> list[int]:
    """Return the columns of the matrix itself, without the totals and the litter beside it."""
    names, nodes = table.names, set(table.text(label, 2 * len(table.names)))
    is_complete = len(nodes) > 1 and nodes <= set(names)

    def is_aside(k: int) -> bool:
        if not names[k] or words.key(names[k]) in words.TOTALS:
            return True
        # Numbers that adjoin the matrix may belong to a node whose row is missing.
        return is_complete and not (k > label and k - 1 in columns and table.is_numeric(k))

    return [k for k in columns if k != label and (names[k] in nodes or not is_aside(k))]


def _all(table: Table, columns: list[int]) -> bool:
    return all(map(table.is_numeric, columns))


def _by_name(table: Table, across: list[str], down: list[str], body: list[int]) -> list[int] | None:
    """Return the columns in the order of the rows, if the two name the same nodes."""
    if len(down) > 2 * len(across):
        return None
    if set(across) != set(down) and len(set(map(_as_r_names, down))) == len(down):
        spelled = {_as_r_names(name): name for name in down}
        across = [spelled.get(_as_r_names(name), name) for name in across]
    odd = sorted(set(across) ^ set(down))
    # This is how pandas and R head a list of edges.
    is_numbered = re.fullmatch("0 1( 2)?|X1 X2( X3)?", " ".join(table.names[k] for k in body))
    if is_numbered and (odd or any(map(is_word, table.text(body[0])))):
        return None
    if not odd and len(across) == len(down) == len(set(down)):
        column_of = dict(zip(across, body, strict=True))
        return [column_of[name] for name in down]
    if table.reading.format != "matrix" and 2 * len(set(across) & set(down)) > len(across) > 1:
        raise ValueError(
            "The rows and the columns must name the same nodes once each, but differ in"
            f" {words.listed(odd or down)}. format='matrix' pairs them by position, and"
            " format='two-mode' takes them for two kinds of node."
        )
    return None


def _as_r_names(name: str) -> str:
    """Spell a name as R does in a heading: ``X1`` for 1, and ``New.York``."""
    return re.sub(r"\W", ".", re.sub(r"^(?=\d)", "X", name)).casefold()


def _weights(table: Table, columns: list[int]) -> Floats:
    """Return the cells as numbers. A tick, such as x or TRUE, is 1."""
    if not columns:
        raise ValueError("It has no columns beside the names of its rows. Check separator=.")
    cells = list(table.columns)
    for k in columns:
        if cells[k].dtype.kind == "O" and not table.is_numeric(k):
            cells[k] = np.array([_TICKS.get(c.casefold(), c) for c in table.text(k)], dtype=object)
    return replace(table, columns=cells).matrix(columns)


def _square(table: Table, columns: list[int], names: Sequence[Any]) -> Network:
    table.reading.chosen["format"] = "matrix"
    matrix = _weights(table, columns)
    notes, blank = table.reading.notes, np.isnan(matrix)
    notes.append("Read as an adjacency table: edges run from a row to a column.")
    lower = np.tri(len(matrix), k=-1, dtype=bool)
    if lower.any() and {blank[lower].mean(), blank[lower.T].mean()} == {0, 1}:
        matrix = np.where(blank, matrix.T, matrix)
        notes.append("One triangle is blank, so the other stands for both directions.")
    elif blank.any():
        notes.append(f"{counted(blank.sum(), 'cell')} without a number: no edge there.")
    return from_matrix(np.where(np.isnan(matrix), 0, matrix), names)


def _looks_square(table: Table, columns: list[int]) -> bool:
    """Tell a matrix from a list of as many edges as it has columns."""
    if None not in words.end_columns(table.header or []) or words.key(table.names[0]) in words.IDS:
        return False
    if not _all(table, columns[:5]):
        return False
    if not table.header and table.blanks(columns[-1]).sum() > 1:
        return False  # Rows of different lengths may be lists of neighbours.
    if not 1 < len(columns) < 5:
        return len(columns) > 1
    if not table.separator and len(columns) == 2:
        return False
    matrix = table.matrix(columns)
    ends, diagonal = matrix[:, :2], matrix.diagonal()
    symmetric = np.array_equal(matrix, matrix.T) and (diagonal == diagonal[0]).all()
    no_names = (ends % 1 > 0).any() or np.isin(ends, (0, 1)).all()
    return bool(not diagonal.any() or no_names or (symmetric and len(matrix) > 2))


def _looks_two_mode(table: Table, label: int, body: list[int]) -> bool:
    """Tell a table of ticks, or of counts below a blank corner, with a name for each row."""
    if not table.header or len(body) < 2 or not table.is_distinct(label):
        return False
    cells = {cell.casefold().removesuffix(".0") for k in body for cell in table.text(k, 200)}
    cells = {"" if GAP.fullmatch(cell) else cell for cell in cells}
    are_named = not table.is_numeric(label)
    if cells <= {"", "0", "1", *_TICKS}:
        fits = are_named or words.is_id(table.names[label])
    else:
        are_counts = all(map(str.isdecimal, cells - {""})) and bool(cells & {"", "0"})
        fits = are_counts and are_named and not table.names[label]
    if fits and len(body) == len(table):
        matrix = np.nan_to_num(_weights(table, body))
        if not matrix.diagonal().any() or np.array_equal(matrix, matrix.T):
            raise ValueError(
                "The table is square, but its rows and columns have different names. Pass"
                " format='matrix' if they are the same nodes, or format='two-mode' if they are not."
            )
    return fits


def _two_mode(table: Table, label: int, body: list[int]) -> Network:
    """Join each row, such as a person, to the columns that it marks, such as clubs."""
    if not table.header or (table.is_numeric(label) and not table.is_distinct(label)):
        has_names = not table.is_numeric(label)
        body = body if has_names else [label, *body]
        down = table.text(label) if has_names else [f"row {i}" for i in range(len(table))]
    else:
        down = table.columns[label].tolist()
    across = [table.names[k] for k in body]
    if set(map(as_text, down)) & set(across):
        down, across = [f"row {n}" for n in down], [f"column {n}" for n in across]
    matrix = np.nan_to_num(_weights(table, body), posinf=np.inf, neginf=-np.inf)
    rows, columns = np.nonzero(matrix)
    table.reading.notes.append(
        f"Read as a two-mode table of {counted(len(down), 'row')} and"
        f" {counted(len(across), 'column')}; project='rows' or 'columns' keeps one kind."
    )
    table.reading.chosen["format"] = "two-mode"
    weights = matrix[rows, columns]
    return Network(down + across, rows, len(down) + columns, weights, False, first_mode=len(down))
