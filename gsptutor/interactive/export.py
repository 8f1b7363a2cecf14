"""A live figure's states, worked out beforehand for a page that has no kernel."""

import math
import os
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from time import monotonic

from gsptutor.graph.core import counted
from gsptutor.graph.progress import track
from gsptutor.interactive.controls import Control, Dial, Menu, Settings, Slider, Switch
from gsptutor.interactive.gestures import Clicks, Drag
from gsptutor.interactive.view import View
from gsptutor.pictures.marks import Mark
from gsptutor.pictures.page import Film, encoded
from gsptutor.pictures.picture import Picture

MOST_STATES, MOST_BYTES, MOST_SECONDS = 5000, 3_000_000, 120
#: A slider is thinned to this many stops before any control is given up.
_FEWEST_STOPS = 5


def film(
    settings: Settings,
    view: View,
    is_wanted: Callable[[Control], bool],
    draw: Callable[[Settings, View], View],
) -> Film:
    """Return as many states as fit. GSPTUTOR_HTML_BYTES, if it is set, replaces ``MOST_BYTES``."""
    room = int(os.environ.get("GSPTUTOR_HTML_BYTES", MOST_BYTES))
    wanted = {name: each for name, each in view.controls.items() if is_wanted(each)}
    values = settings | view.shown

    def shoot(most: int) -> Film:
        return _film(values, view, wanted, _dials(values, view.picture, wanted, most), draw)

    # A trial of each control by itself tells what a state costs, in bytes and in seconds.
    began, bare = monotonic(), len(encoded(shoot(1)))
    trials = [{k: dial} for k in wanted for dial in _trial(wanted[k], values.get(k), view.picture)]
    films = [_film(values, view, wanted, trial, draw) for trial in trials]
    costs = [(len(encoded(each)) - bare) / len(each.frames) for each in films]
    seconds = (monotonic() - began) / (1 + sum(len(each.frames) for each in films))
    most = int(min(MOST_STATES, (room - bare) / max([*costs, 1]), MOST_SECONDS / seconds))
    while (size := len(encoded(shot := shoot(most)))) > room and len(shot.frames) > 1:
        most = int(0.9 * len(shot.frames) * (room - bare) / (size - bare))
    return shot


def _trial(control: Control, value: object, picture: Picture) -> list[Dial]:
    dial = control.dial(value, picture, 6) or control.dial(value, picture, MOST_STATES)
    return [dial._replace(values=dial.values[:6], keys=dial.keys[:6], start=0)] if dial else []


def _dials(
    values: Settings, picture: Picture, controls: dict[str, Control], most: int
) -> dict[str, Dial]:
    """Thin the longest dial while there are too many states; then give up the largest control."""

    def dial(name: str, stops: int) -> Dial | None:
        return controls[name].dial(values.get(name), picture, stops)

    dials = {name: each for name in controls if (each := dial(name, max(most, 1)))}
    while math.prod(sizes := [len(each.values) for each in dials.values()]) > max(most, 1):
        for size, name in sorted(zip(sizes, dials, strict=True), reverse=True):
            if size > _FEWEST_STOPS and (fewer := dial(name, int(0.9 * size))):
                dials[name] = fewer
                break
        else:
            largest = max(reversed(dials), key=lambda name: len(dials[name].values))
            return _dials(values, picture, {k: controls[k] for k in dials if k != largest}, most)
    return {name: each for name, each in dials.items() if len(each.values) > 1}


def _film(
    values: Settings,
    view: View,
    wanted: dict[str, Control],
    dials: dict[str, Dial],
    draw: Callable[[Settings, View], View],
) -> Film:
    opening = tuple(dial.start for dial in dials.values())
    controls = {name: dial.control for name, dial in dials.items()}
    extras = {"tools": {"reset": True} if dials else {}}
    remark = _remark(values, wanted, dials)
    choices = list(product(*(range(len(dial.values)) for dial in dials.values())))
    views, frames = {opening: view}, {}
    # Each state is drawn after one that is a step nearer to the opening, and holds to its axes.
    for choice in track(sorted(choices, key=lambda choice: math.dist(choice, opening))):
        state = values | {
            name: dials[name].values[k] for name, k in zip(dials, choice, strict=True)
        }
        if choice != opening:
            views[choice] = draw(state, views[_nearer(choice, list(dials.values()))])
        picture = _listening_to(views[choice].picture, controls)
        frame = replace(views[choice], picture=picture, controls=controls).frame(state)
        frames[choice] = frame | extras | {"hint": f"{frame['hint']} {remark}".strip()}
    keys = [(name, dial.keys, dial.start) for name, dial in dials.items()]
    return Film(frames[opening], [frames[choice] for choice in choices], keys)


def _nearer(choice: tuple[int, ...], dials: list[Dial]) -> tuple[int, ...]:
    """Move a slider one stop towards its start or, if all are there, put another control back."""
    moved = [k for k, dial in enumerate(dials) if choice[k] != dial.start]
    k = max(moved, key=lambda k: isinstance(dials[k].control, Slider | Drag))
    stop, (control, _, _, start) = choice[k], dials[k]
    stop = stop + (1 if stop < start else -1) if isinstance(control, Slider | Drag) else start
    return (*choice[:k], stop, *choice[k + 1 :])


def _listening_to(picture: Picture, names: dict[str, Control]) -> Picture:
    """Return the picture with no marks that listen to other controls than these."""

    def deaf(mark: Mark) -> Mark:
        click = tuple(name for name in mark.click if name in names)
        drag = mark.drag if mark.drag in names else ""
        is_same = (click, drag, "") == (mark.click, mark.drag, mark.edit)
        return mark if is_same else replace(mark, click=click, drag=drag, edit="")

    panels = (replace(panel, marks=tuple(map(deaf, panel.marks))) for panel in picture.panels)
    return replace(picture, panels=tuple(panels))


def _remark(values: Settings, wanted: dict[str, Control], dials: dict[str, Dial]) -> str:
    """Say what the page cannot do."""
    remarks = []
    for name, control in wanted.items():
        label, dial = control.label or name, dials.get(name)
        if dial is None:
            is_shown = isinstance(control, Slider | Menu | Switch)
            now = f" Here it is {control.plain(values[name])}." if is_shown else ""
            remarks.append(f"Changing {label} needs the notebook.{now}")
        elif isinstance(control, Slider) and len(dial.values) < len(control.stops):
            remarks.append(
                f"Here {label} has {len(dial.values)} of its {len(control.stops):,} steps."
            )
        elif isinstance(control, Clicks) and len(dial.values) > 2 ** (clicks := len(dial.keys[-1])):
            remarks.append(f"This page keeps {counted(clicks, 'click')} at a time.")
    return " ".join(remarks)
