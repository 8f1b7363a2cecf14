"""Time and peak memory of the defaults on large graphs, each case in a process of its own.

The graphs have ten equal communities and a mean degree of 10, and a fifth of their edges are drawn
without regard to the communities. Memory is the whole process's, with Python and the graph.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from scipy import sparse

import gsptutor as gt

CLASSES, PICKS, LABELS = 10, 50, 50
WORK = {
    "classify": lambda g: gt.classify(g, {i: i % CLASSES for i in range(LABELS)}),
    "select": lambda g: gt.select(g, PICKS),
    "map_nodes": gt.map_nodes,
    "sparse_sensing": lambda g: gt.select(g, PICKS, method="sparse_sensing"),
}
#: For each kind of work, its graphs and the megabytes that each may take.
CASES = {
    "classify": {10**4: 500, 10**5: 500, 10**6: 2000},
    "select": {10**4: 500, 10**5: 500, 10**6: 2000},
    "map_nodes": {10**4: 500, 10**5: 500},
    "sparse_sensing": {"pubmed": 500},
}
#: The most that ten times the nodes may multiply the time by.
GROWTH = 15


def communities(size):
    """Node i is in community i mod 10."""
    rng, edges = np.random.default_rng(0), 5 * size
    tails, heads = rng.integers(size, size=(2, edges), dtype=np.int32)
    heads = np.where(rng.random(edges) < 0.2, heads, heads - heads % CLASSES + tails % CLASSES)
    weights = sparse.csr_array((np.ones(edges), (tails, heads)), shape=(size, size))
    return gt.Graph(weights + weights.T)


def run_here(work, graph):
    """Print one case's seconds, and this process's peak megabytes."""
    WORK[work](communities(2000))  # Imports that wait for first use are not the work.
    g = communities(int(graph)) if graph.isdigit() else gt.datasets.load(graph)
    start = time.perf_counter()
    WORK[work](g)
    seconds = time.perf_counter() - start
    # Linux's ru_maxrss starts from the parent's size, so read this process's own peak.
    with Path("/proc/self/status").open() as status:
        peak = next(line for line in status if line.startswith("VmHWM"))
    print(seconds, int(peak.split()[1]) * 1024 / 1e6)


def verdict(value, goal):
    return f"{goal:,}, {'met' if value <= goal else '**missed**'}"


def lines():
    yield "| work | nodes | time | × the time on a tenth | goal | peak MB | goal |"
    yield "|---" + "|--:" * 6 + "|"
    for work, graphs in CASES.items():
        before = None
        for graph, allowed in graphs.items():
            command = [sys.executable, "-m", "benchmarks.scale", work, str(graph)]
            seconds, peak = map(float, subprocess.check_output(command).split())
            growth = ["", ""]
            if before:
                growth = [f"{seconds / before:.1f}", verdict(seconds / before, GROWTH)]
            nodes = graph if isinstance(graph, str) else f"{graph:,}"
            cells = [f"`{work}`", nodes, f"{seconds:.3g} s", *growth, f"{peak:,.0f}"]
            yield f"| {' | '.join(cells)} | {verdict(peak, allowed)} |"
            before = seconds


if __name__ == "__main__":
    if sys.argv[1:]:
        run_here(*sys.argv[1:])
    else:
        print(*lines(), sep="\n")
