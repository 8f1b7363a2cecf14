"""Tables with one point a row: which columns are its class, its name and its coordinates."""

from typing import Any

import numpy as np

from gsptutor.graph.tables import words
from gsptutor.graph.tables.attributes import as_classes, class_attribute
from gsptutor.graph.tables.cells import as_typed
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Floats


def read_points(table: Table) -> tuple[Floats, list[Any] | None, list[Any] | None]:
    """Return the coordinates, and the classes and the names if the table has them."""
    reading, names = table.reading, table.names
    axes = _named_axes(table)
    free = [k for k in table.filled if k not in axes]
    truth = nodes = None
    if (column := _class_column(table, free)) is not None:
        free = [k for k in free if k != column]
        if reading.truth is not None:
            reading.assign("truth", names[column], "Classes")
            values = table.columns[column].tolist()
            own = [
                None if blank else v for v, blank in zip(values, table.blanks(column), strict=True)
            ]
            truth = as_classes(values) if table.separator else own
    ids: list[int] = []
    for k in filter(table.is_numeric, free):
        if _is_id(table, k, [other for other in free + axes if other not in ids]):
            ids.append(k)
    labels = [k for k in free if not table.is_numeric(k)] + ids
    if (column := reading.asked("names", names)) is None:
        column = next(filter(table.is_distinct, labels), None)
    if column is not None:
        reading.assign("names", names[column], "Names")
        nodes = (
            as_typed(list(table.ids(column))) if table.separator else table.columns[column].tolist()
        )
    if not axes:
        axes = [k for k in free if k not in labels and k != column]
        _check_first(table, axes)
    reading.notes.append(f"Coordinates: {words.listed(names[k] for k in axes)}.")
    return table.complete(axes), truth, nodes


def _named_axes(table: Table) -> list[int]:
    """Return the columns asked for, or else longitude and latitude."""
    wanted, names = table.reading.positions, table.names
    if wanted is not None and wanted != "auto":
        return [table.reading.find(name.strip(), names, "positions") for name in wanted.split(",")]
    return next(iter(words.axis_columns(names, words.AXES[1:])), [])


def _class_column(table: Table, free: list[int]) -> int | None:
    reading, names = table.reading, table.names
    if (column := reading.asked("truth", names)) is not None or not free:
        return column
    # A number is a coordinate, unless its heading says otherwise.
    called = (*words.CLASSES, "label", "labels", "target")
    likely = [k for k in free if words.key(names[k]) in called or not table.is_numeric(k)]
    name = class_attribute({names[k]: table.text(k) for k in likely}, Reading())
    if name is not None:
        return names.index(name)
    # Beside fractions, a last column of a few codes is the class, if no heading gives it a meaning.
    codes = np.unique(table.glance(free[-1]))
    are_codes = not (codes != np.floor(codes)).any() and len(codes) <= min(20, len(table) / 2)
    is_unnamed = not table.header or words.key(names[free[-1]]) in ("y", "type", "outcome")
    if are_codes and is_unnamed and len(free) > 2 and any(map(table.has_fractions, free[-3:-1])):
        return free[-1]
    return None


def _is_id(table: Table, column: int, columns: list[int]) -> bool:
    """Tell whether a column of numbers identifies the points, by its heading or its values."""
    name = table.names[column]
    if table.has_fractions(column):
        return False
    if table.header and words.is_id(name):
        return True
    if column != min(columns) or len(columns) < 3 or words.key(name) in ("x", "x0", "x1"):
        return False
    lengths = set(map(len, table.text(column, 200)))
    are_codes = (
        len(lengths) == 1 and min(lengths) > 3 and any(map(table.has_fractions, columns[:4]))
    )
    return (table.is_counter(column) or are_codes) and table.is_distinct(column)


def _check_first(table: Table, axes: list[int]) -> None:
    """Ask about a first column of distinct whole numbers beside fractions, with no heading."""
    if not axes:
        raise ValueError(f"None of the columns {words.listed(table.names)} holds coordinates.")
    if table.header or len(axes) < 3 or axes[0] != table.filled[0] or table.has_fractions(axes[0]):
        return
    if table.is_distinct(axes[0]) and table.has_fractions(axes[1]):
        raise ValueError(
            "The first column could hold ids or a coordinate. Pass names=0 for ids, or list the"
            f" coordinates, as in positions='{','.join(map(str, axes[:4]))}'."
        )
