"""Using a live figure or an explorer as the page would, without a browser."""

import time

import gsptutor as gt

#: Every scene of every explorer, by the settings that bring it up.
VIEWS = {
    "walk": (gt.WalkExplorer, {}),
    "walker": (gt.WalkExplorer, {"mode": "walker"}),
    "wiener": (gt.WienerExplorer, {}),
    "diffusion": (gt.DiffusionExplorer, {}),
    "map": (gt.SeriesExplorer, {}),
    "annealing": (gt.SeriesExplorer, {"view": "annealing"}),
    "quantiles": (gt.SeriesExplorer, {"view": "quantiles"}),
    "greedy": (gt.SelectionExplorer, {}),
    "removals": (gt.SelectionExplorer, {"method": "compressed_sensing"}),
    "game": (gt.SelectionExplorer, {"game": True, "budget": 1}),
    "oracle": (gt.SelectionExplorer, {"oracle": True}),
}


def frame(figure):
    """What the page has been sent."""
    return figure._canvas.frame


def controls(figure):
    return {spec["label"]: spec for spec in frame(figure)["controls"].values()}


def send(figure, *events):
    figure._canvas._handle_custom_msg({"id": str(time.monotonic()), "events": list(events)}, [])


def settle(figure):
    deadline = time.monotonic() + 120
    while frame(figure)["busy"] or frame(figure)["behind"]:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def tell(figure, **event):
    send(figure, event)
    settle(figure)


def use(figure, label, choice=None):
    """Press a button, choose a menu's title or a slider's stop, or tick a box."""
    spec = controls(figure)[label]
    index = spec["titles"].index(choice) if isinstance(choice, str) else choice
    tell(figure, name=spec["name"], index=index)


def listeners(figure, panel, gesture):
    marks = figure._view.picture[panel].marks
    return next(getattr(mark, gesture) for mark in marks if getattr(mark, gesture))


def click(figure, index, panel=0, shift=False):
    name = listeners(figure, panel, "click")[-1 if shift else 0]
    tell(figure, name=name, index=index, shift=shift)


def drag(figure, index, value, panel=0, goes_on=False):
    tell(figure, name=listeners(figure, panel, "drag"), index=index, value=value, goesOn=goes_on)


def upload(explorer, name, text, role="path"):
    message = {"name": name, "size": len(text), "role": role}
    explorer.children[0]._handle_custom_msg(message, [text.encode()])
    settle(explorer)


def marks(figure, panel):
    """A panel's marks by name, or else by kind."""
    return {
        mark.name or type(mark).__name__: mark for mark in reversed(figure.picture[panel].marks)
    }


def in_cell(monkeypatch, cell, run, notebook="lab.ipynb"):
    """Make figures believe that they are made by a run of a notebook's cell."""
    request = {"metadata": {"cellId": cell}, "header": {"msg_id": run}}
    monkeypatch.setattr("gsptutor.interactive.cells._request", lambda: request)
    monkeypatch.setenv("JPY_SESSION_NAME", notebook)
