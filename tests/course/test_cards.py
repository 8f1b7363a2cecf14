"""Questions, predictions and verdicts, clicked in JupyterLab and on a page."""

import shutil

import pytest
from playwright.sync_api import expect

import gsptutor as gt
from gsptutor.course.build import build
from gsptutor.course.starter import new_lab
from gsptutor.store import FOLDER
from tests.browser import jupyter
from tests.course.support import notebook, read, write

pytestmark = pytest.mark.xdist_group("cards")
NUMBER = 'gt.predict("steps", "How many $k$?", (0, 200), answer=83, why="It is a bottleneck.")'
CHOICE = """\
@gt.live(k=(1, 3))
def fall(k):
    return gt.plot([3, 2, k], title="The fall"), "It ends low."

gt.predict("way", "Which way?", ["Up", "Down"], answer="Down", why="Heat sinks.", show=fall)"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The starter lab with the other two kinds of prediction, and one of our exercises."""
    folder = tmp_path_factory.mktemp("cards")
    lab = read(path := new_lab(folder / "source", "week-1"))
    lab.cells[-2:-2] = notebook(NUMBER, CHOICE, 'gt.exercise("walk-matrix")').cells
    write(path, lab)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GSPTUTOR_HTML_BYTES", "20000")
        build(folder / "built", folder / "source")
    return folder / "built"


def answer_everything(page, outcome):
    for spoiler in ("The start is forgotten", "It is a bottleneck", "It ends low", "of sevens"):
        expect(page.get_by_text(spoiler).first).to_be_hidden()
    expect(outcome).to_be_hidden()
    page.get_by_role("combobox", name="Your guess").select_option(label="node 33")
    page.get_by_role("button", name="That is my guess").first.click()
    expect(page.get_by_text("Well predicted").first).to_be_visible()
    page.get_by_role("button", name="guess again").click()
    expect(outcome).to_be_hidden()
    graph = page.locator(".gsp-surface").nth(1)
    expect(graph).to_be_visible()
    graph.press("PageDown")
    graph.press("Enter")
    expect(page.get_by_text("You said: node 0")).to_be_visible()
    expect(page.get_by_text("The start is forgotten")).to_be_visible()
    expect(outcome).to_be_visible()

    page.get_by_role("slider", name="Your guess").press("ArrowRight")
    expect(page.get_by_role("spinbutton", name="Your guess")).to_have_value("1")
    page.get_by_role("spinbutton", name="Your guess").fill("20")
    page.get_by_role("button", name="That is my guess").click()
    expect(page.get_by_text("You said: 20")).to_be_visible()
    page.get_by_role("button", name="Skip, and show me").click()
    expect(page.get_by_text("It ends low").first).to_be_visible()

    page.get_by_role("button", name="a. 21").click()
    expect(page.get_by_text("That is the sum.")).to_be_visible()
    page.get_by_role("button", name="b. 7").click()
    expect(page.get_by_text("That is the sum.")).to_be_hidden()
    expect(page.get_by_text("✓ Correct.")).to_be_visible()

    hint = page.get_by_text("adds up the neighbours' values")
    expect(hint).to_be_hidden()
    page.locator("summary", has_text="Hint").first.click()
    expect(hint).to_be_visible()
    page.locator("summary", has_text="Solution").last.click()
    expect(page.get_by_text("return W.T / degrees")).to_be_visible()


def test_clicks_are_saved_for_grading_and_survive_a_restart(built, page):
    def saved_choices():
        lab.command("docmanager:save")
        cells = read(built / "student/week-1.ipynb").cells
        outputs = [output for cell in cells for output in cell.get("outputs", ())]
        return [o.metadata.gsptutor for o in outputs if "gsptutor" in o.get("metadata", {})]

    page.set_viewport_size({"width": 1200, "height": 5000})
    with jupyter(built / "student") as server:
        lab = server.open(page, "week-1.ipynb")
        lab.command("notebook:run-all-cells")
        expect(page.locator(".gsp-card")).to_have_count(4, timeout=60_000)
        assert saved_choices() == []
        outcome = page.locator(".jp-OutputArea", has_text="who has the most").locator(
            ".gsp-picture", has_not_text="Click your guess"
        )
        answer_everything(page, outcome)
        expect(page.get_by_text("Answer b is recorded")).to_be_visible(timeout=30_000)
        assert saved_choices() == [{"week-1-constant": "b"}]

        # After a reload a click cannot reach the output, and the card says so.
        page.reload()
        page.get_by_role("button", name="a. 21").click()
        expect(page.get_by_text("not yet in the notebook").locator("visible=true")).to_have_count(
            1, timeout=30_000
        )

        lab.command("notebook:clear-all-cell-outputs")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.command("notebook:run-all-cells")
        expect(page.get_by_text("Answer a is recorded")).to_be_visible(timeout=60_000)
        expect(page.get_by_text("You said: 20")).to_be_visible()
        expect(page.get_by_text("3 of 6 done")).to_be_visible()
        assert saved_choices() == [{"week-1-constant": "a"}]

        # On another machine there is no store, and running again must not wipe the answer.
        shutil.rmtree(built / "student" / FOLDER)
        lab.command("notebook:run-all-cells")
        expect(page.get_by_text("0 of 6 done")).to_be_visible(timeout=60_000)
        expect(page.get_by_text("Answer a is recorded")).to_be_visible()
        lab.shut_down()
        page.faults.clear()  # JupyterLab logs the widgets that a restart has taken away.


def test_a_page_works_on_a_phone_with_no_kernel_or_network(built, page):
    page.context.set_offline(True)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((built / "html/week-1.html").as_uri())
    answer_everything(page, page.locator('.gsp-card [data-after="*"] canvas').first)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("write_it", "cause"),
    [
        (lambda: gt.predict("p", "?", (0, 9), answer=10), "cannot be guessed"),
        (lambda: gt.predict("p", "?", ["a", "b"], answer="c"), "cannot be guessed"),
        (lambda: gt.predict("p", "?", ("a", "b")), "a list of choices"),
        (lambda: gt.predict("p", "?", (0, 9), show=[1]), "takes pictures"),
        (lambda: gt.predict("a b", "?", (0, 9)), "An id is"),
        (lambda: gt.question("q", "?", ["x", "y"], right="c"), "Choose from: a, b"),
        (lambda: gt.question("q", "?", ["x", "x"], right="a"), "all different"),
        (lambda: gt.exercise("e", cases=[1]), "Give the solved function"),
        (lambda: gt.exercise("e", lambda x: x, cases=[]), "at least one case"),
        (lambda: gt.exercise("e", lambda x, y: x, cases=[1]), "does not fit"),
        (lambda: gt.exercise("e", lambda x: None, cases=[1]), "fails its own check"),
        (lambda: gt.exercise("e", lambda x: x, cases=[1], same="up to sine"), "up to sign"),
    ],
)
def test_what_is_written_wrongly_is_told_why(write_it, cause):
    with pytest.raises(ValueError, match=cause):
        write_it()


def test_the_name_of_a_node_stays_text():
    name = "*<img src=x onerror=alert(1)>*"
    html = gt.predict("names", "Who?", gt.Graph([(name, "b")]), answer=name).html()
    assert "<img" not in html
    assert "<em>" not in html
