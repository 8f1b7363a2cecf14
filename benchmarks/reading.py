"""Reading files at a usual size and at ten times that; and making the data sets.

The goal is that time and memory grow no faster than the file.
"""

import json
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np

import gsptutor as gt
from benchmarks.timing import Row, compare, measure
from gsptutor.graph.neighbours import neighbour_graph

ROWS = {"CSV": 20_000, "series": 20_000, "GraphML": 2_000, "JSON": 2_000}


def run():
    with tempfile.TemporaryDirectory() as folder:
        for kind, rows in ROWS.items():
            small, large = (_cost(kind, Path(folder, kind), size) for size in (rows, 10 * rows))
            note = f"{large[1] / small[1]:.0f}x the time and {large[2] / small[2]:.0f}x the memory"
            yield Row(f"reading {kind}, {rows:,} rows", *small[:2])
            yield Row(f"reading {kind}, {10 * rows:,} rows", *large[:2], note=note)
    yield from _generated()


def _cost(kind, path, rows):
    """Write a file. Return the first and the later time to read it, and the most memory held."""
    import networkx as nx
    import pandas as pd

    rng = np.random.default_rng(0)
    ends, values = rng.integers(rows // 5, size=(2, rows)), rng.uniform(0.1, 9, rows).round(4)
    table = pd.DataFrame({"source": ends[0], "target": ends[1], "weight": values})
    read = gt.read_series if kind == "series" else gt.read_graph
    if kind == "series":
        times = pd.date_range("2000-01-01", periods=rows, freq="h", name="time")
        pd.Series(values, times, name="level")[::-1].to_csv(path)
    elif kind == "CSV":
        table.to_csv(path, index=False)
    elif kind == "GraphML":
        nx.write_graphml(nx.from_pandas_edgelist(table, edge_attr="weight"), path)
    else:
        path.write_text(json.dumps({"links": table.to_dict("records")}))
    times = measure(lambda: read(path))
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return *times, peak


def _generated():
    from sklearn.neighbors import kneighbors_graph

    def with_scikit_learn(points):
        weights = kneighbors_graph(points, 6, mode="distance")
        weights.data = np.exp(-((weights.data / weights.data.mean()) ** 2))
        return (weights + weights.T) / 2

    for size in (200, 50_000):
        points = np.random.default_rng(0).random((size, 2))
        assert abs(neighbour_graph(points).adjacency - with_scikit_learn(points)).max() < 1e-9
        peers = {"scikit-learn": lambda points=points: with_scikit_learn(points)}
        yield compare(
            f"neighbour_graph, {size:,} points", lambda p=points: neighbour_graph(p), peers
        )
    yield compare(
        "load, every offline graph", lambda: list(map(gt.datasets.load, gt.datasets.OFFLINE))
    )
    yield compare(
        "load_series, every series", lambda: list(map(gt.datasets.load_series, gt.datasets.SERIES))
    )
