"""What every exercise offers, and the concept question."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass
from io import StringIO
from typing import Any

from gsptutor.course.feedback import Code, Note, Verdict, verdict
from gsptutor.graph.checks import check_count

_hints_shown: Counter[str] = Counter()


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Exercise(ABC):
    """An exercise of the course. ``gt.exercise(id)`` returns one."""

    #: Permanent, because saved notebooks use it.
    id: str
    title: str
    #: What the student is asked, in Markdown.
    task: str
    #: From a nudge to nearly the answer.
    hints: Sequence[str]
    points: int

    @property
    @abstractmethod
    def name(self) -> str:
        """The name that the student's cell gives to the answer."""

    @abstractmethod
    def check(self, answer: Any) -> Verdict:
        """Say whether an answer is right and, if it is not, where it goes wrong.

        The result is true only for a right answer. Its ``status`` is "correct", "wrong", "error"
        or "not attempted", and its ``mistake`` names a known mistake.
        """

    @abstractmethod
    def solution(self) -> Note:
        """Show the worked solution."""

    @abstractmethod
    def cell(self) -> tuple[str, str]:
        """Return the code that the student is given, and the code that completes it."""

    def hint(self, number: int | None = None) -> Note:
        """Show the next hint, which gives away more than the one before, or the one numbered."""
        count = len(self.hints)
        if number is None:
            number = _hints_shown[self.id] = _hints_shown[self.id] % count + 1
        text = self.hints[check_count(number, "The hint's number", 1, count) - 1]
        more = "Call `hint()` again for the next." if number < count else "Next comes `solution()`."
        return Note(f"Hint {number} of {count}.", (text, more))

    def grade(self, answer: Any) -> None:
        """Raise ``AssertionError`` unless the answer is right, as nbgrader expects of a test."""
        # nbgrader gives no points to a cell that writes a warning, even for a right answer.
        with redirect_stderr(StringIO()):
            outcome = self.check(answer)
        if not outcome:
            raise AssertionError(repr(outcome))
        print(outcome)

    def statement(self) -> str:
        """Return the task in full, as Markdown."""
        return self.task

    def __repr__(self) -> str:
        return f"Exercise {self.id!r}: {self.title}"

    def _repr_markdown_(self) -> str:
        return f"**{self.title}**\n\n{self.statement()}"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Question(Exercise):
    """A concept question, answered with a letter."""

    #: Each choice with the feedback that it gets. They are lettered a, b, c, ... in this order.
    choices: Mapping[str, str]
    #: The letter of the right choice.
    right: str
    points: int = 1

    @property
    def name(self) -> str:
        """The name that the student's cell gives to the answer."""
        return self.id.replace("-", "_")

    @property
    def feedback(self) -> dict[str, str]:
        """The feedback for each letter."""
        return dict(zip("abcdefgh", self.choices.values(), strict=False))

    def statement(self) -> str:
        """Return the question and its choices, as Markdown."""
        lettered = zip(self.feedback, self.choices, strict=True)
        return f"{self.task}\n\n" + "\n".join(f"- **{a}.** {choice}" for a, choice in lettered)

    def check(self, answer: Any) -> Verdict:
        """Give the feedback for the chosen letter."""
        letter = "" if answer is None or answer is ... else str(answer).strip(" ().").lower()
        if letter in self.feedback:
            return verdict("correct" if letter == self.right else "wrong", self.feedback[letter])
        letters = ", ".join(f'`"{letter}"`' for letter in self.feedback)
        return verdict(
            "wrong" if letter else "not attempted", f"Set `{self.name}` to one of {letters}."
        )

    def solution(self) -> Note:
        """Show the right choice, and why it is right."""
        return Note("Solution.", (Code(self.cell()[1], "python"), self.feedback[self.right]))

    def cell(self) -> tuple[str, str]:
        """Return the code that the student is given, and the code that completes it."""
        given = f'{self.name} = ""  # Put your letter between the quotes.'
        return given, f'{self.name} = "{self.right}"'
