"""An explorer at one choice of its settings, and the values that follow from them."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from gsptutor.explorers.jobs import Job
from gsptutor.explorers.settings import same
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.progress import silent
from gsptutor.graph.types import Progress
from gsptutor.views.drawing import Drawing
from gsptutor.views.scene import Scene

T = TypeVar("T")
type Changes = dict[str, Any]

#: Work that a control starts gets this many seconds before a progress bar takes over.
_PATIENCE = 0.08


class NotReadyError(Exception):
    """A value is still being worked out."""


class Track(NamedTuple):
    """The setting that the main slider moves, and the values that it stops at."""

    setting: str
    label: str
    values: Sequence[Any]
    current: Any
    #: Frames a second, when played.
    rate: float = 5
    #: Whether ``current`` only stands in for a setting that should stay unset.
    stands_in: bool = False


class derived[T]:
    """A value that is computed again only when its inputs change.

    The function's parameters name its inputs: settings, or other derived values. One that takes
    ``progress`` is slow: it may run as a job, whose title is the first line of its docstring.
    """

    def __init__(self, function: Callable[..., T]) -> None:
        self._function = function
        parameters = inspect.signature(function).parameters
        self._inputs = [name for name in parameters if name != "progress"]
        self._is_slow = "progress" in parameters
        self._title = (function.__doc__ or "Working").splitlines()[0].rstrip(".")

    def __get__(self, view: View, owner: object = None) -> T:
        if view is None:
            return self
        given = vars(view.settings)
        inputs = [given[name] if name in given else getattr(view, name) for name in self._inputs]
        before, value = view.cache.get(self, (None, None))
        is_stale = before is None or not all(map(same, before, inputs, strict=False))
        if is_stale or (isinstance(value, Job) and value.stopped and not view.is_hurried):
            work = partial(self._function, *inputs)
            if not self._is_slow:
                value = work()
            elif view.may_defer:
                value = Job(self._title, work)
                value.wait(0 if view.is_hurried else _PATIENCE)
            else:
                value = work(silent)
            view.cache[self] = inputs, value
        if isinstance(value, Job):
            if view.may_defer and (value.stopped or not value.future.done()):
                view.awaited.extend([] if value.stopped else [value])
                raise NotReadyError
            value.stopped = value.future.exception() is not None  # A failure is told once.
            value = value.future.result()
        return value  # type: ignore[no-any-return]


class View(ABC):
    """What an explorer shows at one choice of settings. A change of settings makes a new one."""

    #: Whether the picture is of the setting ``graph``, and so needs the graph picker.
    shows_graph = True

    def __init__(self, settings: Changes, cache: Mapping[Any, Any], *, may_defer: bool) -> None:
        self.settings = SimpleNamespace(**settings)
        #: Each derived value, with the inputs that it came from.
        self.cache = dict(cache)
        #: Whether slow work may be left to a job, and whether the picture can do without it.
        self.may_defer, self.is_hurried = may_defer, False
        #: Whether even the extras of the picture must be waited for.
        self.is_thorough = False
        self.awaited: list[Job] = []

    @derived
    @staticmethod
    def drawing(graph: Graph, progress: Progress) -> Drawing:
        """Laying out the graph."""
        return Drawing(graph)

    @abstractmethod
    def controls(self) -> Iterable[str]:
        """Name the controls that matter now."""

    @abstractmethod
    def track(self) -> Track:
        """Describe the main slider."""

    @abstractmethod
    def scene(self, at: Any) -> Scene:
        """Return the picture with the main slider at this value."""

    @abstractmethod
    def result(self) -> Any:
        """Return the engine's result behind the picture."""

    def click(self, action: str, index: int, shift: bool) -> Changes:
        """Return the settings that a click on a point changes."""
        return {}

    def drag(self, index: int, share: float) -> Changes:
        """Return the settings that dragging a bar changes."""
        return {}

    def menus(self) -> dict[str, Mapping[str, Any]]:
        """Return the entries of those dropdowns that depend on the graph."""
        return {}

    def shown_values(self) -> Changes:
        """Return what controls should show where a setting is left to its default."""
        return {}

    def if_ready(self, name: str) -> Any:
        """Return a derived value that the picture can do without, or None while it is coming."""
        if self.is_thorough:
            return getattr(self, name)
        was = self.may_defer
        self.may_defer = self.is_hurried = True
        try:
            return getattr(self, name)
        except NotReadyError:
            return None
        finally:
            self.may_defer, self.is_hurried = was, False

    def steps(self, label: str, stops: Sequence[int], opening: int, rate: float = 5) -> Track:
        """Return a track for the setting ``step``, which is at ``opening`` until it is set."""
        step = opening if self.settings.step is None else check_count(self.settings.step, "step")
        step = min(max(step, stops[0]), stops[-1])
        return Track("step", label, stops if step in stops else sorted([*stops, step]), step, rate)
