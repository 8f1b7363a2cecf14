"""The weights and the direction of a list of edges, from its other columns and its comments."""

import re

import numpy as np
import pandas as pd

from gsptutor.graph.types import Bools, Floats
from gsptutor.io import words
from gsptutor.io.table import Table

_KINDS = {"directed": True, "undirected": False, "mutual": False, "": False}
_ARROWS = {"->": True, "-->": True, "→": True, "-": False, "--": False, "<->": False}
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def edge_weights(table: Table, columns: list[int]) -> Floats | None:
    """Return the weights, if one of these columns holds them."""
    wanted, notes = table.file.options.weight, table.file.notes
    if wanted is None:
        return None
    column = _weight_column(table, columns) if wanted == "auto" else table.find(wanted, "weight")
    if column is not None and table.is_blank(column):
        notes.append(f"No weights: {table.names[column]!r} is empty.")
        return None
    unused = [table.names[k] for k in columns if k != column and table.is_numeric(k)]
    if column is not None:
        notes.append(f"Weights: {table.names[column]!r}.")
    if unused := list(filter(None, unused)):
        notes.append(f"Numbers not used: {words.listed(unused)}; weight= can name one.")
    if column is None:
        return None
    try:
        weights = table.numbers(column)
        if (gaps := np.isnan(weights)).any():
            raise ValueError(f"{table.place(int(gaps.argmax()), column)} is missing.")
    except ValueError as error:
        raise ValueError(f"{error} To ignore the weights, pass weight=None.") from None
    return weights


def stated_direction(table: Table, columns: list[int]) -> bool | Bools | None:
    """Return what Gephi's column ``Type``, or a comment of SNAP or KONECT, says of direction."""
    for k in columns:
        if (arrow := arrow_in(table, k)) is not None:
            return arrow
        name = words.key(table.names[k])
        if name in ("type", "edgetype", "direction", "directed") and not table.is_blank(k):
            meanings = _KINDS | _FLAGS if name == "directed" else _KINDS
            codes, distinct = pd.factorize(table.text(k))
            kinds = [words.key(kind) for kind in distinct]
            if meanings.keys() >= set(kinds):
                return np.array([meanings[kind] for kind in kinds])[codes]
    remarks = "\n".join(table.remarks).casefold()
    if re.search(
        r"\b(un|non-?|not )directed\b|^% *(sym|bip)\b|directed\W+(false|no)\b", remarks, re.M
    ):
        return False
    return True if re.search(r"\bdirected\b|^% *asym\b", remarks, re.M) else None


def arrow_in(table: Table, column: int) -> Bools | None:
    """Return which edges are directed, if the column is the middle of ``a -> b`` or ``a -- b``."""
    if table.header or column != 1 or table.cells[1].iloc[0] not in _ARROWS:
        return None
    cells = table.cells[1]
    return cells.map(_ARROWS).to_numpy(bool) if cells.isin(_ARROWS).all() else None


def _weight_column(table: Table, columns: list[int]) -> int | None:
    names = [table.names[k] for k in columns]
    if (named := words.first_called(names, words.WEIGHTS)) is not None:
        k = columns[named]
        if words.key(names[named]).startswith("weight") or table.is_numeric(k):
            return k
    numeric = [k for k in columns if table.is_numeric(k) and words.may_be_weight(table.names[k])]
    if table.header is None:
        # Weights follow the ends. Whole numbers from 10⁸ up are times, in seconds since 1970.
        later = [k for k in numeric[:1] if k >= 2]
        return next((k for k in later if not _are_times(table, k)), None)
    numeric = [k for k in numeric if "weight" in words.key(table.names[k])] or numeric
    if len(numeric) > 1:
        raise ValueError(
            f"The weights could be any of {words.listed(table.names[k] for k in numeric)}."
            " Name one with weight=, or pass weight=None. For a table of points, pass neighbours=6."
        )
    return numeric[0] if numeric else None


def _are_times(table: Table, column: int) -> bool:
    cells = table.cells[column]
    return cells.dtype.kind == "i" and bool(cells.min() >= 10**8)
