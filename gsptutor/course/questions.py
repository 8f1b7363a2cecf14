"""The concept question, which is answered with a click or a letter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, Self

from gsptutor.course.calls import cells_in, own_notebooks
from gsptutor.course.exercises import Exercise
from gsptutor.course.feedback import Verdict, verdict
from gsptutor.course.record import receipts_in, record, recorded

#: For each question on view, the functions that show a new choice.
_watchers: dict[str, list[Callable[[str], None]]] = {}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Question(Exercise):
    """A question with one right choice."""

    #: Each choice with the feedback that it gets. They are lettered a, b, c, ... in this order.
    choices: Mapping[str, str]
    #: The letter of the right choice, unless it is kept from students.
    right: str | None

    @property
    def feedback(self) -> dict[str, str]:
        """The feedback for each letter."""
        return dict(zip(ascii_lowercase, self.choices.values(), strict=False))

    def statement(self) -> str:
        """Return the question and its choices, as Markdown."""
        lettered = zip(self.feedback, self.choices, strict=True)
        return f"{self.task}\n\n" + "\n".join(f"- **{a}.** {choice}" for a, choice in lettered)

    def check(self, answer: Any) -> Verdict:
        """Choose a letter, as a click does, and give its feedback."""
        outcome = super().check(answer)
        if (letter := _letter(answer)) in self.feedback:
            record(self.id, outcome.status, letter)
            for show in _watchers.get(self.id, ()):
                show(letter)
        return outcome

    def grade(self, answer: Any = None) -> None:
        """Raise ``AssertionError`` unless the given letter, or else the chosen one, is right."""
        super().grade(_letter(answer) or recorded(self.id)[1])

    def judge(self, answer: Any) -> Verdict:  # noqa: D102
        if (letter := _letter(answer)) not in self.feedback:
            letters = ", ".join(f'`"{letter}"`' for letter in self.feedback)
            return verdict("wrong" if letter else "not attempted", f"Answer one of {letters}.")
        if self.right is None:
            return verdict("answered", "This question is marked after you hand in.")
        return verdict("correct" if letter == self.right else "wrong", self.feedback[letter])

    def worked(self) -> tuple[str, ...]:  # noqa: D102
        return (f"**{self.right}.** {self.feedback[self.right]}",) if self.right else ()

    def handed_out(self, *, for_grading: bool = False) -> Self:  # noqa: D102
        if self.release or for_grading:
            return self
        return replace(self, right=None, choices=dict.fromkeys(self.choices, ""))

    def html(self) -> str:
        """Return the question with its buttons and replies, for `cards` to bring to life."""
        from gsptutor.course.cards import after, choice, rendered

        html = rendered(self.task)
        for letter, text in zip(self.feedback, self.choices, strict=True):
            reply = self._pointing_to_the_hint(self.judge(letter))._repr_markdown_()
            html += choice(letter, f"**{letter}.** {text}") + after(letter, rendered(reply))
        return html + rendered(self.buttons())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from gsptutor.course.cards import Card, is_live, show

        if not is_live():
            return show(self.statement(), self.html)
        card = Card(html=self.html(), receipt=self.points > 0)
        show(self.statement(), widget=card)
        # A widget cannot write in its cell, so grading reads the choice from this second output.
        receipt = display(display_id=True)

        def chosen(letter: str) -> None:
            card.choice = letter
            if letter and self.points:
                text = f"Answer {letter} is recorded here. Save, and hand in with outputs showing."
                bundle = {"text/html": f'<small class="gsp-receipt-{letter}">{text}</small>'}
                receipt.update(bundle, raw=True, metadata={"gsptutor": {self.id: letter}})

        # A notebook that has moved to another machine has its receipts, but not its store.
        if not recorded(self.id)[1] and len(own := own_notebooks()) == 1:
            saved = (receipts_in(cell).get(self.id) for cell in cells_in(own[0]))
            self.check(next(filter(None, saved), None))
        chosen(recorded(self.id)[1])
        _watchers.setdefault(self.id, []).append(chosen)
        card.observe(lambda change: self.check(change.new), "choice")
        return None


def _letter(answer: Any) -> str:
    return "" if answer is None or answer is ... else str(answer).strip(" ().").lower()
