"""Tables with one edge a row: which columns are the ends, and which nodes they name."""

import re
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gsptutor.graph.neighbours import CLASS_NAMES
from gsptutor.graph.types import Ints
from gsptutor.io import words
from gsptutor.io.edge_columns import edge_weights, stated_direction
from gsptutor.io.network import Network
from gsptutor.io.table import Table

_OTHER_SHAPES = (
    "Name the ends with source= and target=, or pass format='matrix' for an adjacency table,"
    " format='lists' if a row lists a node's neighbours, or neighbours=6 for a table of points."
)


def read_edges(table: Table) -> Network:
    """Read one edge from each row."""
    _drop_count_line(table)
    source, target = _ends(table)
    table.file.notes.append(f"Edges: {table.names[source]!r} to {table.names[target]!r}.")
    ids, ends = _number_nodes(table, source, target)
    others = [k for k in range(table.width) if k not in (source, target)]
    weights = edge_weights(table, others)
    return Network(ids, ends[::2], ends[1::2], weights, stated_direction(table, others))


def _ends(table: Table) -> tuple[int, int]:
    options, names = table.file.options, table.names
    source, target = words.end_columns(table.header or [])
    if options.source is not None or options.target is not None:
        source = None if options.source is None else table.find(options.source, "source")
        target = None if options.target is None else table.find(options.target, "target")
    if source is not None and target is not None and source != target:
        return source, target
    filled = [k for k in range(table.width) if not table.is_blank(k)]
    weight = options.weight
    taken = {source, target, None if weight in ("auto", None) else table.find(weight, "weight")}
    free = [k for k in filled if k not in taken and words.key(names[k]) not in words.WEIGHTS]
    wanted = (source is None) + (target is None)
    if len(free) > wanted:
        free = [k for k in free if words.key(names[k]) not in words.TIMES] or free
    if len(free) < wanted or not wanted:
        raise ValueError(
            f"An edge needs two ends, but the columns with values are"
            f" {words.listed(names[k] for k in filled)}. Check separator=. {_OTHER_SHAPES}"
        )
    if wanted == 2:
        return _unnamed_ends(table, free)
    named = source if target is None else target
    assert named is not None
    other = max(free, key=lambda k: (_overlap(table, k, named), -abs(k - named)))
    return (named, other) if target is None else (other, named)


def _unnamed_ends(table: Table, free: list[int]) -> tuple[int, int]:
    """Return the first two free columns, unless the values show that they are not the ends."""
    pair = free[0], free[1]
    doubt = ""
    if len(free) > 2:
        overlaps = {(a, b): _overlap(table, a, b) for a, b in combinations(free[:6], 2)}
        best = max(overlaps, key=overlaps.__getitem__)
        if overlaps[best] and not overlaps[pair] and not table.is_numeric(best[0]):
            pair = best
        elif (
            best != pair
            and overlaps[best] > 0.5
            and len(table) > 10
            and (not overlaps[pair] or table.is_counter(free[0]))
        ):
            doubt = f"{words.listed(table.names[k] for k in best)} share the most names"
        if table.header is None and table.cells[free[-1]].hasnans:
            doubt = "the rows differ in length (weight=None reads only their first two cells)"
            doubt = doubt if table.file.options.weight is not None else ""
        if len(free) > 4 and all(map(table.is_numeric, free)):
            doubt = f"it has {len(free)} columns of numbers"
    sample = [table.cells[k].head(200) for k in pair]
    if any(cells.dtype.kind == "f" and (cells % 1 > 0).mean() > 0.5 for cells in sample):
        doubt = "the first columns hold fractions, not names"
    elif table.width > 2 < len(table) and all(set(cells.tolist()) <= {0, 1} for cells in sample):
        doubt = "the first columns of numbers hold only 0 and 1"
    elif table.header and len(table) > 2 and sample[0].is_unique:
        is_id = sample[1].is_unique or words.key(table.names[pair[0]]) in words.IDS
        is_class = words.key(table.names[pair[1]]) in CLASS_NAMES
        if is_class or (is_id and not _overlap(table, *pair)):
            doubt = "each row has a name of its own, as in a table of nodes"
    if doubt and table.file.options.format != "edges":
        raise ValueError(f"This may not be a list of edges: {doubt}. {_OTHER_SHAPES}")
    return pair


def _overlap(table: Table, one: int, other: int) -> float:
    """Return the share of their values that two columns have in common, as two ends would."""
    a, b = (set(table.cells[k].head(5000).dropna().tolist()) for k in (one, other))
    if table.cells[one].dtype.kind == "O" or table.cells[other].dtype.kind == "O":
        a, b = ({str(value).strip() for value in values} for values in (a, b))
    return len(a & b) / max(len(a), len(b), 1)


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


def _number_nodes(table: Table, source: int, target: int) -> tuple[list[Any], Ints]:
    """Return the names in order of appearance, and the ends of each edge in turn as positions."""
    columns = [table.text(source), table.text(target)]
    if columns[0].dtype != columns[1].dtype:
        # pandas writes whole numbers as 1.0 in a column that once had a gap.
        columns = [_whole(table, k) for k in (source, target)]
    two_kinds = re.search(r"(?m)^% *bip\b", "\n".join(table.remarks)) or re.fullmatch(
        r"(user|customer)(id)? (item|movie|product|book)(id)?",
        f"{words.key(table.names[source])} {words.key(table.names[target])}",
    )
    if two_kinds and _overlap(table, source, target):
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
    if "" in ids:
        row, side = divmod(int(np.argmax(ends == ids.index(""))), 2)
        raise ValueError(
            f"{table.place(row, (source, target)[side])} is blank, but an edge needs two ends."
            " Fill it in or delete the row. A node without edges belongs in node_table=."
        )
    return ids, ends


def _whole(table: Table, column: int) -> NDArray[Any]:
    texts = table.text(column)
    if texts.dtype.kind == "O" and all(re.fullmatch(r"\d+\.0", text) for text in texts):
        return np.array([text[:-2] for text in texts], dtype=object)
    return texts.astype(object)
