"""Matrices, charts of given marks, and panels of text."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.graph.checks import check_size
from gsptutor.graph.types import Floats
from gsptutor.pictures import scales
from gsptutor.pictures.marks import Cells, Dots, Mark, Panel, Text
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.scales import Axis
from gsptutor.pictures.words import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_UNIT = Axis("", 0, 1)
_MOST_ENTRIES, _MOST_WRITTEN = 1_000_000, 8


def draw_matrix(
    M: Any,
    *,
    rows: Sequence[Hashable] | None = None,
    columns: Sequence[Hashable] | None = None,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    label: str = "",
    limits: scales.Limits = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Picture:
    """Draw a matrix, with its numbers if it has at most 8 rows and columns. Zeros are blank.

    Parameters
    ----------
    M
        An array, a sparse matrix or a DataFrame, of up to a million entries. A vector is a column.
    rows, columns
        Their names. A square matrix's columns are named as its rows unless you say otherwise.
    label, limits, log, ax
        As for ``draw``.

    Examples
    --------
    >>> gt.draw_matrix([[0, 0.5], [1, 0.5]], rows="ab").panels[0].marks[0].texts
    ['0', '0.5', '1', '0.5']
    """
    check_size(
        int(np.prod(np.shape(M))), _MOST_ENTRIES, "A picture", "Draw a part.", unit="entries"
    )
    matrix = numbers(M.toarray() if hasattr(M, "toarray") else M, "The matrix")
    if matrix.ndim not in (1, 2) or not matrix.size:
        raise ValueError(f"A matrix has rows and columns, but this has shape {matrix.shape}.")
    matrix = matrix.reshape(len(matrix), -1)
    height, width = matrix.shape
    if hasattr(M, "columns"):
        rows, columns = (
            (M.index if rows is None else rows),
            (M.columns if columns is None else columns),
        )
    down = list(range(height) if rows is None else rows)
    across = list((down if height == width else range(width)) if columns is None else columns)
    if (len(down), len(across)) != matrix.shape:
        raise ValueError(f"{len(down)} × {len(across)} names do not fit shape {matrix.shape}.")
    values, is_small = matrix.ravel(), max(matrix.shape) <= _MOST_WRITTEN
    noise = 1e-12 * np.abs(values[np.isfinite(values)]).max(initial=0)
    cells = Cells(
        values,
        [f"{ylabel or 'row'} {name}" for name in down],
        [f"{xlabel or 'column'} {name}" for name in across],
        [number(v * (abs(v) > noise), 2) for v in values] if is_small else None,
    )
    panel = Panel(
        title,
        f"A matrix of {height} × {width} entries.",
        scales.named(xlabel, across, most=8),
        scales.named(ylabel, down, down=True, most=8),
        (cells,),
        scale=scales.colours(label, values, limits=limits, log=log),
        bar=not is_small,
        square=is_small or height == width,
    )
    return Picture((panel,)).on(ax)


def numbers(values: Any, name: str) -> Floats:
    """Return values as a new array of real numbers, or say why they are not."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("they are complex, so draw their real parts or their sizes")
        return np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold real numbers: {error}.") from None


def chart(title: str, x: Axis, y: Axis, *marks: Mark | None) -> Panel:
    """Return a chart of the marks that are not None, with a legend if it needs one."""
    panel = Panel(title, "", x, y, ()).over(*marks)
    names = [key.text for key in panel.legend]
    showing = f", showing {', '.join(names)}" if names else ""
    description = f"A chart of {y.label or 'y'} against {x.label or 'x'}{showing}."
    legend = () if names in ([y.label], [title]) else panel.legend
    return replace(panel, description=description, legend=legend)


def point(x: float, y: float, colour: str) -> Dots:
    """Return the dot that marks the present place on a curve."""
    return Dots(np.array([x], float), np.array([y], float), colour=colour, radius=4.5)


def table(title: str, rows: Sequence[Sequence[str]]) -> Panel:
    """Return a small table: labels on the left, then columns of figures."""
    y = 0.92 - 0.17 * np.arange(len(rows))
    columns = list(zip(*rows, strict=True))
    places = [0.0, *np.linspace(0.72, 1, len(columns) - 1)]
    marks = tuple(
        Text(np.full(len(rows), places[j]), y, texts=texts, size=12, align="right" if j else "left")
        for j, texts in enumerate(columns)
    )
    return Panel(title, "; ".join(", ".join(row) for row in rows), _UNIT, _UNIT, marks, bare=True)


def notice(title: str, *lines: str) -> Panel:
    """Return a panel that says why there is nothing to draw in it."""
    y = 0.6 - 0.1 * np.arange(len(lines))
    text = Text(np.full(len(lines), 0.5), y, texts=lines, size=12)
    return Panel(title, " ".join(lines), _UNIT, _UNIT, (text,), bare=True)
