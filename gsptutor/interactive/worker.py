"""Slow work on another thread, so that the controls stay alive."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from queue import SimpleQueue
from time import monotonic

from gsptutor.graph.progress import reporting_to

#: Seconds between reports of progress.
_REPORT_EVERY = 0.15


class Stopped(BaseException):
    """Ends work that is no longer wanted. As with an interrupt, ``except Exception`` lets it by."""


class Job:
    """Work that can be watched and stopped."""

    def __init__(self, work: Callable[[], None], on_progress: Callable[[], None]) -> None:
        self.share, self.done = 0.0, threading.Event()
        self._work, self._on_progress = work, on_progress
        self._began = self._reported = self._grace = float("inf")
        self._thread: int | None = None
        self._lock = threading.Lock()

    def drop(self, grace: float = 0.0) -> None:
        """Skip the work, or end it at its first report after it has run for ``grace`` seconds."""
        self._grace = grace

    @property
    def is_dropped(self) -> bool:
        """Whether its result is no longer wanted."""
        return self._grace < float("inf")

    def interrupt(self) -> None:
        """End the work even if it never reports, as a student's endless loop does not."""
        self.drop()
        with self._lock:
            if self._thread is not None:
                thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(Stopped)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
                self._thread = None

    def run(self) -> None:
        """Do the work, unless it has been dropped."""
        if not self.is_dropped:
            self._began = self._reported = monotonic()
            try:
                self._thread = threading.get_ident()
                with reporting_to(self._hear):
                    self._work()
            finally:
                with self._lock:
                    self._thread = None

    def _hear(self, share: float) -> None:
        self.share, now = share, monotonic()
        if now - self._began >= self._grace:
            raise Stopped
        if now - self._reported > _REPORT_EVERY:
            self._reported = now
            self._on_progress()


class Worker:
    """One thread, which does jobs in turn. It never keeps Python from exiting."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="gsptutor", daemon=True)

    def start(self, work: Callable[[], None], on_progress: Callable[[], None]) -> Job:
        """Queue some work, which must catch its own errors."""
        self._jobs.put(job := Job(work, on_progress))
        with suppress(RuntimeError):  # It is running already.
            self._thread.start()
        return job

    def _serve(self) -> None:
        while True:
            job = self._jobs.get()
            with suppress(Stopped, Exception):
                Context().run(job.run)
            job.done.set()
            del job  # Or the last figure could never be freed.


#: All figures share two threads: one draws, and one works out parts that a picture can wait for.
DRAWING, EXTRAS = Worker(), Worker()
