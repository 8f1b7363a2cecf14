"""An explorer's settings: each is a keyword, a trait and, for most, an ipywidgets control."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import ipywidgets as widgets
import traitlets

#: Takes the value that the student chose.
Listener: TypeAlias = Callable[[Any], None]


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

    def control(self, listener: Listener) -> "Control | None":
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
    """A slider whose range stretches to hold any value set from code."""

    def _write(self, value: Any) -> None:
        slider = self.widget
        is_log = isinstance(slider, widgets.FloatLogSlider)
        if not isinstance(value, int | float) or value == slider.value or (is_log and value <= 0):
            return
        if math.isfinite(place := math.log10(value) if is_log else value):
            slider.min, slider.max = min(slider.min, place), max(slider.max, place)
            slider.value = value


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
        """Replace the entries."""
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
            title = value if isinstance(value, str) else "Your own"
            self.offer({**self._options, title: value})
            self._showing = True
        self.widget.value = title


class Slider(Setting):
    """A number. With ``log``, the step is in decades."""

    def __init__(
        self,
        default: float | None,
        span: tuple[float, float, float],
        *,
        label: str,
        help: str,
        log: bool = False,
    ) -> None:
        super().__init__(default, label=label, help=help)
        self.span, self.log = span, log

    def control(self, listener: Listener) -> Control:
        """Return a slider."""
        low, high, step = self.span
        if self.log:
            kind, low, high = widgets.FloatLogSlider, math.log10(low), math.log10(high)
        else:
            kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
        slider = kind(min=low, max=high, step=step, description=self.label, tooltip=self.help)
        if self.log:
            slider.readout_format = ".2r"  # Two figures, and no exponent.
        return SliderControl(slider, listener)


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
