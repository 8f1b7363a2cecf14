"""``read_series``: one column of a table, in the order of time."""

import re
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number
from gsptutor.graph.core import counted
from gsptutor.graph.tables import words
from gsptutor.graph.tables.reading import Column, Reading
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Floats
from gsptutor.io import layouts
from gsptutor.io.files import File, Source, opened
from gsptutor.io.sources import table_in
from gsptutor.io.text import text_table
from gsptutor.io.times import time_columns, time_order

# Columns that qualify a series, and are none themselves.
_ASIDE = re.compile(
    r"unc|sd|se|std|stdev|sdev|ndays|decimals?(date)?|.*(uncertainty|confidence|flag|status|footnote).*"
    r"|(scalar|uom|unit)(id|mult)|coordinate|record|missing|dayof.*"
)


class Series(np.ndarray):
    """Samples that show how they were read. What is computed from them is a plain array."""

    name = ""
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        if not self.notes:
            return repr(np.asarray(self))
        size = counted(self.size, "sample")
        gaps = f", {counted(n, 'gap')}" if (n := np.isnan(self).sum()) else ""
        samples = np.array2string(np.asarray(self), threshold=12, separator=", ")
        title = f"Series {self.name!r}" if self.name else "Series"
        return "\n  ".join([f"{title}: {size}{gaps}", *self.notes, samples])

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()] if return_scalar else np.asarray(array)

    def __reduce__(self) -> Any:
        return np.asarray(self).__reduce__()


def read_series(
    path: Source,
    *,
    column: Column | None = None,
    time: Column | None = "auto",
    where: str | None = None,
    missing: float | str | None = "auto",
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    comment: str | None = None,
    encoding: str | None = None,
    sheet: Column | None = None,
) -> Series:
    r"""Read a series from a CSV, text or xlsx file, or a DataFrame, with time running forwards.

    The result is an array, with NaN at the gaps. Shown by itself, it says how it was read.

    Parameters
    ----------
    path
        The file, which may be compressed, or a DataFrame.
    column
        A name, or a position counting from 0. By default, the only column of numbers that is not
        the time, or all the months where they stand across.
    time
        The column that orders the rows. ``None`` takes them as they come.
    where
        In a table of several series, a cell that the wanted rows hold, such as ``"Kenya"``.
    missing
        A number that stands for a gap, such as -999, or ``None`` if no number does.
    header, separator, decimal, comment, encoding, sheet
        As for ``read_graph``.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "rain.csv"
    >>> _ = path.write_text("year;rain\n2003;0,25\n2002;\n2001;1,5")
    >>> read_series(path)
    Series 'rain.csv': 3 samples, 1 gap
      Values: 'rain'.
      Time: 'year', from 2001 to 2003. The rows were put in that order.
      [1.5 ,  nan, 0.25]
    """
    keywords = dict(locals())
    return series_from(keywords.pop("path"), Reading(**keywords))


def series_from(source: Source, reading: Reading) -> Series:
    """Do the work of ``read_series``, and leave the decisions in ``reading``."""
    reading.is_series = True
    with opened(source, reading) as file:
        is_text = file.frame is None and file.format == "table"
        table = _text_table(file) if is_text else table_in(file)
        wide = layouts.times_down(layouts.rows_where(table))
        table = layouts.months_down(wide)
        times = time_columns(table)
        if (asked := reading.asked("time", table.names)) is not None and asked not in times[:1]:
            times = [asked]
        column = _value_column(table, times) if table is wide else len(table.columns) - 1
        reading.assign("column", table.names[column], "Values")
        times = [k for k in times if k != column]
        if times and reading.time is not None:
            table = _in_order(table, times, column)
        samples = table.numbers(column)
        for row in np.flatnonzero(np.isinf(samples))[:1]:
            raise ValueError(f"{table.place(row, column)} is infinite. Leave it blank for a gap.")
        samples = _with_gaps(samples, table)
        if np.isnan(samples).all():
            raise ValueError(f"The column {table.names[column]!r} has no numbers.")
        if table.names[column] not in wide.names:  # The last year's later months are yet to come.
            samples = samples[: np.flatnonzero(~np.isnan(samples))[-1] + 1]
        series = samples.view(Series)
        series.name, series.notes = file.name, tuple(reading.notes)
        return series


def _text_table(file: File) -> Table:
    """Read text, which may be a lone column whose commas mark decimals and part no cells."""
    reading = file.reading
    # This is how pandas writes a gap in a lone column. Above a heading it is none.
    text = re.sub(r'(?m)^""$(?!\n[^\W\dNn])', "NA", file.text)
    lines = [line.strip() for line in text[:5000].split("\n")[:50] if line.strip()]
    values = [line for line in lines if re.fullmatch(r"[-+]?[\d.]+(,\d+)?", line)]
    is_lone = reading.separator is None and 2 * len(values) >= len(lines) > 0
    if is_lone and reading.decimal != "," and any("," in value for value in values):
        # 20,5 could be two cells. It is one if other lines, or a header, have a single cell.
        above = lines[: lines.index(values[0])]
        steps = set(np.diff([float("0" + re.sub(r"\D", "", v.split(",")[0])) for v in values]))
        has_heading = above and not (len(values) > 2 and len(steps) == 1 and 0 not in steps)
        is_lone = "," not in "".join(above[-1:])
        is_lone = is_lone and bool(has_heading or not all("," in value for value in values))
    return text_table(text, reading, separator="\t" if is_lone else None)


def _value_column(table: Table, times: list[int]) -> int:
    if (column := table.reading.asked("column", table.names)) is not None:
        return column

    def is_aside(k: int) -> bool:
        name = words.key(table.names[k])
        # With fractions, Index and T are measurements.
        counts = name in words.TIMES or words.is_id(table.names[k])
        return bool(_ASIDE.fullmatch(name) or (counts and not table.has_fractions(k)))

    numeric = [k for k in table.filled if table.is_numeric(k) and k not in times]
    # Each sign of not being the series counts only while another column is left.
    for is_other in (
        is_aside,
        lambda k: k == table.filled[0] and table.is_counter(k),
        lambda k: len(table) > 3 and len(set(table.text(k))) == 1,
    ):
        numeric = [k for k in numeric if not is_other(k)] or numeric
    if len(numeric) == 1:
        return numeric[0]
    names = words.listed(table.names[k] for k in numeric or table.filled)
    if not numeric:
        raise ValueError(f"No column but the time holds numbers, among {names}. See column=.")
    may_be_one = not table.header and len(table.columns) == 2 and table.separator == ","
    commas = " If the commas mark decimals, pass decimal=','." if may_be_one else ""
    raise ValueError(f"The series could be any of {names}. Name one with column=.{commas}")


def _in_order(table: Table, times: list[int], column: int) -> Table:
    table = layouts.finest_rows(table, times[0])
    order, ranks = time_order(table, times)
    layouts.check_one_series(table, ranks, [k for k in table.filled if k not in (*times, column)])
    table = table[order]
    first, last = ("-".join(str(table.columns[k][row]) for k in times) for row in (0, -1))
    moved = " The rows were put in that order." if (np.diff(order) < 0).any() else ""
    table.reading.chosen["time"] = table.names[times[0]]
    names = words.listed(table.names[k] for k in times)
    table.reading.notes.append(f"Time: {names}, from {first} to {last}.{moved}")
    return table


def _with_gaps(samples: Floats, table: Table) -> Floats:
    """Return the samples with NaN for each number that stands for a gap."""
    reading = table.reading
    if reading.missing is None:
        return samples
    if reading.missing != "auto":
        return np.where(samples == check_number(reading.missing, "missing"), np.nan, samples)
    said = [remark for remark in table.remarks if re.search(r"(?i)missing|^-?9+\.9+$", remark)]
    stated = set(map(float, re.findall(r"-\d+\.?\d*|\b99+\.?\d*", " ".join(said))))
    while (code := _gap_code(samples, stated)) is not None:
        reading.notes.append(f"Gaps: {code:g}; missing=None keeps it as a number.")
        samples = np.where(samples == code, np.nan, samples)
    return samples


def _gap_code(samples: Floats, stated: set[float]) -> float | None:
    """Return the lowest or the highest value if it surely marks gaps, and ask if it may."""
    values = np.unique(samples[~np.isnan(samples)])
    if len(values) < 2:
        return None
    for code, others in ((values[0], values[1:]), (values[-1], values[:-1])):
        repeats = np.count_nonzero(samples == code) > 1
        # How far it lies from the other values, in units of their range.
        distance = np.abs(others - code).min() / (np.ptp(others) or abs(others[0]) or 1)
        is_nines = bool(re.fullmatch(r"-?(99+(\.9+)?|9\.99+)", f"{code:.10g}"))
        if code in stated or (is_nines and code < 0 and repeats and distance > 0.5):
            return float(code)
        signs = (
            is_nines and (distance > 2 if code > 0 else distance > 0.5 or repeats),
            code in (-1, -9) and others[-1] > 1 and (others[0] > 0 or (repeats and not others[0])),
            code and repeats and len(others) > 4 and distance > 20,
        )
        if any(signs):
            raise ValueError(
                f"The value {code:g} stands apart from the others, and may mark a gap."
                f" Pass missing={code:.10g} if it does, or missing=None if it is a measurement."
            )
    return None
