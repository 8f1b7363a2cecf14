"""What to draw, as plain data that both renderers read.

Coordinates are in the units of a panel's axes; widths and radii are in pixels. A colour is a hex
string, or ``INK`` or ``PAPER``, which follow the page's theme.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gsptutor.graph.types import Floats, Ints
from gsptutor.views.style import GRAPH_SIZE, GROWTH, INK, SHAPES, Outline

type Ticks = tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Axis:
    """A labelled range. ``fine_ticks`` replace ``ticks`` when the student zooms in."""

    label: str
    low: float
    high: float
    ticks: Ticks = ()
    fine_ticks: Ticks = ()
    log: bool = False


@dataclass(frozen=True)
class ColourBar:
    """A scale that runs through ``palette`` from the axis's low end to its high end."""

    axis: Axis
    palette: Sequence[str]


class Key(NamedTuple):
    """A legend entry. Its look is "line", "dashed", "box", "dot" or "ring"."""

    text: str
    colour: str
    look: str
    shape: int = 0


@dataclass(frozen=True)
class Segments:
    """Straight lines, one a row of (x0, y0, x1, y1), drawn once on a layer below the rest."""

    ends: Floats
    #: In quarters of a pixel.
    widths: Ints
    opacity: float


@dataclass(frozen=True)
class Series:
    """Points with a name, which puts them in the legend and shows their values on hover."""

    x: Floats
    y: Floats
    colour: str = INK
    name: str = ""
    opacity: float = 1.0
    #: What a click on a point reports to the explorer.
    action: str = ""
    #: Hover text: a heading for each point, and numbers by their labels.
    headings: Sequence[str] | None = None
    details: Mapping[str, Floats] | None = None
    #: Whether point i is node i, so that hovering over it lights that node in every panel.
    of_nodes: bool = False


@dataclass(frozen=True)
class Dots(Series):
    """Markers. With a palette, dot i has the colour, shape and note numbered ``codes[i]``."""

    radius: float = 3.0
    ring: bool = False
    shape: int = 0
    codes: Ints | None = None
    palette: Sequence[str] | None = None
    shapes: Sequence[int] | None = None
    notes: Sequence[str] | None = None


@dataclass(frozen=True)
class Line(Series):
    """A line through the first ``count`` points, or all of them."""

    width: float = 1.8
    dashed: bool = False
    count: int | None = None


@dataclass(frozen=True)
class Band(Series):
    """The area between ``base`` and ``y``."""

    base: Floats | None = None


@dataclass(frozen=True)
class Bars(Series):
    """Bars from ``base`` (or zero) up to ``y``; if ``sideways``, along to ``x``."""

    base: Floats | None = None
    width: float = 0.8
    sideways: bool = False
    draggable: bool = False


@dataclass(frozen=True)
class Rule:
    """A line across the panel at one value of x, or of y if not ``upright``."""

    at: float
    colour: str = INK
    name: str = ""
    upright: bool = True
    dashed: bool = True
    opacity: float = 1.0


@dataclass(frozen=True)
class Cells:
    """A matrix whose entry [i, j] is a square at x = j, y = i."""

    codes: Ints
    palette: Sequence[str]
    values: Floats
    columns: int
    value_name: str
    row_headings: Sequence[str]
    column_headings: Sequence[str]
    of_nodes: bool = False


@dataclass(frozen=True)
class Text:
    """Strings at points, shown exactly as they are. ``lift`` raises them, on a paper outline."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    colours: Sequence[str] | None = None
    size: float = 11.0
    align: str = "center"
    lift: float = 0.0


type Mark = Segments | Dots | Line | Band | Bars | Rule | Cells | Text


@dataclass(frozen=True)
class Panel:
    """One picture. ``description`` says what it shows to someone who cannot see it."""

    title: str
    description: str
    x: Axis
    y: Axis
    marks: Mapping[int, Mark]
    legend: Sequence[Key] = ()
    colour_bar: ColourBar | None = None
    #: Whether a unit is as long on both axes.
    square: bool = False
    #: Whether to hide the axes. Square, bare panels are graphs: they zoom together.
    bare: bool = False


@dataclass(frozen=True)
class Scene:
    """Panels on a grid. Each row of ``grid`` names the panel in each of its columns."""

    panels: Mapping[str, Panel]
    grid: Sequence[str]
    columns: Sequence[float]
    rows: Sequence[float]
    #: Plain words on what the picture shows now.
    caption: str
    #: What a click does.
    hint: str = ""
    #: The main slider's value, as text.
    readout: str = ""
    shapes: Sequence[Outline] = field(default=SHAPES, repr=False)
    sizing: tuple[float, float] = (GRAPH_SIZE, GROWTH)
