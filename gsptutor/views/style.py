"""The one look: colours that colour-blind readers can tell apart, and shapes."""

import math
from functools import cache

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgb

INK, PAPER = "ink", "paper"
GREY = "#8a9099"

# Okabe and Ito, "Color Universal Design".
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW = "#56b4e9", "#d55e00", "#f0e442"
CLASS_COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, YELLOW, RED)

#: A graph's radii are given for a drawing this many pixels across. They scale with its size to
#: this power, so that small drawings stay legible and zooming in pulls nodes apart.
GRAPH_SIZE, GROWTH = 380, 0.6

#: The colours on a scale. Code 0 is kept for "nothing here", which is drawn hollow.
LEVELS = 127

type Outline = tuple[tuple[float, float], ...]


def _polygon(radii: list[float], turn: float = 0.0) -> Outline:
    """Return corners at equal angles, the first ``turn`` of a circle past the top."""
    angles = [2 * math.pi * (turn + k / len(radii)) for k in range(len(radii))]
    return tuple(
        (round(r * math.sin(a), 3), round(r * math.cos(a), 3))
        for r, a in zip(radii, angles, strict=True)
    )


#: Circle, square, triangle, diamond, inverted triangle, star; then a cross, for mistakes.
SHAPES = (
    _polygon([1.0] * 24),
    _polygon([1.25] * 4, 1 / 8),
    _polygon([1.45] * 3),
    _polygon([1.3] * 4),
    _polygon([1.45] * 3, 1 / 2),
    _polygon([1.45, 0.8] * 5),
    _polygon([0.25, 1.3, 1.3] * 4),
)
CROSS = 6


def class_look(position: int) -> tuple[str, int]:
    """Return a class's colour and shape. Seven colours and six shapes give 42 different pairs.

    >>> len({class_look(position) for position in range(42)})
    42
    """
    return CLASS_COLOURS[position % len(CLASS_COLOURS)], position % CROSS


@cache
def palette(*, diverging: bool) -> tuple[str, ...]:
    """Return the colours of a scale, without its darkest, which vanish on a dark page."""
    name, low, high = ("RdBu_r", 0.04, 0.96) if diverging else ("YlGnBu", 0.1, 0.9)
    return (PAPER, *(to_hex(tuple(c)) for c in colormaps[name](np.linspace(low, high, LEVELS))))


@cache
def legible_on(colour: str) -> str:
    """Return the colour for text on a background.

    >>> legible_on(BLUE), legible_on(YELLOW)
    ('#ffffff', '#111111')
    """
    if colour == PAPER:
        return INK
    return "#111111" if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.5 else "#ffffff"
