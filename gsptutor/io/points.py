"""A table with one point a row, as a nearest-neighbour graph."""

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.neighbours import CLASS_NAMES, neighbour_graph
from gsptutor.io import words
from gsptutor.io.attributes import as_classes
from gsptutor.io.cells import as_texts, as_typed
from gsptutor.io.table import Table


def read_points(table: Table) -> Graph:
    """Join each row to its nearest. Numbers are coordinates, unless they are names or classes."""
    options, notes = table.file.options, table.file.notes
    free = [k for k in range(table.width) if not table.is_blank(k)]
    truth = nodes = None
    if (column := _class_column(table, free)) is not None:
        free = [k for k in free if k != column]
        if options.truth is not None:
            truth = as_classes(table.text(column).tolist())
            notes.append(f"Classes: {table.names[column]!r}.")
    if (column := _name_column(table, free)) is not None:
        free = [k for k in free if k != column]
        nodes = as_typed(as_texts(table.text(column).tolist()))
        notes.append(f"Names: {table.names[column]!r}.")
    axes = _axes(table, free)
    points = np.column_stack([table.numbers(k) for k in axes])
    for row, axis in np.argwhere(~np.isfinite(points))[:1]:
        raise ValueError(
            f"{table.place(row, axes[axis])} is missing. Fill it in or delete the row."
        )
    notes.append(f"Coordinates: {words.listed(table.names[k] for k in axes)}.")
    neighbours = min(6, len(table) - 1) if options.neighbours is None else options.neighbours
    g = neighbour_graph(points, neighbours, truth=truth, nodes=nodes)
    return Graph(g, name=table.file.name, notes=[*notes, *g.notes])


def _class_column(table: Table, free: list[int]) -> int | None:
    wanted = table.file.options.truth
    if wanted is not None and wanted != "auto":
        return table.find(wanted, "truth")
    repeating = [k for k in free if not table.cells[k].is_unique]
    for columns, called in ((free, CLASS_NAMES), (repeating, ("label", "target"))):
        if (found := words.first_called([table.names[k] for k in columns], called)) is not None:
            return columns[found]
    if len(texts := [k for k in repeating if not table.is_numeric(k)]) == 1:
        return texts[0]
    # Beside fractions, a last column of a few whole numbers is the class.
    last = table.cells[free[-1]]
    if len(free) < 3 or table.cells[free[-2]].dtype.kind == "i" or last.dtype.kind not in "if":
        return None
    return free[-1] if (last % 1 == 0).all() and last.nunique() <= min(20, len(table) / 2) else None


def _name_column(table: Table, free: list[int]) -> int | None:
    if (wanted := table.file.options.names) is not None:
        return table.find(wanted, "names")
    distinct = [k for k in free if table.cells[k].is_unique and not table.cells[k].hasnans]
    texts = [k for k in distinct if not table.is_numeric(k)]
    return next(iter(texts or [k for k in distinct if _is_serial(table, k)]), None)


def _is_serial(table: Table, column: int) -> bool:
    if table.header:
        return words.key(table.header[column]) in ("", "unnamed0", "rownames", *words.IDS)
    return (
        column == 0 and table.width > 2 and table.cells[0].dtype.kind == "i" and table.is_counter(0)
    )


def _axes(table: Table, free: list[int]) -> list[int]:
    """Return the columns asked for, else longitude and latitude, else every column of numbers."""
    if (wanted := table.file.options.positions) is not None and wanted != "auto":
        return [table.find(name.strip(), "positions") for name in wanted.split(",")]
    for pair in words.AXES[1:]:
        found = [words.first_called(table.names, [axis]) for axis in pair]
        if None not in found:
            return [k for k in found if k is not None]
    if not (axes := [k for k in free if table.is_numeric(k) and not _is_serial(table, k)]):
        raise ValueError(f"None of the columns {words.listed(table.names)} holds coordinates.")
    return axes
