"""Walkers that step at random from node to node."""

from bisect import bisect_right
from typing import Any

import numpy as np

from gsptutor.diffusion.arguments import check_chances, check_entries
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.progress import track, watched
from gsptutor.graph.types import Floats, GraphLike, Ints, Node
from gsptutor.graph.values import start_distribution

#: Random numbers are drawn for about this many moves at a time.
BATCH = 2**16
#: From this many walkers on, moving all at once beats following each in turn.
CROWD = 32


@watched
def random_walk(
    g: GraphLike,
    start: Any,
    steps: int,
    *,
    laziness: float = 0.0,
    restart: float = 0.0,
    seed: int = 0,
) -> list[Node]:
    """Return the ``steps + 1`` nodes that one walker visits.

    At each step it jumps back to the start with chance ``restart``; otherwise it stays with chance
    ``laziness``; otherwise it moves from i to j with chance w_ij / d_i.

    Twin: ``gt.textbook.random_walk``.

    >>> gt.random_walk(nx.cycle_graph("abc", nx.DiGraph), "a", 4)
    ['a', 'b', 'c', 'a', 'b']
    """
    graph = as_graph(g)
    positions = walk_positions(graph, start, steps, laziness=laziness, restart=restart, seed=seed)
    return list(map(graph.nodes.__getitem__, positions.ravel().data))


@watched
def walk_positions(
    g: GraphLike,
    start: Any,
    steps: int,
    walkers: int = 1,
    *,
    laziness: float = 0.0,
    restart: float = 0.0,
    seed: int = 0,
) -> Ints:
    """Return where independent walkers are, as positions in ``g.nodes``: (steps + 1, walkers).

    With the same seed, a longer walk begins with the shorter one.

    Twin: ``gt.textbook.random_walk``.

    >>> walk_positions(nx.path_graph("ab"), "b", 2, walkers=3)
    array([[1, 1, 1],
           [0, 0, 0],
           [1, 1, 1]])
    """
    graph = as_graph(g)
    steps, walkers = check_count(steps, "steps"), check_count(walkers, "walkers", 1)
    laziness, restart = check_chances(laziness, restart)
    check_entries((steps + 1) * walkers, "A walk", "stationary_distribution gives the long run.")
    start_totals = np.cumsum(start_distribution(graph, start))
    rng = np.random.default_rng(check_count(seed, "seed"))
    edges = _Edges(graph)

    def draw_start(draws: Floats) -> Ints:
        return np.asarray(np.searchsorted(start_totals, draws * start_totals[-1], side="right"))

    positions = np.empty((steps + 1, walkers), dtype=np.intp)
    positions[0] = draw_start(rng.random(walkers))
    batch = max(1, BATCH // walkers)
    for done in track(range(0, steps, batch)):
        # Two draws a step: one picks what to do, the other where to go.
        what, where = rng.random((min(batch, steps - done), 2, walkers)).transpose(1, 0, 2)
        actions = np.where(what < restart + (1 - restart) * laziness, _STAY, _MOVE)
        actions[what < restart] = draw_start(where[what < restart])
        rows = positions[done : done + len(actions) + 1]
        if walkers < CROWD:
            for k in range(walkers):
                rows[1:, k] = edges.follow(int(rows[0, k]), actions[:, k], where[:, k])
        else:
            for k, action in enumerate(actions):
                choices = [edges.move_all(rows[k], where[k]), rows[k]]
                rows[k + 1] = np.select([action == _MOVE, action == _STAY], choices, action)
    return positions


# Any other action is the position of the node to jump to.
_MOVE, _STAY = -1, -2


class _Edges:
    """The edges laid end to end, each as long as its chance, so that node i's cover [i, i + 1)."""

    def __init__(self, graph: Graph) -> None:
        weights, degrees = walk_weights(graph)
        self.targets = weights.indices
        self.first, self.last = weights.indptr[:-1], weights.indptr[1:] - 1
        self.ends = np.cumsum(weights.data / np.repeat(degrees, np.diff(weights.indptr)))
        self.offsets = np.r_[0, self.ends[self.last[:-1]]]

    def move_all(self, nodes: Ints, draws: Floats) -> Ints:
        """Move each walker along the edge on which its draw falls."""
        edges = np.searchsorted(self.ends, self.offsets[nodes] + draws, side="right")
        return np.asarray(self.targets[np.minimum(edges, self.last[nodes])])

    def follow(self, node: int, actions: Ints, draws: Floats) -> list[int]:
        """Follow one walker. Memory views give plain Python numbers, which are quick one by one."""
        targets, first, last = self.targets.data, self.first.data, self.last.data
        ends, offsets = self.ends.data, self.offsets.data
        visited = []
        for action, draw in zip(actions.tolist(), draws.tolist(), strict=True):
            if action == _MOVE:
                node = targets[bisect_right(ends, offsets[node] + draw, first[node], last[node])]
            elif action != _STAY:
                node = action
            visited.append(node)
        return visited
