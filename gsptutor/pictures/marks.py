"""The parts of a picture, as plain data that both renderers read.

Coordinates are in the units of a panel's axes; widths and radii are in pixels. A colour is a hex
string, or ``INK`` or ``PAPER``.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.pictures.scales import Axis
from gsptutor.pictures.style import INK


def alike(a: Any, b: Any) -> bool:
    """Compare as ``==`` does, but with arrays whole, and with NaN equal to NaN.

    >>> alike({"y": np.array([1, np.nan])}, {"y": np.array([1, np.nan])})
    True
    """
    if a is b or not (isinstance(a, type(b)) or isinstance(b, type(a))):
        return a is b or (np.isscalar(a) and np.isscalar(b) and bool(a == b))
    if isinstance(a, np.ndarray):
        return np.array_equal(a, b, equal_nan=a.dtype.kind == b.dtype.kind == "f")
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in a)
    is_equal = a.equals(b) if hasattr(a, "equals") else a == b
    return is_equal is True or is_equal is np.True_


class Plain:
    """A value that equals any other with the same fields."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and alike(vars(self), vars(other))


class Key(NamedTuple):
    """A legend entry. Its look is "line", "dashed", "box", "dot" or "ring"."""

    text: str
    colour: str
    look: str
    shape: int = 0


@dataclass(frozen=True, eq=False)
class Mark(Plain):
    """Something drawn on a panel. A name puts it in the legend, and shows its values on hover."""

    _: KW_ONLY
    name: str = ""
    colour: str = INK
    opacity: float = 1.0
    #: The controls that hear of a click on it, of a drag of it, and of edits to its graph.
    click: tuple[str, ...] = ()
    drag: str = ""
    edit: str = ""

    def key(self) -> Key:
        """Return its entry in the legend."""
        look = "dashed" if getattr(self, "dashed", False) else "line"
        return Key(self.name, self.colour, "box" if isinstance(self, Bars | Band) else look)


@dataclass(frozen=True, eq=False)
class Segments(Mark):
    """Straight lines, each four numbers x0, y0, x1, y1, drawn once on a layer below the rest."""

    ends: Floats
    #: In quarters of a pixel.
    widths: Ints


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """A mark that is made of points."""

    x: Floats
    y: Floats
    _: KW_ONLY
    #: Hover text: a heading for each point, and numbers by their labels.
    headings: Sequence[str] | None = None
    details: Mapping[str, Floats] | None = None
    #: Whether the points are the user's own data, which gestures may act on, and not decoration.
    is_data: bool = False
    #: Whether point i is node i, so that hovering over it lights that node in every panel.
    of_nodes: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Points):
    """Markers, in one colour, or coloured by ``values`` on the panel's scale, or by class."""

    radius: float = 3.0
    ring: bool = False
    shape: int = 0
    values: Floats | None = None
    #: By class: dot i has the colour, the shape and the note numbered ``codes[i]``.
    codes: Ints | None = None
    palette: Sequence[str] | None = None
    shapes: Sequence[int] | None = None
    notes: Sequence[str] | None = None
    #: What is written in each dot.
    texts: Sequence[str] | None = None

    def key(self) -> Key:
        """Return its entry in the legend."""
        return Key(self.name, self.colour, "ring" if self.ring else "dot", self.shape)


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(Points):
    """A line through the first ``count`` points, or all of them. It may end in an arrowhead."""

    width: float = 1.8
    dashed: bool = False
    count: int | None = None
    arrow: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Band(Points):
    """The area between ``base`` and ``y``. With no base, the area that the points enclose."""

    base: Floats | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Bars(Points):
    """Bars from ``base`` (or zero) up to ``y``; if ``sideways``, along to ``x``."""

    base: Floats | None = None
    #: In the units of the axis. At 0 they are stems.
    width: float = 0.8
    sideways: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Points):
    """Strings at points, shown exactly as they are. ``lift`` raises them, on a paper outline."""

    texts: Sequence[str]
    size: float = 11.0
    align: str = "center"
    lift: float = 0.0


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A line across the panel at one value of x, or of y if not ``upright``."""

    at: float
    upright: bool = True
    dashed: bool = True


@dataclass(frozen=True, eq=False)
class Cells(Mark):
    """A matrix whose entry [i, j] is a square at x = j, y = i, coloured on the panel's scale."""

    #: Row by row.
    values: Floats
    rows: Sequence[str]
    columns: Sequence[str]
    texts: Sequence[str] | None = None
    of_nodes: bool = False


@dataclass(frozen=True, eq=False)
class Panel(Plain):
    """One graph or chart. ``description`` says what it shows to someone who cannot see it."""

    title: str
    description: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    legend: tuple[Key, ...] = ()
    #: The colour scale, and whether this panel shows it as a bar.
    scale: Axis | None = None
    bar: bool = True
    #: Whether a unit is as long on both axes.
    square: bool = False
    #: Whether to hide the axes. Square, bare panels are graphs: they zoom together.
    bare: bool = False
    #: What ``figure`` and ``panels=`` call it, if not by its title.
    name: str = ""
    #: For a graph, the names of its nodes.
    nodes: tuple[Node, ...] = ()
    #: How many times larger than the whole it is drawn.
    zoom: float = 1.0

    @property
    def values(self) -> Floats | None:
        """The values that its colours stand for."""
        return next((v for m in self.marks if (v := getattr(m, "values", None)) is not None), None)

    def over(self, *marks: Mark | None) -> Self:
        """Return the panel with more marks on top, and in its legend if they have names."""
        added = [mark for mark in marks if mark is not None]
        shown = [mark for mark in added if mark.name and len(getattr(mark, "x", [0]))]
        legend = (*self.legend, *(mark.key() for mark in shown))
        return replace(self, marks=(*self.marks, *added), legend=legend)

    def holds(self, points: Points) -> bool:
        """Tell whether the points all lie within the axes."""
        shares = np.r_[self.x.share(points.x), self.y.share(points.y)]
        return not (np.abs(shares - 0.5) > 0.501).any()

    def zoomed(self, zoom: float, x: float, y: float) -> Self:
        """Return a part of the panel, whose centre is at these shares of the axes."""
        across, up = self.x.part(x, 1 / zoom), self.y.part(y, 1 / zoom)
        return replace(self, x=across, y=up, zoom=zoom)

    def codes(self, mark: Dots | Cells) -> tuple[Ints, Sequence[str]]:
        """Return a number for each of a mark's points, and the colour of each number."""
        if mark.values is not None and self.scale:
            values = np.where(mark.values == 0, np.nan, mark.values)  # A matrix's zeros are blank.
            share = self.scale.share(values if isinstance(mark, Cells) else mark.values).clip(0, 1)
            codes = 1.5 + (len(self.scale.palette) - 2) * share
            return np.nan_to_num(codes).astype(np.uint8), self.scale.palette
        assert isinstance(mark, Dots)
        codes = np.zeros(len(mark.x), np.uint8) if mark.codes is None else mark.codes
        return codes, mark.palette or [mark.colour]
