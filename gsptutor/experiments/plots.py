"""The experiments' figures."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, MaxNLocator, PercentFormatter

from gsptutor.datasets import DOWNLOADS, OFFLINE
from gsptutor.experiments.records import CLASSES, Confusion, Curve
from gsptutor.graph.types import Floats
from gsptutor.pictures.figure import NotebookFigure
from gsptutor.pictures.style import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY

COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, "black")
MARKERS = "os^DvP"


def sweep_figure(curves: Sequence[Curve]) -> Figure:
    """Draw error against budget, with a column for each graph and a row for each filter order."""
    graphs = list(dict.fromkeys(curve.graph for curve in curves))
    orders = list(dict.fromkeys(curve.order for curve in curves))
    is_single = len(graphs) == len(orders) == 1
    size = (8.5, 4.2) if is_single else (max(3.6 * len(graphs), 6), 3.2 * len(orders) + 0.7)
    figure = NotebookFigure(figsize=size, layout="constrained")
    grid = figure.subplots(len(orders), len(graphs), sharey="col", squeeze=False)
    titles = dict.fromkeys(curve.title for curve in curves if not _is_chance(curve))
    looks = dict(zip(titles, zip(cycle(COLOURS), cycle(MARKERS)), strict=False))
    legend: dict[str, Line2D] = {}
    for curve in curves:
        axes = grid[orders.index(curve.order), graphs.index(curve.graph)]
        colour, marker = looks.get(curve.title, (GREY, "."))
        (line,) = axes.plot(curve.budgets, curve.errors.mean(axis=0), color=colour, marker=marker)
        line.set(markersize=4.5, linewidth=1.6, clip_on=False, zorder=4 - len(legend) / 100)
        if _is_chance(curve):
            line.set(linestyle="--", zorder=2)
            axes.fill_between(curve.budgets, *curve.band, color=colour, alpha=0.2, linewidth=0)
        legend[curve.title + " (mean, and 10th to 90th percentile)" * _is_chance(curve)] = line
        name = (OFFLINE | DOWNLOADS).get(curve.graph, curve.graph)
        axes.set_title(f"{name}\n{curve.order}".strip(), fontsize=11, parse_math=False)
        axes.set_xlabel(f"Labelled nodes, of {curve.nodes:,}")
    for axes in grid.flat:
        _style_error_axes(axes, curves[0].budgets)
    # The texts are set afterwards, as matplotlib would drop a title that starts with "_".
    key = figure.legend(
        list(legend.values()),
        ["title"] * len(legend),
        loc="outside right center" if is_single else "outside lower center",
        ncols=1 if is_single else 2 + 2 * (len(graphs) > 2),
        frameon=False,
    )
    for text, label in zip(key.get_texts(), legend, strict=True):
        text.set(text=label.replace(" (mean", "\n(mean") if is_single else label, parse_math=False)
    return figure


def confusion_figure(matrices: Sequence[Confusion]) -> Figure:
    """Draw each rule's counts above those that the paper prints."""
    figure = NotebookFigure(figsize=(2.7 * len(matrices), 4.6), layout="constrained")
    figure.suptitle("Unlabelled nodes of the Facebook graph, shaded by their share of the class")
    grid = figure.subplots(2, len(matrices), sharex=True, sharey=True, squeeze=False)
    for (ours, theirs), matrix in zip(grid.T, matrices, strict=True):
        _draw_counts(ours, matrix.counts)
        _draw_counts(theirs, matrix.published)
        ours.set_title(matrix.title, fontsize=11)
    for axes, source in zip(grid[:, 0], ["Computed here", "Printed in the paper"], strict=True):
        axes.set_ylabel(f"{source}\ntrue class")
    return figure


def _style_error_axes(axes: Axes, budgets: Sequence[int]) -> None:
    # The rules differ most at small budgets, which a long linear axis would squeeze together.
    if budgets[-1] >= 10 * budgets[0]:
        axes.set_xscale("log")
        axes.minorticks_off()
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 4)))
        axes.xaxis.set_major_formatter("{x:g}")
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    axes.set_ylabel("Error on unlabelled nodes")
    axes.set_ylim(0, max(axes.get_ylim()[1], 0.05))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)


def _is_chance(curve: Curve) -> bool:
    return curve.method == "random" and len(curve.errors) > 1


def _draw_counts(axes: Axes, counts: Floats) -> None:
    shades = [LinearSegmentedColormap.from_list("", ["white", c]) for c in (SKY, ORANGE, GREY)]
    shares = counts / counts.sum(axis=1, keepdims=True)
    colours = [[shades[j](share) for j, share in enumerate(row)] for row in shares]
    axes.imshow(np.array(colours), aspect="auto")
    for row in range(len(counts)):
        cells = [f"{round(count, 1):g}" for count in counts[row]]
        for column, cell in enumerate([*cells, "not given"][:3]):
            axes.text(column, row, cell, ha="center", va="center", fontsize=9 + 2 * (cell in cells))
    axes.set_xticks(range(3), ["right", "wrong", "no class"])
    axes.set_yticks(range(len(CLASSES)), CLASSES)
    axes.set_xlim(-0.5, 2.5)
    axes.tick_params(length=0)
    axes.spines[:].set_color(GREY)
