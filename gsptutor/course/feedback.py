"""What an exercise says to the student, as Markdown in a notebook and as text elsewhere."""

import re
from dataclasses import dataclass
from typing import Literal

type Status = Literal["correct", "wrong", "error", "not attempted"]

# Only the rule at the side has a colour, so the text follows the notebook's theme.
_RULES = {"correct": "#009e73", "wrong": "#e69f00", "error": "#d55e00", "not attempted": "#999999"}
_HELP = "#3d8fd1"


@dataclass(frozen=True)
class Code:
    """Text that is shown exactly as it is."""

    text: str
    language: str = "text"

    def __str__(self) -> str:
        return self.text

    def markdown(self) -> str:
        """Return the text in a fence that nothing in it can close.

        >>> Code("```").markdown().splitlines()
        ['````text', '```', '````']
        """
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.text))])
        return f"{fence}{self.language}\n{self.text}\n{fence}"


@dataclass(frozen=True, repr=False)
class Note:
    """A heading, then paragraphs of Markdown and blocks of code."""

    heading: str
    parts: tuple[str | Code, ...]

    def __repr__(self) -> str:
        return "\n".join([self.heading, *map(str, self.parts)])

    def markdown(self) -> str:
        """Return the parts as Markdown."""
        return "\n\n".join(p.markdown() if isinstance(p, Code) else p for p in self.parts)

    def _rule(self) -> str:
        return _HELP

    def _repr_markdown_(self) -> str:
        style = f"border-left: 4px solid {self._rule()}; padding-left: 12px"
        return f'<div style="{style}">\n\n**{self.heading}** {self._body()}\n\n</div>'

    def _body(self) -> str:
        return ("\n\n" if isinstance(self.parts[0], Code) else "") + self.markdown()


@dataclass(frozen=True, repr=False)
class Verdict(Note):
    """The outcome of a check. It is true only if the answer is correct."""

    status: Status
    #: The name of the mistake, if it is a known one.
    mistake: str | None = None

    def __bool__(self) -> bool:
        return self.status == "correct"

    def _rule(self) -> str:
        return _RULES[self.status]


def verdict(status: Status, *parts: str | Code, mistake: str | None = None) -> Verdict:
    """Return a verdict under the usual heading for its status."""
    heading = {
        "correct": "✓ Correct.",
        "wrong": f"✗ Not yet. This looks like {mistake}." if mistake else "✗ Not yet.",
        "error": "✗ Your code raised an exception.",
        "not attempted": "○ This exercise is not attempted.",
    }[status]
    return Verdict(heading, parts, status, mistake)
