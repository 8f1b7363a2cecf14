"""Where to draw each node."""

from weakref import WeakKeyDictionary

import numpy as np

from gsptutor.graph.checks import check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.forces import Points, force_layout
from gsptutor.graph.parts import for_each_part
from gsptutor.graph.progress import stage, track, watched
from gsptutor.graph.types import Floats, GraphLike, Ints, Sparse

MAX_LAYOUT_SIZE = 2_000_000
#: Nodes are kept this far apart, as a share of their spacing if they filled the picture evenly.
CLEARANCE = 0.55
#: The gap between components, where nodes are 1 apart.
MARGIN = 2.0

_computed: WeakKeyDictionary[Graph, Floats] = WeakKeyDictionary()


@watched
def layout(g: GraphLike) -> Floats:
    """Return a read-only (N, 2) array: the graph's own positions, or else computed ones.

    Computed positions are the same at each call, and fit the unit square. Each component is drawn
    by forces, so that communities show, and spread, so that no node hides another. The small
    components go in rows beside and under the largest.

    >>> layout(nx.karate_club_graph()).shape
    (34, 2)
    """
    graph = as_graph(g)
    if graph.positions is not None:
        return graph.positions
    if graph not in _computed:
        size, remedy = len(graph) + graph.edge_count, "Pass positions= to gt.Graph."
        check_size(size, MAX_LAYOUT_SIZE, "The layout", remedy, unit="nodes and edges")
        order, drawings = for_each_part(graph, _draw_component)
        positions = _in_unit_square(np.concatenate(_pack(drawings)))[np.argsort(order)]
        positions.flags.writeable = False
        _computed[graph] = positions
    return _computed[graph]


def _draw_component(weights: Sparse) -> Points:
    """Draw a connected graph with its nodes at least about 1 apart."""
    size = weights.shape[0]
    if size <= 2:
        return np.arange(size) * 1.3 + 0j
    side = size**0.5 / CLEARANCE - 1.5
    if np.diff(weights.indptr).max() <= 2:  # A ring or a path needs more room, or it crumples.
        side = np.clip(0.6 * size, side, 4 * side)
    with stage(0, 0.7):
        points = side * _fill_square(force_layout(weights))
    with stage(0.7, 1):
        return _spread(points)


def _fill_square(points: Points) -> Points:
    """Rein in the stragglers, then turn and stretch the drawing to fill a square of side 1."""
    points = points - points.mean()
    radii = np.abs(points)
    rim = np.quantile(radii, 0.8)
    beyond = np.maximum(radii / rim, 1)
    points *= (1 + 0.4 * np.tanh((beyond - 1) / 0.4)) / beyond
    turns = points[:, None] * np.exp(1j * np.radians(np.arange(0, 90, 3)))
    widths, heights = np.ptp(turns.real, axis=0), np.ptp(turns.imag, axis=0)
    best = np.maximum(widths, heights).argmin()
    side = max(widths[best], heights[best])
    x, y = turns[:, best].real, turns[:, best].imag
    return np.asarray(x / max(widths[best], side / 1.3) + 1j * y / max(heights[best], side / 1.3))


def _spread(points: Points) -> Points:
    """Push apart the nodes that are closer than 1, until none are or the rounds run out."""
    for _ in track(range(min(100, 5 + 1_500_000 // len(points)))):
        first, second = _close_pairs(points)
        if not len(first):
            break
        gaps = points[first] - points[second]
        pushes = 0.5 * (1.1 * np.exp(1j * np.angle(gaps)) - gaps)
        moves = np.zeros_like(points)
        np.add.at(moves, first, pushes)
        np.add.at(moves, second, -pushes)
        points = points + moves / np.maximum(np.abs(moves), 1)
    return points


def _close_pairs(points: Points) -> tuple[Ints, Ints]:
    """Return the pairs that are within 1.

    Cut the plane into strips of height 1, and lay them end to end. A point's partners then lie
    just after it, or about one strip further on. (SciPy's k-d tree is slow to import.)
    """
    strip = np.ptp(points.real) + 3
    places = np.floor(points.imag) * strip + points.real
    order = np.argsort(places)
    places, rising, each = places[order], points[order], np.arange(len(points))
    starts = np.concatenate([each + 1, np.searchsorted(places, places + strip - 1)])
    counts = np.searchsorted(places, np.concatenate([places + 1, places + strip + 1])) - starts
    first = np.repeat(np.tile(each, 2), counts)
    second = np.arange(len(first)) + np.repeat(starts + counts - np.cumsum(counts), counts)
    is_close = np.abs(rising[first] - rising[second]) <= 1
    return order[first[is_close]], order[second[is_close]]


def _pack(drawings: list[Points]) -> list[Points]:
    """Put the first drawing at the top left of a square, and the rest in rows beside and below."""
    # Boxes have a margin, and y grows downwards until the end.
    boxes = [(float(np.ptp(d.real)) + MARGIN, float(np.ptp(d.imag)) + MARGIN) for d in drawings]
    first_width, first_height = boxes[0]
    side = max(first_width, sum(width * height for width, height in boxes) ** 0.5)
    while True:
        corners, x, y, bottom = [0j], first_width, 0.0, 0.0
        for width, height in boxes[1:]:
            if x + width > side:
                is_beside = bottom < first_height and first_width + width <= side
                x, y = (first_width, bottom) if is_beside else (0, max(bottom, first_height))
            corners.append(complex(x, -y))
            x, bottom = x + width, max(bottom, y + height)
        # A narrow strip beside the first drawing is tidier than a few strays below it.
        if bottom <= (first_height if side < 1.15 * first_width else side):
            break
        side *= 1.02
    return [
        d + (corner - complex(d.real.min(), d.imag.max()))
        for d, corner in zip(drawings, corners, strict=True)
    ]


def _in_unit_square(points: Points) -> Floats:
    positions = np.column_stack([points.real, points.imag])
    positions -= (positions.min(axis=0) + positions.max(axis=0)) / 2
    return positions / (np.ptp(positions) or 1) + 0.5
