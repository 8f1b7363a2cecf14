"""What exercises and questions have in common: checks, hints, solutions and marks."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any, Self

from gsptutor.course.feedback import Note, Verdict, button
from gsptutor.graph.checks import check_count

_hints_shown: Counter[str] = Counter()


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Exercise(ABC):
    """Something to answer for points. ``gt.exercise(id)`` returns one."""

    #: Permanent, because saved notebooks use it.
    id: str
    title: str = ""
    #: What the student is asked, in Markdown.
    task: str = ""
    #: From a nudge to nearly the answer.
    hints: Sequence[str] = ()
    points: float = 1
    #: Whether students may see the solution.
    release: bool = True

    @abstractmethod
    def judge(self, answer: Any) -> Verdict:
        """Return the bare verdict on an answer."""

    @abstractmethod
    def worked(self) -> tuple[str, ...]:
        """Return the solution and the reason for it, or nothing if this copy lacks them."""

    @abstractmethod
    def handed_out(self, *, for_grading: bool = False) -> Self:
        """Return a copy with only what students may have, or with only what grading needs."""

    def check(self, answer: Any) -> Verdict:
        """Say whether an answer is right and, if it is not, where it goes wrong.

        The result is true only for a right answer. Its ``status`` is "correct", "wrong", "error"
        or "not attempted", and its ``mistake`` names a known mistake.
        """
        outcome = self._pointing_to_the_hint(self.judge(answer))
        return replace(outcome, buttons=self.buttons(hints=not outcome))

    def _pointing_to_the_hint(self, outcome: Verdict) -> Verdict:
        stuck = self.hints and outcome.status in ("wrong", "error")
        return (
            replace(outcome, parts=(*outcome.parts, "Stuck? Open the hint.")) if stuck else outcome
        )

    def buttons(self, *, hints: bool = True) -> str:
        """Return the Hint and Solution buttons, as Markdown. Each hint holds the next."""
        folded = ""
        for number, hint in reversed(list(enumerate(self.hints if hints else ()))):
            folded = button("Another hint" if number else "Hint", f"{hint}\n\n{folded}")
        if worked := self.worked():
            folded += button("Solution", "\n\n".join(worked))
        return f'<div style="display: flex; flex-wrap: wrap">{folded}</div>'

    def hint(self, number: int | None = None) -> Note:
        """Show the next hint, which gives away more than the one before, or the one numbered."""
        if not (count := len(self.hints)):
            return Note("No hint.", ("This one has none.",))
        if number is None:
            number = _hints_shown[self.id] = _hints_shown[self.id] % count + 1
        text = self.hints[check_count(number, "The hint's number", 1, count) - 1]
        more = ("Call `hint()` again for the next.",) if number < count else ()
        return Note(f"Hint {number} of {count}.", (text, *more))

    def solution(self) -> Note:
        """Show the worked solution, if it has been released."""
        return Note("Solution.", self.worked() or ("Your lecturer has not released it.",))

    def grade(self, answer: Any) -> None:
        """Raise ``AssertionError`` unless the answer is right, as nbgrader expects of a test."""
        # nbgrader gives no points to a cell that writes a warning, even for a right answer.
        with redirect_stderr(StringIO()):
            outcome = self.judge(answer)
        if not outcome:
            raise AssertionError(repr(outcome))

    def __repr__(self) -> str:
        return f"Exercise {self.id!r}: {self.title}".removesuffix(": ")
