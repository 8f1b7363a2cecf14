"""Timing that every benchmark shares."""

import gc
import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One line of the results. Times are in seconds."""

    work: str
    first: float
    later: float
    peer: str = ""
    peer_first: float | None = None
    peer_later: float | None = None
    #: The wanted ratio of the peer's time to ours.
    goal: float | None = None
    note: str = ""


def measure(call, *, seconds=0.5):
    """Return the time of the first call, and the median time of later ones.

    ``call`` should work on objects made for it, so that the first call finds no cache. Work that
    takes over five seconds runs once.
    """
    gc.collect()
    times = []
    while len(times) < 2 or (sum(times[1:]) < seconds and len(times) < 50):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
        if times[0] > 5:
            return times[0], times[0]
    return times[0], statistics.median(times[1:])


def compare(work, ours, peers=None, *, goal=None, note=""):
    """Time ``ours`` beside each of ``peers`` (name to call), and keep the fastest peer."""
    first, later = measure(ours)
    timed = {name: measure(call) for name, call in (peers or {}).items()}
    if not timed:
        return Row(work, first, later, note=note)
    fastest = min(timed, key=lambda name: timed[name][1])
    return Row(work, first, later, fastest, *timed[fastest], goal, note)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1e3 * seconds:.3g} ms"


def table(rows):
    peer = "fastest peer | its later calls | ratio, first | ratio, later"
    yield f"| work | first call | later calls | {peer} | goal | note |"
    yield "|---" * 9 + "|"
    for row in rows:
        cells = [row.work, duration(row.first), duration(row.later), row.peer, "", "", "", ""]
        if row.peer:
            ratio = row.peer_later / row.later
            cells[4:7] = (
                duration(row.peer_later),
                f"{row.peer_first / row.first:.1f}",
                f"{ratio:.1f}",
            )
            cells[7] = (
                f"{row.goal:.2g}, {'met' if ratio >= row.goal else '**missed**'}"
                if row.goal
                else ""
            )
        yield f"| {' | '.join(cells)} | {row.note} |"
