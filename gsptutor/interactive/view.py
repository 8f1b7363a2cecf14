"""What a live figure shows at one choice of its settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gsptutor.interactive.controls import Control, Settings
from gsptutor.interactive.gestures import hint_of
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.wire import Frame, framed


@dataclass(frozen=True)
class View:
    """A picture, and the controls that go with it, by the names of their settings."""

    picture: Picture
    controls: Mapping[str, Control]
    #: What a control should show where its setting is left to a default.
    shown: Settings = field(default_factory=dict)
    #: A calm remark, and what went wrong.
    note: str = ""
    error: str = ""
    #: False while some panels are still being worked out.
    is_whole: bool = True
    #: Axes hold still from one view to the next, as long as this stays the same.
    topic: Any = None
    #: For an explorer, the numbers behind the picture.
    scene: Any = None

    def frame(self, settings: Settings) -> Frame:
        """Return all that the browser needs."""
        values = settings | self.shown
        specs = [
            {"name": name, "label": control.label or name, "help": control.help, **spec}
            for name, control in self.controls.items()
            if (spec := control.spec(values.get(name)))
        ]
        return self._picture_frame | {"controls": dict(enumerate(specs))}

    @cached_property
    def _picture_frame(self) -> Frame:
        hints = (hint_of(name, control, self.picture) for name, control in self.controls.items())
        hint = " ".join(filter(None, hints))
        return framed(self.picture, hint=hint, note=self.note, error=self.error)
