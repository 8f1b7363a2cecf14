"""The layouts in which series are published, each brought to one sample a row."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from gsptutor.graph.checks import suggestion
from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_date, is_year
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Ints
from gsptutor.io.times import period, time_columns


def rows_where(table: Table) -> Table:
    """Keep the rows that hold the cell which ``where=`` names, such as one country's."""
    reading = table.reading
    if reading.where is None:
        return table
    labels = [k for k in table.filled[:12] if not table.has_fractions(k)]
    cells = {k: [cell.casefold() for cell in table.text(k)] for k in labels}
    wanted = reading.where.casefold().strip()
    column = next((k for k in labels if wanted in cells[k]), None)
    if column is None:
        known = list(
            dict.fromkeys(c for k in labels if not table.is_numeric(k) for c in table.text(k))
        )
        raise ValueError(f"No row holds {reading.where!r}.{suggestion(reading.where, known)}")
    reading.choices["where"] = list(dict.fromkeys(table.text(column)))
    reading.assign("where", reading.where, "Rows")
    return table[np.array(cells[column]) == wanted]


def times_down(table: Table) -> Table:
    """Turn a table whose headings are years or dates, so that each of its rows is a column."""
    times = [re.sub(r" \[.*", "", name) for name in table.names]  # The World Bank's 1990 [YR1990].
    across = [k for k, name in enumerate(times) if is_year(name) or is_date(name)]
    labels = [k for k in table.filled if k not in across]
    is_line = len(table) == 1 and not table.header and all(map(table.is_numeric, table.filled))
    if is_line and table.reading.column is None:
        across, labels = list(range(table.filled[-1] + 1)), []
    elif len(across) < 2 or str(table.reading.column) in table.names:
        return table
    labels = [k for k in labels if not table.is_numeric(k)] or labels
    # A row goes by the first column that tells all rows apart, or else by several.
    labels = list(filter(table.is_distinct, labels))[:1] or labels[:3]
    names = [" ".join(cells) for cells in zip(*map(table.text, labels), strict=True)]
    names = names or [f"row {row}" for row in table.rows]
    cells = np.array([table.text(k) for k in across], dtype=object).T
    if is_line:
        return replace(table, columns=list(cells), rows=table.rows.repeat(len(across)))
    table.reading.notes.append("The times run across, so each row is a series.")
    columns = [np.array([times[k] for k in across], dtype=object), *cells]
    heading = "year" if is_year(times[across[0]]) else "date"
    return replace(
        table, columns=columns, rows=np.array(across), header=[heading, *names], noun="column"
    )


def months_down(table: Table) -> Table:
    """Unfold a table with a year a row, and its months or quarters across."""
    times = time_columns(table)
    if len(times) != 1:
        return table
    numbers = [period(n) or (int(n) if re.fullmatch(r"\d\d?", n) else 0) for n in table.names]
    if not table.header and len(table.filled) in (13, 14) and is_year(table.text(times[0])[0]):
        numbers = list(range(-times[0], 13))
    is_quarterly = any(re.match(r"(?i)q(tr)? ?\d", name) for name in table.names)
    part, count = ("quarter", 4) if is_quarterly else ("month", 12)
    if set(numbers) & set(range(1, 32)) != set(range(1, count + 1)):
        return table
    across = [numbers.index(n + 1) for n in range(count)]
    name = f"{table.names[across[0]]} to {table.names[across[-1]]}"
    table.reading.choices["column"] = [name, *table.names]
    if table.reading.column not in (None, name):
        return table
    table.reading.notes.append(f"Each row is a year, with its {part}s across.")
    rest = [k for k in table.filled if k < min(across) or k == times[0]]
    parts = np.array([str(n + 1) for n in range(count)] * len(table), dtype=object)
    cells = np.array([table.text(k) for k in across], dtype=object).T.ravel()
    return replace(
        table,
        columns=[*(table.columns[k].repeat(count) for k in rest), parts, cells],
        rows=table.rows.repeat(count),
        header=[*("year" if k == times[0] else table.names[k] for k in rest), part, name],
    )


def finest_rows(table: Table, column: int) -> Table:
    """Of years, quarters and months that stand in one column, keep the shortest periods."""
    kinds = [
        1 if is_year(cell) else 4 if re.search(r"\bQ\d|\dQ\d", cell) else 12 if is_date(cell) else 0
        for cell in table.text(column, None if is_year(table.text(column, 1)[0]) else 0)
    ]
    counts = Counter(kinds)
    if len(counts) < 2 or 0 in counts:
        return table
    name = "months" if 12 in counts else "quarters"
    table.reading.notes.append(f"Kept the {name}, and left out the longer periods.")
    return table[np.array(kinds) == max(counts)]


def check_one_series(table: Table, ranks: Ints, others: list[int]) -> None:
    """Refuse a table that stacks several series, such as those of several countries."""
    times = ranks.max() + 1
    if times > 0.75 * len(table):
        return
    for k in others:
        groups = list(dict.fromkeys(table.text(k)))
        pairs = len(set(zip(ranks.tolist(), table.text(k), strict=True)))
        if pairs > times and len(groups) <= len(table) / 2 and not table.has_fractions(k):
            table.reading.choices["where"] = groups
            raise ValueError(
                f"Times repeat, since {table.names[k]!r} tells several series apart:"
                f" {words.listed(groups)}. Choose one with where=, or pass time=None for all rows."
            )
    steps = np.diff(ranks)
    if (steps < 0).any() and (steps > 0).any():
        raise ValueError(
            "The times start again, as if several series were stacked. Keep one, or pass time=None"
            " to take the rows as they come."
        )
