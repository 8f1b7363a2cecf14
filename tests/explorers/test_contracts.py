"""What holds for every explorer."""

import gc
import inspect
import subprocess
import sys
import threading
import weakref

import ipywidgets as widgets
import networkx as nx
import numpy as np
import pytest
import traitlets

import gsptutor as gt
from gsptutor.explorers import walk
from gsptutor.pictures.marks import Dots, Line
from tests.driving import VIEWS, click, controls, frame, in_cell, send, settle, tell, upload, use
from tests.support import awkward_graphs, downloaded

each_view = pytest.mark.parametrize(("kind", "settings"), VIEWS.values(), ids=VIEWS)
KINDS = list(dict.fromkeys(kind for kind, _ in VIEWS.values()))
KARATE = gt.datasets.load("karate")
#: What each button does to the settings.
BUTTONS = {
    "New walk": {"seed": 1},
    "New seed": {"seed": 1},
    "Resample": {"seed": 1},
    "Clear labels": {"labels": {}},
    "Play again": {"guesses": []},
    "Clear my answers": {"labels": {}},
    "Walk this graph": {"view": "walk", "method": "intervals"},
}


def pictures(explorer):
    """The pictures at both ends of the main slider, if there is one."""
    yield explorer.picture
    for label, spec in controls(explorer).items():
        for index in (0, spec["count"] - 1) if spec["kind"] == "play" else ():
            use(explorer, label, index)
            yield explorer.picture


def state(explorer):
    return {name: getattr(explorer, name) for name in explorer._opening}


@each_view
def test_each_control_does_what_the_same_setting_does_from_code(kind, settings):
    graph = gt.datasets.load("barbell", clique=4, bridge=2)
    if kind is gt.SelectionExplorer and not settings:  # The random baselines would take longest.
        settings = {"panels": ["gains", "classes", "objective"]}
    for label, spec in controls(kind(graph, **settings)).items():
        name, is_button = spec["name"], spec["kind"] in ("button", "answer")
        choices = (
            range(len(spec["titles"]))[: 2 if name == "graph" else None]
            if "titles" in spec
            else [int(spec.get("index") == 0)]
        )
        for index in choices if spec["kind"] != "text" else ():
            if "↓" in spec.get("titles", [""] * 2)[index] or index == spec.get("index"):
                continue
            explorer, twin = kind(graph, **settings), kind(graph, **settings)
            use(explorer, label, index)
            if "game needs a graph with true classes" in explorer.error:
                continue
            assert not explorer.error, label
            if spec["kind"] == "answer":
                assert [
                    f"It is {c}" if c is not None else "Don't know"
                    for c in explorer.labels.values()
                ] == [label]
            elif is_button:
                assert state(explorer) | BUTTONS[label] == state(explorer)
            else:
                assert getattr(explorer, name) is not getattr(twin, name), label
                setattr(twin, name, getattr(explorer, name))
                assert explorer.picture == twin.picture, label
            explorer.close()
            twin.close()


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
            if any(mark.click for mark in explorer._view.picture[0].marks):
                click(explorer, len(g) - 1)
            assert not explorer.error or "anchors" in explorer.error or "unknown" in explorer.error
            for picture in pictures(explorer):
                assert "nan" not in picture.caption.lower().split(), name
                for mark in (mark for panel in picture.panels for mark in panel.marks):
                    if isinstance(mark, Dots | Line):
                        assert len(mark.x) == len(mark.y)
                        assert np.isfinite(mark.x).all(), name
            explorer.close()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["facebook", "cora"])
def test_real_graphs(kind, name):
    explorer = kind(g := downloaded(name))
    for picture in pictures(explorer):
        assert picture.nodes == g.nodes
        assert picture.caption.endswith(".")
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
def test_settings_are_documented_keywords_and_traits(kind):
    explorer, names = kind(), set(inspect.signature(kind).parameters) - {"g"}
    assert names <= set(explorer.trait_names()) - set(dir(widgets.VBox))
    assert [n for n in names - {"graph", "panels", "presenter"} if n not in kind.__doc__] == []
    with pytest.raises(TypeError, match=r"no setting 'grph'\. Did you mean 'graph'"):
        explorer.update(grph=None)
    with pytest.raises(ValueError, match="empty"):
        kind(nx.Graph())
    bundle = explorer._repr_mimebundle_()
    assert {"image/png", "application/vnd.jupyter.widget-view+json"} < set(bundle)


@each_view
def test_panels_shows_only_some(kind, settings):
    names = [panel.name for panel in kind(KARATE, **settings).picture.panels]
    explorer = kind(KARATE, panels=names[::-1][:2], **settings)
    assert [panel.name for panel in explorer.picture.panels] == names[::-1][:2]
    with pytest.raises(ValueError, match="Unknown panel"):
        explorer.panels = ["nothing"]


@each_view
def test_copied_code_opens_the_same_state(kind, settings):
    g = gt.Graph(awkward_graphs()["odd names"], truth=["it's"] * 3 + ['"b"'] * 3)
    explorer = kind(g, **settings)
    if any(mark.click for mark in explorer._view.picture[0].marks):
        click(explorer, 5)
    assert eval(explorer.as_code(), {"gt": gt, "g": g}).picture == explorer.picture


def test_copied_code_names_a_default_that_other_settings_would_change():
    explorer = gt.DiffusionExplorer("karate", coefficients=[1, 2], labels={0: "a"})
    explorer.method = "pagerank"
    assert explorer.as_code() == (
        "gt.DiffusionExplorer('karate', labels={0: 'a'}, method='pagerank', coefficients=[1, 2])"
    )


def test_traits_controls_and_observers_move_together():
    explorer, other, heard = gt.WalkExplorer(), gt.WalkExplorer("ring"), []
    explorer.observe(lambda change: heard.append((change.old, change.new)), "laziness")
    slider = widgets.IntSlider()
    traitlets.link((explorer, "step"), (slider, "value"))
    use(explorer, "Laziness", 10)
    explorer.laziness = 0.99
    slider.value = 9
    assert heard == [(0, 0.5), (0.5, 0.99)]
    assert [controls(explorer)[name]["text"] for name in ("Laziness", "Step")] == ["0.99", "k = 9"]
    assert (other.laziness, other.step) == (0, 3)
    tell(explorer, tool="reset")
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
    use(explorer, "Budget", 0)
    assert "at least 2" in explorer.error
    assert (controls(explorer)["Budget"]["text"], explorer.budget) == ("12", 12)


def test_nothing_changes_behind_the_pictures_back():
    labels = {0: "a", 33: "b"}
    explorer = gt.DiffusionExplorer(labels=labels)
    picture, labels[1] = explorer.picture, "b"
    with pytest.raises(TypeError, match="Assign a new value"):
        explorer.labels[3] = "a"
    explorer.result.scores[:] = 0
    explorer.scored = 0
    assert explorer.picture == picture
    explorer.labels |= {3: "b"}
    assert explorer.result.predicted[3] == "b"


@pytest.fixture
def gate(monkeypatch):
    """Hold up the stationary distribution of a walk that restarts, until the gate opens."""
    opened, real = threading.Event(), walk.stationary_distribution

    def held(*args, **options):
        while options["restart"] and not opened.wait(0.01):
            pass
        if options["restart"] > 0.8:
            raise ValueError("too much restart")
        return real(*args, **options)

    monkeypatch.setattr(walk, "stationary_distribution", held)
    yield opened
    opened.set()


@pytest.mark.parametrize(
    ("stop", "stops", "after"), [(10, False, 0.5), (10, True, 0), (18, False, 0)]
)
def test_slow_work_leaves_the_controls_alive(gate, stop, stops, after):
    explorer = gt.WalkExplorer()
    send(explorer, {"name": "restart", "index": stop})
    assert frame(explorer)["busy"]
    for index in range(5):
        send(explorer, {"name": "walkers", "index": index})
    assert sum(thread.name == "gsptutor" for thread in threading.enumerate()) <= 2
    if stops:
        tell(explorer, tool="stop")
    gate.set()
    settle(explorer)
    assert (explorer.restart, explorer.walkers) == (after, 50 if after else 200)
    assert ("too much" in explorer.error) == (stop == 18)
    expected = gt.landing_probabilities(explorer.graph, 0, 3, restart=after)[3]
    np.testing.assert_allclose(explorer.result, expected)


def test_an_interrupt_leaves_the_explorer_usable():
    def interrupted(g, picked):
        raise KeyboardInterrupt

    explorer = gt.SelectionExplorer("karate", given=[3])
    with pytest.raises(KeyboardInterrupt):
        explorer.method = interrupted
    explorer.budget = 3
    assert explorer.result.nodes == gt.select(KARATE, 3, method=explorer.method, given=[3]).nodes


def test_running_a_cell_again_frees_its_explorer(monkeypatch):
    def run(cell, number):
        in_cell(monkeypatch, cell, number)
        return gt.WalkExplorer()

    neighbour, first = run("other", 0), weakref.ref(run("this", 1))
    open_widgets = len(widgets.widget._instances)
    for number in range(2, 11):
        run("this", number)
    gc.collect()
    assert first() is None
    assert len(widgets.widget._instances) == open_widgets
    assert neighbour.comm is not None


def test_undo_covers_clicks_clear_and_reset():
    explorer = gt.DiffusionExplorer(labels={0: "a"})
    click(explorer, 33)
    clicked = explorer.labels
    for wipe in (lambda: use(explorer, "Clear labels"), lambda: tell(explorer, tool="reset")):
        wipe()
        wiped = explorer.labels
        tell(explorer, tool="undo")
        assert explorer.labels == clicked != wiped
        tell(explorer, tool="redo")
        assert explorer.labels == wiped
        tell(explorer, tool="undo")


def test_work_stays_when_the_same_graph_is_set_again():
    source = nx.barbell_graph(4, 0)
    explorer = gt.DiffusionExplorer(source)
    click(explorer, 3)
    labels = explorer.labels
    for graph in (explorer.graph, source, gt.Graph(source, truth=[*"aaaabbbb"])):
        explorer.graph = graph
        assert explorer.labels == labels


def test_a_rerun_opens_as_its_code_says_and_offers_the_picks_back(monkeypatch):
    in_cell(monkeypatch, "picks", 1)
    click(first := gt.SelectionExplorer("karate", step=0, budget=1), 7)
    click(first, 9)
    in_cell(monkeypatch, "picks", 2)
    again = gt.SelectionExplorer("karate", step=0, budget=1)
    assert again.given == []
    tell(again, tool="restore")
    assert again.result.nodes == [7, 9]


def test_work_on_an_upload_survives_a_keyword_and_a_node_table():
    explorer = gt.DiffusionExplorer()
    upload(explorer, "ties.csv", "from,to,weight\na,b,1\nb,c,2\nc,d,1\n")
    click(explorer, 1)
    labels = explorer.labels
    explorer.children[1]._handle_custom_msg({"typed": "directed=True"}, [])
    upload(explorer, "nodes.csv", "id,class\na,x\nb,x\nc,y\nd,y\ne,y\n", "node_table")
    assert (explorer.graph.directed, explorer.graph.truth["e"]) == (True, "y")
    assert explorer.labels == labels
    assert "gt.read_graph('ties.csv', node_table='nodes.csv', directed=True)" in explorer.as_code()
    mine = explorer.graph
    for title in ("Ring", controls(explorer)["Graph"]["titles"][0]):
        use(explorer, "Graph", title)
    assert explorer.graph is mine


def test_an_upload_of_a_series():
    explorer = gt.SeriesExplorer(view="quantiles", quantiles=2)
    upload(explorer, "rain.csv", "year,rain\n2003,9\n2002,8\n2001,2\n2000,1\n")
    assert explorer.result.adjacency.toarray().tolist() == [[1, 1], [0, 1]]
    assert "series=gt.read_series('rain.csv')" in explorer.as_code()


def test_the_engine_loads_no_widget_library():
    code = (
        "import sys, gsptutor as gt; g = gt.datasets.load('sensor');"
        "gt.classify(g, {v: g.truth[v] for v in gt.select(g, 4).nodes}); gt.graph_to_series(g, 9);"
        "print(sorted({'ipywidgets', 'anywidget', 'matplotlib', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
