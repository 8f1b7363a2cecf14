"""The default: pick the node whose fingerprint explains the most of everyone else's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gsptutor.diffusion.fingerprints import fingerprints
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.progress import silent, track
from gsptutor.graph.types import Floats
from gsptutor.selection.rule import Rule

MAX_NODES = 1_500_000
#: Up to this many nodes the fingerprints are exact, and nothing is random.
EXACT_NODES = 1_300
#: The variance of a label's own noise, which keeps a near copy of a pick from scoring high.
NOISE = 0.02
#: A node with this many neighbours is trusted half: the class of a fringe node says little.
HALF_TRUST = 4


@dataclass(frozen=True)
class Residual:
    """What the picks leave unexplained of one component's cosines: K = Z P Zᵀ.

    The rows of Z are the fingerprints, and P starts as the identity.
    """

    rows: Floats
    gram: Floats
    #: P = I - Σ a aᵀ, with one row a per pick.
    removed: Floats
    #: Each node's ‖K_:k‖² and K_kk + noise.
    norms: Floats
    variances: Floats

    @classmethod
    def whole(cls, rows: Floats) -> Residual:
        """Return the state before any pick."""
        gram = rows.T @ rows
        blocks = np.array_split(rows, len(rows) // 10_000 + 1)
        norms = np.concatenate([np.einsum("nr,nr->n", block @ gram, block) for block in blocks])
        return cls(rows, gram, gram[:0], norms, np.full(len(rows), 1 + NOISE))

    def seen(self, node: int) -> Residual:
        """Return the state once a node is picked: K becomes K - f fᵀ, with f = Z a."""
        a = self._left(self.rows[node]) / self.variances[node] ** 0.5
        f, spread = self.rows @ a, self.rows @ self._left(self.gram @ a)
        norms = self.norms - f * (2 * spread - (f @ f) * f)
        removed = np.vstack([self.removed, a])
        return Residual(self.rows, self.gram, removed, norms, self.variances - f**2)

    def _left(self, direction: Floats) -> Floats:
        return np.asarray(direction - (self.removed @ direction) @ self.removed)


class Coverage(Rule):
    """Pick the largest n_k/(n_k + 4) · ‖K_:k‖²/K_kk, where node k has n_k neighbours.

    K holds the cosines between fingerprints, less what earlier picks explain. So this is the
    V-optimal rule on K, and a score counts the nodes that a pick would speak for. If there are
    several components, the first pick in one also earns its size.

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
        neighbours = np.diff(walk_weights(self.g)[0].indptr)
        self.trust = neighbours / (neighbours + HALF_TRUST)
        self.sizes = np.bincount(self.g.components)
        # A pair, or a crumb of a large graph, has no inner structure worth a second label.
        large = np.flatnonzero(self.sizes > max(2, len(g) / 1000)).tolist()
        self.members = {c: np.flatnonzero(self.g.components == c) for c in large}
        self.untouched: dict[int, Residual] = {}

    def start(self, budget: int, given: Sequence[int]) -> None:
        """Find the fingerprints of each component."""
        total = len(self.g)
        # Fewer directions on larger graphs: 256 at 10,000 nodes, 55 at a million.
        rank = min(256, round(5500 / total ** (1 / 3)))
        for component, nodes in track(self.members.items()):
            if component in self.untouched:
                continue
            inside = self.g if len(nodes) == total else Graph(self.g.adjacency[nodes][:, nodes])
            # Exact fingerprints cost the cube of a component's size, so they share one allowance.
            kept = len(nodes) if len(nodes) * total <= EXACT_NODES**2 else rank
            rows = fingerprints(inside, kept, self.seed, silent)
            self.untouched[component] = Residual.whole(rows)
        self._restart()

    def scores(self, picked: Sequence[int]) -> Floats:
        """Return how many nodes each node would newly speak for."""
        self._follow(picked)
        return self.explains + self.unreached[self.g.components]

    def _restart(self) -> None:
        self.picked: list[int] = []
        self.earned: list[float] = []
        self.left = dict(self.untouched)
        self.unreached = self.sizes * (len(self.sizes) > 1)
        self.explains = np.zeros(len(self.g))
        for component in self.left:
            self._rescore(component)

    def _follow(self, picks: Sequence[int]) -> None:
        """Bring the scores up to date with these picks."""
        if self.picked != list(picks[: len(self.picked)]):
            self._restart()
        for pick in picks[len(self.picked) :]:
            component = int(self.g.components[pick])
            self.earned.append(self.explains[pick] + self.unreached[component])
            self.unreached[component] = 0
            if component in self.left:
                inside = int(self.members[component].searchsorted(pick))
                self.left[component] = self.left[component].seen(inside)
                self._rescore(component)
            self.picked.append(pick)

    def _rescore(self, component: int) -> None:
        nodes, left = self.members[component], self.left[component]
        self.explains[nodes] = self.trust[nodes] * np.maximum(left.norms, 0) / left.variances
