"""The default: pick the node that is most like the nodes that no pick is like yet."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from gsptutor.diffusion.fingerprints import fingerprints
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.progress import stage, track
from gsptutor.graph.types import Floats, Ints
from gsptutor.selection.rule import Rule
from gsptutor.selection.trees import tree_roots

MAX_NODES = 1_500_000
#: Up to this many nodes everything is exact, and nothing is random.
EXACT_NODES = 1_300
#: A node with this many neighbours is trusted half: the class of a fringe node says little.
HALF_TRUST = 4


class Cover:
    """How well the picks cover one component, and what each node would add.

    The rows are unit fingerprints, and node i stands for ``counts[i]`` nodes. Sums run over the
    nodes with a count, which on a large graph are a sample.
    """

    def __init__(self, rows: Floats, counts: Floats) -> None:
        self.rows, self.counts = rows, counts
        #: b_i: node i's largest cosine with a pick, or 0.
        self.best = np.zeros(len(rows), rows.dtype)
        #: Σ_i counts_i max(cos(k, i) - b_i, 0), for each node k.
        self.sums = self._between(self.best, np.ones_like(self.best))

    @property
    def gains(self) -> Floats:
        """What each node would add. One outside the sample still covers itself."""
        return np.asarray(np.maximum(self.sums + (self.counts == 0) * (1 - self.best), 0))

    def seen(self, pick: int) -> Cover:
        """Return the cover once this node is picked too."""
        after = copy(self)
        after.best = np.maximum(self.best, self.rows @ self.rows[pick])
        after.sums = self.sums - self._between(self.best, after.best)
        return after

    def _between(self, low: Floats, high: Floats) -> Floats:
        """Sum, for each node, the parts of its cosines that lie between these bounds."""
        moved = np.flatnonzero((high > low) & (self.counts > 0))
        others, counts = self.rows[moved].T, self.counts[moved].astype(self.rows.dtype)
        low, high, sums = low[moved], high[moved], []
        for block in track(np.array_split(self.rows, len(self.rows) * len(moved) // 2**18 + 1)):
            cosines = block @ others
            np.clip(cosines, low, high, out=cosines)
            cosines -= low
            sums.append(cosines @ counts)
        return np.concatenate(sums, dtype=float)


class Coverage(Rule):
    """Pick the largest n_k/(n_k + 4) · Σ_i max(cos(k, i) - b_i, 0), where k has n_k neighbours.

    The cosines are between fingerprints, and b_i is node i's largest with an earlier pick, or 0.
    A tree that hangs from the graph counts as one more copy of its root, and its nodes score half
    of what the root does. If there are several components, the first pick in one also earns its
    size. Twin: ``gt.textbook.coverage``.

    >>> gt.select(nx.barbell_graph(5, 0), 2)
    Selection of 2 nodes by coverage: 4, 5
    """

    title = "Coverage"
    score_name = "nodes newly spoken for"
    undirected = True
    has_objective = True

    def __init__(self, g: Graph, *, seed: int = 0) -> None:
        check_size(len(g), MAX_NODES, self.title, 'Use method="degree".')
        super().__init__(g)
        self.seed = check_count(seed, "seed")
        self.roots, parts = tree_roots(self.g), self.g.components
        self.in_core = self.roots == np.arange(len(g))
        links = walk_weights(self.g)[0].astype(bool)
        self.counts, neighbours = 1 + links @ (1.0 - self.in_core), np.diff(links.indptr)
        self.trust = (neighbours / (neighbours + HALF_TRUST))[self.roots] / (2 - self.in_core)
        self.sizes = np.bincount(parts)
        # A pair, or a crumb of a large graph, has no inner structure worth finding.
        large = np.flatnonzero(self.sizes > max(2, len(g) / 1000)).tolist()
        self.cores = {c: np.flatnonzero((parts == c) & self.in_core) for c in large}

    @cached_property
    def uncovered(self) -> dict[int, Cover]:
        """Each large component's cover before any pick."""
        return {c: self._first_cover(self.cores[c]) for c in track(self.cores)}

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Begin with nothing covered."""
        self.covers = dict(self.uncovered)
        self.unreached = self.sizes * (len(self.sizes) > 1)
        self.gains = np.ones(len(self.g))
        for component, cover in self.covers.items():
            self.gains[self.cores[component]] = cover.gains

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return how many nodes each node would newly speak for."""
        return np.asarray(self.trust * self.gains[self.roots] + self.unreached[self.g.components])

    def see(self, pick: int) -> None:
        """Cover the nodes that are like this one."""
        component = int(self.g.components[pick])
        self.unreached[component] = self.gains[self.roots[pick]] = 0
        if component in self.covers:
            core = self.cores[component]
            cover = self.covers[component].seen(int(core.searchsorted(self.roots[pick])))
            self.covers[component], self.gains[core] = cover, cover.gains

    def _first_cover(self, core: Ints) -> Cover:
        total, counts = len(self.g), self.counts[core]
        inside = self.g if len(core) == total else Graph(self.g.adjacency[core][:, core])
        # Exact fingerprints cost the cube of a component's size, so they share one allowance.
        rank = len(core)
        if len(core) * int(self.in_core.sum()) > EXACT_NODES**2:
            # Fewer directions on larger graphs: 256 at 10,000 nodes, 55 at a million.
            rank = min(256, round(5500 / total ** (1 / 3)))
        if len(core) > (sampled := 8 * rank):
            draws = np.random.default_rng(self.seed).multinomial(sampled, counts / counts.sum())
            counts = draws * counts.sum() / sampled
        with stage(0, 0.8):
            rows = fingerprints(inside, rank, self.seed)
        with stage(0.8, 1):
            return Cover(rows, counts)
