"""The annealed order of Campanharo et al., "Duality between time series and networks"."""

import numpy as np

from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Ints, Progress
from gsptutor.series.nodemap import Edges, NodeMap, Snapshot, inverse

MAX_ANNEALED_EDGES = 200_000
SNAPSHOTS = 60


def annealed_map(
    g: Graph, progress: Progress, *, steps: int | None = None, seed: int = 0
) -> NodeMap:
    """Lower the cost of a random order by simulated annealing.

    A move cuts out a run of nodes and reinserts it, at a place drawn with a chance proportional
    to exp(-cost / temperature). While it is hot the order wanders; as it cools it settles in one
    of the many local optima, and which one depends on the seed.

    >>> gt.map_nodes(nx.cycle_graph(8), method="annealing").cost
    14.0
    """
    edges, size = Edges.of(g), len(g)
    remedy = "Leave out the method: the default scales."
    check_size(
        size + len(edges.weights), MAX_ANNEALED_EDGES, "Annealing", remedy, unit="nodes and edges"
    )
    steps = min(100 * size, 15_000) if steps is None else check_count(steps, "steps", 1)
    rng = np.random.default_rng(check_count(seed, "seed"))
    order = best = rng.permutation(size)
    lowest = edges.cost(inverse(order))
    if not lowest:
        return NodeMap.of(g, inverse(order), "annealing", history=(Snapshot(inverse(order), 0, 0),))
    # Hot enough at first to melt any order, and at last too cold to stretch a typical edge.
    typical = np.median(edges.weights)
    temperatures = np.geomspace(0.2 * lowest / size + typical, 0.1 * typical, steps)
    history = [Snapshot(inverse(order), lowest, float(temperatures[0]))]
    stages = np.array_split(temperatures, min(steps, SNAPSHOTS - 2))
    for done, stage in enumerate(stages):
        for step, temperature in enumerate(stage):
            if step % 32 == 0:
                progress((done + step / len(stage)) / len(stages))
            width = min(size, round(8 * (size / 4) ** rng.random()))
            length = 1 if rng.random() < 0.5 else int((width / 2) ** rng.random()) + (width > 2)
            order = move_runs(edges, order, width, length, temperature, rng)
        ranks = inverse(order)
        history.append(Snapshot(ranks, edges.cost(ranks), float(stage[-1])))
        if history[-1].cost < lowest:
            best, lowest = order, history[-1].cost
    history.append(Snapshot(inverse(best), lowest, 0.0))
    return NodeMap.of(g, inverse(best), "annealing", history=tuple(history))


def move_runs(
    edges: Edges, order: Ints, width: int, length: int, temperature: float, rng: np.random.Generator
) -> Ints:
    """Cut the order into windows of ``width`` nodes, and move a run of ``length`` within each.

    What a move costs does not depend on the order inside other windows, so all move at once.
    """
    count, others = len(order) // width, width - length
    first = rng.integers(len(order) - count * width + 1)
    order = order.copy()
    windows = order[first : first + count * width].reshape(count, width)
    rows, slots = np.arange(count)[:, None], np.arange(width)
    # Bring each run to the front of its window, weigh every place, and take it to the one drawn.
    starts = rng.integers(others + 1, size=(count, 1))
    windows[:] = windows[
        rows, np.where(slots < length, slots + starts, slots - length * (slots < starts + length))
    ]
    costs = insertion_costs(edges, order, windows, length)
    places = (costs - temperature * rng.gumbel(size=costs.shape)).argmin(axis=1)[:, None]
    windows[:] = windows[
        rows, np.where(slots < places, slots + length, slots - places * (slots < places + length))
    ]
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
    tied = np.bincount(right, weights, size)
    turned = np.bincount(right, weights * (2 * ((left - first) % width) + 1), size)
    pull, tied, turned = (x[span].reshape(count, width) for x in (pull, tied, turned))
    run_pull = pull[:, :length].sum(axis=1, keepdims=True)
    pull, tied, turned = (x[:, length:] for x in (pull, tied, turned))
    # At each pass one node goes `length` places to the left, and the run one place to the right.
    passes = length * pull - run_pull + 2 * tied.cumsum(axis=1) - tied + turned
    costs = np.zeros((count, width - length + 1))
    passes.cumsum(axis=1, out=costs[:, 1:])
    return costs
