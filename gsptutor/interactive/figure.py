"""What ``gt.live`` and the explorers offer: their methods, their tools, and their display."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Any

import traitlets
from IPython.display import publish_display_data

from gsptutor.graph.checks import suggestion
from gsptutor.graph.progress import watched
from gsptutor.interactive import cells, export
from gsptutor.interactive.canvas import Event
from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.session import Session
from gsptutor.interactive.values import from_code
from gsptutor.interactive.view import View
from gsptutor.pictures import page
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.wire import Frame

if TYPE_CHECKING:
    from gsptutor.pictures.figure import NotebookFigure


class LiveFigure(Session):
    """Controls above a picture that follows them. Every setting is a trait."""

    presenter = traitlets.Bool(help="Whether text and marks are large enough for a lecture room.")

    def __init__(self, settings: Settings, *, presenter: bool = False) -> None:
        #: How the student has zoomed each panel, and which one they show alone.
        self._look: Event = {}
        super().__init__(settings, presenter=presenter, _dom_classes=["gsp-live"])
        self.observe(lambda _: self._refresh(), "presenter")

    def update(self, *, presenter: bool | None = None, **settings: Any) -> None:
        """Change several settings at once. If any is refused, none changes."""
        for name in settings.keys() - self._opening.keys():
            known = f"{suggestion(name, self._opening)} Its settings: {', '.join(self._opening)}."
            raise TypeError(f"{type(self).__name__} has no setting {name!r}.{known}")
        self._change_now(settings)
        self.presenter = self.presenter if presenter is None else presenter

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
        return self._refusal or self._view.error

    def figure(self, panel: str | int | None = None) -> NotebookFigure:
        """Return the picture as it is zoomed, or the panel of this name, as a matplotlib figure."""
        picture, look = self.picture, self._look
        if look.get("resets") != self._zoom_resets or len(look["cameras"]) != len(picture.panels):
            return picture.figure(panel)
        pairs = zip(picture.panels, look["cameras"], strict=True)
        zoomed = tuple(each.zoomed(*camera) if camera[0] > 1 else each for each, camera in pairs)
        return replace(picture, panels=zoomed).figure(look.get("alone") if panel is None else panel)

    @watched
    def html(self) -> str:
        """Return an HTML fragment whose controls need no kernel and no network."""
        view = self._finished()
        return page.fragment(export.film(self._drawn, view, self._is_exported, self._draw_whole))

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the figure as one HTML file that needs no kernel and no network."""
        page.write(path, self._title, self.html())

    def as_code(self) -> str:
        """Return the call that brings this state back, as the button "Copy as code" does."""
        raise NotImplementedError

    def _draw_whole(self, settings: Settings, before: View) -> View:
        """Return the view with no part left for later."""
        return self._draw(settings, before)

    def _is_exported(self, control: Control) -> bool:
        """Tell whether an exported page should try to have a control."""
        raise NotImplementedError

    def _reset(self, settings: Settings) -> Settings:
        return self._opening

    def _caught_up(self) -> View:
        if self._is_behind:
            self._change_now({})
        return self._view

    def _finished(self) -> View:
        view = self._caught_up()
        return view if view.is_whole else self._draw_whole(self._drawn, view)

    def _files(self) -> dict[str, Callable[[], bytes]]:
        """Return what makes each kind of file that the Save button offers."""

        def still(kind: str) -> bytes:
            self.figure().savefig(content := BytesIO(), format=kind, dpi=200)
            return content.getvalue()

        stills = {kind: partial(still, kind) for kind in ("png", "svg", "pdf")}
        return {**stills, "html": lambda: page.document(self._title, self.html())}

    def _use_tool(self, event: Event) -> None:
        history = self._history
        match event["tool"]:
            case "undo" | "redo" as tool:
                self._asked, self._refusal = history.step(self._asked, back=tool == "undo"), ""
            case "reset":
                history.note(self._asked)
                self._asked, self._refusal = self._reset(self._asked), ""
                self._zoom_resets += 1
            case "restore" if history.earlier:
                now = self._work(self._asked)
                changed = {k: code for k, code in history.earlier.items() if code != now[k]}
                self._ask({name: from_code(code, self._nodes) for name, code in changed.items()})
                history.earlier = None
            case "dismiss":
                history.earlier = None
            case "stop":
                self._stop()
            case "presenter":
                self.presenter = not self.presenter
            case "look":
                self._look = event | {"resets": self._zoom_resets}
            case "code":
                self._canvas.send({"code": self.as_code()})
            case "save":
                kind = event["format"]
                self._canvas.send({"file": f"figure.{kind}"}, [self._files()[kind]()])

    def _frame(self) -> Frame:
        tools = dict.fromkeys(["save", "presenter", *self._files()], True)
        tools |= {"reset": True, "code": True} if self._opening else {}
        tools |= self._history.tools() if self._work_names else {}
        return super()._frame() | {"tools": tools, "presenter": self.presenter}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # GSPTUTOR_DISPLAY is for notebooks that are run to be read later, without a kernel.
        kind = os.environ.get("GSPTUTOR_DISPLAY")
        bundle: dict[str, Any] = {} if kind else super()._repr_mimebundle_(**options)
        if kind == "html":
            bundle["text/html"] = self.html()
        still = (self.picture if kind else self._view.picture).figure()
        return bundle | {"text/plain": repr(self), "image/png": still._repr_png_()}

    def _ipython_display_(self) -> None:
        if os.environ.get("GSPTUTOR_DISPLAY"):
            publish_display_data(self._repr_mimebundle_())
        else:  # The widget goes first, so that the student does not wait for the still.
            publish_display_data(super()._repr_mimebundle_() | {"text/plain": repr(self)})
            picture = self._view.picture
            publish_display_data(cells.still_output(picture.figure()._repr_png_(), repr(picture)))
