"""Every lesson in real JupyterLab: Run All, and then each live figure answers a control."""

import shutil

import pytest
from playwright.sync_api import expect

from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.running import downloads_of
from tests.browser import ALL_CELLS, FIGURES, PIXELS, handles, jupyter, settled
from tests.course.support import read
from tests.support import downloaded

pytestmark = pytest.mark.xdist_group("lessons in the browser")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = shutil.copytree(NOTEBOOKS, tmp_path_factory.mktemp("played") / "course")
    with jupyter(folder, settings=ALL_CELLS) as running:
        yield running


def moves(control):
    """Make one move after another, since a first may change nothing, as a click on the start."""
    if (surface := control.locator(".gsp-surface")).count():
        for key in ["PageDown", control.get_attribute("data-key")] * 4:
            yield surface.press(key)
    elif (menu := control.locator("select")).count():
        yield menu.select_option(index=menu.evaluate("menu => Number(!menu.selectedIndex)"))
    elif (slider := control.locator("input[type=range]")).count():
        yield from map(slider.press, ["End", "Home"])
    else:
        yield control.locator("input, button").click()


def changes_the_picture(figure, control):
    before = figure.evaluate(PIXELS)
    return any(settled(figure) or figure.evaluate(PIXELS) != before for _ in moves(control))


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_every_live_figure_of_a_lesson_moves(lab, page, path):
    stored = read(path)
    for name in downloads_of(stored):
        downloaded(name)
    notebook = lab.open(page, path.name)
    notebook.command("notebook:run-all-cells")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    skips = page.get_by_role("button", name="Skip")
    expect(skips).to_have_count(
        sum("gt.predict(" in cell.source for cell in stored.cells if cell.cell_type == "code")
    )
    for left in reversed(range(skips.count())):
        skips.first.click()
        expect(skips).to_have_count(left)
    figures = page.locator(FIGURES).all()
    assert len(figures) >= sum(
        cell.source.count("@gt.live") for cell in stored.cells if cell.cell_type == "code"
    )
    for figure in figures:
        figure.scroll_into_view_if_needed()
        settled(figure)
        assert changes_the_picture(figure, next(iter(handles(figure).values()))), (
            figure.inner_text()
        )
        expect(figure.locator(".gsp-error")).to_be_empty()
    notebook.shut_down()
