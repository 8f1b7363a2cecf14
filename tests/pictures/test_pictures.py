"""Pictures say what the data say, and both renderers can draw them."""

import base64
import itertools
import json
import re
import shutil
import subprocess
import sys
import warnings
from importlib import resources

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from matplotlib.figure import Figure

import gsptutor as gt
from gsptutor.pictures import scales
from gsptutor.pictures.style import DIVERGING, RISING
from gsptutor.pictures.wire import framed, patch
from tests.support import awkward_graphs, unavailable

ABC = gt.Graph(nx.path_graph("abc"))
finite = st.floats(-1e12, 1e12).filter(lambda x: not 0 < abs(x) < 1e-200)


def codes(panel):
    return panel.codes(panel.marks[1])[0].tolist()


def test_arrays_mappings_and_series_give_one_picture():
    picture = gt.draw(ABC, np.array([1, 2, 3]))
    assert picture == gt.draw(nx.path_graph("abc"), {"c": 3, "a": 1, "b": 2})
    assert picture == gt.draw(ABC, pd.Series([3, 2, 1], index=[*"cba"]))
    assert picture != gt.draw(ABC, [1, 2, 4])


def test_temperatures_use_the_whole_scale_and_only_signs_diverge():
    kelvin, change = gt.draw(ABC, [279, 282, 285])[0], gt.draw(ABC, [-1, 0, 3])[0]
    assert codes(kelvin) == [1, 64, 127]
    assert (kelvin.scale.palette[1], change.scale.palette[1]) == (RISING[0], DIVERGING[0])
    assert codes(change)[1] == 64


def test_missing_values_are_hollow():
    assert (
        codes(gt.draw(ABC, [1, np.nan, 2])[0])
        == codes(gt.draw(ABC, {"a": 1, "c": 2})[0])
        == [1, 0, 127]
    )


def test_titles_make_panels_on_one_scale():
    picture = gt.draw(ABC, {"a": [0, 1, 2], "b": {"a": 4, "b": 4, "c": 4}})
    assert [(p.title, codes(p)) for p in picture.panels] == [("a", [1, 33, 64]), ("b", [127] * 3)]


def test_arrows_and_widths():
    def edges(g):
        return gt.draw(g)[0].marks[0]

    assert len(edges(nx.DiGraph([(0, 1)])).widths) > len(edges(nx.Graph([(0, 1)])).widths) == 1
    light, heavy = edges(np.array([[0, 1, 0], [1, 0, 9], [0, 9, 0]])).widths
    assert heavy > light


def test_classes_keep_their_colours_as_others_come_and_go():
    g = gt.datasets.load("karate")
    result = gt.classify(g, {0: "Mr. Hi", 33: "Officer"})
    assert gt.draw_classes(g, result) == gt.draw_classes(g, result.predicted)
    assert (
        codes(gt.draw_classes(g, {33: "Officer"})[0])[33]
        == codes(gt.draw_classes(g, result)[0])[33]
    )


def test_a_plot_holds_its_curves_thresholds_arrows_and_ellipses():
    panel = gt.plot([0, 1], {"y": [2, 3], "now": (5, 1), "blank": None}, ymarks={"top": 9})[0]
    assert [key.text for key in panel.legend] == ["y", "now", "top"]
    assert panel.x.high >= 5
    assert panel.y.high >= 9
    C = np.array([[2.0, 1], [1, 1]])
    _, outline, arrow = gt.plot(ellipses=C, arrows=(1, 2))[0].marks
    points = np.c_[outline.x, outline.y]
    np.testing.assert_allclose(np.sum(points @ np.linalg.inv(C) * points, axis=1), 1)
    assert (arrow.x.tolist(), arrow.y.tolist()) == ([0, 1], [0, 2])


def test_a_blank_exercises_none_draws_nothing():
    assert gt.plot([1, 2], None)[0].marks == ()
    assert codes(gt.draw(ABC, {"yours": None})["yours"]) == [0, 0, 0]


def test_a_plot_of_names():
    panel = gt.plot({"cats": 3, "dogs": 5}, kind="bars")[0]
    assert [text for _, text in panel.x.ticks] == ["cats", "dogs"]
    assert panel.marks[0].y.tolist() == [3, 5]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gt.draw(ABC, [1, 2]), "each of the 3 nodes"),
        (lambda: gt.draw(ABC, marked=["A"]), "Did you mean 'a'"),
        (lambda: gt.draw(ABC, [1, 2, 3], limits=(0, 1), log=True), "above 0"),
        (lambda: gt.draw(ABC, np.ones((3, 2)), ax=Figure().add_subplot()), "one panel"),
        (lambda: gt.plot([1, 2], [1, 2, 3]), "shape"),
        (lambda: gt.plot([1, 2], [1j, 2]), "complex"),
        (lambda: gt.plot([1, 2], kind="stem"), "Did you mean 'stems'"),
        (lambda: gt.draw_matrix(np.zeros((2000, 2000))), "limited to"),
    ],
)
def test_bad_input_names_its_cause(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_every_kind_of_picture_makes_a_still():
    graphs = [gt.draw(g, g.degrees, marked=g.nodes[:1]) for g in awkward_graphs().values()]
    plots = [
        gt.plot([1, 2], {"$x_$": [1, 0]}, kind=kind, log="y") for kind in ("line", "bars", "stems")
    ]
    others = [
        gt.plot([], []),
        gt.plot(ellipses=np.eye(2), arrows=[(1, 1)]),
        gt.draw_matrix([[0, -1]]),
    ]
    picture = sum([*graphs, *plots, *others], gt.draw_classes(ABC, {"a": "$x_$"}))
    assert picture.figure()._repr_png_().startswith(b"\x89PNG")


def test_a_panel_goes_on_the_users_axes():
    ax = Figure().add_subplot()
    gt.plot([0, 1], {"rise": [5, 7]}, xlabel="k", ax=ax)
    assert (ax.lines[0].get_ydata().tolist(), ax.get_xlabel()) == ([5, 7], "k")


def test_chinese_names_are_drawn_with_a_font_that_has_them():
    if not any(re.search("CJK|WenQuanYi", font.name) for font in font_manager.fontManager.ttflist):
        unavailable("no font with Chinese characters")
    with warnings.catch_warnings(action="error"):
        assert gt.draw(nx.path_graph(["北京", "上海"]), title="城市").figure()._repr_png_()


def test_a_page_goes_to_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    gt.draw(ABC).to_html("~/page.html")
    assert "gsp-figure" in (tmp_path / "page.html").read_text("utf-8")


@given(st.lists(finite, min_size=1, max_size=5))
def test_an_axis_holds_its_values_and_its_ticks(values):
    axis = scales.fitted("y", values)
    assert axis.low < axis.high
    assert np.abs(axis.share([*values, *dict(axis.ticks)]) - 0.5).max() <= 0.5 + 1e-6


@given(st.lists(st.lists(finite, min_size=2, max_size=3), min_size=2, max_size=5), st.booleans())
def test_a_held_axis_always_holds_the_values(rounds, is_colour):
    axis = None
    for values in rounds:
        axis = scales.held(axis, (scales.colours if is_colour else scales.fitted)("y", values))
        assert np.abs(axis.share(values) - 0.5).max() <= 0.5 + 1e-6


def test_only_what_changed_is_sent():
    g = gt.datasets.load("sensor")
    before, after = (framed(gt.draw(g, np.roll(np.arange(200), k))) for k in (0, 1))
    changes = patch(before, after)
    assert changes == {"panels": {"0": {"marks": {"1": changes["panels"]["0"]["marks"]["1"]}}}}
    assert set(changes["panels"]["0"]["marks"]["1"]) == {"values", "codes"}


def test_the_browsers_own_code_gets_the_same_frames_from_patches_as_whole():
    if not (node := shutil.which("node")):
        unavailable("no Node.js")
    explorer, frames = gt.DiffusionExplorer(), [None]
    for change in [{}, {"hops": 2}, {"method": "adaptive"}, {"method": "poisson"}, {"labels": {}}]:
        explorer.update(**change)
        frames.append(framed(explorer.picture))
    pairs = [(patch(old, new), patch(None, new)) for old, new in itertools.pairwise(frames)]
    source = (resources.files("gsptutor.pictures") / "web/patch.js").read_text("utf-8")
    text = json.dumps(pairs, default=lambda content: base64.b64encode(content).decode())
    script = f"""{source}
        import assert from "node:assert/strict";
        const unpack = ([type, text]) => unpacked([type, Uint8Array.fromBase64(text)]);
        let frame;
        for (const [step, whole] of {text}) {{
            frame = patched(frame, step, unpack);
            assert.deepEqual(frame, patched(undefined, whole, unpack));
            console.log(frame.panels[0].marks[1].codes.length);
        }}"""
    run = subprocess.run(
        [node, "--input-type=module"], input=script, capture_output=True, encoding="utf-8"
    )
    assert run.stdout.split() == ["34"] * 5, run.stderr


def test_a_live_figure_needs_neither_matplotlib_nor_pandas():
    code = (
        "import sys, gsptutor as gt; gt.WalkExplorer('sensor');"
        "gt.live(lambda k: gt.plot([0, k]), k=(0, 3));"
        "print(sorted({'matplotlib', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_circle_stays_round_beside_dots():
    assert gt.plot([0, 1], [1, 0], kind="dots", ellipses=np.eye(2))[0].square
