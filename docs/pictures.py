"""Record the manual's pictures and the README's animation: ``python -m docs.pictures``."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from gsptutor.course.launch import NOTEBOOKS
from tests.browser import ALL_CELLS, chromium, jupyter, point_at, settled, watched_page

FOLDER = Path(__file__).with_name("pictures")
EXPLORERS = ["Walk", "Wiener", "Series", "Diffusion", "Selection"]
#: A lesson, a function in it, and what to do: slide to a number, or press keys on a node.
TAKES = [
    ("00-start", "ripples", range(0, 16)),
    ("01-random-walks", "sand", range(5)),
    ("02-frequencies", "two_views", [(0, "]]]]"), (2, "[[[["), (4, "]]]]"), (1, "]]]]")]),
    ("06-choosing-labels", "falling_gains", [(node, ["Enter"]) for node in (5, 20, 45, 12)]),
]
SIZE = 944, 660


def shoot(element):
    """Return a picture of an element, without the prompts at the left of a cell."""
    shot = Image.open(io.BytesIO(element.screenshot())).convert("RGB")
    return shot.crop((max(shot.width - SIZE[0], 0), 0, *shot.size))


def record(element, moves):
    """Yield a picture of an element after each move."""
    for move in moves:
        if isinstance(move, int):
            element.locator(".gsp-play-control input").fill(str(move))
        else:
            point_at(element.locator(".gsp-panel").first, move[0])
            for key in move[1]:
                element.page.keyboard.press(key)
                settled(element)
        element.page.evaluate("document.activeElement.blur()")
        settled(element)
        (frame := Image.new("RGB", SIZE, "white")).paste(shoot(element))
        yield frame, 220 if isinstance(move, int) and len(moves) > 9 else 700


def main():
    frames = []
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter(folder, settings=ALL_CELLS) as lab,
        chromium() as browser,
    ):
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        page = watched_page(browser, viewport={"width": 1366, "height": 800})
        for lesson, function, moves in TAKES:
            lab.open(page, f"{lesson}.ipynb").command("notebook:run-all-cells")
            cell = page.locator(".jp-CodeCell", has_text=f"def {function}(")
            frames += record(cell, moves)
        cells = [f"import gsptutor as gt\ngt.{name}Explorer()" for name in EXPLORERS]
        notebook = lab.open(page, "pictures.ipynb", cells)
        for index, name in enumerate(EXPLORERS):
            notebook.command("notebook:clear-all-cell-outputs")
            notebook.run_cell(index)
            settled(explorer := page.locator(".gsp-explorer"))
            shoot(explorer).save(FOLDER / f"{name.lower()}.png", optimize=True)
        frames += record(explorer, range(1, 7))
    pictures, durations = zip(*frames, strict=True)
    first, *others = (each.quantize(255, dither=Image.Dither.NONE) for each in pictures)
    first.save(FOLDER / "tour.gif", save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    main()
