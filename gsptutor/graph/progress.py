"""Progress of long work, kept out of the mathematics.

A loop says how far it is with ``track`` or ``report``. Who hears of it is held in a context
variable, which ``reporting_to`` and ``watched`` set. The listener may raise to stop the work.

>>> with reporting_to(print):
...     for half in track("ab"):
...         report(0.5)
0.0
0.25
0.5
0.75
"""

import sys
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from threading import Thread
from time import monotonic
from typing import Any, Protocol, cast, overload

from gsptutor.graph.types import Progress

#: Seconds of work before a bar appears.
BAR_DELAY = 1.0


@dataclass
class _Watch:
    """A listener, and the part of the whole job that the running code stands for."""

    listener: Progress
    start: float = 0.0
    width: float = 1.0
    furthest: float = 0.0


_watch: ContextVar[_Watch | None] = ContextVar("progress", default=None)


def report(share: float) -> None:
    """Say that this share of the current stage is done. The listener never hears a step back."""
    if watch := _watch.get():
        watch.furthest = max(watch.furthest, min(watch.start + watch.width * share, 1.0))
        watch.listener(watch.furthest)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Let the block stand for the work from share ``start`` to share ``end``."""
    report(start)
    watch = _watch.get() or _Watch(_silent)
    outer_start, outer_width = watch.start, watch.width
    watch.start, watch.width = outer_start + outer_width * start, outer_width * (end - start)
    try:
        yield
    finally:
        watch.start, watch.width = outer_start, outer_width


def track[T](items: Collection[T]) -> Iterator[T]:
    """Yield the items, with each turn of the loop as one of equal stages."""
    for done, item in enumerate(items):
        with stage(done / len(items), (done + 1) / len(items)):
            yield item


@contextmanager
def reporting_to(listener: Progress) -> Iterator[None]:
    """Call the listener with the share done, from 0 to 1, while the block runs."""
    with _watch.set(_Watch(listener)):
        yield


class Watched[**P, R](Protocol):
    """What type checkers see of a function or method that also takes ``progress=``."""

    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R: ...
    @overload
    def __call__(self, *args: Any, progress: Progress | bool | None, **kwargs: Any) -> R: ...
    def __get__(self, instance: object, owner: type) -> Callable[..., R]: ...


def watched[**P, R](function: Callable[P, R]) -> Watched[P, R]:
    """Give a public function the keyword ``progress=``, a listener for the share done.

    Without one, progress goes to whoever listens already, or else to a bar. ``False`` hides that.
    """

    @wraps(function)
    def call(*args: Any, progress: Progress | bool | None = None, **kwargs: Any) -> R:
        with ExitStack() as stack:
            if callable(progress):
                stack.enter_context(reporting_to(progress))
            elif not _watch.get():
                bar = _silent if progress is False else _late_bar(function.__name__, stack)
                stack.enter_context(reporting_to(bar))
            return function(*args, **kwargs)

    own = signature(function)  # Show the keyword in help() and the reference, before any **options.
    listed = [*own.parameters.values(), Parameter("progress", Parameter.KEYWORD_ONLY, default=None)]
    vars(call)["__signature__"] = own.replace(parameters=sorted(listed, key=lambda p: p.kind))
    return cast("Watched[P, R]", call)


def interruptibly[R](function: Callable[..., R], *args: Any) -> R:
    """Wait for one long call into NumPy, which by itself can neither report nor be interrupted.

    It runs on another thread. After an interrupt it finishes there, and its result is dropped.
    """
    result: Future[R] = Future()

    def run() -> None:
        try:
            result.set_result(function(*args))
        except Exception as error:  # It is raised again in the waiting thread.
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    waits = 0
    while not wait([result], timeout=0.1).done:
        waits += 1
        report(waits / (waits + 30))
    return result.result()


def _silent(share: float) -> None:
    """Report to nobody."""


def _late_bar(title: str, cleanup: ExitStack) -> Progress:
    """Return a listener that draws a bar once the work has proved slow."""
    due, bar = monotonic() + BAR_DELAY, None

    def show(share: float) -> None:
        nonlocal bar
        if bar is None and monotonic() > due and _someone_is_waiting():
            from tqdm.auto import tqdm

            style = "{l_bar}{bar}| {elapsed}"
            bar = cleanup.enter_context(tqdm(total=1, desc=title, leave=False, bar_format=style))
            cleanup.callback(setattr, bar, "n", 1)  # Or a notebook keeps it, as unfinished.
        if bar is not None:
            bar.update(share - bar.n)

    return show


def _someone_is_waiting() -> bool:
    """Tell a terminal, or a cell that a person ran, from a log file or a batch run."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return bool(getattr(shell, "parent_header", {}).get("content", {}).get("allow_stdin"))
    return sys.stderr is not None and sys.stderr.isatty()
