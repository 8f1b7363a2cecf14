"""Panels with axes, and panels of text."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from gsptutor.graph.types import Floats
from gsptutor.views.scales import by_value, named_axis
from gsptutor.views.scene import Axis, Band, Bars, Cells, Dots, Key, Line, Mark, Panel, Rule, Text
from gsptutor.views.style import legible_on

_UNIT = Axis("", 0, 1)


def keys(marks: Iterable[Mark]) -> list[Key]:
    """Return a legend entry for each mark that has a name."""
    found = []
    for mark in marks:
        if isinstance(mark, Line | Rule) and mark.name:
            found.append(Key(mark.name, mark.colour, "dashed" if mark.dashed else "line"))
        elif isinstance(mark, Bars | Band) and mark.name:
            found.append(Key(mark.name, mark.colour, "box"))
        elif isinstance(mark, Dots) and mark.name and len(mark.x):
            found.append(Key(mark.name, mark.colour, "ring" if mark.ring else "dot", mark.shape))
    return found


def chart(title: str, x: Axis, y: Axis, *marks: Mark | None, legend: bool = True) -> Panel:
    """Return a chart of the marks that are not ``None``, with a legend if it needs one."""
    drawn = {i: mark for i, mark in enumerate(marks) if mark is not None}
    named = keys(drawn.values())
    showing = f", showing {', '.join(key.text for key in named)}" if named else ""
    description = f"Chart of {y.label or 'items'} against {x.label or 'the axis below'}{showing}."
    return Panel(title, description, x, y, drawn, named if legend and len(named) > 1 else ())


def point(x: float, y: float, colour: str, name: str = "") -> Dots:
    """Return the dot that marks the present place on a curve."""
    return Dots(np.array([x], float), np.array([y], float), colour, name, radius=4.5)


def matrix(
    title: str,
    values: Floats,
    scale: Axis,
    rows: tuple[str, Sequence[Hashable]],
    columns: tuple[str, Sequence[Hashable]],
    *,
    of_nodes: bool = False,
    counts: bool = False,
) -> Panel:
    """Return a picture of a matrix. ``rows`` and ``columns`` are each a label and names.

    Zeros are blank. With ``counts``, a small matrix has its entries written in it.
    """
    flat = values.ravel().astype(float)
    colouring = by_value(np.where(flat == 0, np.nan, flat), scale)
    by_row, by_column = ([f"{label} {name}" for name in names] for label, names in (rows, columns))
    cells = Cells(
        colouring.codes,
        colouring.palette,
        flat.astype(np.float32),
        len(by_column),
        scale.label,
        by_row,
        by_column,
        of_nodes,
    )
    marks: dict[int, Mark] = {0: cells}
    written = counts and max(values.shape) <= 8
    if written:
        y, x = np.indices(values.shape, dtype=float)
        inks = [legible_on(colouring.palette[code]) for code in colouring.codes]
        size = 11 if max(values.shape) <= 5 else 8
        marks[1] = Text(x.ravel(), y.ravel(), [f"{v:.0f}" for v in flat], inks, size)
    return Panel(
        title,
        f"Matrix of {scale.label}, with rows '{rows[0]}' and columns '{columns[0]}'.",
        named_axis(*columns, most=8 if written else 5),
        named_axis(*rows, down=True, most=8 if written else 5),
        marks,
        colour_bar=None if written else colouring.bar,
        square=not written,
    )


def table(title: str, rows: Sequence[Sequence[str]]) -> Panel:
    """Return a small table: labels on the left, then columns of figures."""
    y = 0.92 - 0.17 * np.arange(len(rows))
    columns = list(zip(*rows, strict=True))
    places = [0.0, *np.linspace(0.72, 1, len(columns) - 1)]
    marks = {
        j: Text(np.full(len(rows), places[j]), y, column, size=12, align="right" if j else "left")
        for j, column in enumerate(columns)
    }
    return Panel(title, "; ".join(", ".join(row) for row in rows), _UNIT, _UNIT, marks, bare=True)


def notice(title: str, *lines: str) -> Panel:
    """Return a panel that says why there is nothing to draw in it."""
    y = 0.6 - 0.1 * np.arange(len(lines))
    text = Text(np.full(len(lines), 0.5), y, lines, size=12)
    return Panel(title, " ".join(lines), _UNIT, _UNIT, {0: text}, bare=True)
