"""From the short forms that ``ipywidgets.interact`` takes to controls."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import ipywidgets as widgets

from gsptutor.graph.checks import check_number, suggestion
from gsptutor.interactive.controls import Control, Dial, Log, Menu, Slider, Switch, TextBox, evenly
from gsptutor.interactive.gestures import Gesture
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.words import short


@dataclass
class Foreign(Control):
    """One of the user's own widgets, or a value that ``ipywidgets.fixed`` holds."""

    widget: Any

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        """Let one of our controls stand in for it on an exported page."""
        widget = self.widget
        stand_in: Control = Switch() if isinstance(value, bool) else Control()
        if isinstance(widget, widgets.FloatLogSlider):
            stand_in = Log(widget.base**widget.min, widget.base**widget.max)
        elif isinstance(value, Real) and hasattr(widget, "step") and hasattr(widget, "min"):
            stand_in = _slider(widget.min, widget.max, widget.step or 0.1)
        elif hasattr(widget, "options") and not isinstance(value, tuple):
            stand_in = _menu(widget.options)
        stand_in.label = getattr(widget, "description", "")
        return stand_in.dial(value, picture, most)


def controls_for(
    function: Callable[..., Any], given: Mapping[str, Any]
) -> tuple[dict[str, Control], dict[str, Any]]:
    """Return a control for each of a function's parameters, and the value that it opens at."""
    parameters = inspect.signature(function).parameters
    named = {k: p for k, p in parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    for name in () if takes_any else given.keys() - named.keys():
        raise TypeError(f"The function has no parameter {name!r}.{suggestion(name, named)}")
    controls, values = {}, {}
    for name in dict.fromkeys([*named, *given]):
        default = named[name].default if name in named else inspect.Parameter.empty
        has_default = default is not inspect.Parameter.empty
        if name not in given and not has_default:
            raise TypeError(f"The parameter {name!r} needs a control, such as {name}=(0, 10).")
        if name in given or isinstance(default, Control | widgets.ValueWidget | str | Real):
            control = controls[name] = _control(name, given.get(name, default))
            is_own = isinstance(control, Foreign) or (
                isinstance(control, Gesture) and control.start is not None
            )
            takes_default = has_default and name in given and not is_own
            values[name] = control.checked(name, default if takes_default else control.start)
    return controls, values


def _control(name: str, form: Any) -> Control:
    match form:
        case Control():
            return form
        case widgets.ValueWidget() | widgets.fixed():
            return Foreign(form, start=form.value)
        case bool():
            return Switch(start=form)
        case str():
            return TextBox(start=form)
        case Real():
            number: Any = form
            slider = _slider(*sorted([-number, 3 * number] if number else [number, number + 1]))
            slider.start = form
            return slider
        case tuple((Real(), Real()) | (Real(), Real(), Real())):
            return _slider(*form)
        case Iterable() if options := form if isinstance(form, Mapping) else list(form):
            return _menu(options)
    raise TypeError(
        f"{name}={form!r} is no control. Use (min, max), a list, True or False, a string, a widget,"
        " or one of gt.Log, gt.Play, gt.Click, gt.Clicks, gt.Drag and gt.Edit."
    )


def _slider(low: Any, high: Any, step: Any = None) -> Slider:
    check_number(high, "A slider's maximum", above=check_number(low, "A slider's minimum"))
    if step is not None:
        check_number(step, "A slider's step", above=0)
    stops: Any
    if all(isinstance(each, Integral) for each in (low, high, step or 1)):
        stops = range(low, high + 1, step or 1)
    else:  # By default the steps are round, and number from 40 to 100.
        decade = 10.0 ** math.floor(math.log10((high - low) / 100))
        rounded = next(k * decade for k in (1, 2, 5, 10) if (high - low) / (k * decade) < 100.5)
        stops = evenly(low, high, step or rounded)
        stops += [float(high)] * (stops[-1] < high and not step)
    return Slider(stops, start=stops[(len(stops) - 1) // 2])


def _menu(options: Any) -> Menu:
    """Make a menu of a mapping from titles, of (title, value) pairs, or of values."""
    if isinstance(options, Mapping):
        options = [(str(title), value) for title, value in options.items()]
    is_pairs = all(type(o) is tuple and len(o) == 2 and isinstance(o[0], str) for o in options)
    titled: dict[str, Any] = {}
    for title, value in options if is_pairs else ((_title(each), each) for each in options):
        titled[title if title not in titled else f"{title} ({len(titled) + 1})"] = value
    return Menu(titled, start=next(iter(titled.values())))


def _title(value: Any) -> str:
    return short(getattr(value, "__name__", None) or getattr(value, "name", None) or value, 40)
