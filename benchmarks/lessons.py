"""Each lesson in real JupyterLab: Run All, its kernel's memory, and its slowest control."""

import shutil
import tempfile
import time

from benchmarks.interaction import Bench, time_peer
from gsptutor.course.launch import NOTEBOOKS
from tests.browser import ALL_CELLS, FIGURES, chromium, handles, jupyter, settled


def time_lesson(lab, browser, name):
    """Return the seconds of Run All, the megabytes after it, and each control's milliseconds."""
    with Bench(lab, browser, name) as bench:
        start = time.perf_counter()
        bench.notebook.command("notebook:run-all-cells")
        seconds = time.perf_counter() - start
        megabytes = bench.notebook.python("__import__('psutil').Process().memory_info().rss / 1e6")
        medians = {}
        for number, figure in enumerate(bench.page.locator(FIGURES).all(), 1):
            for label, control in handles(figure).items():
                settled(figure)
                medians[f"figure {number}, {label}"] = bench.median(control, count=6)
        return seconds, megabytes, medians


def lines():
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter(folder, settings=ALL_CELLS) as lab,
        chromium() as browser,
    ):
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        floor, _ = time_peer(lab, browser, "karate", "label")
        yield f"A slider that sets a label takes {floor:.0f} ms.\n"
        yield (
            "| lesson | Run All, s | MB | controls | over twice that slider | the slowest |\n"
            + "|---" * 6
            + "|"
        )
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            seconds, megabytes, medians = time_lesson(lab, browser, path.name)
            slow = sum(ms > 2 * floor for ms in medians.values())
            worst = max(medians, key=medians.get, default="")
            slowest = f"{medians[worst] / floor:.1f}x: {worst}" if worst else ""
            figures = f"{seconds:.1f} | {megabytes:.0f} | {len(medians)} | {slow} | {slowest}"
            yield f"| {path.stem} | {figures} |"
