"""The widget that draws scenes in the browser and reports what the student does to them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import anywidget
import traitlets

from gsptutor.views.scene import Scene
from gsptutor.views.wire import PICTURE_MODULES, pack, web_source


class Reel(NamedTuple):
    """The run of frames that the main slider moves through."""

    label: str
    length: int
    #: Frames a second, when played.
    rate: float
    #: Frames that the browser holds are stale once this changes.
    version: int = 0
    #: The browser zooms back out when this changes.
    view: int = 0

    def around(self, scene: Scene, position: int) -> dict[str, Any]:
        """Return all that the browser needs to draw one frame."""
        return {"scene": scene, "position": position, "reel": self._asdict()}


class Canvas(anywidget.AnyWidget):
    """Shows a scene. After the first, only the changes are sent."""

    _esm = web_source(*PICTURE_MODULES, "widget.js")
    _css = web_source("picture.css", "controls.css")

    _opening = traitlets.Dict().tag(sync=True)
    #: The main slider's frame. Drags travel as traits, which merge, where messages would queue.
    position = traitlets.Int().tag(sync=True)
    #: The action, bar and height of the latest drag of a bar.
    dragged: traitlets.List[Any] = traitlets.List().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    #: What is being worked out and the share done, or nothing.
    busy: traitlets.List[Any] = traitlets.List().tag(sync=True)

    def __init__(self, frame: dict[str, Any]) -> None:
        self._frame, self._serial = frame, 0
        patches, buffer = pack(None, [frame])
        opening = {"patches": patches, "buffer": buffer}
        super().__init__(_opening=opening, position=frame["position"])

    def show(self, frame: dict[str, Any]) -> None:
        """Replace the frame on view."""
        patches, buffer = pack(self._frame, [frame])
        self._frame = frame
        if patches[0]:
            self._serial += 1
            self.send({"type": "change", "serial": self._serial, "patches": patches}, [buffer])
        self.position = frame["position"]

    def catch_up(self, serial: int) -> None:
        """Send the whole frame to a page that has missed changes, as after a reload."""
        if serial != self._serial:
            patches, buffer = pack(None, [self._frame])
            self.send({"type": "whole", "serial": self._serial, "patches": patches}, [buffer])

    def preload(self, first: int, scenes: Iterable[Scene]) -> None:
        """Send frames from number ``first`` on, so that stepping needs no kernel."""
        patches, buffer = pack(self._frame["scene"], scenes)
        if patches:
            message = {"type": "frames", "serial": self._serial, "first": first, "patches": patches}
            self.send(message, [buffer])
