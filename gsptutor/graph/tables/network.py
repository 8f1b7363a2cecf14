"""What every reader returns: nodes and edges as the file lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_size
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_number, mostly, to_numbers
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.types import Bools, Floats, Ints

#: The most nodes that a file may declare.
MAX_NODES = 5_000_000

Record = Mapping[str, Any]


@dataclass
class Network:
    """Nodes and edges as a file lists them."""

    ids: Sequence[Any]
    #: The ends of each edge, as positions in ``ids``.
    sources: Ints
    targets: Ints
    weights: Floats | None = None
    #: Whether all edges, or which of them, are directed. None if the file does not say.
    arrows: bool | Bools | None = None
    #: Whether the edges are the entries of a matrix, whose symmetry gives the direction.
    is_matrix: bool = False
    #: The nodes' attributes by name, each with one value or None per node.
    attributes: dict[str, list[Any]] = field(default_factory=dict)
    #: In a two-mode table, how many of the nodes are its rows.
    first_mode: int | None = None


def from_records(
    reading: Reading,
    nodes: Sequence[tuple[Any, Record]],
    edges: Sequence[tuple[Any, Any, Record]],
    arrows: bool | Sequence[bool] | None,
) -> Network:
    """Gather nodes (id, attributes) and edges (id, id, attributes), and find the weights."""
    position: dict[Any, int] = {}
    for node, _ in nodes:
        if node is None:
            raise ValueError(f"Node {len(position) + 1:,} in the file has no id.")
        if node in position:
            raise ValueError(f"The node {node!r} is listed twice. Ids must differ.")
        position[node] = len(position)
    ends = [position.setdefault(end, len(position)) for edge in edges for end in edge[:2]]
    ids = list(position)
    if (nodes and len(ids) > len(nodes)) or None in position:
        raise ValueError(f"An edge ends at {ids[-1]!r}, which is not among the file's nodes.")
    attributes = {
        name: [record.get(name) for _, record in nodes]
        for name in dict.fromkeys(name for _, record in nodes for name in record)
    }
    sources, targets = np.array(ends, dtype=np.intp).reshape(-1, 2).T
    each = arrows if isinstance(arrows, bool | None) else np.array(arrows, dtype=bool)
    weights = _weight_attribute(reading, edges)
    return Network(ids, sources, targets, weights, each, attributes=attributes)


def from_matrix(matrix: Any, names: Any) -> Network:
    """Gather the entries of a dense or sparse matrix."""
    if matrix.shape[0] != matrix.shape[1]:
        raise not_square(*matrix.shape)
    check_size(matrix.shape[0], MAX_NODES, "Reading", "Pass the matrix to gt.Graph yourself.")
    if matrix.dtype.kind == "c":
        raise ValueError("The matrix is complex, but weights must be real.")
    entries = sparse.coo_array(matrix, dtype=float)
    if not entries.data.all():
        entries.eliminate_zeros()
    return Network(names, entries.row, entries.col, entries.data, is_matrix=True)


def not_square(rows: int, columns: int) -> ValueError:
    """Return the complaint about a matrix that is not square."""
    return ValueError(
        f"A matrix of weights must be square, but this has {rows:,} rows and {columns:,} columns."
    )


def _weight_attribute(reading: Reading, edges: Sequence[tuple[Any, Any, Record]]) -> Floats | None:
    """Return the attribute that is asked for or is named like a weight, with 1 where absent."""
    names = list(dict.fromkeys(name for _, _, record in edges for name in record))
    if reading.weight is None:
        reading.choices["weight"] = names
        return None

    def column(name: str) -> list[Any]:
        return [record.get(name) for _, _, record in edges]

    if (found := reading.asked("weight", names)) is None:
        numeric = [n for n in names if words.key(n) == "weight" or mostly(is_number, column(n))]
        # Exporters add a weight of 1 to every edge, which should not hide the real one.
        names = [n for n in numeric if set(map(str, column(n))) - {"1", "1.0", "None"}]
        if (found := words.first_called(names, words.WEIGHTS)) is None:
            if names:
                reading.notes.append(f"No weights; weight= can name one of {words.listed(names)}.")
            return None
    name = reading.chosen["weight"] = names[found]
    values = column(name)
    absent = values.count(None)
    reading.notes.append(
        f"Weights: {name!r}{f', and 1 where {absent:,} lack it' if absent else ''}."
    )
    values = [1 if value is None else value for value in values]
    try:
        return np.array(values, dtype=float).reshape(len(edges))
    except TypeError, ValueError:
        return to_numbers(values, lambda k: f"{name!r} of {edges[k][:2]}", reading.decimal)
