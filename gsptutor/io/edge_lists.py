"""Tables with one edge a row."""

import re
from typing import Any

import numpy as np
import pandas as pd

from gsptutor.graph.types import Ints
from gsptutor.io import words
from gsptutor.io.cells import FORMULA_ERROR
from gsptutor.io.edge_columns import edge_weights, stated_direction
from gsptutor.io.edge_ends import find_ends, overlap
from gsptutor.io.network import Network
from gsptutor.io.table import Table


def read_edges(table: Table) -> Network:
    """Read one edge from each row."""
    _drop_count_line(table)
    source, target = _cytoscape_ends(table) or find_ends(table)
    table.file.notes.append(f"Edges: {table.names[source]!r} to {table.names[target]!r}.")
    ids, ends = _number_nodes(table, source, target)
    others = [k for k in range(table.width) if k not in (source, target)]
    weights = edge_weights(table, others)
    return Network(ids, ends[::2], ends[1::2], weights, stated_direction(table, others))


def _drop_count_line(table: Table) -> None:
    """Drop a first row that gives the numbers of nodes and of edges, and looks like an edge."""
    cells = table.cells
    if table.header or table.file.options.header is False or table.width < 2 or len(table) < 3:
        return
    counts = [count for count in next(cells.head(1).itertuples(index=False)) if count == count]
    if len(counts) > 3 or not all(re.fullmatch(r"\d+(\.0)?", str(count)) for count in counts):
        return
    if len(counts) < 2 or (len(counts) == 3 and counts[0] != counts[1]):
        return
    nodes, edges = int(float(counts[0])), int(float(counts[-1]))
    ends = [cells[k].to_numpy()[1:] for k in (0, 1)]
    numeric = all(column.dtype.kind in "if" for column in ends)
    highest = max(column.max() for column in ends) if numeric else -1
    counts_rows = len(table) - 1 in (edges, 2 * edges)
    if not counts_rows and not (nodes - highest in (0, 1) and edges > highest + 1):
        return
    if nodes < len(pd.unique(np.concatenate(ends))) or (numeric and nodes > 2 * highest + 2):
        return
    if not counts_rows or (edges <= highest and len(counts) == cells.iloc[1].count()):
        raise ValueError(
            f"The first row could be an edge, or say that there are {nodes:,} nodes and {edges:,}"
            " edges. Pass header=True to skip it, or header=False to read it as an edge."
        )
    table.file.notes.append("Skipped the first row, which counts the nodes and the edges.")
    table.cells = cells.iloc[1:]


def _cytoscape_ends(table: Table) -> tuple[int, int] | None:
    """Take the ends from names such as ``a (pp) b``, which is all that Cytoscape's tables have."""
    options = table.file.options
    if not {"name", "interaction"} <= set(table.names) or options.source is not None:
        return None
    names, kinds = (table.text(table.names.index(name)) for name in ("name", "interaction"))
    ends = [str(name).split(f" ({kind}) ") for name, kind in zip(names, kinds, strict=True)]
    if set(map(len, ends)) != {2}:
        return None
    table.add_columns(["name's first node", "its second"], ends)
    return table.width - 2, table.width - 1


def _number_nodes(table: Table, source: int, target: int) -> tuple[list[Any], Ints]:
    """Return the names in order of appearance, and the ends of each edge in turn as positions."""
    columns = [table.ids(k) for k in (source, target)]
    if columns[0].dtype != columns[1].dtype:
        columns = [column.astype(object) for column in columns]
    two_kinds = re.search(r"(?m)^% *bip\b", "\n".join(table.remarks)) or re.fullmatch(
        r"(user|customer)(id)? (item|movie|product|book)(id)?",
        f"{words.key(table.names[source])} {words.key(table.names[target])}",
    )
    if two_kinds and overlap(table, source, target):
        kinds = [table.names[source], table.names[target]] if table.header else ["left", "right"]
        columns = [
            f"{kind} " + c.astype(str).astype(object)
            for kind, c in zip(kinds, columns, strict=True)
        ]
        table.file.notes.append("The two columns number two kinds of node, which are kept apart.")
    ends, distinct = pd.factorize(np.column_stack(columns).ravel())
    if distinct.dtype.kind == "i":
        return distinct.tolist(), ends
    merged, distinct = pd.factorize(np.array([str(n).strip() for n in distinct], dtype=object))
    ids, ends = distinct.tolist(), merged[ends]
    for name in (name for name in ids if not name or FORMULA_ERROR.fullmatch(name)):
        row, side = divmod(int(np.argmax(ends == ids.index(name))), 2)
        raise ValueError(
            f"{table.place(row, (source, target)[side])} is {name or 'blank'}, but an edge needs"
            " two ends. Fill it in or delete the row. A node without edges belongs in node_table=."
        )
    return ids, ends
