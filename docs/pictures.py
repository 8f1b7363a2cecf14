"""Record the manual's pictures and the README's animation: ``python -m docs.pictures``."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser import chromium, jupyter, settled, watched_page

FOLDER = Path(__file__).with_name("pictures")
#: Each explorer, and the frames of its main slider that go into the animation.
TAKES = {
    "walk": ("WalkExplorer()", range(9)),
    "wiener": ("WienerExplorer()", range(8, 44, 4)),
    "series": ("SeriesExplorer()", range(30, 300, 30)),
    "selection": ("SelectionExplorer()", range(9)),
    "diffusion": ("DiffusionExplorer()", range(6)),
}


def shoot(explorer):
    return Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")


def record(notebook, index, positions):
    """Return a cell's explorer as it opens, then at each position of its main slider."""
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.run_cell(index)
    explorer = notebook.page.locator(".gsp-explorer")
    settled(explorer)
    shots = [shoot(explorer)]
    for position in positions:
        explorer.locator(".gsp-play-control input").fill(str(position))
        settled(explorer)
        explorer.locator(".gsp-play-control input").blur()
        shots.append(shoot(explorer))
    return shots


def main():
    FOLDER.mkdir(exist_ok=True)
    cells = [f"import gsptutor as gt\ngt.{code}" for code, _ in TAKES.values()]
    frames = []
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as lab, chromium() as browser:
        notebook = lab.open(watched_page(browser), "pictures.ipynb", cells)
        for index, (name, (_, positions)) in enumerate(TAKES.items()):
            opening, *shots = record(notebook, index, positions)
            opening.save(FOLDER / f"{name}.png", optimize=True)
            frames += [shot.crop((0, 0, *(frames or shots)[0].size)) for shot in shots]
    frames = [frame.quantize(255, dither=Image.Dither.NONE) for frame in frames]
    frames[0].save(
        FOLDER / "tour.gif", save_all=True, append_images=frames[1:], duration=450, loop=0
    )


if __name__ == "__main__":
    main()
