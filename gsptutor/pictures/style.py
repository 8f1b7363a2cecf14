"""The one look: colours that colour-blind readers can tell apart, and shapes."""

import math
from functools import cache

import numpy as np

#: The colours of text and of the page, which follow the page's theme.
INK, PAPER = "ink", "paper"
GREY = "#8a9099"

# Okabe and Ito, "Color Universal Design".
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
SKY, RED, YELLOW = "#56b4e9", "#d55e00", "#f0e442"
CLASS_COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, YELLOW, RED)
CURVE_COLOURS = (BLUE, RED, GREEN, PINK, ORANGE, SKY, INK)

#: A graph's radii are given for a drawing this many pixels across. They scale with its size to
#: this power, so that small drawings stay legible and zooming in pulls nodes apart.
GRAPH_SIZE, GROWTH = 380, 0.6

# Brewer's scales YlGnBu and RdBu, without their darkest colours, which vanish on a dark page.
RISING = ("#edf8b1", "#c7e9b4", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494")
_BLUES = ("#2166ac", "#4393c3", "#92c5de", "#d1e5f0")
DIVERGING = (*_BLUES, "#f7f7f7", "#fddbc7", "#f4a582", "#d6604d", "#b2182b")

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
def palette(stops: tuple[str, ...]) -> tuple[str, ...]:
    """Return the page's colour, for "no value", and then 127 colours that run through the stops.

    >>> palette(("#000000", "#ffffff"))[::63]
    ('paper', '#7d7d7d', '#fdfdfd')
    """
    places = np.linspace(0, len(stops) - 1, 127)
    channels = [np.interp(places, range(len(stops)), c) for c in np.transpose([*map(_rgb, stops)])]
    return (PAPER, *("#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)))


@cache
def legible_on(colour: str) -> str:
    """Return the colour for text on a background.

    >>> legible_on(BLUE), legible_on(YELLOW)
    ('#ffffff', '#111111')
    """
    if colour == PAPER:
        return INK
    return "#111111" if np.dot(_rgb(colour), (0.3, 0.59, 0.11)) > 128 else "#ffffff"


def _rgb(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))
