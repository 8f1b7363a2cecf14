"""Controls on the picture itself: clicks and drags."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from gsptutor.graph.checks import check_count, check_number, suggestion
from gsptutor.graph.convert import plain
from gsptutor.graph.types import Node
from gsptutor.graph.values import is_by_name
from gsptutor.interactive.canvas import Event
from gsptutor.interactive.controls import Control, Dial, Settings
from gsptutor.pictures import scales
from gsptutor.pictures.charts import numbers
from gsptutor.pictures.marks import Mark, Panel, Points, Rule
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.scales import Axis, Span


@dataclass
class Gesture(Control):
    """A control that acts on the first panel that suits it, or on the one titled ``on``."""

    start: Any = None
    _: KW_ONLY
    on: str | int | None = None

    is_work = True
    #: What to do with the picture.
    hint = ""
    #: Completes "It needs ...".
    needs = "a graph, or a plot's dots or bars"

    def attach(self, name: str, value: Any, picture: Picture) -> Picture:
        for number, k in self._suited(value, picture):
            panel = picture.panels[number]
            marks = (*panel.marks[:k], self._listening(name, panel.marks[k]), *panel.marks[k + 1 :])
            panel = self._with_room(replace(panel, marks=marks), marks[k])
            panels = (*picture.panels[:number], panel, *picture.panels[number + 1 :])
            return replace(picture, panels=panels)
        raise ValueError(f"The control {name} has nothing to act on. It needs {self.needs}.")

    def _suited(self, value: Any, picture: Picture) -> Iterator[tuple[int, int]]:
        """Yield the numbers of each panel and mark that could be acted on, graphs first."""
        wanted = None if self.on is None else picture[self.on]
        for number, panel in sorted(enumerate(picture.panels), key=lambda each: not each[1].nodes):
            for k, mark in enumerate(panel.marks if wanted is None or wanted is panel else ()):
                if self._suits(value, panel, mark):
                    yield number, k

    def _target(self, value: Any, picture: Picture) -> tuple[Panel, Any]:
        number, k = next(self._suited(value, picture))
        return picture.panels[number], picture.panels[number].marks[k]

    def _items(self, value: Any, picture: Picture) -> Sequence[Node]:
        """Return what each point stands for: a node, or else its own number."""
        panel, mark = self._target(value, picture)
        return panel.nodes or range(len(mark.x))

    def _suits(self, value: Any, panel: Panel, mark: Mark) -> bool:
        return isinstance(mark, Points) and (mark.of_nodes or mark.is_data)

    def _listening(self, name: str, mark: Mark) -> Mark:
        return replace(mark, click=(*mark.click, name))

    def _with_room(self, panel: Panel, mark: Mark) -> Panel:
        return panel


@dataclass
class Click(Gesture):
    """One node, which a click chooses. On a plot, the number of a dot or a bar.

    ``gt.Click(node, on=None)`` starts at ``node``, which may be None. A second click control on
    the same panel takes Shift-clicks.
    """

    hint = "Click {a point} to choose {name}."

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {name: self._items(None, picture)[event["index"]]}

    def attach(self, name: str, value: Any, picture: Picture) -> Picture:
        attached = super().attach(name, value, picture)
        _places([] if value is None else [value], self._items(None, picture), name)
        return attached

    def checked(self, name: str, value: Any) -> Any:
        return plain(value)

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        items = [*self._items(None, picture), *[None] * (value is None)]
        keys = [[k] for k in range(len(items))]
        return Dial(self, items, keys, items.index(value)) if len(items) <= most else None


@dataclass
class Clicks(Gesture):
    """A list of nodes. A click adds one, or takes it out again.

    ``gt.Clicks(nodes, most=None, on=None)`` starts with ``nodes``. Past ``most``, the oldest goes.
    """

    start: Iterable[Node] = ()
    _: KW_ONLY
    most: int | None = None

    hint = "Click {a point} to add it to {name}, or to take it out."

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {name: self._toggled(settings[name], [self._items(None, picture)[event["index"]]])}

    def attach(self, name: str, value: Any, picture: Picture) -> Picture:
        attached = super().attach(name, value, picture)
        _places(value, self._items(None, picture), name)
        return attached

    def checked(self, name: str, value: Any) -> list[Node]:
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise TypeError(f"{name} is a list of nodes, such as [{value!r}].")
        return self._toggled([], dict.fromkeys(map(plain, value)))

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        """List every choice that is a few clicks away from this one, for as many as fit."""
        items = self._items(None, picture)
        keys: list[tuple[int, ...]] = [()]
        for clicks in range(1, len(items) + 1):
            if len(keys) + math.comb(len(items), clicks) > most:
                break
            keys += combinations(range(len(items)), clicks)
        values = [self._toggled(value, [items[k] for k in key]) for key in keys]
        return Dial(self, values, keys, 0) if len(keys) > 1 else None

    def _toggled(self, chosen: Sequence[Node], clicked: Iterable[Node]) -> list[Node]:
        after = [node for node in chosen if node not in clicked]
        after += [node for node in clicked if node not in chosen]
        return after if self.most is None else after[-check_count(self.most, "most", 1) :]


@dataclass
class Drag(Gesture):
    """Values to drag up and down: those of a graph's nodes, or of a plot's bars or dots.

    ``gt.Drag(values, limits=None, on=None)`` starts at an array or a mapping, and hands the
    function the same kind. It acts on the panel that shows those values. One number is a threshold,
    which the plot shows through ``xmarks`` or ``ymarks``. Values stay within ``limits``.
    """

    _: KW_ONLY
    limits: Span | None = None

    hint = "Drag {a point} to change {name}."
    needs = "a graph or a plot that shows its values, or for one number a plot that marks it"

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        values = settings[name]
        panel, mark = next(
            (panel, mark) for panel in picture.panels for mark in panel.marks if mark.drag == name
        )
        value = self._rounded(event["value"], _axis(panel, mark))
        if isinstance(values, Real):
            return {name: value}
        keys = (panel.nodes or list(values)) if isinstance(values, Mapping) else range(len(values))
        changed: Any = list(values) if isinstance(values, tuple) else values.copy()
        changed[keys[event["index"]]] = value
        return {name: changed}

    def checked(self, name: str, value: Any) -> Any:
        if isinstance(value, Real):
            return check_number(value, name)
        if is_by_name(value):
            return {key: check_number(each, name) for key, each in value.items()}
        if (values := numbers(value, name)).ndim != 1 or not np.isfinite(values).all():
            raise ValueError(f"{name} is one number, or a row of finite numbers, not {value!r}.")
        return values

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        if not isinstance(value, Real) or most < 2:
            return None
        axis = _axis(*self._target(value, picture))
        shares = np.linspace(0, 1, min(most - 1, 61))
        stops = sorted(
            {float(value), *(self._rounded(axis.value_at(share), axis) for share in shares)}
        )
        return Dial(self, stops, stops, stops.index(float(value)))

    def _rounded(self, value: float, axis: Axis) -> float:
        """Round to what a pointer can tell apart."""
        size = abs(value) if axis.log else axis.high - axis.low
        value = round(value, 2 - math.floor(math.log10(size))) + 0.0
        return float(np.clip(value, *self.limits)) if self.limits else value

    def _suits(self, value: Any, panel: Panel, mark: Mark) -> bool:
        if mark.drag or isinstance(value, Real):
            return isinstance(mark, Rule) and mark.at == value and not mark.drag
        if not (isinstance(mark, Points) and super()._suits(value, panel, mark)):
            return False
        if isinstance(value, Mapping):
            value = [value.get(key, np.nan) for key in panel.nodes or value]
        shown = getattr(mark, "values", None) if panel.nodes else mark.y
        return shown is not None and np.array_equal(shown, value, equal_nan=True)

    def _suited(self, value: Any, picture: Picture) -> Iterator[tuple[int, int]]:
        return iter(sorted(super()._suited(value, picture)))

    def _target(self, value: Any, picture: Picture) -> tuple[Panel, Any]:
        marks = ((panel, mark) for panel in picture.panels for mark in panel.marks)
        return next((p, m) for p, m in marks if isinstance(m, Rule) and m.drag and m.at == value)

    def _listening(self, name: str, mark: Mark) -> Mark:
        return replace(mark, drag=name)

    def _with_room(self, panel: Panel, mark: Mark) -> Panel:
        """Widen a fitted axis to the limits, or else past the opening values, to drag into."""
        axis, start = _axis(panel, mark), self.checked("", self.start)
        if axis.span is None or (isinstance(start, Real) and not self.limits):
            return panel
        values = list(start.values()) if isinstance(start, Mapping) else start
        spare = np.ptp(values) / 2 or np.abs(values).max() or 1
        reach = self.limits or (np.min(values) - spare, np.max(values) + spare)
        if panel.nodes:
            return replace(panel, scale=scales.colours(axis.label, axis.span, reach, log=axis.log))
        wider: Any = scales.fitted(axis.label, axis.span, reach, log=axis.log)
        return replace(panel, **{"x" if axis is panel.x else "y": wider})


class Tap(Gesture):
    """Clicks on the named panels. A function of (node, shift, settings) says what each changes."""

    def __init__(
        self,
        changes: Callable[[Any, bool, Settings], Settings],
        panels: Sequence[str],
        help: str = "",
    ) -> None:
        super().__init__(help=help)
        self._changes, self._panels = changes, panels

    def attach(self, name: str, value: Any, picture: Picture) -> Picture:
        for gesture in self._on_each(picture):
            picture = gesture.attach(name, value, picture)
        return picture

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        if settings["graph"].nodes != picture.nodes and picture.nodes:
            return {}  # The click was on a picture that is about to be replaced.
        item = next(self._on_each(picture))._items(None, picture)[event["index"]]
        return self._changes(item, event["shift"], settings)

    def _on_each(self, picture: Picture) -> Iterator[Gesture]:
        gestures = (Gesture(on=each.name) for each in picture.panels if each.name in self._panels)
        return (gesture for gesture in gestures if any(gesture._suited(None, picture)))


def hint_of(name: str, control: Control, picture: Picture) -> str:
    """Say what to do with the marks that a control listens to."""
    for panel in picture.panels:
        for mark in panel.marks:
            if isinstance(control, Gesture) and name in (*mark.click, mark.drag, mark.edit):
                kind = {"Rule": "the line", "Bars": "a bar"}.get(type(mark).__name__, "a point")
                node = "a node up or down" if mark.drag == name else "a node"
                words = {"a point": node if panel.nodes else kind, "name": control.label or name}
                hint = control.help or control.hint.format_map(words)
                needs_shift = name in mark.click[not mark.edit :]
                return hint.replace("Click", "Shift-click", needs_shift)
    return ""


def _axis(panel: Panel, mark: Mark) -> Axis:
    """Return the axis along which a mark is dragged."""
    if panel.nodes and panel.scale:
        return panel.scale
    return panel.x if isinstance(mark, Rule) and mark.upright else panel.y


def _places(chosen: Iterable[Node], items: Sequence[Node], name: str) -> None:
    for item in chosen:
        if item not in items:
            raise ValueError(f"{name} is {item!r}, which is not drawn.{suggestion(item, items)}")
