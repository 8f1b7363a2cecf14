"""The prediction, whose outcome shows only once the student has guessed or skipped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from numbers import Integral, Real
from typing import Any

import gsptutor as gt
from gsptutor.course.record import record, recorded
from gsptutor.graph.core import Graph


@dataclass(frozen=True, repr=False, eq=False)
class Prediction:
    """A guess and its outcome. `gsptutor.predict` describes the fields."""

    id: str
    prompt: str
    among: Any
    answer: Any
    why: str
    show: Sequence[Any]
    marked: Sequence[Any]

    def __post_init__(self) -> None:
        match self.among:
            case tuple((Real() as low, Real() as high, *step)) if low < high and len(step) < 2:
                fits = all(isinstance(x, Real) and low <= x <= high for x in self._answers)
            case Graph() | list([_, _, *_]):
                fits = all(answer in self._options for answer in self._answers)
            case _:
                raise ValueError(
                    "A guess is made among a list of choices, the nodes of a graph, or the numbers"
                    f" in a tuple (min, max) or (min, max, step), not {self.among!r}."
                )
        if not fits:
            raise ValueError(f"The answer to {self.id!r}, {self.answer!r}, cannot be guessed.")

    def __repr__(self) -> str:
        return f"Prediction {self.id!r}: {self.prompt}"

    @property
    def _options(self) -> list[Any]:
        """The choices or the nodes. A choice is kept as its place in this list."""
        among = self.among
        return [] if isinstance(among, tuple) else list(getattr(among, "nodes", among))

    @property
    def _answers(self) -> list[Any]:
        if self.answer is None:
            return []
        return self.answer if isinstance(self.answer, list) else [self.answer]

    def html(self) -> str:
        """Return the prompt, the controls and the replies, for `cards` to bring to life."""
        from gsptutor.course.cards import after, choice, rendered

        if isinstance(self.among, list):
            controls = "".join(choice(str(n), str(text)) for n, text in enumerate(self.among))
        else:
            controls = f"<form>{self._field()}<button>That is my guess</button></form>"
        right = [self._options.index(answer) for answer in self._answers if self._options]
        answer = " or ".join(map(self._name, self._answers))
        quiet = '<button type="button" class="gsp-quiet" value="{}">{}</button>'.format
        return "".join(
            [
                rendered(f"**Predict.** {self.prompt}"),
                after("", controls + quiet("skip", "Skip, and show me")),
                after("guess", '<p>You said: <span class="gsp-said"></span></p>'),
                *(after(str(place), "<p><b>✓ Well predicted.</b></p>") for place in right),
                after(
                    "*",
                    rendered(f"**The answer:** {answer}" if answer else "")
                    + rendered(self.why)
                    + quiet("", "Hide, and guess again"),
                ),
            ]
        )

    def _name(self, answer: Any) -> str:
        if isinstance(self.among, Graph):  # As entities, so that a name is never read as Markdown.
            return "node " + "".join(f"&#{ord(letter)};" for letter in str(answer))
        return f"{answer:.4g}" if isinstance(answer, float) and answer < 1e4 else str(answer)

    def _field(self) -> str:
        if isinstance(self.among, Graph):
            names = (escape(f"node {node}") for node in self._options)
            options = "".join(
                f'<option value="{n}">{name}</option>' for n, name in enumerate(names)
            )
            return (
                'Click a node below, or choose one: <select name="guess" aria-label="Your guess"'
                f' required><option value=""></option>{options}</select>'
            )
        low, high, *step = self.among
        whole = isinstance(low, Integral) and isinstance(high, Integral)
        step = step[0] if step else 1 if whole else f"{(high - low) / 100:.2g}"
        limits = f'min="{low}" max="{high}" value="{low}" aria-label="Your guess"'
        return (
            f'<input type="range" {limits} step="{step}">'
            f'<input type="number" name="guess" {limits} step="any" required>'
        )

    def _picker(self) -> Any:
        """Return the graph as a live figure on which a node is clicked."""
        picture = gt.draw(self.among, marked=self.marked)
        return gt.live(lambda node: picture, node=gt.Click(None, help="Click your guess."))

    def _page(self) -> str:
        from gsptutor.course.cards import after

        picker = self._picker().html() if isinstance(self.among, Graph) else ""
        outcome = "".join(part.html() for part in self.show)
        return self.html() + after("", picker) + after("*", outcome)

    def _ipython_display_(self) -> None:
        from ipywidgets import VBox, Widget

        from gsptutor.course.cards import Card, is_live, show

        listed = self.among if isinstance(self.among, list) else []
        still = f"**Predict.** {self.prompt}\n" + "".join(f"\n- {text}" for text in listed)
        if not is_live():
            return show(still, self._page)
        card, box = Card(html=self.html(), choice=recorded(self.id)[1]), VBox()

        @cache
        def outcome() -> list[Any]:
            return [p if isinstance(p, Widget) else gt.live(_returning(p)) for p in self.show]

        def clicked(change: Any) -> None:
            card.choice = str(self._options.index(change.new))

        def arrange() -> None:
            below = outcome() if card.choice else []
            if not card.choice and isinstance(self.among, Graph):
                below = [self._picker()]
                below[0].observe(clicked, "node")
            box.children = [card, *below]

        def chosen(change: Any) -> None:
            record(self.id, "answered" if change.new else "not attempted", change.new)
            arrange()

        arrange()
        card.observe(chosen, "choice")
        return show(still, widget=box)


def _returning(picture: Any) -> Callable[[], Any]:
    return lambda: picture
