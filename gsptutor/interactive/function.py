"""``gt.live``: any function that returns a picture, made into a figure with controls."""

import dis
import inspect
import linecache
import os
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, overload

import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from gsptutor.interactive import cells
from gsptutor.interactive.abbreviations import Foreign, controls_for
from gsptutor.interactive.controls import Control, Menu, Settings, Switch, TextBox
from gsptutor.interactive.figure import LiveFigure
from gsptutor.interactive.session import log
from gsptutor.interactive.values import as_code, thawed, variable_of
from gsptutor.interactive.view import View
from gsptutor.pictures.picture import Picture


@overload
def live(function: Callable[..., Any], /, **controls: Any) -> Live: ...
@overload
def live(**controls: Any) -> Callable[[Callable[..., Any]], Live]: ...
def live(function: Callable[..., Any] | None = None, /, **controls: Any) -> Any:
    """Make a figure that calls a function with its controls' values, and shows what it returns.

    As a decorator it shows the figure at once. As a call with controls it only returns it.

    Parameters
    ----------
    function
        Returns a picture or several, and perhaps a caption as a string. If it raises, the error
        shows over the last good picture.
    **controls
        One for each parameter: ``(min, max)`` or ``(min, max, step)``, a list, a mapping from
        titles, a bool, a string or a widget, as for ``ipywidgets.interact``; or ``Log``, ``Play``,
        ``Click``, ``Clicks``, ``Drag`` or ``Edit``. Each starts at the function's default.

    Examples
    --------
    >>> g = nx.path_graph(3)
    >>> @gt.live(steps=(0, 10), start=gt.Click(0))
    ... def walk(start, steps=1):
    ...     return gt.draw(g, gt.landing_probabilities(g, start, steps)[-1], marked=[start])
    >>> walk.steps = 2
    >>> walk.picture.panels[0].values
    array([0.5, 0. , 0.5])
    """
    if function is None:
        return partial(_shown, controls=controls)
    return _made(function, controls) if controls else _shown(function, controls)


def _made(function: Callable[..., Any], given: Mapping[str, Any]) -> Live:
    if not callable(function):
        raise TypeError(f"gt.live needs the function itself, not a {type(function).__name__}.")
    controls, values = controls_for(function, given)
    for name in controls:
        if hasattr(Live, name) or name.startswith("_"):
            raise TypeError(f"The widget needs the name {name!r} itself. Call the control {name}_.")
    traits = {name: traitlets.Any() for name in controls}
    figure: Live = type("Live", (Live,), traits)(function, controls, values)
    return figure


def _shown(function: Callable[..., Any], controls: Mapping[str, Any]) -> Live:
    figure = _made(function, controls)
    if get_ipython():
        display(figure)
        figure._shown_in = cells.running_request()
    return figure


class Live(LiveFigure):
    """What ``gt.live`` returns. Each control is a trait."""

    def __init__(
        self, function: Callable[..., Any], controls: dict[str, Control], values: Settings
    ) -> None:
        self._function, self._controls, self._shown_in = function, controls, ""
        self._title = getattr(function, "__name__", "figure").strip("<>").replace("_", " ")
        self._work_names = [name for name, control in controls.items() if control.is_work]
        super().__init__(values)
        foreign = {k: c.widget for k, c in controls.items() if isinstance(c, Foreign)}
        self._links = [traitlets.link((w, "value"), (self, name)) for name, w in foreign.items()]
        shown = {name: w for name, w in foreign.items() if isinstance(w, widgets.DOMWidget)}
        for name, widget in shown.items():
            widget.description = getattr(widget, "description", "") or name
        self.children = [*shown.values(), *self.children]

    def as_code(self) -> str:
        """Return the call that brings this state back, as the button "Copy as code" does."""
        me = variable_of(self) or self._title.replace(" ", "_").replace("lambda", "figure")
        values = {k: c.plain(self._drawn[k]) for k, c in self._controls.items() if _is_free(c)}
        codes = (f"{k}={as_code(v, self._nodes, f'{me}.picture')}" for k, v in values.items())
        return f"{me}.update({', '.join(codes)})"

    def close(self) -> None:
        """Remove the figure from the page and free its memory."""
        while getattr(self, "_links", None):
            self._links.pop().unlink()
        super().close()

    def __repr__(self) -> str:
        return f"A live figure: {self._title}"

    def _draw(self, settings: Settings, before: View | None) -> View:
        # A menu or a switch may show another quantity, which needs axes of its own.
        kinds = Menu | Switch | TextBox
        topic = [c.plain(settings[k]) for k, c in self._controls.items() if isinstance(c, kinds)]
        last = before.picture if before else Picture()
        blanks = " and ".join(_unwritten(self._function))
        note = f"Once you have written {blanks}, run this cell again to see it here." * bool(blanks)
        try:
            result = self._function(**{name: thawed(value) for name, value in settings.items()})
            if (picture := _as_picture(result)) is None:
                note = note or "There is nothing to draw yet: the function returns None."
                return View(last, self._controls, note=note, topic=topic)
            for name, control in self._controls.items() if picture.panels else ():
                picture = control.attach(name, settings[name], picture)
        except Exception as error:
            if blanks or isinstance(error, NotImplementedError):
                return View(last, self._controls, note=note or "Part of this is not written yet.")
            log.error("%s", error, exc_info=error)
            return View(last, self._controls, error=_with_its_line(error), topic=topic)
        # A picture with a caption alone, such as "Choose a node", keeps the panels to click on.
        picture = picture if picture.panels else Picture(last.panels, picture.caption)
        if before and before.topic == topic and settings is not self._opening:
            picture = picture.held_to(last)
        return View(picture, self._controls, note=note, topic=topic)

    def _settled(self, changes: Settings, before: Settings) -> Settings:
        return before | {k: self._controls[k].checked(k, value) for k, value in changes.items()}

    def _is_exported(self, control: Control) -> bool:
        return _is_free(control)

    def _plain(self, name: str, value: Any) -> Any:
        return self._controls[name].plain(value)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if self.error and os.environ.get("GSPTUTOR_DISPLAY"):
            raise ValueError(f"The live figure {self._title!r} failed. {self.error}")
        return super()._repr_mimebundle_(**options)

    def _ipython_display_(self) -> None:
        # The decorator has shown it already, if the same cell ends with its name.
        if not self._shown_in or self._shown_in != cells.running_request():
            super()._ipython_display_()


def _is_free(control: Control) -> bool:
    return not (isinstance(control, Foreign) and isinstance(control.widget, widgets.fixed))


def _as_picture(result: Any) -> Picture | None:
    """Join what the function returned into one picture, or return None if it is all None."""
    parts = [p for p in (result if isinstance(result, tuple | list) else [result]) if p is not None]
    for part in parts:
        if not isinstance(part, Picture | str):
            raise TypeError(
                f"The function returned a {type(part).__name__}. Return pictures from gt.draw,"
                " gt.draw_classes, gt.plot or gt.draw_matrix, and perhaps a string as a caption."
            )
    return sum(parts, Picture()) if parts else None


def _unwritten(function: Callable[..., Any]) -> list[str]:
    """Name the functions that this one uses and whose body is still only ``pass`` or ``...``."""

    def blank() -> None:
        pass

    with suppress(TypeError, ValueError):
        used = inspect.getclosurevars(function)
        return [
            f"{name}()"
            for name, value in (dict(used.globals) | dict(used.nonlocals)).items()
            if inspect.isfunction(value) and _steps(value) == _steps(blank)
        ]
    return []


def _steps(function: Callable[..., Any]) -> list[tuple[str, Any]]:
    return [(i.opname, i.argval) for i in dis.get_instructions(function) if i.opname != "NOP"]


def _with_its_line(error: Exception) -> str:
    """Return an error's message, with the last line of the user's own code that led to it."""
    text = f"{type(error).__name__}: {error}"
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        code, module = frame.f_code, frame.f_globals.get("__name__", "")
        if "site-packages" not in code.co_filename and not module.startswith("gsptutor."):
            line = linecache.getline(code.co_filename, number).strip()
            return f"{text}\nIn {code.co_name}, line {number}:  {line}"
    return text
