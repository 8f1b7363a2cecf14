"""Live figures and explorers in real JupyterLab, and their exported pages, in Chromium."""

import networkx as nx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import gsptutor as gt
from tests.browser import PIXELS, jupyter, point_at, settled, watched_page
from tests.driving import VIEWS
from tests.support import awkward_graphs

pytestmark = pytest.mark.xdist_group("jupyterlab")
expect.set_options(timeout=30_000)

CELL = "import networkx as nx, numpy as np, gsptutor as gt\ne = eval(CODE)\ne"
STATE = "{k: repr(getattr(e, k)) for k in e._opening}"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def notebook(browser, lab):
    page = watched_page(browser)
    yield lab.open(page, "figures.ipynb", [CELL])
    page.context.close()


class Shown:
    """A figure on the page, which is ``e`` in the kernel."""

    def __init__(self, notebook, code):
        self.notebook, self.page = notebook, notebook.page
        notebook.python("1", before=f"CODE = {code!r}")
        notebook.run_cell(0)
        self.root = self.page.locator(".gsp-live")
        self.settle()
        self.root.scroll_into_view_if_needed()

    def settle(self):
        settled(self.root)
        expect(self.root.locator(".gsp-caption")).to_have_text(self.notebook.python("e.caption"))

    def changes(self, act, what=""):
        """Check that an action changes both the Python state and the pixels."""
        state, pixels = self.notebook.python(STATE), self.root.evaluate(PIXELS)
        act()
        self.settle()
        expect(self.root.locator(".gsp-error")).to_be_empty()
        assert self.notebook.python(STATE) != state, what
        if what not in ("brush", "moving"):  # These only choose what the next click does.
            assert self.root.evaluate(PIXELS) != pixels, what

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()
        self.settle()


@pytest.fixture
def show(notebook):
    yield lambda code: Shown(notebook, code)
    faults, notebook.page.faults[:] = list(notebook.page.faults), []
    assert not faults


def view_code(name):
    kind, settings = VIEWS[name]
    # States in which every control makes a difference that can be seen.
    telling = {
        "walker": {"step": 20},
        "removals": {"budget": 4, "classifier": "pagerank"},
        "game": {"budget": 2, "guesses": [4, 5], "classifier": "adaptive"},
        "oracle": {
            "labels": {0: "Mr. Hi", 16: "Officer"},
            "classifier": "adaptive",
            "method": "random",
        },
    }
    return f"gt.{kind.__name__}('karate', **{settings | telling.get(name, {})})"


def use(control):
    if (menu := control.locator("select")).count():
        is_graph = control.get_attribute("data-control") == "graph"
        other = menu.evaluate("menu => Number(menu.selectedIndex !== 1)")
        menu.select_option(**({"label": "Barbell"} if is_graph else {"index": other}))
    elif (slider := control.locator("input[type=range]")).count():
        is_budget = control.get_attribute("data-control") == "budget"
        slider.press("ArrowRight" if is_budget or slider.input_value() == "0" else "Home")
    elif (box := control.locator("input[type=text]")).count():
        box.fill("x, Officer")
    else:
        control.locator("input, button").click()


@pytest.mark.parametrize("name", VIEWS)
def test_every_control_changes_the_picture_and_the_state(show, name):
    shown = show(view_code(name))
    assert shown.root.bounding_box()["height"] < 660, "It should fit a laptop's screen."
    controls = shown.root.locator(".gsp-control")
    for k in reversed(range(controls.count())):  # The graph comes last, since Reset keeps it.
        control = controls.nth(k)
        shown.changes(lambda control=control: use(control), control.get_attribute("data-control"))
        shown.press("Reset")
    found = Axe().run(shown.page, context=".gsp-live").response["violations"]
    assert [v for v in found if v["impact"] in ("serious", "critical")] == []


def test_the_page_never_rounds_a_value_that_code_has_set(show):
    shown = show("gt.WalkExplorer(laziness=1 / 3, walkers=25)")
    shown.notebook.python("1", before="for e.restart in (0.3, 0.123, 0.35, 0.99): pass")
    expect(shown.root.locator(".gsp-readout")).to_have_text(["25", "0.333333", "0.99", "k = 3"])
    shown.press("Step back")
    assert shown.notebook.python("[e.walkers, e.laziness, e.restart]") == [25, 1 / 3, 0.99]


@pytest.mark.parametrize(
    ("code", "panel", "trait", "after"),
    [
        (view_code("walk"), "graph", "e.start", [7]),
        (view_code("wiener"), "spectra", "e.frequency", 7),
        (view_code("diffusion"), "classes", "7 in e.labels", True),
        (view_code("map"), "graph", "e.anchors[0]", 7),
        (view_code("greedy"), "gains", "e.given[-1]", 7),
        (view_code("removals"), "graph", "e.given", [7]),
        ("gt.SelectionExplorer('karate', game=True)", "graph", "e.guesses", [7]),
    ],
    ids=["walk", "wiener", "diffusion", "map", "greedy", "removals", "game"],
)
def test_a_click_by_mouse_and_by_keyboard(show, code, panel, trait, after):
    shown = show(code)
    panel = shown.root.locator(f"[data-panel={panel}]")
    place = point_at(panel, 7)
    expect(panel.locator(".gsp-tip")).to_contain_text(" 7")
    for act in (lambda: shown.page.keyboard.press("Enter"), lambda: shown.page.mouse.click(*place)):
        shown.changes(act)
        assert shown.notebook.python(trait) == after
        shown.changes(lambda: shown.press("Undo"))


def test_clicks_made_while_the_kernel_is_busy_all_count(show):
    shown = show("gt.SelectionExplorer('karate', step=0)")
    places = [point_at(shown.root.locator("[data-panel=gains]"), node) for node in (4, 7, 9)]
    shown.page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
        window.release = () => { WebSocket.prototype.send = send; held.forEach(go => go()); };
    }""")
    for place in places:
        shown.page.mouse.click(*place)
    shown.page.evaluate("release()")
    shown.settle()
    assert shown.notebook.python("e.given") == [4, 7, 9]


def test_dragging_a_node_a_bar_and_a_threshold(show):
    pictures = "gt.draw(nx.path_graph(3), x), gt.plot(h, kind='bars', ymarks=t, ylim=(-1, 3))"
    drags = "x=gt.Drag([0, 0, 0]), h=gt.Drag([-0.5, 2]), t=gt.Drag(1)"
    shown = show(f"gt.live(lambda x, h, t: ({pictures}), {drags})")
    graph, chart = shown.root.locator(".gsp-panel").all()
    x, y = point_at(graph, 1)
    shown.drag((x, y), (x, y - 40))
    low, high, rule = (point_at(chart, k) for k in range(3))
    shown.drag(low, (low[0], high[1]))
    shown.drag(rule, (rule[0], low[1]))
    assert shown.notebook.python("[*e.x, *e.h, e.t]") == pytest.approx(
        [0, 0.5, 0, 2, 2, -0.5], abs=0.03
    )
    point_at(chart, 1)
    shown.changes(lambda: shown.page.keyboard.press("ArrowDown"))
    assert shown.notebook.python("e.h[1]") == 1.8


def test_editing_a_graph_by_pointer_and_by_keyboard(show):
    shown = show("gt.live(lambda g: gt.draw(g), g=gt.Edit(nx.barbell_graph(3, 0)))")
    panel, edges = shown.root.locator(".gsp-panel"), "sorted(map(list, e.g.to_networkx().edges))"
    places = [point_at(panel, node) for node in range(6)]
    shown.changes(
        lambda: shown.page.mouse.click(*((a + b) / 2 for a, b in zip(*places[2:4], strict=True)))
    )
    shown.drag(places[0], places[5])
    assert [edge in shown.notebook.python(edges) for edge in ([2, 3], [0, 5])] == [False, True]
    assert [point_at(panel, node) for node in range(6)] == places
    point_at(panel, 1)
    for key in ("Enter", "PageDown", "PageDown", "Enter", "PageDown", "Delete"):
        shown.page.keyboard.press(key)
    shown.settle()
    assert shown.notebook.python(edges) == [[0, 1], [0, 2], [0, 5], [1, 2], [1, 3], [3, 5]]


def test_zoom_pan_linked_hover_and_one_panel_alone(show):
    shown = show("gt.WalkExplorer()")
    graph = shown.root.locator("[data-panel=graph]")
    whole = point_at(graph, 5)
    blank = "c => !c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert not shown.root.locator("[data-panel=matrix] .gsp-body canvas").nth(2).evaluate(blank)
    point_at(graph, 0)
    shown.page.keyboard.press("+")
    zoomed = point_at(graph, 5)
    shown.page.keyboard.press("Shift+ArrowUp")
    assert whole != zoomed != point_at(graph, 5)
    shown.settle()
    spans = shown.notebook.python(
        "[np.ptp(f.axes[0].get_xlim()) for f in (e.figure(), e.picture.figure())]"
    )
    assert spans[1] / spans[0] == pytest.approx(1.5)
    shown.press("Reset")
    assert point_at(graph, 5) == whole
    graph.hover()
    graph.get_by_role("button", name="Show this panel alone").click()
    expect(shown.root.locator(".gsp-panel:visible")).to_have_count(1)


def test_playback_draws_every_frame(show):
    shown = show("gt.SeriesExplorer('karate', step=250)")
    record = f"""root => new Promise(done => {{
        const seen = [], readout = root.querySelector(".gsp-play-control .gsp-readout");
        new MutationObserver(() => {{
            seen.push([readout.textContent, ({PIXELS})(root)[0]]);
            if (readout.textContent === "t = 300") done(seen);
        }}).observe(readout, {{childList: true}});
        root.querySelector(".gsp-toggle").click();
    }})"""
    seen = shown.root.evaluate(record)
    assert [text for text, _ in seen] == [f"t = {t}" for t in range(251, 301)]
    assert all(pixels for _, pixels in seen)


def test_an_error_shows_in_place_and_the_picks_survive(show):
    shown = show("gt.SelectionExplorer('karate', given=[5, 9])")
    (budget := shown.root.get_by_role("slider", name="Budget")).press("Home")
    expect(shown.root.locator(".gsp-error")).to_contain_text("must be at least 2")
    expect(budget).to_have_value("11")
    assert shown.notebook.python("[e.given, e.budget]") == [[5, 9], 12]


def test_an_upload_from_choosing_the_file_to_copying_the_code(show, tmp_path):
    shown = show("gt.DiffusionExplorer()")
    nasty = "<img src=x onerror=alert(1)>"
    (tmp_path / "my ties.csv").write_text(f"from;to\nÅsa;{nasty}\n{nasty};007\n007;$x_$\n", "utf-8")
    with shown.page.expect_file_chooser() as chooser:
        shown.root.get_by_role("button", name="Upload…").click()
    chooser.value.set_files(tmp_path / "my ties.csv")
    expect(shown.root.locator(".gsp-caption")).to_contain_text("4 nodes")
    panel = shown.root.locator("[data-panel=classes]")
    place = point_at(panel, 1)
    expect(panel.locator(".gsp-tip")).to_contain_text(nasty)
    shown.changes(lambda: shown.page.mouse.click(*place))
    shown.press("Copy as code")
    code = shown.root.get_by_label("The code").input_value()
    assert code.startswith("gt.DiffusionExplorer(gt.read_graph('my ties.csv'), labels=")
    assert repr(nasty) in code
    assert not shown.root.locator("img").count()


def test_saving_the_figure(show):
    shown = show("gt.WalkExplorer()")
    shown.press("Save the figure")
    with shown.page.expect_download() as download:
        shown.press("PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_the_picture_follows_the_theme_and_fits_a_small_screen(show):
    shown = show("gt.WienerExplorer()")
    light = shown.root.evaluate(PIXELS)
    for theme, comparison in (("JupyterLab Dark", "!=="), ("JupyterLab Light", "===")):
        shown.notebook.command("apputils:change-theme", theme=theme)
        test = f"old => String(({PIXELS})(document)) {comparison} String(old)"
        shown.page.wait_for_function(test, arg=light, polling=300)
    shown.page.set_viewport_size({"width": 1024, "height": 768})
    shown.page.wait_for_function("document.querySelector('.gsp-live').offsetWidth < 700")
    height = shown.root.bounding_box()["height"]
    shown.page.set_viewport_size({"width": 1366, "height": 768})
    assert height < 730


def test_a_new_kernel_shows_the_still_and_then_offers_the_work_back(page, lab):
    cell = "import gsptutor as gt\ne = gt.SelectionExplorer('karate', step=0)\ne"
    notebook = lab.open(page, "again.ipynb", [cell])
    notebook.run_cell(0)
    settled(page)
    expect(page.locator(".gsp-still")).to_be_hidden()
    page.mouse.click(*point_at(page.locator("[data-panel=gains]"), 7))
    settled(page)
    notebook.command("docmanager:save")
    notebook.shut_down()
    notebook = lab.open(page, "again.ipynb")
    expect(page.locator(".gsp-still img")).to_be_visible()
    expect(page.get_by_text("Run this cell to bring")).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
    notebook.run_cell(0)
    assert notebook.python("e.given") == []
    page.get_by_role("button", name="Bring my work back").click()
    settled(page)
    assert notebook.python("e.given") == [7]
    notebook.shut_down()
    page.faults[:] = [fault for fault in page.faults if "model not found" not in fault]


def test_saved_widget_state_holds_the_latest_picture(page, tmp_path):
    saving = {"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}}
    with jupyter(tmp_path, settings=saving) as lab:
        notebook = lab.open(page, "saved.ipynb", ["import gsptutor as gt\ngt.WalkExplorer()"])
        notebook.run_cell(0)
        page.get_by_role("button", name="Step forward").click()
        settled(page)
        notebook.command("docmanager:save")
        notebook.shut_down()
        lab.open(page, "saved.ipynb")
        expect(page.locator(".gsp-caption")).to_contain_text("After 4 steps")
        expect(page.get_by_text("Run this cell to use")).to_be_visible()
        assert all(page.locator(".gsp-live").evaluate(PIXELS))


def test_an_exported_explorer_works_offline(page, tmp_path, full_pages):
    explorer = gt.WalkExplorer(awkward_graphs()["odd names"], step=0)
    explorer.to_html(tmp_path / "walk.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "walk.html").as_uri())
    expect(page.locator(".gsp-caption")).to_have_text(explorer.caption)
    page.get_by_role("slider").press("ArrowRight")
    explorer.step = 1
    expect(page.locator(".gsp-caption")).to_have_text(explorer.caption)
    assert "</script>" in explorer.caption
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".gsp-readout")).to_have_text("k = 5")


def test_every_control_of_an_exported_figure_works_on_a_phone(page, tmp_path, full_pages):
    def f(k, kind, on, node, nodes):
        g = nx.path_graph(3)
        words = f"{k} {kind} {on} {node} {sorted(nodes)}"
        return gt.draw(g, title="one"), gt.draw(g, title="many"), gt.draw_matrix([[7]]), words

    clicks = {"node": gt.Click(0), "nodes": gt.Clicks([0], on="many")}
    gt.live(f, k=(0, 4), kind=["a", "b"], on=False, **clicks).to_html(tmp_path / "f.html")
    page.set_viewport_size({"width": 390, "height": 1200})
    page.goto((tmp_path / "f.html").as_uri())
    assert page.get_by_role("slider").bounding_box()["width"] > 80
    page.get_by_role("slider").press("End")
    page.get_by_role("combobox").select_option("b")
    page.get_by_role("checkbox").click()
    for panel, node in (("one", 2), ("many", 1), ("many", 2), ("many", 0)):
        page.mouse.click(*point_at(page.locator(f"[data-panel={panel}]"), node))
    expect(page.locator(".gsp-caption")).to_have_text("4 b True 2 [1, 2]")
    point_at(matrix := page.locator(".gsp-panel").last, 0)
    expect(matrix.locator(".gsp-tip")).to_contain_text("value: 7")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
