"""Each public function on awkward shapes, over its time on a random graph of the same size.

``python -m benchmarks.shapes [WORD ...]`` runs only the rows whose names hold one of the words.
"""

import sys
import time
from functools import partial

import numpy as np
from scipy import sparse

import gsptutor as gt
from gsptutor.classification import METHODS
from gsptutor.selection import RULES

NODES = 20_000
#: The most that a shape may multiply the time by, once it is long enough to be felt.
GOAL, FELT = 5, 0.25


def linked(tails, heads, weights=1.0, size=NODES):
    half = sparse.coo_array((weights * np.ones(len(tails)), (tails, heads)), shape=(size, size))
    return sparse.csr_array(half + half.T)


def random_graph(size, edges, decades=0):
    """A random tree with further random edges, so that it is connected."""
    rng = np.random.default_rng(0)
    tails = np.r_[1:size, rng.integers(size, size=max(0, edges - size + 1))]
    heads = np.r_[rng.integers(tails[: size - 1]), rng.integers(size, size=len(tails) - size + 1)]
    return linked(tails, heads, 10 ** (decades * (rng.random(len(tails)) - 0.5)), size)


def grid(width, size):
    nodes = np.arange(size)
    across, down = nodes[:-1][nodes[1:] % width > 0], nodes[:-width]
    return linked(np.r_[across, down], np.r_[across + 1, down + width], size=size)


def shapes(size=NODES):
    nodes = np.arange(1, size)
    return {
        "path": linked(nodes, nodes - 1, size=size),
        "strip": grid(5, size),
        "grid": grid(round(size**0.5), size),
        "star": linked(nodes, 0 * nodes, size=size),
        "tree": linked(nodes, (nodes - 1) // 2, size=size),
        "islands": linked(
            nodes, nodes - np.random.default_rng(0).integers(1 + nodes % 8), size=size
        ),
        "12 decades": random_graph(size, 5 * size, decades=12),
    }


def noise(g):
    return np.random.default_rng(0).normal(size=len(g))


def impulse(g):
    return np.eye(1, len(g))[0]


def samples(g):
    return np.where(np.arange(len(g)) % 7 == 0, noise(g), np.nan)


def classified(method, g):
    return gt.classify(g, {0: "a", len(g) - 1: "b"}, method=method)


def explored(name, g):
    """Open an explorer, up to its first picture."""
    getattr(gt, name)(gt.Graph(g, truth=np.arange(len(g)) * 3 // len(g))).close()


#: Each takes a graph whose nodes are 0, 1, ...
WORK = {
    "layout": gt.layout,
    "landing_probabilities": lambda g: gt.landing_probabilities(g, 0, 100),
    "random_walk": lambda g: gt.random_walk(g, 0, 100_000),
    "stationary_distribution": lambda g: gt.stationary_distribution(g, 0, restart=0.01),
    "diffuse, PageRank": lambda g: gt.diffuse(g, 0, gt.pagerank_filter(0.9)),
    "diffuse, heat": lambda g: gt.diffuse(g, 0, gt.heat_filter(5)),
    "spectrum, lowest 10": lambda g: gt.spectrum(g, count=10),
    "spectrum of D - W, lowest 10": lambda g: gt.spectrum(g, count=10, laplacian="combinatorial"),
    "filter_signal": lambda g: gt.filter_signal(g, noise(g), lambda w: 1 / (1 + 99 * w)),
    "regularize, α = 9": lambda g: gt.regularize(g, impulse(g), 9),
    "regularize, α = 999": lambda g: gt.regularize(g, impulse(g), 999),
    "wiener_signal": gt.wiener_signal,
    "sinkhorn": lambda g: gt.sinkhorn(g, loops=1),
    "inpaint": lambda g: gt.inpaint(g, samples(g)),
    "inpaint, two samples": lambda g: gt.inpaint(g, {0: 0, len(g) - 1: 1}, alpha=1),
    "map_nodes": gt.map_nodes,
    "map_nodes, ssl": lambda g: gt.map_nodes(g, method="ssl"),
    "map_nodes, spectral": lambda g: gt.map_nodes(g, method="spectral"),
    **{f"classify, {m}": partial(classified, m) for m in METHODS if m != "filter"},
    **{f"select, {m}": partial(gt.select, budget=20, method=m) for m in RULES},
    **{name: partial(explored, name) for name in gt.__all__ if name.endswith("Explorer")},
}
#: Work that grows with the square or cube of the size runs on fewer nodes.
FEWER = {
    "select, compressed_sensing": 2000,
    "select, v_optimal": 4000,
    "select, sigma_optimal": 4000,
}


def seconds(work, weights):
    g, start = gt.Graph(weights), time.process_time()
    work(g)
    return time.process_time() - start


def lines(words=(), size=NODES):
    graphs = shapes(size)
    yield f"Seconds of processor time on {size:,} nodes, and the ratio to a random graph."
    yield f"Bold misses the goal of {GOAL}, and takes over {FELT} s.\n"
    yield f"| work | {' | '.join(graphs)} |"
    yield "|---" + "|--:" * len(graphs) + "|"
    for name, work in WORK.items():
        if words and not any(word in name for word in words):
            continue
        cells, usual, nodes = [], {}, min(size, FEWER.get(name, size))
        for weights in shapes(nodes).values():
            degree = round(weights.nnz / nodes)
            if degree not in usual:
                usual[degree] = seconds(work, random_graph(nodes, degree * nodes // 2))
            taken = seconds(work, weights)
            cell = f"{taken:.2f} ({taken / usual[degree]:.1f})"
            cells.append(f"**{cell}**" if taken > max(GOAL * usual[degree], FELT) else cell)
        yield f"| {name}{f', {nodes:,} nodes' * (nodes < size)} | {' | '.join(cells)} |"


if __name__ == "__main__":
    for line in lines(sys.argv[1:]):
        print(line, flush=True)
