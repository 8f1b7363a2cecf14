"""Slow work on another thread, so that the controls stay alive."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from contextvars import copy_context
from time import monotonic
from typing import Any

from gsptutor.graph.types import Progress

#: Seconds between reports of progress.
_REPORT_EVERY = 0.15


class Job:
    """Work that calls ``progress`` now and then, and so can be watched and stopped."""

    def __init__(self, title: str, work: Callable[[Progress], Any]) -> None:
        self.title, self.share, self.stopped = title, 0.0, False
        self.future: Future[Any] = Future()
        #: Called from the middle of the work, so it must never wait for a lock.
        self.on_progress: Callable[[Job], None] | None = None
        self._reported = monotonic()
        # In ipykernel 7.0 a thread can reach the page only from a copy of the caller's context.
        threading.Thread(target=copy_context().run, args=[self._run, work], daemon=True).start()

    def wait(self, seconds: float) -> None:
        """Give the work this long to finish."""
        wait([self.future], seconds)

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            result = work(self._progress)
        except Exception as error:  # It is raised again where the result is read.
            self.future.set_exception(error)
        else:
            self.future.set_result(result)

    def _progress(self, share: float) -> None:
        if self.stopped:
            raise CancelledError
        self.share = share
        if self.on_progress and monotonic() - self._reported > _REPORT_EVERY:
            self._reported = monotonic()
            self.on_progress(self)
