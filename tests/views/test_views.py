import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.views import scales
from gsptutor.views.wire import pack


def patched(old, patch, buffer):
    """What film.js does with a patch."""
    new = dict(old or {})
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        elif not isinstance(value, dict):
            new[key] = value
        elif "$" in value:
            kind, offset, length = value["$"]
            new[key] = np.nan_to_num(np.frombuffer(buffer, kind, length, offset), nan=-7).tolist()
        else:
            new[key] = patched(new.get(key), value, buffer)
    return new


def received(state, before, scene):
    patches, buffer = pack(before, [scene])
    return patched(state, json.loads(json.dumps(patches[0], allow_nan=False)), buffer)


def test_patches_lead_to_the_same_picture_as_whole_scenes():
    explorer, state, before = gt.DiffusionExplorer(), {}, None
    for change in [{}, {"hops": 2}, {"method": "adaptive"}, {"method": "poisson"}, {"labels": {}}]:
        explorer.update(**change)
        scene = explorer._finished_scene()
        state, before = received(state, before, scene), scene
        assert state == received({}, None, scene)


def test_a_step_sends_neither_positions_nor_edges():
    explorer = gt.WalkExplorer("sensor")
    before = explorer._finished_scene()
    explorer.step = 9
    (patch,), _ = pack(before, [explorer._finished_scene()])
    graph = patch["panels"]["graph"]["marks"]
    assert "0" not in graph
    assert set(graph["1"]) == {"codes", "details"}


@given(
    st.lists(
        st.floats(-1e12, 1e12).filter(lambda x: not 0 < abs(x) < 1e-200), min_size=1, max_size=5
    ),
    st.booleans(),
)
def test_an_axis_holds_its_values_and_its_ticks(values, zero):
    axis = scales.fitted_axis("y", np.array(values), zero=zero)
    slack = 1e-8 * (axis.high - axis.low)
    assert axis.low < axis.high
    assert all(axis.low - slack <= v <= axis.high + slack for v in [*values, *dict(axis.ticks)])


def test_one_panel_makes_a_figure_of_its_own():
    figure = gt.WienerExplorer().figure("error")
    assert [axes.get_xlabel() for axes in figure.axes] == ["α"]
