"""What ``gt.live`` and the explorers share: settings as traits, and a canvas kept in step."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as widgets
import traitlets
from IPython.display import publish_display_data

from gsptutor.graph.checks import suggestion
from gsptutor.graph.types import Node
from gsptutor.interactive import cells, export
from gsptutor.interactive.canvas import Canvas, Event
from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.history import History
from gsptutor.interactive.values import as_code, from_code, frozen
from gsptutor.interactive.view import View
from gsptutor.interactive.worker import DRAWING, Job, Stopped
from gsptutor.pictures import page
from gsptutor.pictures.marks import alike
from gsptutor.pictures.picture import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

log = logging.getLogger("gsptutor")
log.addHandler(logging.NullHandler())  # The figure itself shows the student what went wrong.

#: Drawing gets this many seconds before a progress bar shows, and this many more before a newer
#: value may cut it short. Without the second, a slow figure would not move during a drag.
_PATIENCE, _GRACE = 0.1, 0.5


class Look(NamedTuple):
    """How the student has zoomed each panel, and which one is shown alone."""

    cameras: Iterable[tuple[float, float, float]] = ()
    alone: int | None = None


class LiveFigure(widgets.VBox):  # type: ignore[misc]
    """Controls above a picture that follows them. Every setting is a trait.

    A change is whole or nothing. From code it is drawn at once, and raises if it is refused. From
    the page it is drawn on a worker thread, and its error shows in the figure.
    """

    presenter = traitlets.Bool(help="Whether text and marks are large enough for a lecture room.")

    def __init__(self, settings: Settings, *, presenter: bool = False) -> None:
        self._lock, self._look = threading.RLock(), Look()
        self._job: Job | None = None
        self._extras: dict[str, Any] = {"zoom_resets": 0}
        self._opening = self._asked = self._drawn = {k: frozen(v) for k, v in settings.items()}
        self._view = self._draw(self._opening, None)
        self._history = History(cells.take_place(self))
        self._history.look_for_work(self._subject(self._opening), self._work(self._opening))
        self._canvas = Canvas(self._frame(presenter), self._receive)
        super().__init__([self._canvas], presenter=presenter, **self._opening)
        self.add_class("gsp-live")
        self.observe(lambda _: self._refresh(), "presenter")
        for name in settings:
            traitlets.validate(name)(LiveFigure._assigned).instance_init(self)

    def update(self, **settings: Any) -> None:
        """Change several settings at once. If any is refused, none changes."""
        for name in settings.keys() - self._opening.keys():
            known = f"{suggestion(name, self._opening)} Its settings: {', '.join(self._opening)}."
            raise TypeError(f"{type(self).__name__} has no setting {name!r}.{known}")
        self._change_now(settings)

    @property
    def picture(self) -> Picture:
        """The picture, once all of it has been worked out."""
        return self._finished().picture

    @property
    def caption(self) -> str:
        """The line of plain words under the picture."""
        return self.picture.caption

    @property
    def error(self) -> str:
        """The message on show, if the last change could not be drawn."""
        return str(self._extras.get("error") or self._view.error)

    def figure(self, panel: str | int | None = None) -> Figure:
        """Return the picture as it is zoomed, or the panel of this name, as a matplotlib figure."""
        picture = self.picture
        pairs = zip(picture.panels, self._look.cameras, strict=False)
        zoomed = tuple(each.zoomed(*camera) if camera[0] > 1 else each for each, camera in pairs)
        picture = replace(picture, panels=zoomed + picture.panels[len(zoomed) :])
        alone = self._look.alone if (self._look.alone or 0) < len(picture.panels) else None
        return picture.figure(alone if panel is None else panel)

    def html(self) -> str:
        """Return an HTML fragment whose controls need no kernel and no network."""
        view = self._finished()
        return page.fragment(export.film(self._drawn, view, self._exported, self._draw_whole))

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the figure as one HTML file that needs no kernel and no network."""
        page.write(path, self._title, self.html())

    def as_code(self) -> str:
        """Return the call that brings this state back, as the button "Copy as code" does."""
        raise NotImplementedError

    def close(self) -> None:
        """Remove the figure from the page and free its memory."""
        if getattr(self, "comm", None) is not None:
            if self._job:
                self._job.drop()
            for part in (self._canvas.layout, self._canvas, self.layout):
                part.close()
        super().close()

    # What each kind of live figure supplies.

    _title: str
    #: The settings that hold the student's work, which undo and the store look after.
    _work_names: Sequence[str]

    def _draw(self, settings: Settings, before: View | None) -> View:
        """Return the picture and its controls, or raise to refuse the settings."""
        raise NotImplementedError

    def _draw_whole(self, settings: Settings, before: View) -> View:
        """Return the view with no part left for later."""
        return self._draw(settings, before)

    def _settled(self, changes: Settings, before: Settings) -> Settings:
        """Return all the settings after some have changed, or raise if a value makes no sense."""
        return before | changes

    def _plain(self, name: str, value: Any) -> Any:
        """Return a setting in a form that can be written as code."""
        return value

    @property
    def _nodes(self) -> tuple[Node, ...]:
        return self._view.picture.nodes

    def _subject(self, settings: Settings) -> str:
        """Name what the work is done on."""
        return self._title

    def _exported(self, name: str, control: Control) -> bool:
        """Tell whether an exported page should try to have a control."""
        return True

    def _reset(self, settings: Settings) -> Settings:
        return self._opening

    def _files(self) -> dict[str, Callable[[], bytes]]:
        """Return what makes each kind of file that the Save button offers."""

        def still(kind: str) -> bytes:
            self.figure().savefig(content := BytesIO(), format=kind, dpi=200)
            return content.getvalue()

        stills = {kind: partial(still, kind) for kind in ("png", "svg", "pdf")}
        return {**stills, "html": lambda: page.document(self._title, self.html())}

    def _waiting_for(self) -> tuple[str, float] | None:
        """Name the slow work that is under way, with the share of it that is done."""
        return ("Working", round(self._job.share, 2)) if self._job and self._is_behind else None

    def _stop(self) -> None:
        if self._job:
            self._job.interrupt()
        self._asked = self._drawn

    # From code to the picture.

    def _assigned(self, proposal: Any) -> Any:
        """Let a trait take a value only once it has been drawn."""
        name = proposal.trait.name
        if proposal.value is not self._drawn[name]:
            self._change_now({name: proposal.value}, assigning=name)
        return self._drawn[name]

    def _change_now(self, changes: Settings, assigning: str = "") -> None:
        try:
            with self._lock:
                self._ask(changes)
                asked = self._asked
            self._commit(asked, self._draw(asked, self._view), assigning)
        except BaseException as error:
            self._refuse(error)
            raise

    def _finished(self) -> View:
        if self._is_behind:
            self._change_now({})
        return self._view if self._view.is_whole else self._draw_whole(self._drawn, self._view)

    # From the page to the picture.

    def _receive(self, events: list[Event], message: str) -> None:
        with self._lock:
            before = self._asked
            for event in events:
                try:
                    self._handle(event)
                except Exception as error:
                    self._extras["error"] = _in_words(error)
            self._extras["seen"] = message
            job = self._redraw() if self._asked is not before and self._is_behind else None
        if job:
            job.done.wait(_PATIENCE)
        self._refresh()

    def _ask_from_page(self, changes: Settings) -> None:
        """Make a change that one of the figure's other widgets asks for."""
        self._receive([{"changes": changes}], self._extras.get("seen", ""))

    def _handle(self, event: Event) -> None:
        history, asked = self._history, self._asked
        match event:
            case {"changes": changes}:
                self._ask(changes)
            case {"name": name} if control := self._view.controls.get(name):
                changes = control.respond(name, event, asked, self._view.picture)
                self._ask(changes, goes_on=event.get("goesOn", False))
            case {"tool": "undo" | "redo" as tool}:
                self._asked = history.step(asked, back=tool == "undo")
            case {"tool": "reset"}:
                self._ask(self._reset(asked), is_whole=True)
                self._zoom_out()
            case {"tool": "restore"} if history.earlier:
                work = {k: from_code(code, self._nodes) for k, code in history.earlier.items()}
                self._ask(
                    {k: v for k, v in work.items() if history.earlier[k] != self._work(asked)[k]}
                )
                history.earlier = None
            case {"tool": "dismiss"}:
                history.earlier = None
            case {"tool": "stop"}:
                self._stop()
            case {"tool": "presenter"}:
                self.presenter = not self.presenter
            case {"tool": "look", "cameras": cameras}:
                self._look = Look(cameras, event.get("alone"))
            case {"tool": "code"}:
                self._canvas.send({"code": self.as_code()})
            case {"tool": "save", "format": kind}:
                self._canvas.send({"file": f"figure.{kind}"}, [self._files()[kind]()])

    def _ask(self, changes: Settings, *, goes_on: bool = False, is_whole: bool = False) -> None:
        before = self._asked
        after = changes if is_whole else self._settled(changes, before)
        self._asked = {k: v if v is before[k] else frozen(v) for k, v in after.items()}
        self._extras["error"] = ""
        if not goes_on and (is_whole or self._is_other_work(self._asked, before)):
            self._history.note(before)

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

    # The state, and the page.

    @property
    def _is_behind(self) -> bool:
        return self._asked is not self._drawn

    def _commit(self, settings: Settings, view: View, assigning: str = "") -> None:
        with self._lock:
            if settings is not self._asked and not self._is_behind:
                return  # Something newer has been drawn meanwhile.
            before, self._drawn, self._view = self._drawn, settings, view
            if is_new := self._subject(settings) != self._subject(before):
                self._zoom_out()
                self._history.look_for_work(self._subject(settings), self._work(settings))
            self._refresh()
            if not is_new and self._is_other_work(settings, before):
                self._history.keep(self._work(settings))
            self._set_traits({k: v for k, v in settings.items() if k != assigning})

    def _is_other_work(self, settings: Settings, before: Settings) -> bool:
        pairs = ((settings[name], before[name]) for name in self._work_names)
        return not all(a is b or (not hasattr(a, "iloc") and alike(a, b)) for a, b in pairs)

    def _work(self, settings: Settings) -> dict[str, str]:
        return {k: as_code(self._plain(k, settings[k]), self._nodes) for k in self._work_names}

    def _set_traits(self, settings: Settings) -> None:
        # Observers hear of the changes only once all are made, and may make changes of their own.
        with self.hold_trait_notifications():
            for name, value in settings.items():
                if getattr(self, name) is not value:
                    setattr(self, name, value)

    def _refuse(self, error: BaseException) -> None:
        with self._lock:
            self._asked = self._drawn
            self._history.forget(self._drawn)
            self._extras["error"] = "" if isinstance(error, Stopped) else _in_words(error)
            self._refresh()

    def _zoom_out(self) -> None:
        self._look = Look(alone=self._look.alone)
        self._extras["zoom_resets"] += 1

    def _refresh(self) -> None:
        with self._lock:
            self._canvas.show(self._frame(self.presenter))

    def _frame(self, presenter: bool) -> dict[str, Any]:
        tools = dict.fromkeys(["reset", "code", "save", "presenter", *self._files()], True)
        tools |= self._history.tools() if self._work_names else {}
        state = {"busy": self._waiting_for(), "behind": self._is_behind, "error": self.error}
        extras = self._extras | state | {"tools": tools, "presenter": presenter}
        return self._view.frame(self._drawn) | extras

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # GSPTUTOR_DISPLAY is for notebooks that are run to be read later, without a kernel.
        kind = os.environ.get("GSPTUTOR_DISPLAY")
        bundle: dict[str, Any] = {} if kind else super()._repr_mimebundle_(**options)
        if kind == "html":
            bundle["text/html"] = self.html()
        still = (self.picture if kind else self._view.picture).figure()
        return bundle | {"text/plain": repr(self), "image/png": still._repr_png_()}  # type: ignore[attr-defined]

    def _ipython_display_(self) -> None:
        if os.environ.get("GSPTUTOR_DISPLAY"):
            publish_display_data(self._repr_mimebundle_())
        else:  # The widget goes first, so that the student does not wait for the still.
            publish_display_data(super()._repr_mimebundle_() | {"text/plain": repr(self)})
            png = self._view.picture.figure()._repr_png_()  # type: ignore[attr-defined]
            publish_display_data(cells.still_output(png, repr(self._view.picture)))


def _in_words(error: BaseException) -> str:
    """Return an error's message, and log it: as an error, unless it only refuses bad input."""
    is_input = isinstance(error, ValueError | TypeError | OSError | KeyboardInterrupt)
    log.log(logging.INFO if is_input else logging.ERROR, "%s", error, exc_info=error)
    return str(error) if is_input else f"{type(error).__name__}: {error}"
