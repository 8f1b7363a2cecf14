import inspect
import time

import pytest

from gsptutor.graph import progress as module
from gsptutor.graph.progress import interruptibly, report, reporting_to, stage, track, watched


@watched
def work():
    for _ in track(range(2)):
        report(0.5)
    return "done"


def stop(share):
    raise KeyboardInterrupt


def test_nested_work_reports_its_share_of_the_whole_and_never_steps_back():
    heard = []
    with reporting_to(heard.append):
        with stage(0.5, 1):
            work()
        report(0.1)
    report(1)
    assert heard == [0.5, 0.5, 0.625, 0.75, 0.875, 0.875]


def test_the_keyword_comes_before_an_outer_listener():
    heard = []
    with reporting_to(stop):
        assert work(progress=heard.append) == "done"
    assert heard == [0, 0.25, 0.5, 0.75]


def test_help_shows_the_keyword():
    solve = watched(lambda g, *, hops=3, **options: None)
    assert str(inspect.signature(solve)) == "(g, *, hops=3, progress=None, **options)"


def test_a_listener_stops_the_work_and_is_then_forgotten():
    with pytest.raises(KeyboardInterrupt):
        work(progress=stop)
    assert work() == "done"


def test_one_long_call_can_be_stopped_and_passes_on_its_result_or_error():
    with pytest.raises(KeyboardInterrupt), reporting_to(stop):
        interruptibly(time.sleep, 60)
    assert interruptibly(max, 1, 2) == 2
    with pytest.raises(ValueError, match="invalid literal"):
        interruptibly(int, "x")


@pytest.mark.parametrize(
    ("delay", "waiting", "options", "shown"),
    [
        (-1, True, {}, True),
        (60, True, {}, False),
        (-1, False, {}, False),
        (-1, True, {"progress": False}, False),
    ],
)
def test_a_bar_shows_only_for_slow_work_that_someone_waits_for(
    monkeypatch, capsys, delay, waiting, options, shown
):
    monkeypatch.setattr(module, "BAR_DELAY", delay)
    monkeypatch.setattr(module, "_someone_is_waiting", lambda: waiting)
    work(**options)
    assert ("work:" in capsys.readouterr().err) == shown
