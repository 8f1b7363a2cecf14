"""What an exercise says to the student, as Markdown in a notebook and as text elsewhere."""

import os
import re
from dataclasses import dataclass
from typing import Literal

type Status = Literal["correct", "wrong", "error", "not attempted", "answered"]

# Only the rule at the side has a colour, so the text follows the notebook's theme.
_LOOKS = {
    "correct": ("✓ Correct.", "#009e73"),
    "wrong": ("✗ Not yet.", "#e69f00"),
    "error": ("✗ Your code raised an exception.", "#d55e00"),
    "not attempted": ("○ This exercise is not attempted.", "#999999"),
    "answered": ("Noted.", "#3d8fd1"),
}
_BUTTON = (
    "display: inline-block; cursor: pointer; margin: 2px 8px 6px 0; padding: 3px 14px;"
    " border: 1px solid #3d8fd1; border-radius: 14px"
)


class Code(str):
    """Markdown that shows a text exactly as it is, in a fence that nothing in it can close.

    >>> Code("```").splitlines()
    ['````text', '```', '````']
    """

    text: str

    def __new__(cls, text: str, language: str = "text") -> Code:  # noqa: D102
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        code = super().__new__(cls, f"{fence}{language}\n{text}\n{fence}")
        code.text = text
        return code


def button(label: str, markdown: str) -> str:
    """Return Markdown that unfolds at a click. It needs neither a kernel nor a script."""
    summary = f'<summary style="{_BUTTON}">{label}</summary>'
    return f'<details style="max-width: 100%">{summary}\n\n{markdown}\n\n</details>'


@dataclass(frozen=True, repr=False)
class Note:
    """A heading, then paragraphs of Markdown and blocks of code."""

    heading: str
    parts: tuple[str, ...]
    colour: str = "#3d8fd1"
    buttons: str = ""

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(getattr(part, "text", part) for part in self.parts)])

    def _repr_markdown_(self) -> str:
        gap = "\n\n" if isinstance(self.parts[0], Code) else " "
        body = "\n\n".join([*self.parts, self.buttons])
        style = f"border-left: 4px solid {self.colour}; padding-left: 12px"
        return f'<div style="{style}">\n\n**{self.heading}**{gap}{body}\n\n</div>'


@dataclass(frozen=True, repr=False, kw_only=True)
class Verdict(Note):
    """The outcome of a check. It is true only if the answer is correct."""

    status: Status
    #: The name of the mistake, if it is a known one.
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        # Otherwise `nbgrader validate` would tell a student that a blank notebook passes.
        if os.environ.get("NBGRADER_EXECUTION") == "validate" and not self:
            raise AssertionError(repr(self))
        publish_display_data({"text/plain": repr(self), "text/markdown": self._repr_markdown_()})


def verdict(status: Status, *parts: str, mistake: str | None = None) -> Verdict:
    """Return a verdict under the usual heading for its status."""
    heading, colour = _LOOKS[status]
    heading += f" This looks like {mistake}." if mistake else ""
    return Verdict(heading, parts, colour, status=status, mistake=mistake)
