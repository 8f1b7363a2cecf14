"""The HTML edition and the Voilà app, in Chromium."""

import sys
from base64 import b64encode
from contextlib import contextmanager
from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from gsptutor.course.cells import solved
from gsptutor.course.pages import page as page_of
from gsptutor.course.prose import prose
from gsptutor.course.running import executed
from tests.browser import free_port, serving
from tests.course.support import IMPORTS, notebook, write

TABS = ["Random walks", "Classifying", "Wiener filter", "Time series", "Choosing labels"]
LIVE = """\
import gsptutor as gt

@gt.live(k=(0, 5))
def walk(k=2):
    g = gt.datasets.load("karate")
    return gt.draw(g, gt.landing_probabilities(g, 0, k)[-1])"""


def moving_the_slider_repaints(picture):
    def pixels():
        return picture.locator("canvas").evaluate_all("all => all.map(c => c.toDataURL())")

    before = pixels()
    slider = picture.locator("input[type=range]:enabled:visible").first
    slider.press("End" if slider.input_value() == "0" else "Home")
    for _ in range(300):
        if pixels() != before:
            return True
        picture.page.wait_for_timeout(100)
    return False


@contextmanager
def app(folder, page, *arguments):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    flags = ["--no-browser", "--Voila.ip=127.0.0.1", "--port", str(port)]
    command = [sys.executable, "-m", "gsptutor", "app", *flags, *arguments]
    with serving(command, f"{url}/voila/static/materialcolors.css", log=folder / "log"):
        page.goto(url)
        yield
        assert "import" not in page.inner_text("body")
        page.goto("about:blank")


def test_the_html_edition_is_alive_offline(tmp_path, page):
    exercises = 'gt.exercise("walk-matrix")', 'gt.question("walk-busiest")'
    lab = notebook(r"md $$\frac{a}{b}$$", IMPORTS, LIVE, LIVE, *exercises)
    path = tmp_path / "lab.html"
    path.write_text(page_of(executed(solved(lab), "html"), "lab", {"lab": "Walks"}), "utf-8")
    page.context.set_offline(True)
    page.goto(path.as_uri())

    top, bottom = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"] + 1
    assert "$" not in page.locator("main").inner_text()

    expect(page.locator(".gsp-picture[data-current=true]")).to_have_count(2)
    assert all(map(moving_the_slider_repaints, page.locator(".gsp-picture").all()))

    solution = page.locator("details", has_text="return W.T / degrees").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.get_by_text("Solution").click()
    expect(solution.locator("pre")).to_be_visible()
    page.get_by_text("The node with the most neighbours.").click()
    expect(page.get_by_text("every edge is crossed equally").first).to_be_visible()

    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert page.locator("pre:visible").evaluate_all(clipped) == []
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


def test_the_app_serves_five_explorers_and_no_code(tmp_path, page):
    with app(tmp_path, page):
        for title in TABS:
            page.get_by_role("tab", name=title).click()
            picture = page.locator(".gsp-picture:visible")
            picture.wait_for()
            assert picture.bounding_box()["height"] > 300
            assert moving_the_slider_repaints(picture), title
        assert page.locator(".gsp-picture").count() == 5


def test_the_app_serves_a_lecturers_notebook_and_saves_the_figure_on_view(tmp_path, page):
    def saved():
        page.get_by_role("button", name="Save the figure").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="PNG").click()
        return Image.open(download.value.path()).tobytes()

    with app(tmp_path, page, write(tmp_path / "my talk.ipynb", notebook("md # Heat", LIVE))):
        (picture := page.locator(".gsp-picture[data-current=true]")).wait_for()
        expect(page.get_by_role("heading", name="Heat")).to_be_visible()
        first = saved()
        assert moving_the_slider_repaints(picture)
        assert saved() != first


def test_a_lecturers_outputs_and_pictures_all_show_on_a_phone(tmp_path, page):
    Image.new("RGB", (900, 20)).save(jpeg := BytesIO(), "jpeg")
    jpeg = b64encode(jpeg.getvalue()).decode()
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="50" height="9"><text>é</text></svg>'
    table = "\n".join("|" + f"{text}|" * 12 for text in ("heading", "-", "1.2345"))
    lab = notebook(
        r"md $\newcommand{\R}{\mathbb Q}$",
        f"md # Title\n## Odds & ends\n$\\R$ ![](attachment:a%20b.jpg)\n\n{table}",
        "show()",
    )
    lab.cells[1].attachments = {"a b.jpg": {"image/jpeg": jpeg}}
    bundles = [{"image/svg+xml": svg}, {"image/jpeg": jpeg}, {"text/latex": r"\[\frac12\]"}]
    lab.cells[2].outputs = [v4.new_output("display_data", data) for data in bundles]
    contents = {"lab #1": "One", "lab #2": "Two"}
    for name in contents:
        (tmp_path / f"{name}.html").write_text(page_of(lab, name, contents), "utf-8")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "lab #1.html").as_uri())

    widths = page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)")
    assert widths == [900, 50, 900]
    expect(page.locator("mfrac")).to_be_visible()
    expect(page.locator("mi", has_text="ℚ")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator(".scrolls").evaluate("table => table.scrollWidth") > 390
    expect(page.get_by_label("Contents")).to_be_in_viewport()
    page.get_by_role("link", name="Odds & ends").click()
    expect(page.locator(":target")).to_have_text("Odds & ends")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        assert [fault["id"] for fault in found] == []
    page.get_by_role("button", name="Lessons").click()
    page.get_by_label("Lessons").get_by_text("Two").click()
    expect(page).to_have_title("Two")


def test_a_page_holds_the_script_of_its_live_figures_once():
    fragment = '<div class="figure"></div><script type="module" data-gsp-shared>draw()</script>'
    lab = notebook("figure")
    lab.cells[0].outputs = [v4.new_output("display_data", {"text/html": fragment})] * 3
    html = page_of(lab, "lab", {"lab": "Lab"})
    assert (html.count('class="figure"'), html.count("draw()")) == (3, 1)


def test_names_in_code_and_output_stay_text():
    name = "</script><img src=x onerror=alert(1)>"
    lab = notebook(f"print({name!r})")
    lab.cells[0].outputs = [v4.new_output("stream", name="stdout", text=name)]
    assert "<img" not in page_of(lab, "lab", {"lab": name})


def test_a_formula_keeps_its_full_stop():
    html = prose("If $a$ then $b$. So")
    assert html.count("unbroken") == 1
    assert html.index("then") < html.index("unbroken") < html.index("</math>.</span> So")


def test_a_formula_that_does_not_convert_is_shown_as_it_was_typed():
    assert r">\nosuch{a} &lt; b</code>" in prose(r"$\nosuch{a} < b$")
