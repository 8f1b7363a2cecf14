"""Print the cost of each method of map_nodes: ``python -m benchmarks.orderings``.

Nodes are shuffled first, so that no method gains from the order in which a graph was made.
"""

import time

import networkx as nx
import numpy as np

import gsptutor as gt

COLUMNS = {
    "random": {"method": "random"},
    "`ssl`": {"method": "ssl"},
    "`ssl`, α = 10⁴": {"method": "ssl", "alpha": 1e4},
    "`spectral`": {"method": "spectral"},
    "`annealing`": {"method": "annealing"},
    "default": {},
}
DATA_SETS = ["karate", "les_miserables", "block_model", "sensor", "facebook", "football", "cora"]


def shuffled(data):
    weights = gt.Graph(data).adjacency
    order = np.random.default_rng(0).permutation(weights.shape[0])
    return gt.Graph(weights[order][:, order])


def graphs():
    yield "33 × 33 grid", nx.grid_2d_graph(33, 33)
    yield "10-cube", nx.hypercube_graph(10)
    yield "binary tree", nx.balanced_tree(2, 9)
    yield "random, 600 edges", nx.gnm_random_graph(200, 600, seed=0)
    yield "small world", nx.watts_strogatz_graph(200, 6, 0.1, seed=0)
    yield "scale-free", nx.barabasi_albert_graph(200, 2, seed=0)
    for name in DATA_SETS:
        yield f"`{name}`", gt.datasets.load(name)


def main():
    titles = ["graph", "nodes", *COLUMNS, "annealing's time ÷ default's"]
    print("|", " | ".join(titles), "|")
    print("|---" + "|--:" * (len(titles) - 1) + "|")
    for name, data in graphs():
        costs, seconds = {}, {}
        for title, options in COLUMNS.items():
            g, start = shuffled(data), time.process_time()
            costs[title] = round(gt.map_nodes(g, **options).cost)
            seconds[title] = time.process_time() - start
        cells = [f"**{c:,}**" if c == min(costs.values()) else f"{c:,}" for c in costs.values()]
        ratio = seconds["`annealing`"] / max(seconds["default"], 1e-3)
        print("|", " | ".join([name, f"{len(g):,}", *cells, f"{ratio:.0f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
