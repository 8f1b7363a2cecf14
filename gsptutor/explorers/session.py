"""An explorer's state, and how it changes: wholly, or not at all."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from gsptutor.explorers.jobs import Job
from gsptutor.explorers.view import Changes, NotReadyError, Track, View
from gsptutor.views.canvas import Canvas, Reel
from gsptutor.views.scene import Scene

log = logging.getLogger("gsptutor")

#: Frames are preloaded in batches of this many seconds' work, so that no control waits for long.
_BATCH = 0.02


class Session:
    """Keeps a canvas in step with the settings.

    ``view`` has the settings asked for, and ``drawn`` those on the canvas. They differ only while
    a job runs, and if that fails or is stopped, the settings go back.
    """

    def __init__(
        self,
        settings: Changes,
        view_type: Callable[[Changes], type[View]],
        on_change: Callable[[View], None],
    ) -> None:
        self._view_type, self._on_change = view_type, on_change
        self._lock = threading.RLock()
        self._version = self.zoom_resets = 0
        self.view = self.drawn = view_type(settings)(settings, {}, may_defer=False)
        self._track, self.scene = _look(self.view, settings)
        self.canvas = Canvas(self.frame())
        self.canvas.on_msg(lambda _, message, buffers: self._receive(message))
        self.canvas.observe(lambda change: self._seek(change.new), "position")
        self.canvas.observe(lambda change: self._drag(*change.new[1:3]), "dragged")

    def change(self, changes: Changes, *, may_defer: bool) -> None:
        """Change settings and redraw. If that fails, raise, and change nothing."""
        with self._lock:
            settings = vars(self.view.settings) | changes
            view = self._view_type(settings)(settings, self.view.cache, may_defer=may_defer)
            try:
                track, scene = _look(view, {} if may_defer else changes)
            except NotReadyError:
                self._adopt(view, self.drawn)
            except BaseException:
                self._adopt(self.view if changes else self.drawn, self.drawn, discard=view)
                raise
            else:
                only_slid = changes.keys() == {track.setting} and self.view is self.drawn
                self._version += not (only_slid and track.values == self._track.values)
                self._track, self.scene = track, scene
                self.canvas.show(self.frame())
                self._adopt(view, view)
            if changes:
                self.canvas.error = ""

    @contextmanager
    def errors_shown(self, *, swallow: bool) -> Iterator[None]:
        """Show any error in the picture. Those of a callback would otherwise be seen by no one."""
        try:
            with self._lock:
                yield
        except Exception as error:
            is_input = isinstance(error, ValueError | TypeError | OSError)
            self.canvas.error = str(error) if is_input else f"{type(error).__name__}: {error}"
            if not swallow:
                raise
            log.log(logging.INFO if is_input else logging.ERROR, "%s", error, exc_info=True)
            self._on_change(self.view)

    def finished(self) -> View:
        """Wait for all work, and return a view whose scenes lack nothing."""
        with self._lock:
            if self.view is not self.drawn:
                self.change({}, may_defer=False)
            view = type(self.view)(vars(self.view.settings), self.view.cache, may_defer=False)
            view.cache, view.is_thorough = self.view.cache, True
            return view

    def frame(self, scene: Scene | None = None) -> dict[str, Any]:
        """Return a scene, by default the one on view, with the state of the main slider."""
        _, label, values, current, rate, _ = self._track
        reel = Reel(label, len(values), rate, self._version, self.zoom_resets)
        return reel.around(scene or self.scene, values.index(current))

    def follow_jobs(self) -> None:
        """Show the progress of the work that the picture waits for, and redraw when it ends."""
        with self.errors_shown(swallow=True):
            jobs = [job for job in self.view.awaited if not job.stopped]
            if any(job.future.done() for job in jobs):
                self.change({}, may_defer=True)
            elif not jobs:
                self.canvas.busy = []
            else:
                self._report(jobs[0])
                if not jobs[0].on_progress:
                    jobs[0].on_progress = self._report
                    jobs[0].future.add_done_callback(lambda _: self.follow_jobs())

    def close(self) -> None:
        """Stop all work, and let go of all that can be computed again."""
        with self._lock:
            for view in (self.view, self.drawn):
                for job in _jobs(view):
                    job.stopped = True
                view.cache.clear()

    def _report(self, job: Job) -> None:
        if job in self.view.awaited:
            self.canvas.busy = [job.title, round(job.share, 2)]

    def _adopt(self, view: View, drawn: View, discard: View | None = None) -> None:
        for job in _jobs(self.view, self.drawn, discard or view) - _jobs(view, drawn):
            job.stopped = True
        self.view, self.drawn = view, drawn
        self._on_change(view)
        self.follow_jobs()

    def _seek(self, position: int) -> None:
        with self.errors_shown(swallow=True):
            setting, _, values, current, *_ = self._track
            if position >= len(values):  # It was sent before the page saw a shorter track.
                self.canvas.position = values.index(current)
            elif values[position] != current and type(self.view) is type(self.drawn):
                self.change({setting: values[position]}, may_defer=True)

    def _click(self, action: str, index: int, shift: bool) -> None:
        view, drawn = self.view, self.drawn
        if view.settings.graph is not drawn.settings.graph or type(view) is not type(drawn):
            return  # The click was on a picture that is about to be replaced.
        try:
            changes = view.click(action, index, shift)  # It knows of clicks not yet drawn.
        except NotReadyError:
            changes = drawn.click(action, index, shift)
        if changes:
            self.change(changes, may_defer=True)

    def _drag(self, index: int, share: float) -> None:
        with self.errors_shown(swallow=True):
            self.change(self.view.drag(index, share), may_defer=True)

    def _receive(self, message: dict[str, Any]) -> None:
        with self.errors_shown(swallow=True):
            match message:
                case {"type": "hello", "serial": serial}:
                    self.canvas.catch_up(serial)
                case {"type": "frames", "version": self._version, "first": first}:
                    self.canvas.preload(first, self._batch(first))
                case {"type": "click", "action": action, "index": index, "shift": shift}:
                    # A page that has yet to see the last click would take the slider back.
                    if message["version"] == self._version:
                        self._seek(message["position"])
                    self._click(action, index, shift)
                case {"type": "stop"}:
                    for job in self.view.awaited:
                        job.stopped = True
                    self._adopt(self.drawn, self.drawn)

    def _batch(self, first: int) -> Iterator[Scene]:
        deadline = monotonic() + _BATCH
        for value in self._track.values[first:]:
            try:
                yield self.drawn.scene(value)
            except NotReadyError, ValueError:
                return  # The student will hear of it on reaching this frame.
            if monotonic() > deadline:
                return


def _look(view: View, changes: Changes) -> tuple[Track, Scene]:
    """Draw a view, with its main setting brought within the track unless code just asked for it."""
    track = view.track()
    asked = changes.get(track.setting)
    if asked is not None and asked != track.current:
        low, high = track.values[0], track.values[-1]
        raise ValueError(f"{track.setting} must be from {low} to {high}, not {asked}.")
    if not track.stands_in:
        setattr(view.settings, track.setting, track.current)
    return track, view.scene(track.current)


def _jobs(*views: View) -> set[Job]:
    values = (value for view in views for _, value in view.cache.values())
    return {value for value in values if isinstance(value, Job) and not value.future.done()}
