"""Figure 1 and Table 1 of "Active semi-supervised learning for diffusions on graphs"."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csgraph

from gsptutor import datasets
from gsptutor.classification import outcomes
from gsptutor.experiments.curves import draw_seeds
from gsptutor.experiments.records import Confusion, Curve
from gsptutor.experiments.results import Confusions, Sweep
from gsptutor.experiments.sweeps import sweep
from gsptutor.graph.checks import check_count, choose
from gsptutor.graph.core import Graph
from gsptutor.graph.progress import report, track, watched
from gsptutor.graph.types import Floats
from gsptutor.selection import RULES, select

#: The paper's graphs, each with the target that it gives compressed sensing there.
TARGETS = {"block_model": "equiangular", "sensor": "equiangular", "facebook": "identity"}
#: The filter orders K, as shares of the diameter. K is rounded up.
ORDERS = {"K = half the diameter": 0.5, "K = the diameter": 1.0}
BUDGETS = (2, 3, 4, 6, 8, 10, 12, 16, 20, 25, 30, 40)

#: Table 1 as printed: (right, wrong) for the large class, then for the small one.
PUBLISHED = {
    "sparse_sensing": [[214, 0], [14, 0]],
    "compressed_sensing": [[214, 0], [14, 0]],
    "random": [[208.6, 5], [6.9, 7.5]],
    "degree": [[213, 4], [0, 11]],
}
TABLE_BUDGET, TABLE_HOPS = 6, 4


@watched
def figure_1(
    *,
    graphs: Iterable[str] = tuple(TARGETS),
    budgets: int | Iterable[int] = BUDGETS,
    graph_draws: int = 10,
    draws: int = 100,
    seed: int = 0,
) -> Sweep:
    """Sweep the paper's four rules, with adaptive diffusion, at both filter orders.

    Parameters
    ----------
    graphs
        Among ``"block_model"``, ``"sensor"`` and ``"facebook"``, which is a download.
    graph_draws, draws
        How many block models and sensor graphs are drawn, and how many random picks on each.

    Examples
    --------
    >>> result = figure_1(graphs=["block_model"], budgets=[4], graph_draws=1, progress=False)
    >>> result.table.query("method == 'sparse_sensing'").error.tolist()
    [0.0, 0.0]
    """
    names = list(dict.fromkeys([graphs] if isinstance(graphs, str) else graphs))
    if not names:
        raise ValueError(f"graphs is empty. Choose from: {', '.join(TARGETS)}.")
    sizes = list(budgets) if isinstance(budgets, Iterable) else [budgets]
    seeds = draw_seeds(seed, check_count(graph_draws, "graph_draws", 1))
    # Loading first means that a failed download costs no work.
    drawn = [(name, g, draw) for name in names for g, draw in _draw_graphs(name, seeds)]
    runs: dict[tuple[str, str, str], list[Curve]] = {}
    for name, g, draw in track(drawn):
        diameter = csgraph.shortest_path(g.adjacency.astype(bool), unweighted=True).max()
        rules = {RULES[method].title: _rule(method, name) for method in PUBLISHED}
        for order, share in track(ORDERS.items()):
            hops = math.ceil(share * diameter)
            result = sweep(
                g, sizes, methods=rules, classifier="adaptive", hops=hops, draws=draws, seed=draw
            )
            for curve in result.curves:
                runs.setdefault((name, order, curve.method), []).append(curve)
    pooled = (
        same[0]._replace(graph=name, order=order, errors=np.vstack([c.errors for c in same]))
        for (name, order, _), same in runs.items()
    )
    return Sweep(tuple(pooled), "adaptive")


@watched
def table_1(*, draws: int = 100, seed: int = 0) -> Confusions:
    """Count right and wrong nodes on the Facebook graph, a download, with 6 labels and K = 4.

    Nodes that get no class, which the paper does not mention, are counted apart.
    """
    seeds, g, matrices = draw_seeds(seed, draws), datasets.load("facebook"), []
    for method, published in track(PUBLISHED.items()):
        options = {"hops": TABLE_HOPS} if method.endswith("sensing") else {}
        runs = [{"seed": draw} for draw in seeds] if RULES[method].random else [options]
        counts = [_counts(g, {**_rule(method, "facebook"), **run}) for run in track(runs)]
        title, mean = RULES[method].title, np.mean(counts, axis=0)
        matrices.append(Confusion(title, method, mean, np.array(published, dtype=float)))
    report(1)
    return Confusions(tuple(matrices))


def _draw_graphs(name: str, seeds: range) -> list[tuple[Graph, int]]:
    choose(name, "graph", TARGETS)
    if name in datasets.DOWNLOADS:
        return [(datasets.load(name), seeds[0])]
    return [(datasets.load(name, seed=seed), seed) for seed in seeds]


def _rule(method: str, graph: str) -> dict[str, Any]:
    target = {"target": TARGETS[graph]} if method == "compressed_sensing" else {}
    return {"method": method, **target}


def _counts(g: Graph, rule: dict[str, Any]) -> Floats:
    """Return (right, wrong, no class) for each true class, the larger first."""
    picks = [g.index(node) for node in select(g, TABLE_BUDGET, **rule).nodes]
    (found,) = outcomes(g, [picks], g.truth, method="adaptive", hops=TABLE_HOPS)
    verdicts = np.zeros(len(g), dtype=int)
    verdicts[found.wrong] = np.where(found.assigned[found.wrong] >= 0, 1, 2)
    counts = np.zeros((len(found.classes), 3))
    np.add.at(counts, (found.true[found.tested], verdicts[found.tested]), 1)
    return counts[np.argsort(-counts.sum(axis=1))]
