"""The widget that draws frames in the browser, and passes on what the student does to them."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gsptutor.pictures.wire import Frame, patch, script

type Event = dict[str, Any]

_RENDER = "export default { render: async (context) => (await loading).render(context) };"


class Canvas(anywidget.AnyWidget):
    """Shows a frame. After the first, only the changes are sent."""

    # anywidget gives up on a module that takes two seconds, so only the view waits for the rest.
    _esm = script("widget.js") + _RENDER

    #: Made whenever a page asks for the widget's state, as it does after a reload.
    _whole = traitlets.Any().tag(sync=True, to_json=lambda _, canvas: canvas.from_scratch())
    _change = traitlets.Any().tag(sync=True)

    def __init__(self, frame: Frame, on_events: Callable[[list[Event], str], None]) -> None:
        self.frame, self._serial, self._on_events = frame, 0, on_events
        super().__init__()
        self.on_msg(lambda _, message, buffers: self._receive(message))

    def show(self, frame: Frame) -> None:
        """Replace the frame on view."""
        changes, self.frame = patch(self.frame, frame), frame
        if changes:
            self._serial += 1
            self._change = {"serial": self._serial, "patch": changes}

    def from_scratch(self) -> dict[str, Any]:
        """Return the frame as a patch to nothing."""
        return {"serial": self._serial, "whole": True, "patch": patch(None, self.frame)}

    def _receive(self, message: dict[str, Any]) -> None:
        if "events" in message:
            self._on_events(message["events"], message["id"])
        elif message["serial"] != self._serial:  # The page was still loading when a change came.
            self._serial += 1
            self._change = self.from_scratch()
