"""The move that improves an order: cut out a run of nodes, and reinsert it elsewhere."""

import numpy as np

from gsptutor.graph.types import Floats, Ints
from gsptutor.series.nodemap import Edges, inverse


def move_runs(edges: Edges, order: Ints, temperature: float, rng: np.random.Generator) -> Ints:
    """Cut the order into windows of a random width, and move one random run of nodes in each.

    The run goes to a place drawn with a chance proportional to exp(-cost / temperature). What a
    place costs does not depend on the order inside other windows, so all runs move at once.
    """
    size = len(order)
    width = min(size, round(8 * (size / 4) ** rng.random()))
    length = 1 if rng.random() < 0.5 else round((width / 2) ** rng.random())
    count = size // width
    first = rng.integers(size - count * width + 1)
    order = order.copy()
    windows = order[first : first + count * width].reshape(count, width)  # A view of the order.
    rows, slots = np.arange(count)[:, None], np.arange(width)

    # Bring each run to the front of its window.
    starts = rng.integers(width - length + 1, size=(count, 1))
    shifts = np.where(slots < length, starts, -length * (slots < starts + length))
    windows[:] = windows[rows, slots + shifts]
    # Taking the least cost after subtracting Gumbel noise draws a place with the chance above.
    costs = insertion_costs(edges, order, windows, length)
    places = (costs - temperature * rng.gumbel(size=costs.shape)).argmin(axis=1)[:, None]
    shifts = np.where(slots < places, length, -places * (slots < places + length))
    windows[:] = windows[rows, slots + shifts]
    return order


def insertion_costs(edges: Edges, order: Ints, windows: Ints, length: int) -> Floats:
    """Return the change in cost if the run that heads each window passes 0, 1, 2, ... nodes."""
    size, (count, width) = len(order), windows.shape
    ranks = inverse(order)
    first = ranks[windows[0, 0]]
    ends = ranks[edges.tails], ranks[edges.heads]
    left, right, weights = np.minimum(*ends), np.maximum(*ends), edges.weights
    # A node's pull is its weight to the right less its weight to the left.
    pull = np.bincount(left, weights, size) - np.bincount(right, weights, size)
    # Ties are the edges from a run to the rest of its window: they turn round as the run passes.
    reach = np.zeros(size, dtype=np.intp)
    span = slice(first, first + count * width)
    reach[span].reshape(count, width)[:, :length] = first + width * np.arange(1, count + 1)[:, None]
    tie = np.flatnonzero(right < reach[left])
    left, right, weights = left[tie], right[tie], weights[tie]
    sums = (
        pull,
        np.bincount(right, weights, size),
        np.bincount(right, weights * (2 * ((left - first) % width) + 1), size),
    )
    pull, tied, turned = (np.reshape(x[span], (count, width)) for x in sums)
    run_pull = pull[:, :length].sum(axis=1, keepdims=True)
    pull, tied, turned = (x[:, length:] for x in (pull, tied, turned))
    # At each pass one node goes `length` places to the left, and the run one place to the right.
    passes = length * pull - run_pull + 2 * tied.cumsum(axis=1) - tied + turned
    costs = np.zeros((count, width - length + 1))
    passes.cumsum(axis=1, out=costs[:, 1:])
    return costs
