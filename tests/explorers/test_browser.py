"""The explorers in real JupyterLab, in Chromium."""

import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import gsptutor as gt
from tests.browser import jupyter, watched_page
from tests.driving import VIEWS
from tests.support import awkward_graphs

pytestmark = pytest.mark.xdist_group("jupyterlab")
expect.set_options(timeout=30_000)

STATE = "{k: repr(getattr(e, k)) for k in e._settings()}"
PIXELS = """root => [...root.querySelectorAll(".gsp-body canvas:nth-child(2)")].map(canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Int32Array(data.buffer).reduce((hash, pixel) => (hash * 31 + pixel) | 0, 0);
})"""


@pytest.fixture(scope="module")
def notebook(browser, tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("lab")) as lab:
        page = watched_page(browser)
        yield lab.open(page, "explorers.ipynb", ["import gsptutor as gt\ne = eval(CODE)\ne"])
        page.context.close()


class Shown:
    """An explorer on the page, which is ``e`` in the kernel."""

    def __init__(self, notebook, code):
        self.notebook, self.page = notebook, notebook.page
        notebook.python("1", before=f"CODE = {code!r}")
        notebook.run_cell(0)
        self.root = self.page.locator(".gsp-explorer")
        self.picture = self.root.locator(".gsp-picture")
        self.settle()
        self.root.scroll_into_view_if_needed()

    def settle(self):
        """Wait until the page shows what the kernel has."""
        self.picture.wait_for()
        expect(self.root.locator(".gsp-busy")).to_be_hidden()
        expect(self.root.locator(".gsp-caption")).to_have_text(self.notebook.python("e.caption"))
        version = self.notebook.python("e._session.frame()['reel']['version']")
        self.page.wait_for_function(
            f"document.querySelector('.gsp-picture').dataset.version >= {version}"
        )
        expect(self.root.locator(".gsp-busy")).to_be_hidden()

    def changes(self, act, what):
        """Check that an action changes both the Python state and the pixels."""
        state, pixels = self.notebook.python(STATE), self.root.evaluate(PIXELS)
        act()
        deadline = time.monotonic() + 30
        while self.notebook.python(STATE) == state:
            assert time.monotonic() < deadline, what
        self.settle()
        expect(self.root.locator(".gsp-error")).to_be_empty()
        # These only choose what the next click does.
        if what not in ("Click", "Click moves"):
            assert self.root.evaluate(PIXELS) != pixels, what

    def point_at(self, panel, index):
        """Move the keyboard's cursor to a point of a panel, and return its place on the page."""
        surface = self.root.locator(f"[data-panel={panel}] .gsp-surface")
        surface.blur()
        for _ in range(index + 1):
            surface.press("PageDown")
        self.page.evaluate("new Promise(done => requestAnimationFrame(done))")
        place = "tip => [parseFloat(tip.style.left), parseFloat(tip.style.top)]"
        x, y = self.root.locator(f"[data-panel={panel}] .gsp-tip").evaluate(place)
        box = surface.bounding_box()
        return box["x"] + x, box["y"] + y


@pytest.fixture
def show(notebook):
    yield lambda code: Shown(notebook, code)
    faults, notebook.page.faults[:] = list(notebook.page.faults), []
    assert not faults


def view_code(name):
    kind, settings = VIEWS[name]
    # States in which every control makes a difference that can be seen.
    telling = {"walker": {"step": 20}, "removals": {"budget": 4, "classifier": "pagerank"}}
    settings = telling.get(name, {}) | settings
    return f"gt.{kind.__name__}('karate', **{settings})"


def use(control):
    if (menu := control.locator("select")).count():
        menu.select_option(index=menu.evaluate("menu => Number(menu.selectedIndex !== 1)"))
    elif (handle := control.locator(".noUi-handle")).count():
        handle.press("PageUp")
    elif (box := control.locator("input[type=checkbox]")).count():
        box.click()
    else:
        control.click()


@pytest.mark.parametrize("name", VIEWS)
def test_every_control_changes_the_picture_and_the_state(show, name):
    shown = show(view_code(name))
    assert shown.root.bounding_box()["height"] < 650, "It should fit a laptop's screen."
    if name == "game":
        played = "budget=2, guesses=[4, 5]"
        shown.notebook.python("1", before=f"e.update({played}); e._opening.update({played})")
        shown.settle()
    controls = shown.root.locator(".gsp-controls > .jupyter-widgets:not(:has(.gsp-upload))")
    uploads = shown.root.locator(".gsp-upload").count()
    assert controls.count() + uploads == shown.notebook.python("len(e._row.children)")
    reset = shown.root.get_by_role("button", name="Reset")
    for k in range(name != "quantiles", controls.count() - 1):
        label = controls.nth(k).inner_text().splitlines()[0].strip()
        shown.changes(lambda k=k: use(controls.nth(k)), label)
        shown.changes(reset.click, label)
    back = shown.root.get_by_role("button", name="Step forward" if name == "game" else "Step back")
    shown.changes(back.click, "step")
    slider = shown.root.locator(".gsp-transport input")
    shown.changes(lambda: slider.press("End" if name == "game" else "Home"), "slider")
    if name != "quantiles":
        shown.changes(lambda: controls.first.locator("select").select_option("Barbell"), "Graph")


def test_the_page_never_rounds_a_value_that_code_has_set(show):
    shown = show("gt.WalkExplorer(laziness=1 / 3, walkers=25)")
    shown.notebook.python("1", before="for e.restart in (0.3, 0.123, 0.35, 0.99): pass")
    expect(shown.root.locator(".widget-readout")).to_have_text(["25", "0.333", "0.99"])
    shown.changes(shown.root.get_by_role("button", name="Step back").click, "step")
    assert shown.notebook.python("[e.walkers, e.laziness, e.restart]") == [25, 1 / 3, 0.99]
    laziness = shown.root.get_by_role("slider", name="Laziness")
    shown.changes(lambda: laziness.press("ArrowRight"), "Laziness")
    assert shown.notebook.python("e.laziness") == 0.35
    expect(laziness).to_have_attribute("aria-valuetext", "0.35")


@pytest.mark.parametrize(
    ("name", "panel", "trait", "after"),
    [
        ("walk", "graph", "e.start", [7]),
        ("wiener", "spectra", "e.frequency", 7),
        ("diffusion", "classes", "7 in e.labels", True),
        ("map", "graph", "e.anchors[0]", 7),
        ("greedy", "gains", "e.given[-1]", 7),
        ("removals", "graph", "e.given", [7]),
        ("game", "graph", "e.guesses", [7]),
    ],
)
def test_a_click_by_mouse_and_by_keyboard(show, name, panel, trait, after):
    shown = show(view_code(name))
    place = shown.point_at(panel, 7)
    expect(shown.root.locator(f"[data-panel={panel}] .gsp-tip")).to_contain_text(" 7")
    for act in (lambda: shown.page.keyboard.press("Enter"), lambda: shown.page.mouse.click(*place)):
        shown.changes(act, "node")
        assert shown.notebook.python(trait) == after
        shown.changes(shown.root.get_by_role("button", name="Reset").click, "reset")


def test_clicks_made_while_the_kernel_is_busy_all_count(show):
    shown = show("gt.SelectionExplorer('karate', step=0)")
    places = [shown.point_at("gains", node) for node in (4, 7, 9)]
    shown.page.evaluate("""() => {
        const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (data) { held.push(() => send.call(this, data)); };
        window.release = () => { WebSocket.prototype.send = send; held.forEach(go => go()); };
    }""")
    for place in places:
        shown.page.mouse.click(*place)
    shown.page.evaluate("release()")
    expect(shown.root.locator(".gsp-readout")).to_have_text("3 of 12")
    assert shown.notebook.python("e.given") == [4, 7, 9]


@pytest.mark.parametrize("view", ["Series to graph", "Annealing"])
def test_changing_the_view_during_playback_leaves_the_buttons_working(show, view):
    shown = show("gt.SeriesExplorer('karate')")
    shown.root.get_by_role("button", name="Play").click()
    shown.root.get_by_label("Show", exact=True).select_option(view)
    expect(shown.root.locator(".gsp-readout")).to_contain_text(" of ")
    expect(shown.root.get_by_role("button", name="Play")).to_be_visible()
    shown.settle()
    shown.changes(shown.root.get_by_role("button", name="Step back").click, "step")


def test_dragging_a_bar(show):
    shown = show("gt.DiffusionExplorer(coefficients=[0.5, 0.5, 0.2])")
    x, y = shown.point_at("hops", 2)
    shown.changes(lambda: shown.page.keyboard.press("ArrowUp"), "key")
    assert shown.notebook.python("e.coefficients") == [0.5, 0.5, 0.25]

    def drag():
        shown.page.mouse.move(x, y)
        shown.page.mouse.down()
        shown.page.mouse.move(x, y - 400)
        shown.page.mouse.up()

    shown.changes(drag, "drag")
    assert shown.notebook.python("e.coefficients[:2]") == [0.5, 0.5]
    assert shown.notebook.python("e.coefficients[2]") > 0.25


def test_zoom_pan_and_linked_hover(show):
    shown = show("gt.WalkExplorer()")
    whole = shown.point_at("graph", 5)
    blank = "c => !c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert not shown.root.locator("[data-panel=matrix] .gsp-body canvas").nth(2).evaluate(blank)
    shown.point_at("graph", 0)
    shown.page.keyboard.press("+")
    zoomed = shown.point_at("graph", 5)
    shown.page.keyboard.press("Shift+ArrowUp")
    assert whole != zoomed != shown.point_at("graph", 5)
    shown.root.get_by_role("button", name="Reset").click()
    shown.settle()
    assert shown.point_at("graph", 5) == whole


def test_playback_draws_every_frame_without_the_kernel(show):
    shown = show("gt.SeriesExplorer('karate', step=250)")
    expect(shown.picture).to_have_attribute("data-preloaded", "true")
    record = f"""root => new Promise(done => {{
        const send = WebSocket.prototype.send, held = [], seen = [];
        WebSocket.prototype.send = function (data) {{ held.push(() => send.call(this, data)); }};
        new MutationObserver(() => {{
            seen.push([root.dataset.frame, ({PIXELS})(root)[0]]);
            if (root.dataset.frame !== "300") return;
            WebSocket.prototype.send = send;
            held.splice(0).forEach(go => go());
            done(seen);
        }}).observe(root, {{attributeFilter: ["data-frame"]}});
        root.querySelector(".gsp-play").click();
    }})"""
    seen = shown.picture.evaluate(record)
    assert {int(frame) for frame, _ in seen} >= set(range(251, 301))
    assert all(pixels for _, pixels in seen)
    expect(shown.root.locator(".gsp-readout")).to_have_text("t = 300")


def test_an_error_shows_in_place_and_the_picks_survive(show):
    shown = show("gt.SelectionExplorer('karate', given=[5, 9])")
    shown.root.get_by_role("slider", name="Budget").press("Home")
    expect(shown.root.locator(".gsp-error")).to_contain_text("must be at least 2")
    assert shown.notebook.python("[e.given, e.budget]") == [[5, 9], 12]


def test_an_upload_from_choosing_the_file_to_picking_a_node(show, tmp_path):
    shown = show("gt.DiffusionExplorer()")
    nasty = "<img src=x onerror=alert(1)>"
    (tmp_path / "my ties.csv").write_text(f"from;to\nÅsa;{nasty}\n{nasty};007\n007;$x_$\n", "utf-8")

    def choose_file():
        with shown.page.expect_file_chooser() as chooser:
            shown.root.get_by_role("button", name="Upload…").click()
        chooser.value.set_files(tmp_path / "my ties.csv")

    shown.changes(choose_file, "upload")
    expect(shown.root.locator(".gsp-upload-panel")).to_contain_text("4 nodes, 3 edges")
    place = shown.point_at("classes", 1)
    expect(shown.root.locator("[data-panel=classes] .gsp-tip")).to_contain_text(nasty)
    shown.changes(lambda: shown.page.mouse.click(*place), "node")
    assert nasty in shown.notebook.python("e.labels")
    assert not shown.root.locator("img").count()


@pytest.mark.parametrize("name", ["walk", "wiener", "diffusion", "map", "greedy"])
def test_axe_finds_nothing_serious(show, name):
    shown = show(view_code(name))
    found = Axe().run(shown.page, context=".gsp-explorer").response["violations"]
    assert [v for v in found if v["impact"] in ("serious", "critical")] == []


def test_an_exported_page_works_offline(page, tmp_path):
    g = awkward_graphs()["odd names"]
    explorer = gt.WalkExplorer(g, step=0)
    explorer.to_html(tmp_path / "walk.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "walk.html").as_uri())
    picture = page.locator(".gsp-picture")
    expect(page.locator(".gsp-caption")).to_have_text(explorer.caption)
    before = picture.evaluate(PIXELS)
    page.get_by_role("slider").press("ArrowRight")
    explorer.step = 1
    expect(page.locator(".gsp-caption")).to_have_text(explorer.caption)
    assert "</script>" in explorer.caption
    assert all(before)
    assert picture.evaluate(PIXELS) != before
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('.gsp-picture').dataset.frame > 4")
