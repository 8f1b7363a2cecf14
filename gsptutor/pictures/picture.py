"""A picture: panels that say what to draw, with no mathematics and no widget."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from gsptutor.graph.checks import choose
from gsptutor.graph.types import Node
from gsptutor.pictures import page, scales
from gsptutor.pictures.marks import Mark, Panel, Plain
from gsptutor.pictures.wire import framed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from gsptutor.pictures.figure import NotebookFigure


class Layout(NamedTuple):
    """Where the panels go. Each row of ``grid`` has the number of the panel in each column."""

    grid: Sequence[Sequence[int]]
    #: The shares of the width and of the height.
    columns: Sequence[float]
    rows: Sequence[float]
    #: In pixels, where there is room.
    width: int
    height: int


@dataclass(frozen=True, eq=False, repr=False)
class Picture(Plain):
    """What ``draw``, ``draw_classes``, ``plot`` and ``draw_matrix`` return.

    Last in a cell, it shows its still. Pictures are plain data: ``==`` compares them, ``+`` sets
    them side by side or adds a caption, and ``panels`` holds what is drawn.

    >>> both = gt.draw(nx.path_graph(3), [1, 2, 1]) + gt.plot([0, 1], [5, 7]) + "Two panels."
    >>> both.panels[0].values, both.panels[1].marks[0].y, both.caption
    (array([1., 2., 1.]), array([5., 7.]), 'Two panels.')
    """

    panels: tuple[Panel, ...] = ()
    caption: str = ""
    #: By default the panels go in rows.
    arrangement: Layout | None = None

    def __add__(self, other: Picture | str) -> Picture:
        if isinstance(other, str):
            return replace(self, caption=f"{self.caption} {other}".strip())
        if not isinstance(other, Picture):
            return NotImplemented
        return Picture(self.panels + other.panels, self.caption) + other.caption

    def __getitem__(self, panel: str | int) -> Panel:
        """Return the panel with this name, title or number."""
        if isinstance(panel, int):
            return self.panels[panel]
        by_title = {each.title: each for each in self.panels}
        return by_title.get(panel) or choose(panel, "panel", self._by_name)

    def only(self, panels: Iterable[str | int]) -> Picture:
        """Return a picture of some of the panels."""
        return Picture(tuple(self[panel] for panel in panels), self.caption)

    def over(self, *marks: Mark | None) -> Self:
        """Return the picture with more marks on each panel."""
        return replace(self, panels=tuple(panel.over(*marks) for panel in self.panels))

    def held_to(self, before: Picture) -> Self:
        """Return the picture on the axes and colour scales of another, wherever its values fit."""
        panels = list(self.panels)
        for k, (old, new) in enumerate(zip(before.panels, self.panels, strict=False)):
            if old.bare == new.bare:
                x, y = scales.held(old.x, new.x), scales.held(old.y, new.y)
                scale = new.scale and scales.held(old.scale, new.scale)
                panels[k] = replace(new, x=x, y=y, scale=scale)
        return replace(self, panels=tuple(panels))

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The nodes of the first graph that it shows."""
        return next((panel.nodes for panel in self.panels if panel.nodes), ())

    @property
    def layout(self) -> Layout:
        """Where the panels go."""
        return self.arrangement or _in_rows(self.panels)

    def figure(self, panel: str | int | None = None) -> NotebookFigure:
        """Return the picture, or one panel of it, as a matplotlib figure."""
        from gsptutor.pictures import still

        return still.figure(self if panel is None else Picture((self[panel],)))

    def on(self, ax: Axes | None) -> Self:
        """Draw the picture's one panel on matplotlib axes, if there are any. Return the picture."""
        if ax is not None:
            from gsptutor.pictures import still

            if len(self.panels) != 1:
                raise ValueError(f"ax= takes one panel, but this picture has {len(self.panels)}.")
            still.draw_on(ax, self.panels[0])
        return self

    def html(self) -> str:
        """Return an HTML fragment with hover and zoom, which needs no kernel and no network."""
        return page.fragment(page.Film(framed(self)))

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the picture as one HTML file, with hover and zoom."""
        page.write(path, self.panels[0].title or "Figure", self.html())

    def __repr__(self) -> str:
        texts = (": ".join(filter(None, [p.title, p.description])) for p in self.panels)
        return "\n".join(filter(None, [*texts, self.caption]))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        figure = self.figure()
        bundle = {"text/plain": repr(self), "image/png": figure._repr_png_()}
        if os.environ.get("GSPTUTOR_DISPLAY") == "html":
            bundle["text/html"] = self.html()
        return bundle, {"image/png": {"width": round(figure.bbox.width), "alt": repr(self)}}

    @property
    def _by_name(self) -> dict[str, Panel]:
        return {panel.name or panel.title: panel for panel in self.panels}


def _in_rows(panels: Sequence[Panel]) -> Layout:
    """Set up to three panels in a row, or four if they are all graphs."""
    count = max(len(panels), 1)
    most = 4 if all(panel.square for panel in panels) else 3
    rows = -(-count // most)
    across = -(-count // rows)
    grid = np.minimum(np.arange(rows * across), count - 1).reshape(rows, across)
    widths = np.array([_width(panel, alone=count == 1) for panel in panels] or [400])[grid]
    columns = widths.max(axis=0)
    is_small = all(0 < len(panel.nodes) <= 12 for panel in panels)
    height = 220 if is_small or rows > 1 else 340 if count == 1 and widths[0, 0] < 500 else 280
    width = min(int(columns.sum()), 1040)
    return Layout(grid.tolist(), columns.tolist(), [1] * rows, width, height * rows)


def _width(panel: Panel, *, alone: bool) -> int:
    if not panel.square:
        return 620 if alone else 400
    return (420 if alone else 330) + 60 * bool(panel.scale and panel.bar)
