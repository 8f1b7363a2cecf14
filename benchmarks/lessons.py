"""Each lesson in real JupyterLab: Run All, its kernel's memory, and its slowest control.

A long page slows every widget on it, so each lesson gets a bare slider of its own to compare with.
For only some lessons, give their numbers: ``python -m benchmarks.lessons 01 06``.
"""

import shutil
import sys
import tempfile
import time
from contextlib import suppress
from statistics import StatisticsError

import nbformat

from benchmarks.interaction import PEERS, Bench
from gsptutor.course.launch import NOTEBOOKS
from tests.browser import FIGURES, chromium, handles, jupyter, settled


def time_lesson(lab, browser, name):
    """Return the seconds of Run All, the megabytes, and a bare slider's and each control's ms."""
    notebook = nbformat.read(NOTEBOOKS / name, 4)
    notebook.cells.append(nbformat.v4.new_code_cell(PEERS["label"]))
    nbformat.write(notebook, lab.folder / name)
    with Bench(lab, browser, name) as bench:
        start = time.perf_counter()
        bench.notebook.command("notebook:run-all-cells")
        seconds = time.perf_counter() - start
        megabytes = bench.notebook.python("__import__('psutil').Process().memory_info().rss / 1e6")
        while (skips := bench.page.get_by_role("button", name="Skip")).count():
            skips.first.click()
            bench.page.wait_for_timeout(300)
        floor, medians = bench.median(bench.page.locator(".widget-slider").last, "label"), {}
        for number, figure in enumerate(bench.page.locator(FIGURES).all(), 1):
            for label, control in handles(figure).items():
                settled(figure)
                with suppress(StatisticsError):  # None of the moves was one that it takes.
                    medians[f"figure {number}, {label}"] = bench.median(control, count=6)
        return seconds, megabytes, floor, medians


def lines(numbers=()):
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter(folder) as lab,
        chromium() as browser,
    ):
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        yield (
            "| lesson | Run All, s | MB | bare slider, ms | controls | over twice it | slowest |\n"
            + "|---" * 7
            + "|"
        )
        for path in sorted(NOTEBOOKS.glob("*.ipynb")):
            if numbers and path.name[:2] not in numbers:
                continue
            seconds, megabytes, floor, medians = time_lesson(lab, browser, path.name)
            slow = sum(ms > 2 * floor for ms in medians.values())
            worst = max(medians, key=medians.get, default="")
            slowest = f"{medians[worst] / floor:.1f}x: {worst}" if worst else ""
            figures = f"{seconds:.1f} | {megabytes:.0f} | {floor:.0f} | {len(medians)} | {slow}"
            yield f"| {path.stem} | {figures} | {slowest} |"


if __name__ == "__main__":
    for line in lines(sys.argv[1:]):
        print(line, flush=True)
