"""One column of a table, as a time series."""

import re
from dataclasses import replace

import numpy as np

from gsptutor.graph.checks import check_number
from gsptutor.graph.types import Floats
from gsptutor.io import words
from gsptutor.io.delimited import read_table
from gsptutor.io.files import File, FilePath, opened
from gsptutor.io.options import Column, Options
from gsptutor.io.table import Table


def read_series(
    path: FilePath,
    *,
    column: Column | None = None,
    missing: float | str | None = "auto",
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comment: str | None = None,
    encoding: str | None = None,
    sheet: Column | None = None,
) -> Floats:
    r"""Read a column of a CSV, text or xlsx file, in the order of its rows.

    A blank cell, or a mark such as ``NA``, becomes NaN: a gap in the series.

    Parameters
    ----------
    path
        The file, which may be compressed.
    column
        A name, or a position counting from 0. By default, the only column of numbers that is not
        the time.
    missing
        A number that stands for a gap, such as -999, or ``None`` if no number does.
    header, separator, decimal, comment, encoding, sheet
        As for ``read_graph``.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "rain.csv"
    >>> _ = path.write_text("year;rain\n2001;1,5\n2002;\n2003;0,25")
    >>> read_series(path)
    array([1.5 ,  nan, 0.25])
    """
    options = Options(
        header=header,
        separator=separator,
        decimal=decimal,
        comment=comment,
        encoding=encoding,
        sheet=sheet,
    )
    with opened(path, options) as file:
        if file.format not in ("table", "xlsx"):
            raise ValueError(f"A series is read from CSV, text or xlsx, not from {file.format}.")
        if file.format == "table":
            file = _one_a_line(file)
        table = read_table(file)
        if column is None and len(table) == 1 and table.header is None:
            return np.concatenate([table.numbers(k) for k in range(table.width)])
        chosen = _value_column(table) if column is None else table.find(column, "column")
        series = table.numbers(chosen)
        if np.isinf(series).any():
            place = table.place(int(np.isinf(series).argmax()), chosen)
            raise ValueError(f"{place} is infinite. Leave the cell blank to mark a gap.")
        if np.isnan(series).all():
            raise ValueError(f"The column {table.names[chosen]!r} has no numbers.")
        return _with_gaps(series, missing)


def _with_gaps(series: Floats, missing: float | str | None) -> Floats:
    """Return the series with NaN for the number that stands for a gap."""
    if missing is None:
        return series
    if missing != "auto":
        return np.where(series == check_number(missing, "missing"), np.nan, series)
    lowest = np.nanmin(series)
    if re.fullmatch(r"-99+\.(0|9+)", str(lowest)) and (others := series[series > lowest]).size:
        spread = np.ptp(others)
        if others.min() - lowest > spread / 2:
            raise ValueError(
                f"The value {lowest:g} lies far below the others, and may stand for a gap."
                f" Pass missing={lowest:g} if it does, or missing=None if it is a measurement."
            )
    return series


def _one_a_line(file: File) -> File:
    """Prepare a file of one column, which has no separator to find."""
    options, text = file.options, file.text
    if '"' in text:  # How pandas writes a gap in a lone column. Above a heading it is none.
        file.text = text = re.sub(r'(?m)^""$(?!\n[^\W\dNn])', "NA", text)
    lines = [line.strip() for line in text[:5000].split("\n")[:50] if line.strip()]
    values = [line for line in lines if re.fullmatch(r"[-+]?[\d.]+(,\d+)?", line)]
    if options.separator is not None or 2 * len(values) < len(lines):
        return file
    pairs = [value.split(",") for value in values if "," in value]
    above = lines[: lines.index(values[0])] if values else []
    if pairs and options.decimal != ",":
        # 20,5 could be two cells. It is one if other lines, or a header, have a single cell.
        named = bool(above) and not any("," in line for line in above)
        steps = np.diff([float(first.replace(".", "")) for first, _ in pairs])
        counts = len(steps) > 1 and steps[0] > 0 and (steps == steps[0]).all()
        if any("," in line for line in above[-1:]):
            return file
        if len(pairs) == len(values) and (counts or not named):
            return file
    single = replace(file, options=replace(options, separator="tab"))
    single.text = text
    return single


def _value_column(table: Table) -> int:
    numeric = [k for k in range(table.width) if table.is_numeric(k) or _has_units(table, k)]
    if len(numeric) > 1 or (numeric and table.width > 1 and table.header):
        numeric = [k for k in numeric if not _is_time(table, k)]
    if len(numeric) == 1:
        return numeric[0]
    names = words.listed(table.names[k] for k in numeric or range(table.width))
    if not numeric:
        raise ValueError(f"No column but the time holds numbers, among {names}. See column=.")
    commas = (
        " If the commas mark decimals, pass decimal=','."
        if not table.header and table.width == 2 and table.separator == ","
        else ""
    )
    raise ValueError(f"The series could be any of {names}. Name one with column=.{commas}")


def _has_units(table: Table, column: int) -> bool:
    """Tell a column such as $4 or 5 %, which may be the series though it cannot be read."""
    return bool(
        re.fullmatch(r"-?[$€£] ?[\d.,]+|-?[\d.,]+ ?[%€]", str(table.cells[column].iloc[-1]))
    )


def _is_time(table: Table, column: int) -> bool:
    name = re.sub(r"\s*[(\[].*", "", table.names[column])  # Without its unit.
    return words.key(name) in words.TIMES or (column == 0 and table.is_counter(column))
