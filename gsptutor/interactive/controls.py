"""Controls beside a picture: what each shows, and what value each event asks for."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, NamedTuple

from gsptutor.graph.checks import check_count, check_number, suggestion
from gsptutor.interactive.canvas import Event
from gsptutor.pictures.marks import alike
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.words import number, short

type Settings = dict[str, Any]

_LEADS = 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8


class Dial(NamedTuple):
    """The values of a control that an exported page holds, and the keys by which it finds them."""

    #: The control as the page has it, perhaps with fewer stops.
    control: Control
    values: Sequence[Any]
    keys: Sequence[Any]
    start: int


@dataclass
class Control:
    """A way for the student to change one setting."""

    _: KW_ONLY
    #: What the page calls it, if not by its setting's name, and what it says on hover.
    label: str = ""
    help: str = ""
    #: The value that it opens at, if the function has no default.
    start: Any = None

    #: Whether its value is the student's work, which undo and the store look after.
    is_work = False

    def spec(self, value: Any) -> dict[str, Any] | None:
        """Describe it for controls.js, unless it has no part beside the picture."""
        return None

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        """Return the settings that an event changes."""
        raise NotImplementedError

    def attach(self, name: str, value: Any, picture: Picture) -> Picture:
        """Return the picture with the marks that this control listens to."""
        return picture

    def checked(self, name: str, value: Any) -> Any:
        """Return a value that was set from code, or say what is wrong with it."""
        return value

    def plain(self, value: Any) -> Any:
        """Return a value in a form that can be written as code, and that ``checked`` accepts."""
        return value

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        """Return at most ``most`` values for an exported page, or None if they cannot be listed."""
        return None


@dataclass
class Slider(Control):
    """A number, from a rising list of stops. Code may set values between them."""

    stops: Sequence[Any]
    #: Writes a value.
    readout: Callable[[Any], str] = lambda value: number(value, 6)

    def spec(self, value: Any) -> dict[str, Any]:
        text = self.readout(value)
        return {
            "kind": "slider",
            "count": len(self.stops),
            "index": self._near(value),
            "text": text,
        }

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {name: self.stops[min(event["index"], len(self.stops) - 1)]}

    def checked(self, name: str, value: Any) -> Any:
        if value in self.stops:
            return value
        if isinstance(self.stops, range):
            return check_count(value, name, self.stops[0], self.stops[-1])
        return check_number(value, name, self.stops[0], self.stops[-1])

    def dial(self, value: Any, picture: Picture, most: int) -> Dial:
        count = min(len(self.stops), most)
        stops = [self.stops[k * (len(self.stops) - 1) // max(count - 1, 1)] for k in range(count)]
        thinned = copy(self)
        thinned.stops = stops
        stops[start := thinned._near(value)] = value
        return Dial(thinned, stops, list(range(count)), start)

    def _near(self, value: Any) -> int:
        """Return the nearest stop. None stands for infinity, as a filter's order does."""

        def size(stop: Any) -> Any:
            return math.inf if stop is None else stop

        above = min(bisect_left(self.stops, size(value), key=size), len(self.stops) - 1)
        is_nearer = above and 2 * size(value) < self.stops[above - 1] + size(self.stops[above])
        return above - bool(is_nearer)


class Log(Slider):
    """A slider over round numbers from ``low`` to ``high``, with equal room for each decade.

    >>> gt.Log(1, 10).stops
    [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0]
    """

    def __init__(self, low: float, high: float, *, label: str = "", help: str = "") -> None:
        low = check_number(low, "The slider's low end", above=0)
        high = check_number(high, "The slider's high end", above=low)
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        rounded = (float(f"{lead}e{k}") for k in decades for lead in _LEADS)
        stops = [low, *(stop for stop in rounded if low < stop < high), high]
        super().__init__(stops, label=label, help=help, start=stops[len(stops) // 2])


class Play(Slider):
    """A slider with play and step buttons.

    Parameters
    ----------
    steps
        The last step, counting from 0; or the steps themselves, rising.
    rate
        Steps a second. None is skipped, so a slow function plays more slowly.
    """

    def __init__(self, steps: int | Iterable[Any], *, rate: float = 5, **look: Any) -> None:
        if not isinstance(steps, Iterable):
            steps = range(check_count(steps, "steps") + 1)
        stops = steps if isinstance(steps, range) else list(steps)
        if not stops:
            raise ValueError("Play needs at least one step.")
        super().__init__(stops, start=stops[0], **look)
        self.rate = check_number(rate, "rate", above=0)

    def spec(self, value: Any) -> dict[str, Any]:
        return super().spec(value) | {"kind": "play", "rate": self.rate}


@dataclass
class Menu(Control):
    """One of several values, by their titles."""

    options: Mapping[str, Any]

    def spec(self, value: Any) -> dict[str, Any]:
        index = self.find(value)
        own = [short(value, 30) if isinstance(value, str) else "Your own"] * (index is None)
        titles = [*self.options, *own]
        return {"kind": "menu", "titles": titles, "index": len(titles) - 1 if own else index}

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {
            name: [*self.options.values(), settings[name]][min(event["index"], len(self.options))]
        }

    def checked(self, name: str, value: Any) -> Any:
        if (index := self.find(value)) is not None:
            return [*self.options.values()][index]
        if isinstance(value, str) and value in self.options:
            return self.options[value]
        hint = suggestion(value, self.options)
        raise ValueError(
            f"{name} cannot be {value!r}.{hint} Choose from: {', '.join(self.options)}."
        )

    def plain(self, value: Any) -> Any:
        index = self.find(value)
        return value if index is None or isinstance(value, str | Real) else [*self.options][index]

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        values, start = [*self.options.values()], self.find(value) or 0
        return Dial(self, values, list(range(len(values))), start) if len(values) <= most else None

    def find(self, value: Any) -> int | None:
        """Return a value's place in the menu, if it has one."""
        return next((k for k, each in enumerate(self.options.values()) if alike(each, value)), None)


@dataclass
class Switch(Control):
    """On or off."""

    def spec(self, value: Any) -> dict[str, Any]:
        return {"kind": "check", "index": int(bool(value))}

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {name: bool(event["index"])}

    def dial(self, value: Any, picture: Picture, most: int) -> Dial | None:
        return Dial(self, [False, True], [0, 1], int(bool(value))) if most > 1 else None


@dataclass
class TextBox(Control):
    """A line of text."""

    is_work = True

    def spec(self, value: Any) -> dict[str, Any]:
        return {"kind": "text", "text": str(value)}

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return {name: event["text"]}


@dataclass
class Action(Control):
    """A button. A function says what a press changes."""

    changes: Callable[[Event, Settings], Settings]
    #: Whether it goes in a row of its own with others like it.
    is_main: bool = False

    def spec(self, value: Any) -> dict[str, Any] | None:
        return {"kind": "answer" if self.is_main else "button"}

    def respond(self, name: str, event: Event, settings: Settings, picture: Picture) -> Settings:
        return self.changes(event, settings)


def evenly(low: float, high: float, step: float) -> list[float]:
    """Return a slider's stops at equal distances.

    >>> evenly(0.1, 0.3, 0.1)
    [0.1, 0.2, 0.3]
    """
    count = check_count(int((high - low) / step + 1e-9), "A slider's number of steps", 0, 1_000_000)
    digits = 9 - math.floor(math.log10(step))
    return [round(float(low + k * step), digits) + 0.0 for k in range(count + 1)]
