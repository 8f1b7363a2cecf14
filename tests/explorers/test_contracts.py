"""What holds for every explorer."""

import gc
import logging
import subprocess
import sys
import threading
import weakref
from types import SimpleNamespace

import ipywidgets as widgets
import networkx as nx
import numpy as np
import pytest
import traitlets

import gsptutor as gt
from gsptutor.explorers import cells
from gsptutor.explorers.walk import view as walk_view
from gsptutor.views.scene import Dots, Line
from tests.explorers.driving import (
    VIEWS,
    canvas,
    click,
    controls,
    settle,
    tell,
    upload,
    use_every_control,
)
from tests.support import awkward_graphs, downloaded

each_view = pytest.mark.parametrize(("kind", "settings"), VIEWS.values(), ids=VIEWS)
KINDS = list(dict.fromkeys(kind for kind, _ in VIEWS.values()))


def frames(explorer, count=4):
    view = explorer._session.finished()
    values = view.track().values
    return [view.scene(values[i]) for i in {*np.linspace(0, len(values) - 1, count).astype(int)}]


@each_view
def test_every_control_works(kind, settings):
    graph = gt.datasets.load("barbell", clique=4, bridge=2)
    use_every_control(lambda: kind(graph, **settings))


@pytest.mark.parametrize("error", [ZeroDivisionError, ValueError])
def test_an_error_planted_in_a_callback_is_caught(monkeypatch, caplog, error):
    def broken(*_):
        raise error("planted")

    monkeypatch.setattr(walk_view.WalkView, "click", broken)
    with pytest.raises(AssertionError, match="click"):
        use_every_control(lambda: gt.WalkExplorer(nx.path_graph(3)))
    assert any(r.levelno == logging.ERROR for r in caplog.records) == (error is not ValueError)
    caplog.clear()


@each_view
def test_awkward_graphs(kind, settings):
    for name, graph in awkward_graphs().items():
        truths = [None, ["same"] * len(graph), [None, *np.arange(1, len(graph)) % 2]]
        for g in (gt.Graph(graph, truth=truth) for truth in truths):
            if settings.get("game") and not g.truth:
                with pytest.raises(ValueError, match="true classes"):
                    kind(g, **settings)
                continue
            explorer = kind(g, **settings)
            click(explorer, len(g) - 1)
            assert not explorer.error or "anchors" in explorer.error or "unknown" in explorer.error
            for scene in frames(explorer, 3):
                assert "nan" not in scene.caption.lower().split(), name
                marks = (mark for panel in scene.panels.values() for mark in panel.marks.values())
                for mark in marks:
                    if isinstance(mark, Dots | Line):
                        assert len(mark.x) == len(mark.y)
                        assert np.isfinite(mark.x).all(), name
            explorer.close()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["karate", "facebook", "cora"])
def test_real_graphs(kind, name):
    g = gt.datasets.load(name) if name == "karate" else downloaded(name)
    explorer = kind(g)
    for scene in frames(explorer):
        first = next(iter(scene.panels.values()))
        assert len(first.marks[1].codes) == len(g)
        assert scene.caption.endswith(".")
    explorer.close()


@each_view
def test_users_text_stays_text_in_figures_and_pages(kind, settings, tmp_path):
    source = awkward_graphs()["odd names"]
    g = gt.Graph(source, truth=["$x_$"] * 3 + ["</script>"] * 3, name="<b>$x_$")
    explorer = kind(g, **settings)
    assert explorer.figure()._repr_png_().startswith(b"\x89PNG")
    explorer.to_html(tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text("utf-8")
    assert text.count("</script>") == 1
    assert "<img" not in text
    assert "<b>" not in text


@pytest.mark.parametrize("kind", KINDS)
def test_settings_are_keywords_and_traits(kind):
    explorer = kind()
    assert set(explorer._settings()) <= set(explorer.trait_names()) - set(dir(widgets.VBox))
    with pytest.raises(TypeError, match=r"no setting 'grph'\. Did you mean 'graph'"):
        kind(grph=None)
    with pytest.raises(ValueError, match="empty"):
        kind(nx.Graph())
    bundle = explorer._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(bundle)


def test_traits_controls_and_observers_move_together():
    explorer, other, heard = gt.WalkExplorer(), gt.WalkExplorer("ring"), []
    explorer.observe(lambda change: heard.append((change.old, change.new)), "laziness")
    slider = widgets.IntSlider()
    traitlets.link((explorer, "step"), (slider, "value"))
    controls(explorer)["Laziness"].value = 0.5
    explorer.laziness = 0.99
    slider.value = 9
    assert heard == [(0, 0.5), (0.5, 0.99)]
    assert (controls(explorer)["Laziness"].value, canvas(explorer).position) == (0.99, 9)
    assert (other.laziness, other.step) == (0, 3)
    controls(explorer)["Reset"].click()
    assert (explorer.laziness, explorer.step, slider.value) == (0, 3, 3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"budget": 99}, "budget must be from 1 to 34"),
        ({"budget": 1}, "must be at least 2"),
        ({"given": ["0"]}, "no node '0'"),
        ({"graph": nx.Graph()}, "empty"),
        ({"graph": [[0, np.nan], [1, 0]]}, "weight NaN"),
        ({"graph": nx.empty_graph(50_001)}, "limited to 50,000"),
        ({"method": "best"}, "Unknown method"),
        ({"step": 50}, "step must be from 0 to 12"),
    ],
)
def test_a_refused_change_shows_in_place_and_the_picks_survive(change, message):
    explorer = gt.SelectionExplorer("karate", given=[5, 9])
    before = explorer.result.nodes
    with pytest.raises(ValueError, match=message):
        explorer.update(**change)
    assert message in explorer.error
    assert (explorer.result.nodes, explorer.given, explorer.budget) == (before, [5, 9], 12)
    explorer.budget = 5
    assert not explorer.error


def test_a_refused_slider_springs_back():
    explorer = gt.SelectionExplorer("karate", given=[5, 9])
    controls(explorer)["Budget"].value = 1
    settle(explorer)
    assert "at least 2" in explorer.error
    assert controls(explorer)["Budget"].value == explorer.budget == 12


def test_changing_an_input_afterwards_changes_nothing():
    start = [0]
    explorer = gt.WalkExplorer(start=start, step=0)
    start.append(1)
    explorer.result[:] = 0
    explorer.laziness = 0.1
    assert explorer.result[0] == 1


@pytest.fixture
def gate(monkeypatch):
    """Hold up the stationary distribution of a walk that restarts, until the gate opens."""
    opened, real = threading.Event(), walk_view.stationary_distribution

    def held(*args, **options):
        assert not options["restart"] or opened.wait(60)
        if options["restart"] > 0.8:
            raise ValueError("too much restart")
        return real(*args, **options)

    monkeypatch.setattr(walk_view, "stationary_distribution", held)
    yield opened
    opened.set()


@pytest.mark.parametrize(
    ("restart", "stop", "after"), [(0.5, False, 0.5), (0.5, True, 0), (0.9, False, 0)]
)
def test_slow_work_leaves_the_controls_alive(gate, restart, stop, after):
    explorer = gt.WalkExplorer()
    controls(explorer)["Restart"].value = restart
    assert canvas(explorer).busy[0] == "Finding the stationary distribution"
    controls(explorer)["Walkers"].value = 50
    assert explorer.walkers == 50
    if stop:
        tell(explorer, type="stop")
    gate.set()
    settle(explorer)
    assert explorer.restart == controls(explorer)["Restart"].value == after
    assert ("too much" in explorer.error) == (restart > 0.8)
    expected = gt.landing_probabilities(explorer.graph, 0, 3, restart=after)[3]
    np.testing.assert_allclose(explorer.result, expected)


def test_an_interrupt_leaves_the_explorer_usable():
    def interrupted(g, picked):
        raise KeyboardInterrupt

    explorer = gt.SelectionExplorer("karate", given=[3])
    with pytest.raises(KeyboardInterrupt):
        explorer.method = interrupted
    explorer.budget = 3
    assert (
        explorer.result.nodes
        == gt.select(explorer.graph, 3, method=explorer.method, given=[3]).nodes
    )


def test_running_a_cell_again_frees_its_explorer(monkeypatch):
    def run(cell, number):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": number}}
        monkeypatch.setattr(cells, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        return gt.WalkExplorer()

    neighbour, first = run("other", 0), weakref.ref(run("this", 1))
    open_widgets = len(widgets.widget._instances)
    for number in range(2, 11):
        run("this", number)
    gc.collect()
    assert first() is None
    assert len(widgets.widget._instances) == open_widgets
    assert neighbour.comm is not None


def test_uploads():
    explorer = gt.SelectionExplorer("karate", given=[3])
    upload(controls(explorer)["Upload…"], "ties.csv", "from,to,weight\na,b,1\nb,c,-2\nc,d,1\n")
    panel = explorer.children[1]
    assert "negative" in panel.form["message"]
    assert explorer.given == [3]
    panel._handle_custom_msg({"typed": "negative=absolute"}, [])
    settle(explorer)
    assert explorer.graph.degrees.tolist() == [1, 3, 3, 1]
    mine, menu = explorer.graph, controls(explorer)["Graph"]
    title, menu.value = menu.value, "Ring"
    menu.value = title
    settle(explorer)
    assert explorer.graph is mine


def test_the_engine_loads_no_widget_library():
    code = (
        "import sys, gsptutor as gt; g = gt.datasets.load('sensor');"
        "gt.classify(g, {v: g.truth[v] for v in gt.select(g, 4).nodes}); gt.graph_to_series(g, 9);"
        "print(sorted({'ipywidgets', 'anywidget', 'matplotlib', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
