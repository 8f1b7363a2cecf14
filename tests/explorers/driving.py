"""Using an explorer as the browser would, without one."""

import time

import ipywidgets as widgets

import gsptutor as gt

#: Every view of every explorer, by the settings that bring it up.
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
}


def canvas(explorer):
    return explorer.children[-1]


def controls(explorer):
    return {getattr(w, "description", "") or w.label: w for w in explorer.children[0].children}


def settle(explorer):
    deadline = time.monotonic() + 120
    while canvas(explorer).busy:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def tell(explorer, **message):
    canvas(explorer)._handle_custom_msg(message, [])


def click(explorer, index, action="node", shift=False):
    tell(explorer, type="click", action=action, index=index, shift=shift, **on_page(explorer))
    settle(explorer)


def on_page(explorer):
    """The frame that a page which is up to date would say a click was made on."""
    return {"version": explorer._session._version, "position": canvas(explorer).position}


def upload(button, name, text):
    button._handle_custom_msg({"name": name, "size": len(text)}, [text.encode()])


def moves(control):
    """Yield functions that each use a control once."""
    if isinstance(control, widgets.Button):
        yield control.click
    elif isinstance(control, widgets.Checkbox):
        yield lambda: setattr(control, "value", not control.value)
    elif isinstance(control, widgets.Dropdown):
        for title in control.options[: 2 if control.description == "Graph" else None]:
            if title != control.value and "↓" not in title:
                yield lambda title=title: setattr(control, "value", title)
    elif isinstance(control, widgets.SelectionSlider):
        yield lambda: setattr(control, "index", (control.index + 1) % len(control.options))


def use_every_control(make):
    """Make each move on a new explorer, and fail if the explorer shows an error."""
    for label, control in controls(make()).items():
        for k, _ in enumerate(moves(control)):
            explorer = make()
            list(moves(controls(explorer)[label]))[k]()
            settle(explorer)
            is_refusal = "game needs a graph with true classes" in explorer.error
            assert is_refusal or not explorer.error, label
            explorer.close()
    explorer = make()
    click(explorer, 1)
    assert not explorer.error, "click"
