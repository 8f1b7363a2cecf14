"""An explorer's settings: each is a keyword, a trait and, for most, an ipywidgets control."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from gsptutor.views.scales import number

#: Takes the value that the student chose.
type Listener = Callable[[Any], None]
#: A menu's entry for a value that was set from code.
OWN = "Your own"


def same(a: object, b: object) -> bool:
    """Tell whether two settings are surely equal. Containers must be the very same object."""
    return a is b or (type(a) is type(b) and isinstance(a, int | float | str) and a == b)


def _alike(a: object, b: object) -> bool:
    return same(a, b) or (isinstance(a, list) and isinstance(b, list) and a == b)


class Setting(traitlets.TraitType[Any, Any]):
    """A trait that takes a new value only if the explorer can draw it."""

    def __init__(self, default: Any = None, *, label: str = "", help: str = "") -> None:
        super().__init__(help=help)
        self.opening, self.label = default, label

    def get(self, obj: Any, cls: Any = None) -> Any:
        """Read the value from the explorer's present view."""
        return getattr(obj._view.settings, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        """Ask the explorer to change."""
        obj.update(**{str(self.name): value})

    def control(self, listener: Listener) -> Control | None:
        """Return a new control for this setting, if it has one."""
        return None


class Control:
    """A widget that reports the student's changes, but not those made through ``show``."""

    def __init__(self, widget: Any, listener: Listener) -> None:
        self.widget, self._showing = widget, False
        widget.observe(lambda _: None if self._showing else listener(self._read()), "value")

    def show(self, value: Any) -> None:
        """Make the widget show a value."""
        self._showing = True
        try:
            self._write(value)
        finally:
            self._showing = False

    def _read(self) -> Any:
        return self.widget.value

    def _write(self, value: Any) -> None:
        self.widget.value = value


class SliderControl(Control):
    """A slider over a list of stops, with one more for a value that was set between them.

    The browser would round a FloatSlider's value to its step and send it back, as if the student
    had moved it. A place in a list needs no rounding.
    """

    def __init__(self, label: str, stops: Sequence[float], listener: Listener, tip: str) -> None:
        self._stops = stops
        slider = widgets.SelectionSlider(description=label, options=_titled(stops), tooltip=tip)
        # Every other control has this class, on which the row's style relies.
        super().__init__(slider.add_class("jupyter-widgets"), listener)

    def _write(self, value: Any) -> None:
        if not isinstance(value, int | float) or not math.isfinite(value):
            return
        slider, place = self.widget, self.widget.index
        if all(value != stop for _, stop in slider.options):
            # The longer list must arrive first, or the browser would clip the new place to the old.
            with slider.hold_sync():
                slider.options, slider.index = _titled(sorted({*self._stops, value})), place
        slider.value = value


def _titled(stops: Sequence[float]) -> list[tuple[str, float]]:
    return [(number(stop), stop) for stop in stops]


def evenly(low: float, high: float, step: float) -> list[float]:
    """Return a slider's stops at equal distances.

    >>> evenly(0.1, 0.3, 0.1)
    [0.1, 0.2, 0.3]
    """
    return [round(low + k * step, 9) for k in range(round((high - low) / step) + 1)]


def decades(first: int, last: int) -> list[float]:
    """Return a slider's stops at round numbers, from one power of ten to another.

    >>> decades(0, 1)
    [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0]
    """
    leads = 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8
    return [float(f"{lead}e{k}") for k in range(first, last) for lead in leads] + [10.0**last]


class Menu(Control):
    """A dropdown that gains an entry for a value of the user's own."""

    def __init__(
        self, label: str, options: Mapping[str, Any], listener: Listener, tip: str
    ) -> None:
        self._options = dict(options)
        super().__init__(
            widgets.Dropdown(description=label, options=[*options], tooltip=tip), listener
        )

    def offer(self, options: Mapping[str, Any]) -> None:
        """Replace the entries, but for the user's own."""
        if OWN in self._options and OWN not in options:
            options = {**options, OWN: self._options[OWN]}
        if [*options] != [*self._options]:
            self._showing = True
            self.widget.options = [*options]
            self._showing = False
        self._options = dict(options)

    def _read(self) -> Any:
        return self._options[self.widget.value]

    def _write(self, value: Any) -> None:
        matches = (text for text, option in self._options.items() if _alike(option, value))
        title = next(matches, None)
        if title is None:
            title = value if isinstance(value, str) else OWN
            self.offer({**self._options, title: value})
            self._showing = True
        self.widget.value = title


class Slider(Setting):
    """A number. Its slider has stops, but code may set any value."""

    def __init__(self, default: Any, stops: Sequence[float], *, label: str, help: str) -> None:
        super().__init__(default, label=label, help=help)
        self.stops = stops

    def control(self, listener: Listener) -> Control:
        """Return a slider."""
        return SliderControl(self.label, self.stops, listener, self.help)


class Choice(Setting):
    """One of several values, offered by their titles."""

    def __init__(self, default: Any, options: Mapping[str, Any], *, label: str, help: str) -> None:
        super().__init__(default, label=label, help=help)
        self.options = options

    def control(self, listener: Listener) -> Control:
        """Return a dropdown."""
        return Menu(self.label, self.options, listener, self.help)


class Switch(Setting):
    """On or off."""

    def control(self, listener: Listener) -> Control:
        """Return a checkbox."""
        box = widgets.Checkbox(description=self.label, indent=False, tooltip=self.help)
        return Control(box, listener)


def close_all(widget: Any) -> None:
    """Close a widget with its parts, each of which ipywidgets would otherwise keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*parts, *getattr(widget, "children", ())]:
        if isinstance(part, widgets.Widget):
            close_all(part)
    widget.close()
