"""gt.live, driven as the page drives it."""

import base64
import json
import re
import threading
import zlib

import ipywidgets as widgets
import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor import store
from gsptutor.interactive import export
from tests.driving import click, controls, drag, frame, in_cell, send, settle, tell, use
from tests.support import awkward_graphs

ABC = gt.Graph(nx.path_graph("abc"))


def echo(**values):
    return gt.plot([0, 1]), repr(values)


@pytest.mark.parametrize(
    "form",
    [
        (0, 10),
        (0.0, 1.0),
        (2, 20, 3),
        (0.0, 1.0, 0.25),
        ["a", "b"],
        {"one": 1},
        [("one", 1)],
        True,
        "hi",
        4,
        0.5,
    ],
    ids=repr,
)
def test_a_control_opens_where_that_of_interact_does(form):
    theirs = widgets.interactive.widget_from_abbrev(form)
    assert gt.live(echo, x=form).x == theirs.value


def test_controls_start_at_the_functions_defaults():
    def f(a=3, b="y", c=0.33, on=False, node="b", g=ABC):
        return gt.draw(g)

    figure = gt.live(f, a=(0, 10), b=["x", "y"], c=gt.Log(0.01, 1), node=gt.Click())
    assert figure.as_code() == "f.update(a=3, b='y', c=0.33, on=False, node='b')"


def test_the_users_own_widgets_and_fixed_values():
    slider = widgets.IntSlider(3)
    figure = gt.live(echo, k=slider, g=widgets.fixed("kept"))
    slider.value = 5
    assert figure.caption == "{'k': 5, 'g': 'kept'}"
    figure.k = 7
    assert (slider.value, figure.children[0]) == (7, slider)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gt.live(echo, layout=(0, 1)), "needs the name 'layout'"),
        (lambda: gt.live(lambda time: None, tme=(0, 1)), "Did you mean 'time'"),
        (lambda: gt.live(lambda a, b: None, a=(0, 1)), "'b' needs a control"),
        (lambda: gt.live(echo, k=(5, 1)), "above 5"),
        (lambda: gt.live(echo, k=None), "is no control"),
        (lambda: gt.live(echo, k=(0, 5)).update(k=9), "from 0 to 5"),
        (lambda: setattr(gt.live(echo, k=["up"]), "k", "upp"), "Did you mean 'up'"),
    ],
)
def test_bad_input_names_its_cause(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_steps_may_mix_whole_numbers_and_others():
    figure = gt.live(echo, x=gt.Play([0, 0.2, 0.8]))
    use(figure, "x", 2)
    assert figure.x == 0.8


def test_a_menu_may_hold_mappings_and_arrays():
    figure = gt.live(echo, x={"rule": {"hops": 2}, "signal": np.arange(3.0)})
    use(figure, "x", "signal")
    assert (controls(figure)["x"]["titles"], figure.as_code()) == (
        ["rule", "signal"],
        "echo.update(x='signal')",
    )
    use(figure, "x", "rule")
    assert (controls(figure)["x"]["index"], figure.x) == (0, {"hops": 2})


def test_one_change_is_one_call():
    calls = []
    figure = gt.live(lambda a, b: calls.append((a, b)) or gt.plot([a, b]), a=(0, 4), b=(0, 4))
    figure.a = 1
    figure.update(a=0, b=0)
    use(figure, "b", 3)
    assert calls == [(2, 2), (1, 2), (0, 0), (0, 3)]


def test_axes_hold_still_until_the_values_leave_them_or_a_menu_changes():
    def f(size=2, kind="a"):
        return gt.plot([0, size]), gt.draw(ABC, [0, 1, size])

    figure = gt.live(f, size=(1, 50), kind=["a", "b"])

    def tops(**change):
        figure.update(**change)
        return figure.picture[0].y.high, figure.picture[1].scale.high

    assert tops() == tops(size=1)
    grown = tops(size=10)
    assert min(grown) >= 10
    assert grown == tops(size=11) == tops(size=1)
    assert max(tops(kind="b")) < 2


def test_clicks_give_the_users_node_names():
    def f(one, other, several):
        return gt.draw(ABC, title="first"), gt.draw(ABC, title="second")

    figure = gt.live(f, one=gt.Click("a"), other=gt.Click(), several=gt.Clicks(on="second", most=2))
    click(figure, 1)
    click(figure, 2, shift=True)
    for index in (0, 1, 2, 1):
        click(figure, index, "second")
    assert (figure.one, figure.other, figure.several) == ("b", "c", ["c"])
    assert "Shift-click a node to choose other" in frame(figure)["hint"]


def test_dragging_nodes_bars_and_a_threshold():
    def f(x, h, level):
        return gt.draw(ABC, x), gt.plot(h, kind="bars"), gt.plot([0, 9], ymarks=level)

    x = gt.Drag({"c": 0, "b": 0, "a": 1})
    figure = gt.live(f, x=x, h=gt.Drag([1, 2], limits=(0, 2.5)), level=gt.Drag(4))
    drag(figure, 2, 0.50123)
    drag(figure, 0, 7, panel=1)
    drag(figure, 0, 6.5, panel=2)
    assert (figure.x["c"], figure.h.tolist(), figure.level) == (0.5, [2.5, 2], 6.5)


def test_a_whole_drag_is_one_undo():
    figure = gt.live(lambda x: gt.draw(ABC, x), x=gt.Drag(np.zeros(3)))
    for k, value in enumerate([0.1, 0.2, 0.3]):
        drag(figure, 0, value, goes_on=k > 0)
    tell(figure, tool="undo")
    assert not figure.x.any()


def test_cutting_the_bridge_and_other_edits_leave_the_nodes_where_they_were():
    figure = gt.live(lambda g: gt.draw(g), g=gt.Edit(nx.barbell_graph(4, 0)))
    points, axis = gt.layout(figure.g), figure.picture[0].x
    tell(figure, name="g", point=points[[3, 4]].mean(axis=0).tolist(), reach=0.01)
    assert gt.spectrum(figure.g).eigenvalues[1] == 0
    tell(figure, name="g", **{"from": 0, "to": 7})
    tell(figure, name="g", point=[0.01, 0.01], reach=1e-9, **{"from": 2})
    tell(figure, name="g", remove=1)
    expected = nx.barbell_graph(4, 0)
    expected.add_edges_from([(0, 7), (2, 8)])
    expected.remove_edge(3, 4)
    expected.remove_node(1)
    assert nx.utils.edges_equal(figure.g.to_networkx().edges, expected.edges)
    np.testing.assert_array_equal(gt.layout(figure.g)[:-1], np.delete(points, 1, axis=0))
    assert figure.picture[0].x == axis
    code, edges = figure.as_code(), figure.g.adjacency.toarray()
    tell(figure, tool="reset")
    eval(code)
    np.testing.assert_array_equal(figure.g.adjacency.toarray(), edges)


def test_an_exception_shows_with_its_line_over_the_last_good_picture(caplog):
    def f(k=1):
        return gt.plot([1 / k, 2])

    figure = gt.live(f, k=(0, 3))
    good = figure.picture
    use(figure, "k", 0)
    assert re.fullmatch(r"ZeroDivisionError: .*\nIn f, line \d+:  return gt.plot.*", figure.error)
    assert (figure.picture, figure.k) == (good, 0)
    assert [record.levelname for record in caplog.records] == ["ERROR"], "It must fail a test."
    caplog.clear()
    figure.k = 2
    assert not figure.error


def test_an_unfinished_exercise_gets_a_calm_note():
    def landing(k):
        """Return something."""

    for f in (lambda k: gt.plot(landing(k)[0]), lambda k: gt.draw(ABC, landing(k)), landing):
        figure = gt.live(f, k=(0, 3))
        assert not figure.error
        assert re.search(r"have written landing|returns None", frame(figure)["note"])


def test_a_slow_function_skips_stale_values():
    calls, began, go_on = [], threading.Event(), threading.Event()

    def slow(k=0):
        calls.append(k)
        if k == 1:
            began.set()
            go_on.wait(60)
        return gt.plot([0, k])

    figure = gt.live(slow, k=(0, 9))
    for k in range(1, 6):
        send(figure, {"name": "k", "index": k})
        began.wait(60)
    go_on.set()
    settle(figure)
    assert (calls, figure.k) == ([0, 1, 5], 5)


def test_stop_ends_an_endless_loop():
    began = threading.Event()

    def endless(k=0):
        while k == 1:
            began.set()
        return gt.plot([0, k])

    figure = gt.live(endless, k=(0, 9))
    send(figure, {"name": "k", "index": 1})
    began.wait(60)
    tell(figure, tool="stop")
    assert controls(figure)["k"]["index"] == 0
    use(figure, "k", 2)
    assert figure.k == 2


def test_the_figure_is_zoomed_as_the_page_is():
    figure = gt.live(lambda k: gt.plot([0, 1], [0, k], xlim=(0, 1)), k=(0, 4))
    tell(figure, tool="look", cameras=[[4, 0.5, 0.5]])
    assert figure.figure().axes[0].get_xlim() == (0.375, 0.625)


@pytest.mark.parametrize("is_writable", [True, False])
def test_work_is_offered_back_in_its_own_cell_and_notebook(monkeypatch, tmp_path, is_writable):
    folder = tmp_path / "folder"
    folder.mkdir() if is_writable else folder.touch()
    monkeypatch.setattr(store, "notebook_folder", lambda: folder)
    monkeypatch.setattr(store, "_unwritten", {})
    g = awkward_graphs()["odd names"]

    def run(number, notebook="lab.ipynb"):
        in_cell(monkeypatch, "cell-3", number, notebook)
        return gt.live(lambda nodes: gt.draw(g, marked=nodes), nodes=gt.Clicks())

    first = run(1)
    for index in (0, 3, 5):
        click(first, index)
    tell(first, tool="reset")
    assert not frame(run(2, "other.ipynb"))["tools"]["restore"]
    again = run(3)
    assert again.nodes == []
    tell(again, tool="restore")
    assert again.nodes == [g.nodes[i] for i in (0, 3, 5)]
    assert [json.loads(p.read_text())["version"] for p in tmp_path.rglob("*.json")] == [
        1
    ] * is_writable


def exported(figure):
    text = re.search(r'data-film="(\S+)', figure.html())[1]
    film = json.loads(zlib.decompress(base64.b64decode(text)))
    return {name: len(keys) for name, keys, _ in film["dials"]}, film["patches"][0]["hint"]


def test_an_export_thins_the_sliders_then_gives_up_controls_and_says_so(monkeypatch, full_pages):
    def f(k, node, kind, x):
        return gt.draw(ABC, x)

    figure = gt.live(f, k=(0, 19), node=gt.Click("a"), kind=[1, 2], x=gt.Drag([0, 1, 2]))
    dials, hint = exported(figure)
    assert dials == {"k": 20, "node": 3, "kind": 2}
    assert hint.endswith("Changing x needs the notebook.")
    monkeypatch.setattr(export, "MOST_STATES", 60)
    dials, hint = exported(figure)
    assert 8 <= dials["k"] <= 10
    assert f"k has {dials['k']} of its 20 steps" in hint
    monkeypatch.setattr(export, "MOST_STATES", 12)
    assert "needs the notebook" in exported(figure)[1].removesuffix(
        "Changing x needs the notebook."
    )


def test_an_export_keeps_to_its_size(monkeypatch):
    monkeypatch.setenv("GSPTUTOR_HTML_BYTES", "100000")
    figure = gt.live(lambda k: gt.plot(np.random.default_rng(k).random(1000)), k=(0, 999))
    assert 70_000 < len(re.search(r'data-film="(.*?)"', figure.html())[1]) <= 100_000
