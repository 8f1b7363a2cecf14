"""The nodes' names, and a table of nodes joined to a graph."""

import re
from collections import Counter
from typing import Any

from gsptutor.graph.core import counted
from gsptutor.io import words
from gsptutor.io.cells import as_texts, as_typed, near_twins
from gsptutor.io.files import File
from gsptutor.io.network import Network
from gsptutor.io.table import Table


def node_names(network: Network, file: File) -> list[Any]:
    """Return the ids or, where they are mere serial numbers, labels that tell all nodes apart."""
    ids, attributes, wanted = network.ids, network.attributes, file.options.names
    keys = list(attributes)
    if wanted is not None:
        is_id = words.key(wanted) == "id" and wanted not in attributes
        choices = [] if is_id else [keys[words.find(wanted, keys, "names")]]
    elif keys and all(re.fullmatch(r"[nv]?\d+(\.0)?|n\d+(::n\d+)+", str(name)) for name in ids):
        choices = [name for word in words.LABELS for name in keys if words.key(name) == word]
    else:
        choices = []
    for choice in choices:
        labels = as_texts(attributes[choice])
        if all(labels) and len(set(labels)) == len(ids):
            if labels != as_texts(ids):
                file.notes.append(f"Names: {choice!r}.")
            return as_typed(labels)
        if wanted is not None:
            raise ValueError(f"names={wanted!r} does not give every node a name of its own.")
        file.notes.append(f"Nodes go by their ids, since {choice!r} has repeats or blanks.")
    names = as_typed(ids)
    if names and isinstance(names[0], str):
        _check_spellings(names, file)
    return names


def join_table(network: Network, names: list[Any], table: Table, file: File) -> None:
    """Add a table's columns to the attributes, and its unknown nodes to ``names``."""
    columns = {k: as_texts(table.ids(k).tolist()) for k in range(table.width)}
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
    file.notes.append(
        f"Node table: matched by {table.names[column]!r}"
        + (f"; it adds {counted(len(added), 'node')} without edges" if added else "")
        + (f"; it lacks {counted(absent, 'node')}" if absent else "")
        + "."
    )


def _check_spellings(names: list[str], file: File) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"The name {Counter(names).most_common(1)[0][0]!r} is given twice.")
    if twins := near_twins(names):
        file.notes.append(f"Names stay as typed: {words.listed(twins)} are two nodes.")
