"""Undo, redo, and the work that an earlier run of the cell left behind."""

from collections import deque

from gsptutor import store
from gsptutor.interactive.controls import Settings

_MOST_UNDOS = 200


class History:
    """The states before and after the present one. Work is given as code, by setting."""

    def __init__(self, place: str) -> None:
        self._place = self._key = place
        self._past: deque[Settings] = deque(maxlen=_MOST_UNDOS)
        self._future: deque[Settings] = deque()
        self._untouched: dict[str, str] = {}
        #: Earlier work that is on offer.
        self.earlier: dict[str, str] | None = None

    def note(self, settings: Settings) -> None:
        """Remember the state that is about to be left."""
        self._past.append(settings)
        self._future.clear()

    def forget(self, settings: Settings) -> None:
        """Take back a note, since the state was not left after all."""
        if self._past and self._past[-1] is settings:
            self._past.pop()

    def step(self, settings: Settings, *, back: bool) -> Settings:
        """Return the state before or after this one, if there is one."""
        source, target = (self._past, self._future) if back else (self._future, self._past)
        if not source:
            return settings
        target.append(settings)
        return source.pop()

    def look_for_work(self, subject: str, work: dict[str, str]) -> None:
        """Turn to a subject, such as a graph, and offer any other work that was done on it."""
        self._key, self._untouched = f"figure {self._place} {subject}", work
        kept = store.recall(self._key) if work and self._place else None
        is_other = isinstance(kept, dict) and kept.keys() == work.keys() and kept != work
        self.earlier = kept if is_other else None

    def keep(self, work: dict[str, str]) -> None:
        """Store the work. Resetting or clearing does not wipe what is stored."""
        if self._place and work != self._untouched and set(work.values()) - {"[]", "{}", "None"}:
            store.remember(self._key, work)

    def tools(self) -> dict[str, bool]:
        """Tell which buttons can be pressed."""
        return {"undo": bool(self._past), "redo": bool(self._future), "restore": bool(self.earlier)}
