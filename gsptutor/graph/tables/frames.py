"""A DataFrame as a grid of cells, so that it is read as its file would be."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gsptutor.graph.tables.cells import as_text
from gsptutor.graph.tables.edges import read_network
from gsptutor.graph.tables.finding import find_table
from gsptutor.graph.tables.points import read_points
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.table import Table
from gsptutor.graph.tables.weights import weight_matrix
from gsptutor.graph.types import Floats, Ints


def frame_graph(frame: Any, weight: Any, directed: bool | None) -> tuple[Any, ...]:
    """Return the weights, the direction and the nodes of a DataFrame of edges, and notes."""
    reading = Reading(weight="auto" if weight == "weight" else weight, directed=directed)
    with _advice():
        network = read_network(frame_table(frame, reading))
        return *weight_matrix(network, network.ids, reading), network.ids, reading.notes


def frame_points(frame: Any, truth: Any) -> tuple[Floats, Any, Ints, list[str]]:
    """Return the coordinates and classes in a DataFrame, the rows that are points, and notes."""
    is_column = isinstance(truth, str | int)
    wanted = str(truth) if is_column else "auto" if truth is None else None
    reading = Reading(truth=wanted, neighbours=1)
    with _advice():
        table = frame_table(frame, reading, index=False)
        points, classes, _ = read_points(table)
    notes = [note for note in reading.notes if not note.startswith("Names")]
    return points, classes if is_column or truth is None else truth, table.rows, notes


@contextmanager
def _advice() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        advice = " gt.read_graph takes a DataFrame, and these keywords." * ("=" in str(error))
        raise type(error)(f"{error}{advice}") from None


def frame_table(data: Any, reading: Reading, nodes: Any = (), *, index: bool = True) -> Table:
    """Find the table in a DataFrame or a Series. An index that means something is a column."""
    frame = pd.DataFrame(data)
    header = [re.sub(r"^Unnamed: \d+$", "", as_text(name)) for name in frame.columns]
    columns = [_cells(column) for _, column in frame.items()]
    labels = frame.index
    is_square = len(labels) == len(header) and set(map(as_text, labels)) == set(header)
    is_plain = labels.dtype.kind in "iu" and labels.name is None
    if index and (is_square or not is_plain):
        levels = [labels.get_level_values(k) for k in range(labels.nlevels)]
        levels = [labels.to_flat_index()] if is_square else levels
        header = [as_text(level.name) for level in levels] + header
        columns = [_cells(level) for level in levels] + columns
    is_unnamed = header == [str(k) for k in range(len(header))]
    grid = Table(reading, columns, np.arange(len(frame)), None if is_unnamed else header)
    return find_table(grid, nodes)


def _cells(column: Any) -> NDArray[Any]:
    """Return numbers as they are, and anything else as objects, with "" for a missing one."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return np.asarray(column)
    cells: NDArray[Any] = np.array(column.astype(object), dtype=object)
    cells[pd.isna(cells)] = ""
    return cells
