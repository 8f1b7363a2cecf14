"""Tables with one edge a row."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from gsptutor.graph.tables import words
from gsptutor.graph.tables.adjacency import read_adjacency
from gsptutor.graph.tables.cells import FORMULA_ERROR
from gsptutor.graph.tables.ends import ARROWS, find_ends
from gsptutor.graph.tables.network import Network
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Bools, Floats, Ints

_KINDS = {"directed": True, "undirected": False, "mutual": False, "": False}
_FLAGS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def read_network(table: Table) -> Network:
    """Read a table as a matrix if it is one, and else as one edge a row."""
    reading = table.reading
    lists_edges = reading.format == "edges" or (reading.source, reading.target) != (None, None)
    if not lists_edges and (network := read_adjacency(table)):
        return network
    reading.chosen["format"] = "edges"
    table = _with_cytoscape_ends(_without_counts(table))
    source, target = find_ends(table)
    reading.chosen |= {"source": table.names[source], "target": table.names[target]}
    reading.notes.append(f"Edges: {table.names[source]!r} to {table.names[target]!r}.")
    ids, ends = _number_nodes(table, source, target)
    others = [k for k in range(len(table.columns)) if k not in (source, target)]
    return Network(ids, ends[::2], ends[1::2], _weights(table, others), _direction(table, others))


def _without_counts(table: Table) -> Table:
    """Drop a first row that gives the numbers of nodes and of edges, and looks like an edge."""
    if table.header or table.reading.header is False or not table.separator or len(table) < 3:
        return table
    counts, second = table[:2].text_rows()
    if not re.fullmatch(r"([1-9]\d*) (\1 )?\d+", " ".join(counts)):
        return table
    nodes, edges = int(counts[0]), int(counts[-1])
    counts_rows = len(table) - 1 in (edges, 2 * edges)
    if not counts_rows and (table[1:].glance(1) > nodes).any():
        return table
    ids = {*table.columns[0][1:], *table.columns[1][1:]}
    highest = max(map(int, ids)) if all(map(str.isdecimal, ids)) else None
    counts_nodes = highest is not None and nodes - highest in (0, 1) and edges > highest + 1
    if not (counts_rows or counts_nodes) or not len(ids) <= nodes <= 2 * (highest or nodes) + 2:
        return table
    if not counts_rows or (edges <= (highest or 0) and len(counts) == len(second)):
        raise ValueError(
            f"The first row could be an edge, or say that there are {nodes:,} nodes and {edges:,}"
            " edges. Pass header=True to skip it, or header=False to read it as an edge."
        )
    table.reading.notes.append("Skipped the first row, which counts the nodes and the edges.")
    return table[1:]


def _with_cytoscape_ends(table: Table) -> Table:
    """Take the ends from names such as ``a (pp) b``, which is all that Cytoscape's tables have."""
    if not {"name", "interaction"} <= set(table.names) or "source" in table.names:
        return table
    names, kinds = (table.text(table.names.index(name)) for name in ("name", "interaction"))
    ends = [name.split(f" ({kind}) ") for name, kind in zip(names, kinds, strict=True)]
    if set(map(len, ends)) != {2}:
        return table
    columns = [*table.columns, *np.array(ends, dtype=object).T]
    return replace(table, columns=columns, header=[*table.names, "source", "target"])


def _number_nodes(table: Table, source: int, target: int) -> tuple[list[Any], Ints]:
    """Return the names in order of appearance, and the ends of each edge in turn as positions."""
    columns = [table.ids(source), table.ids(target)]
    ends, ids = pd.factorize(np.column_stack(columns).ravel())
    is_bad = [name == "" or FORMULA_ERROR.fullmatch(str(name)) for name in ids]
    for k in np.flatnonzero(np.array([*is_bad, True], dtype=bool)[ends])[:1]:  # NaN is at -1.
        row, column = k // 2, (source, target)[k % 2]
        raise ValueError(
            f"{table.place(row, column)} is {table.text(column)[row] or 'blank'}, but an edge needs"
            " two ends. Fill it in or delete the row. A node without edges belongs in node_table=."
        )
    kinds = [table.names[source], table.names[target]] if table.header else ["left", "right"]
    are_two_kinds = re.search(r"(?m)^% *bip\b", "\n".join(table.remarks)) or re.fullmatch(
        r"(user|customer)(id)? (item|movie|product|book)(id)?", " ".join(map(words.key, kinds))
    )
    if are_two_kinds and table.overlap(source, target):
        table.reading.notes.append("The columns number two kinds of node, which are kept apart.")
        names = [f"{kinds[k % 2]} {ids[end]}" for k, end in enumerate(ends)]
        ends, ids = pd.factorize(np.array(names, dtype=object))
    return ids.tolist(), ends


def _weights(table: Table, columns: list[int]) -> Floats | None:
    """Return the weights, if one of these columns holds them."""
    reading, names = table.reading, table.names
    if reading.weight is None:
        return None
    numeric = list(filter(table.is_numeric, columns))
    if (column := reading.asked("weight", names)) is None:
        column = _weight_column(table, columns, numeric)
    if column is not None and column not in table.filled:
        reading.notes.append(f"No weights: {names[column]!r} is empty.")
        return None
    if column is not None:
        reading.assign("weight", names[column], "Weights")
    if unused := [
        names[k]
        for k in numeric
        if k != column and words.key(names[k]) not in words.ROW_NUMBERS[:3]
    ]:
        reading.notes.append(f"Numbers not used: {words.listed(unused)}; weight= can name one.")
    try:
        return None if column is None else table.complete([column])[:, 0]
    except ValueError as error:
        raise ValueError(f"{error} To ignore the weights, pass weight=None.") from None


def _weight_column(table: Table, columns: list[int], numeric: list[int]) -> int | None:
    names = table.names
    usable = [k for k in columns if k in numeric or words.key(names[k]).startswith("weight")]
    if (named := words.first_called([names[k] for k in usable], words.WEIGHTS)) is not None:
        return usable[named]
    if table.header is None:
        # Weights follow the ends. Numbers from 10⁸ up are times, in seconds since 1970.
        return next((k for k in numeric[:1] if k > 1 and not table.glance(k).min() >= 1e8), None)
    axes = {k for pair in words.axis_columns(names) for k in pair}
    numeric = [k for k in numeric if words.may_be_weight(names[k]) and k not in axes]
    numeric = [k for k in numeric if "weight" in words.key(names[k])] or numeric
    if len(numeric) > 1:
        raise ValueError(
            f"The weights could be any of {words.listed(names[k] for k in numeric)}."
            " Name one with weight=, or pass weight=None. For a table of points, pass neighbours=6."
        )
    return numeric[0] if numeric else None


def _direction(table: Table, columns: list[int]) -> bool | Bools | None:
    """Return what arrows, Gephi's column ``Type``, or a comment of SNAP or KONECT say."""
    for k in filter(table.filled.__contains__, columns):
        name = words.key(table.names[k])
        meanings = dict.fromkeys(["type", "edgetype", "direction"], _KINDS)
        meanings |= {"directed": _KINDS | _FLAGS, "column1": ARROWS}
        if name in meanings:
            marks = [cell.casefold() for cell in table.text(k)]
            if meanings[name].keys() >= set(marks):
                return np.array([meanings[name][mark] for mark in marks])
    remarks = "\n".join(table.remarks).casefold()
    if re.search(
        r"(?m)\b(un|non-?|not )directed\b|^% *(sym|bip)\b|directed\W+(false|no)\b", remarks
    ):
        return False
    return True if re.search(r"(?m)\bdirected\b|^% *asym\b", remarks) else None
