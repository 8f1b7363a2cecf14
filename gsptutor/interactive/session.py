"""A live figure's settings, and how they change: wholly, or not at all."""

import logging
import threading
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets
import traitlets

from gsptutor.graph.types import Node
from gsptutor.interactive import cells
from gsptutor.interactive.canvas import Canvas, Event
from gsptutor.interactive.controls import Settings
from gsptutor.interactive.history import History
from gsptutor.interactive.values import as_code, frozen
from gsptutor.interactive.view import View
from gsptutor.interactive.worker import DRAWING, Job, Stopped
from gsptutor.pictures.marks import alike
from gsptutor.pictures.wire import Frame

log = logging.getLogger("gsptutor")
log.addHandler(logging.NullHandler())  # The figure itself shows the student what went wrong.

#: Drawing gets this many seconds before a progress bar shows, and this many before a newer value
#: may cut it short. Without the second, a slow figure would not move during a drag.
_PATIENCE, _GRACE = 0.1, 0.5


class Session(widgets.VBox):  # type: ignore[misc]
    """Keeps a canvas and a trait for each setting in step.

    ``_asked`` has the settings asked for, and ``_drawn`` those on view. They differ only while the
    picture is being worked out, and if that fails or is stopped, they go back. A change from code
    is drawn at once, and raises if it is refused. One from the page is drawn on a worker thread,
    and its error shows in the figure.
    """

    children: Sequence[Any]
    _title: str
    #: The settings that hold the student's work, which undo and the store look after.
    _work_names: Sequence[str]

    def __init__(self, settings: Settings, **traits: Any) -> None:
        self._lock = threading.RLock()
        self._job: Job | None = None
        self._refusal, self._seen, self._zoom_resets = "", "", 0
        self._opening = self._asked = self._drawn = {k: frozen(v) for k, v in settings.items()}
        self._view = self._draw(self._opening, None)
        self._history = History(cells.take_place(self))
        self._history.look_for_work(self._subject(self._opening), self._work(self._opening))
        super().__init__(**traits, **self._opening)
        self._canvas = Canvas(self._frame(), self._receive)
        self.children = [self._canvas]
        for name in settings:
            traitlets.validate(name)(Session._assigned).instance_init(self)

    def close(self) -> None:
        """Remove the figure from the page and free its memory."""
        if getattr(self, "comm", None) is not None:
            if self._job:
                self._job.drop()
            for part in (self._canvas.layout, self._canvas, self.layout):
                part.close()
        super().close()

    # What each kind of figure supplies.

    def _draw(self, settings: Settings, before: View | None) -> View:
        """Return the picture and its controls, or raise to refuse the settings."""
        raise NotImplementedError

    def _settled(self, changes: Settings, before: Settings) -> Settings:
        """Return all the settings after some have changed, or raise if a value makes no sense."""
        raise NotImplementedError

    def _use_tool(self, event: Event) -> None:
        """Answer one of the buttons under the picture."""
        raise NotImplementedError

    def _plain(self, name: str, value: Any) -> Any:
        """Return a setting in a form that can be written as code."""
        return value

    def _subject(self, settings: Settings) -> str:
        """Name what the work is done on."""
        return self._title

    @property
    def _nodes(self) -> tuple[Node, ...]:
        return self._view.picture.nodes

    # From code to the picture.

    def _assigned(self, proposal: Any) -> Any:
        """Let a trait take a value only once it has been drawn."""
        name = proposal.trait.name
        if proposal.value is not self._drawn[name]:
            self._change_now({name: proposal.value}, assigning=name)
        return self._drawn[name]

    def _change_now(self, changes: Settings, assigning: str = "") -> None:
        try:
            asked = self._ask(changes)
            self._commit(asked, self._draw(asked, self._view), assigning)
        except BaseException as error:
            self._refuse(error)
            raise

    # From the page to the picture.

    def _receive(self, events: list[Event], message: str = "") -> None:
        with self._lock:
            before = self._asked
            for event in events:
                try:
                    self._handle(event)
                except Exception as error:
                    self._refusal = _in_words(error)
            self._seen = message or self._seen
            job = self._redraw() if self._asked is not before and self._is_behind else None
        if job:
            job.done.wait(_PATIENCE)
        self._refresh()

    def _handle(self, event: Event) -> None:
        match event:
            case {"name": name} if control := self._view.controls.get(name):
                changes = control.respond(name, event, self._asked, self._view.picture)
                self._ask(changes, goes_on=event.get("goesOn", False))
            case {"changes": changes}:  # From one of the figure's other widgets.
                self._ask(changes)
            case {"tool": _}:
                self._use_tool(event)

    def _redraw(self) -> Job:
        """Have the worker draw the settings that were last asked for."""
        asked = self._asked

        def draw() -> None:
            try:
                self._commit(asked, self._draw(asked, self._view))
            except Exception as error:
                if asked is self._asked:
                    self._refuse(error)

        if self._job:
            self._job.drop(_GRACE)
        self._job = DRAWING.start(draw, self._refresh)
        return self._job

    def _stop(self) -> None:
        if self._job:
            self._job.interrupt()
        self._asked = self._drawn

    # The state.

    @property
    def _is_behind(self) -> bool:
        return self._asked is not self._drawn

    def _ask(self, changes: Settings, *, goes_on: bool = False) -> Settings:
        """Ask for changes. With ``goes_on`` they continue a drag, which is undone as a whole."""
        with self._lock:
            before, self._refusal = self._asked, ""
            after = self._settled(changes, before)
            self._asked = {k: v if v is before[k] else frozen(v) for k, v in after.items()}
            if not goes_on and self._is_other_work(self._asked, before):
                self._history.note(before)
            return self._asked

    def _commit(self, settings: Settings, view: View, assigning: str = "") -> None:
        with self._lock:
            if settings is not self._asked and not self._is_behind:
                return  # Something newer has been drawn meanwhile.
            before, self._drawn, self._view = self._drawn, settings, view
            if is_new := self._subject(settings) != self._subject(before):
                self._zoom_resets += 1
                self._history.look_for_work(self._subject(settings), self._work(settings))
            if not is_new and self._is_other_work(settings, before):
                self._history.keep(self._work(settings))
            # Observers hear of the changes only once all are made, and the picture is on its way.
            with self.hold_trait_notifications():
                for name, value in settings.items():
                    if name != assigning and getattr(self, name) is not value:
                        setattr(self, name, value)
                self._refresh()

    def _refuse(self, error: BaseException) -> None:
        with self._lock:
            self._asked = self._drawn
            self._history.forget(self._drawn)
            self._refusal = "" if isinstance(error, Stopped) else _in_words(error)
            self._refresh()

    def _is_other_work(self, settings: Settings, before: Settings) -> bool:
        return not all(alike(settings[name], before[name]) for name in self._work_names)

    def _work(self, settings: Settings) -> dict[str, str]:
        return {k: as_code(self._plain(k, settings[k]), self._nodes) for k in self._work_names}

    def _refresh(self) -> None:
        with self._lock:
            self._canvas.show(self._frame())

    def _frame(self) -> Frame:
        return self._view.frame(self._drawn) | {
            "busy": ("Working", round(self._job.share, 2))
            if self._job and self._is_behind
            else None,
            "behind": self._is_behind,
            "error": self._refusal or self._view.error,
            "seen": self._seen,
            "zoom_resets": self._zoom_resets,
        }


def _in_words(error: BaseException) -> str:
    """Return an error's message, and log it: as an error, unless it only refuses bad input."""
    is_input = isinstance(error, ValueError | TypeError | OSError | KeyboardInterrupt)
    log.log(logging.INFO if is_input else logging.ERROR, "%s", error, exc_info=error)
    return str(error) if is_input else f"{type(error).__name__}: {error}"
