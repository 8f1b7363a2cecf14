"""The time of each row of a table, so that a series runs forwards."""

import re
import warnings
from calendar import month_abbr

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import MONTHS, is_date, is_year, mostly
from gsptutor.graph.tables.table import Table
from gsptutor.graph.types import Floats, Ints

_MONTH = re.compile("|".join(rf"((?:{name})[^\W\d]{{0,7}}\.?)" for name in MONTHS), re.I)
_SEASONS = ("DJF", "JFM", "FMA", "MAM", "AMJ", "MJJ", "JJA", "JAS", "ASO", "SON", "OND", "NDJ")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")


def period(cell: str) -> int | None:
    """Return the number of a month or a quarter within its year.

    >>> period("März"), period("M11"), period("Q4"), period("Annual")
    (3, 11, 4, None)
    """
    if cell in _SEASONS:
        return _SEASONS.index(cell) + 1
    if code := re.fullmatch(r"(?i)(?:M|Q|Qtr ?)(0?[1-9]|1[012])", cell):
        return int(code[1])
    return month.lastindex if (month := _MONTH.fullmatch(cell)) else None


def time_columns(table: Table) -> list[int]:
    """Return the columns that tell the time, from its largest part to its smallest."""
    keys = {k: words.key(re.sub(r"\s*[(\[].*", "", table.names[k])) for k in table.filled}
    if {"MM", "mm"} <= set(table.names):
        keys[table.names.index("mm")] = "minute"
    first, is_alone = table.filled[0], len(table.filled) == 1
    dates = [k for k in keys if mostly(is_date, table.text(k, 50))]
    dates = [k for k in dates if len(set(table.text(k))) > 1] or dates  # Not the day of the export.
    years = [k for k in keys if keys[k] in words.YEARS]
    # A column called Year may hold each year's mean.
    if all(map(is_year, table.text(first, 200))) and (not years or table.has_fractions(years[0])):
        years = [first]
    parts = [k for called in words.PERIODS for k in keys if keys[k] in called]
    parts = [k for k in parts if not table.has_fractions(k) and (years or keys[k] != "mm")]
    parts = [k for k in keys if k not in parts and mostly(period, table.text(k, 50))] + parts
    if years and not table.header and len(keys) > 2:  # Year, month and day, without headings.
        for k, most in zip(table.filled[1:-1], (12, 31), strict=False):
            if not np.isin(table.glance(k), range(1, most + 1)).all():
                break
            parts.append(k)
    days = [k for k in dates if not re.match(r"\d\d?:", table.text(k, 1)[0])]
    if days:
        clock = [k for k in dates + parts if k not in days and keys[k] in words.PERIODS[4]]
        return days[:1] + (clock or [k for k in dates if k not in days])[:1]
    named = [k for k in keys if keys[k] in words.TIMES and k not in parts and keys[k] != "mm"]
    found = list(dict.fromkeys(years[:1] + parts if years else named[:1] or parts or dates[:1]))
    # Dates such as 20240131 or, without a heading to say otherwise, years with fractions.
    stamp = r"(1[6-9]|20)\d\d([01]\d([0-3]\d)?" + (")" if table.header else r"|[.,]\d+)")
    stamps = [k for k in keys if mostly(re.compile(stamp + "$").match, table.text(k, 200))]
    return [] if is_alone else found or [k for k in stamps[:1] if k in table.filled[:2]]


def time_order(table: Table, columns: list[int]) -> tuple[Ints, Ints]:
    """Return the rows from the earliest to the latest, and the rank of each row's time."""
    parts = np.column_stack([_moments(table, k) for k in columns])
    is_read = np.isnan(parts).mean(axis=0) < 0.5
    parts, columns = parts[:, is_read], np.array(columns)[is_read].tolist()
    if not is_read[0]:
        table.reading.notes.append("The times cannot be read, so the rows keep their order.")
        return np.arange(len(table)), np.arange(len(table))
    for row, k in np.argwhere(np.isnan(parts))[:1]:
        raise ValueError(
            f"{table.place(row, columns[k])} is {table.text(columns[k])[row][:40]!r}, which is not"
            " a time. Correct or delete the row, or pass time=None to take the rows as they come."
        )
    ranks = np.unique(parts, axis=0, return_inverse=True)[1]
    steps = np.diff(ranks)
    # Without a whole year, times come round again, so they show only which way the rows run.
    has_year = _YEAR.search if not table.is_numeric(columns[0]) else re.compile(r"[12]\d{3}").match
    if not all(map(has_year, table.text(columns[0], 400))):
        is_backwards = (steps < 0).sum() > 3 * (steps > 0).sum()
        ranks = np.arange(len(table))[:: -1 if is_backwards else 1]
    elif (steps <= 0).all() and steps.any():
        return np.arange(len(table))[::-1], ranks
    return np.argsort(ranks, kind="stable"), ranks


def _moments(table: Table, column: int) -> Floats:
    """Return numbers that rise with the times in a column, with NaN where a cell has no time."""
    texts = table.text(column)
    if table.is_numeric(column):
        bare = [re.sub(r"\D+$", "", text).replace(",", ".") for text in texts]  # As in 2023*.
        return np.asarray(pd.to_numeric(bare, "coerce"), float)
    codes, cells = pd.factorize(np.array(texts, dtype=object))
    if mostly(period, cells):
        return np.array([period(cell) for cell in cells], dtype=float)[codes]
    if not mostly(lambda cell: re.search(r"\d\D+\d+\D+\d|:", cell), cells):
        periods = np.array([_year_and_period(cell) for cell in cells])
        if not np.isnan(periods).all():
            return np.asarray(periods[codes])
    readings = [_dates(cells, day_first)[codes] for day_first in (False, True)]
    fewest = min(np.isnan(dates).sum() for dates in readings)
    readings = [dates for dates in readings if np.isnan(dates).sum() == fewest]
    # 01/02/2024 can be read in two ways. The right one puts the rows in order.
    readings = list(filter(_is_in_order, readings)) or readings
    if len({np.argsort(dates, kind="stable").tobytes() for dates in readings}) > 1:
        raise ValueError(
            f"In dates such as {texts[0]!r}, the day or the month could come first. Write them as"
            " 2024-01-31, or pass time=None to take the rows as they come."
        )
    return readings[0]


def _is_in_order(dates: Floats) -> bool:
    steps = np.diff(dates)
    return not ((steps < 0).any() and (steps > 0).any())


def _year_and_period(cell: str) -> float:
    """Return 202003 for ``2020-03``, ``2020 Q3`` or ``mars 2020``."""
    if not (year := _YEAR.search(cell)):
        return np.nan
    rest = (cell[: year.start()] + cell[year.end() :]).strip(" -/.")
    number = re.fullmatch(r"\D{0,2}(\d\d?)", rest)
    return 100 * int(year[0]) + (period(rest) or (int(number[1]) if number else 0))


def _dates(cells: np.ndarray, day_first: bool) -> Floats:
    """Return dates as seconds. Where the year comes first, the month always follows it."""
    if _MONTH.search(cells[0]):  # pandas knows the months in English only.
        cells = np.array([_MONTH.sub(lambda m: month_abbr[m.lastindex or 0], c) for c in cells])
    with warnings.catch_warnings(action="ignore"):  # About day_first, which is only a trial.
        style = "ISO8601" if re.match(r"\d{4}-\d", cells[0]) else None
        style = "%b-%y" if re.fullmatch(r"\D+-\d\d", cells[0]) else style
        day_first = day_first and not _YEAR.match(cells[0])
        style = style or guess_datetime_format(str(cells[0]), dayfirst=day_first) or "mixed"
        dates = pd.to_datetime(cells, format=style, dayfirst=day_first, errors="coerce", utc=True)
    return np.asarray((dates - pd.Timestamp(0, unit="s", tz="UTC")) / pd.Timedelta(seconds=1))
