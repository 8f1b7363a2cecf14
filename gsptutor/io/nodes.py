"""The nodes' names, and a table of nodes joined to a graph."""

import re
from collections import Counter
from typing import Any

from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import as_text, as_typed, near_twins
from gsptutor.graph.tables.network import Network
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Table


def node_names(network: Network, reading: Reading) -> list[Any]:
    """Return the ids or, where they are mere serial numbers, labels that tell all nodes apart."""
    ids, attributes, wanted = network.ids, network.attributes, reading.names
    keys = list(attributes)
    if wanted is not None:
        is_id = words.key(wanted) == "id" and wanted not in attributes
        choices = [] if is_id else [keys[reading.find(wanted, keys, "names")]]
    elif keys and all(re.fullmatch(r"[nv]?\d+(\.0)?|n\d+(::n\d+)+", str(name)) for name in ids):
        choices = [name for word in words.LABELS for name in keys if words.key(name) == word]
    else:
        choices = []
    for choice in choices:
        labels = list(map(as_text, attributes[choice]))
        if all(labels) and len(set(labels)) == len(ids):
            if labels != list(map(as_text, ids)):
                reading.assign("names", choice, "Names")
            return as_typed(labels)
        if wanted is not None:
            raise ValueError(f"names={wanted!r} does not give every node a name of its own.")
        reading.notes.append(f"Nodes go by their ids, since {choice!r} has repeats or blanks.")
    names = as_typed(ids)
    if names and isinstance(names[0], str):
        _check_spellings(names, reading)
    return names


def join_table(network: Network, names: list[Any], table: Table) -> None:
    """Add a table's columns to the attributes, and its unknown nodes to ``names``."""
    columns = {k: list(map(as_text, table.ids(k))) for k in table.filled}
    # Rows may go by the ids or by the labels, and any column may hold them.
    keys = [{str(name): i for i, name in enumerate(known)} for known in (names, network.ids)]
    first = words.first_called(table.names, words.IDS)
    order = sorted(columns, key=lambda k: (k != first, not table.names[k]))  # Row numbers go last.
    column, place = max(
        ((k, place) for k in order for place in keys),
        key=lambda choice: len(choice[1].keys() & set(columns[choice[0]])),
    )
    listed = columns.pop(column)
    if not place.keys() & set(listed):
        raise ValueError(
            f"No column of the node table names the graph's nodes, {words.listed(names)}."
        )
    seen: dict[str, list[str]] = {}
    for row, name in enumerate(listed):
        values = [cells[row] for cells in columns.values()]
        if name not in place and not name:
            raise ValueError(f"{table.place(row, column)} is blank, but should name a node.")
        if seen.setdefault(name, values) is not values and (seen[name] != values or not columns):
            raise ValueError(f"The node table lists {name!r} twice. Keep one row for each node.")
    added = [name for name in seen if name not in place]
    absent = len(names) - (len(seen) - len(added))
    place |= {name: len(names) + i for i, name in enumerate(added)}
    names[:] = as_typed(names + added) if added else names
    own = {name: values + [None] * len(added) for name, values in network.attributes.items()}
    new: dict[str, list[Any]] = {table.names[k]: [None] * len(names) for k in columns}
    for name, values in seen.items():
        for k, value in zip(columns, values, strict=True):
            new[table.names[k]][place[name]] = value
    network.attributes = new | {name: values for name, values in own.items() if name not in new}
    table.reading.notes.append(
        f"Node table: matched by {table.names[column]!r}"
        + (f"; it adds {counted(len(added), 'node')} without edges" if added else "")
        + (f"; it lacks {counted(absent, 'node')}" if absent else "")
        + "."
    )


def _check_spellings(names: list[str], reading: Reading) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"The name {Counter(names).most_common(1)[0][0]!r} is given twice.")
    if twins := near_twins(names):
        reading.notes.append(f"Names stay as typed: {words.listed(twins)} are two nodes.")
