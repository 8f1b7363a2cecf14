"""An explorer at one choice of its settings: the values that follow, and their panels."""

import inspect
import textwrap
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future
from copy import copy
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Self

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.progress import report
from gsptutor.interactive.controls import Action, Control, Play, Settings
from gsptutor.interactive.worker import EXTRAS, Job
from gsptutor.pictures.charts import notice
from gsptutor.pictures.drawing import Drawing, drawing_of
from gsptutor.pictures.marks import Panel
from gsptutor.pictures.picture import Layout, Picture

#: On a larger graph the picture does not wait for its slow values.
QUICK_NODES = 600


class NotYetError(Exception):
    """A value is still being worked out or, if there is a message, could not be."""


@dataclass
class Entry:
    """A derived value, or the promise of one, and the inputs that it came from."""

    inputs: list[Any]
    value: Future[Any]
    job: Job | None = None


class derived[T]:
    """A value that is computed again only when its inputs change.

    The function's parameters name its inputs: settings, or other derived values.
    """

    def __init__(self, function: Callable[..., T]) -> None:
        self._function, self._inputs = function, list(inspect.signature(function).parameters)
        self.name = function.__name__

    def __get__(self, scene: Scene, owner: object = None) -> T:
        if scene is None:
            return self
        given = vars(scene.settings)
        inputs = [given[name] if name in given else getattr(scene, name) for name in self._inputs]
        entry = scene.cache.get(self)
        is_fresh = entry and all(map(same, entry.inputs, inputs, strict=True))
        may_wait = scene.on_news is not None and self.name in scene.unhurried()
        if not (entry and is_fresh and (may_wait or entry.value.done())):
            if entry and entry.job:
                entry.job.drop()
            entry = Entry(inputs, Future())
            if may_wait and scene.on_news:
                entry.job = EXTRAS.start(lambda: self._work(entry, scene.on_news), scene.on_news)
            else:
                entry.value.set_result(self._function(*inputs))
            scene.cache[self] = entry
        if not entry.value.done():
            scene.awaited[(self._function.__doc__ or "").strip(".")] = entry
            raise NotYetError
        if may_wait and (error := entry.value.exception()):
            raise NotYetError(str(error))
        value: T = entry.value.result()
        vars(scene)[self.name] = value
        return value

    def _work(self, entry: Entry, on_news: Any) -> None:
        time.sleep(0.1)  # While a slider is being dragged, this job is soon dropped for the next.
        report(0)
        try:
            entry.value.set_result(self._function(*entry.inputs))
        except Exception as error:  # It is raised again where the value is read.
            entry.value.set_exception(error)
        on_news()


def same(a: object, b: object) -> bool:
    """Tell whether two settings are surely equal. Containers must be the very same object."""
    return a is b or (type(a) is type(b) and isinstance(a, int | float | str) and a == b)


class Scene(ABC):
    """What an explorer shows at one choice of settings. A change of settings makes a new one.

    The panel called ``name`` comes from the method ``name_panel``.
    """

    #: Each row names the panel in each column. Then the shares of the width and of the height.
    grid: Sequence[str]
    columns: Sequence[float]
    rows: Sequence[float] = (1,)
    #: Whether the picture is of the setting ``graph``.
    shows_graph = True

    def __init__(
        self, settings: Settings, cache: dict[Any, Entry], on_news: Callable[[], None] | None
    ) -> None:
        self.settings, self.cache = SimpleNamespace(**settings), cache
        self.graph: Graph = settings["graph"]
        #: Hears of slow values as they come. Without it, the scene waits for them.
        self.on_news = on_news
        #: The slow values that are still to come, by what is being done.
        self.awaited: dict[str, Entry] = {}

    @abstractmethod
    def controls(self) -> Mapping[str, Control | None]:
        """Return the controls that matter now, by the names of their settings."""

    @abstractmethod
    def caption(self) -> str:
        """Say in plain words what the picture shows."""

    @abstractmethod
    def result(self) -> Any:
        """Return the engine's result behind the picture."""

    def shown(self) -> Settings:
        """Return what controls should show where a setting is left to its default."""
        return {}

    def unhurried(self) -> Collection[str]:
        """Name the derived values that the picture does not wait for."""
        return ()

    def steps(self) -> tuple[Sequence[int], int] | None:
        """Return the stops of the setting ``step``, and the one that it opens at."""
        return None

    @property
    def step(self) -> int:
        """The step on view: the setting, brought within its stops."""
        stops, opening = self.steps() or ([0], 0)
        step = opening if self.settings.step is None else check_count(self.settings.step, "step")
        return min(max(step, stops[0]), stops[-1])

    @property
    def drawing(self) -> Drawing:
        """The graph's positions, and marks to lay over them."""
        return drawing_of(self.graph)

    def patient(self) -> Self:
        """Return the same scene, but one that waits for its slow values."""
        scene = copy(self)
        scene.on_news = None
        return scene

    def play(self, label: str, rate: float, readout: Callable[[int], str]) -> Play | None:
        """Return the control for the setting ``step``, unless it has only one stop."""
        stops = (self.steps() or ([0], 0))[0]
        return (
            Play(stops, rate=rate, label=label, help="Play, or step.", readout=readout)
            if len(stops) > 1
            else None
        )

    @classmethod
    def panel_names(cls) -> list[str]:
        """Name the panels, in reading order."""
        return list(dict.fromkeys(" ".join(cls.grid).split()))

    def picture(self, wanted: Iterable[str] | None, before: Picture) -> Picture:
        """Draw the panels. One whose values are still to come stays as it was before."""
        grid, names = [row.split() for row in self.grid], self.panel_names()
        chosen = [name for name in wanted or () if name in names]
        panels = tuple(replace(self._panel(name, before), name=name) for name in chosen or names)
        places = [[names.index(name) for name in row] for row in grid]
        layout = None if chosen else Layout(places, self.columns, self.rows, 1040, 470)
        return Picture(panels, self.caption(), layout)

    def _panel(self, name: str, before: Picture) -> Panel:
        try:
            panel: Panel = getattr(self, f"{name}_panel")()
        except NotYetError as wait:
            if wait.args:
                return notice(name.capitalize(), *textwrap.wrap(str(wait), 36, max_lines=5))
            old = next((each for each in before.panels if each.name == name), None)
            panel = old or notice(name.capitalize(), "This is being", "worked out.")
            return replace(panel, title=panel.title.removesuffix(" (updating)") + " (updating)")
        return panel


def button(label: str, help: str, **changes: Any) -> Action:
    """Return a button that makes fixed changes."""
    return Action(lambda event, settings: changes, label=label, help=help)


def reseed(label: str) -> Action:
    """Return a button that takes the next seed."""
    return Action(
        lambda event, settings: {"seed": settings["seed"] + 1}, label=label, help="Draw again."
    )
