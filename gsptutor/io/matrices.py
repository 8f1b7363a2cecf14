"""Matrices of weights: adjacency tables, Matrix Market and MATLAB files."""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.io
from scipy import sparse

from gsptutor.graph.checks import check_size
from gsptutor.graph.core import counted
from gsptutor.io import words
from gsptutor.io.files import File
from gsptutor.io.network import MAX_NODES, Network
from gsptutor.io.table import Table

_MATRIX_NAMES = ("w", "a", "adjacency", "adj", "network", "weights", "cij")


def read_adjacency(table: Table) -> Network | None:
    """Read a table with a row and a column per node, or return None if it is no such table."""
    forced, count = table.file.options.format == "matrix", len(table)
    if table.width < count and table.width < 5 and not forced:
        return None
    columns = [
        k for k in range(table.width) if (table.header and table.header[k]) or not table.is_blank(k)
    ]
    across = [table.names[k] for k in columns[1:]]
    down = [str(name).strip() for name in table.text(columns[0])]
    order = {_as_r_names(name): i for i, name in enumerate(down)}
    if set(across) == set(down) or len(order) < count:
        order = {name: i for i, name in enumerate(down)}
    places = [order.get(name, order.get(_as_r_names(name))) for name in across]
    if table.header and 2 * places.count(None) < len(places) and len(places) > 1:
        odd = [name for name, place in zip(across, places, strict=True) if place is None]
        odd += [name for i, name in enumerate(down) if i not in set(places)]
        if not odd and len(places) == count:
            return _from_cells(table, [columns[1 + k] for k in np.argsort(np.array(places))], down)
        if not forced:
            raise ValueError(
                f"The rows and the columns must name the same nodes once each, but differ in"
                f" {words.listed(odd or across)}. format='matrix' pairs them by position."
            )
    if len(columns) == count + 1 and (
        forced or (count > 3 and not table.header and _has_row_names(table, columns))
    ):
        return _from_cells(table, columns[1:], down)
    if len(columns) == count and (forced or _looks_square(table, columns)):
        names = [table.names[k] for k in columns] if table.header else list(range(count))
        return _from_cells(table, columns, names)
    if forced:
        raise _not_square(count, len(columns))
    return None


def read_matrix_market(file: File) -> Network:
    """Read a Matrix Market file. Nodes are numbered from 1, as they are there."""
    text = re.sub(r"(?i)\A\s*%+ ?MatrixMarket", "%%MatrixMarket", file.text, count=1)
    top = re.match(r"(%.*\n|\s*\n)*", text)
    head, body = text[: top.end() if top else 0], text[top.end() if top else 0 :]
    # Network Repository hides the line of sizes in a comment.
    sizes = re.search(r"% *(\d+) +(\1) +(\d+)\s*\Z", head)
    if sizes and body.strip().count("\n") + 1 == int(sizes[3]):
        body = " ".join(sizes.groups()) + "\n" + body
    if "," in body:
        raise ValueError(
            "Matrix Market has no commas: spaces part numbers, and points mark decimals."
        )
    data = (head + body + "\n").encode()
    try:
        rows, columns, entries, *_ = scipy.io.mminfo(io.BytesIO(data))
        if entries > len(body):
            raise ValueError(f"it declares {entries:,} entries, and holds fewer")
        matrix = scipy.io.mmread(io.BytesIO(data))
    except (ValueError, OverflowError, RuntimeError) as error:
        raise ValueError(f"This breaks the rules of Matrix Market: {error}") from None
    return _from_matrix(matrix, range(1, max(rows, columns) + 1))


def read_matlab(file: File) -> Network:
    """Read the square matrix in a .mat file, with the names, classes and points beside it."""
    try:
        variables = dict(_arrays(scipy.io.loadmat(io.BytesIO(file.data), simplify_cells=True)))
    except NotImplementedError:
        raise ValueError("MATLAB's version 7.3 is not read. Save it with the flag -v7.") from None
    except Exception as error:  # A damaged file can raise nearly anything.
        raise ValueError(f"The MATLAB file is damaged ({error}). Save it again.") from None
    square = [
        name
        for name, value in variables.items()
        if value.ndim == 2 and value.shape[0] == value.shape[1] and value.dtype.kind in "biufc"
    ]
    if (wanted := file.options.weight) is not None and wanted != "auto":
        square = [square[words.find(wanted, square, "weight")]]
    usual = [name for name in square if words.key(name.split(".")[-1]) in _MATRIX_NAMES]
    if len(usual or square) != 1:
        raise ValueError(
            f"It needs one square matrix, and has {words.listed(square)} among its variables"
            f" {words.listed(variables)}. Name the matrix with weight=."
        )
    (name,) = usual or square
    file.notes.append(f"Weights: {name!r}.")
    count = variables[name].shape[0]
    network = _from_matrix(variables[name], range(count))
    for path, value in variables.items():
        short = path.split(".")[-1]
        if path in square or value.shape[:1] != (count,) or np.prod(value.shape[1:]) > 1000:
            continue
        value = value.toarray() if sparse.issparse(value) else value
        if value.size == count:
            network.attributes[short] = value.ravel().tolist()
        elif (
            value.dtype.kind in "biuf"
            and np.isin(value, (0, 1)).all()
            and (value.sum(1) == 1).all()
        ):
            network.attributes[short] = value.argmax(axis=1).tolist()
        elif value.shape[1] < 4 and re.match(r"xy|coord|pos", short.casefold()):
            network.attributes["x"], network.attributes["y"] = value[:, :2].T.tolist()
    return network


def _arrays(struct: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif hasattr(value, "shape"):
            yield prefix + name, value


def _from_matrix(matrix: Any, names: Any) -> Network:
    if matrix.shape[0] != matrix.shape[1]:
        raise _not_square(*matrix.shape)
    check_size(matrix.shape[0], MAX_NODES, "Reading", "Pass the matrix to gt.Graph yourself.")
    if matrix.dtype.kind == "c":
        raise ValueError("The matrix is complex, but weights must be real.")
    entries = sparse.coo_array(matrix)
    kept = entries.data != 0
    weights = entries.data[kept].astype(float)
    return Network(list(names), entries.row[kept], entries.col[kept], weights, is_matrix=True)


def _from_cells(table: Table, columns: list[int], names: list[Any]) -> Network:
    matrix = np.column_stack([table.numbers(k) for k in columns])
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
    return _from_matrix(np.where(np.isnan(matrix), 0, matrix), names)


def _has_row_names(table: Table, columns: list[int]) -> bool:
    return not table.is_numeric(columns[0]) and all(map(table.is_numeric, columns[1:]))


def _looks_square(table: Table, columns: list[int]) -> bool:
    """Tell a matrix from a list of as many edges as it has columns."""
    if None not in words.end_columns(table.header or []) or not all(map(table.is_numeric, columns)):
        return False
    if not 1 < len(columns) < 5:
        return len(columns) > 1
    matrix = np.column_stack([table.numbers(k) for k in columns])
    ends, diagonal = matrix[:, :2], matrix.diagonal()
    symmetric = np.array_equal(matrix, matrix.T) and (diagonal == diagonal[0]).all()
    no_names = (ends % 1 > 0).any() or np.isin(ends, (0, 1)).all()
    return bool(not diagonal.any() or no_names or (symmetric and len(matrix) > 2))


def _as_r_names(name: str) -> str:
    """Spell a name as R does in a heading: ``X1`` for 1, and ``New.York``."""
    return re.sub(r"\W", ".", re.sub(r"^(?=\d)", "X", name)).casefold()


def _not_square(rows: int, columns: int) -> ValueError:
    return ValueError(
        f"A matrix of weights must be square, but this has {rows:,} rows and {columns:,} columns."
    )
