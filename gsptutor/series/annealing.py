"""The annealed order of Campanharo et al., "Duality between time series and networks"."""

import numpy as np

from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.progress import track
from gsptutor.graph.types import Ints
from gsptutor.series.moves import move_runs
from gsptutor.series.nodemap import Edges, NodeMap, Snapshot, inverse

MAX_ANNEALED_SIZE = 200_000
SNAPSHOTS = 60


def annealed_map(g: Graph, *, steps: int | None = None, seed: int = 0) -> NodeMap:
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
        size + len(edges.weights), MAX_ANNEALED_SIZE, "Annealing", remedy, unit="nodes and edges"
    )
    steps = min(100 * size, 20_000) if steps is None else check_count(steps, "steps", 1)
    rng = np.random.default_rng(check_count(seed, "seed"))
    order: Ints = rng.permutation(size)
    best, lowest = order, edges.cost(inverse(order))
    if not lowest:
        return NodeMap.of(g, inverse(order), "annealing", history=(Snapshot(inverse(order), 0, 0),))
    # Hot enough at first to melt any order, and at last too cold to stretch a typical edge.
    typical = np.median(edges.weights)
    temperatures = np.geomspace(2 * lowest / size + typical, 0.2 * typical, steps)
    history = [Snapshot(inverse(order), lowest, float(temperatures[0]))]
    for stage in track(np.array_split(temperatures, min(steps, SNAPSHOTS - 2))):
        for temperature in track(stage):
            order = move_runs(edges, order, temperature, rng)
        ranks = inverse(order)
        history.append(Snapshot(ranks, edges.cost(ranks), float(stage[-1])))
        if history[-1].cost < lowest:
            best, lowest = order, history[-1].cost
    history.append(Snapshot(inverse(best), lowest, 0.0))
    return NodeMap.of(g, inverse(best), "annealing", history=tuple(history))
