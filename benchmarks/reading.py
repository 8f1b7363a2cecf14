"""Reading files, beside the library call that each reader wraps; and making the data sets.

The peer ends with the same ``Graph``: its library call, told all that we work out, and then
``gt.Graph``. The note gives our time as a multiple of the library call alone.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

import gsptutor as gt
from benchmarks.timing import compare, measure
from gsptutor.graph.neighbours import neighbour_graph

GOAL = 1 / 1.5


def run():
    with tempfile.TemporaryDirectory() as folder:
        for size in (200, 100_000):
            yield from _tables(Path(folder), size)
        for size in (200, 2_000):
            yield from _structured(Path(folder), size)
    yield from _generated()


def _edge_table(size):
    import pandas as pd

    rng = np.random.default_rng(0)
    sources = np.arange(size).repeat(5)
    targets = (sources + rng.integers(1, size // 2, len(sources))) % size
    table = pd.DataFrame({"source": sources, "target": targets}).drop_duplicates()
    return table.assign(weight=rng.uniform(0.1, 9, len(table)).round(4))


def _row(kind, path, peer, call, finish=gt.Graph):
    ours, theirs = gt.read_graph(path), finish(call())
    assert (len(ours), ours.edge_count) == (len(theirs), theirs.edge_count)
    np.testing.assert_allclose(np.sort(ours.degrees), np.sort(theirs.degrees))
    row = compare(
        f"read_graph, {kind}, {ours.edge_count:,} edges",
        lambda: gt.read_graph(path),
        {f"{peer}, then Graph": lambda: finish(call())},
        goal=GOAL,
    )
    return replace(row, note=f"{row.later / measure(call, seconds=0.2)[1]:.1f}x {peer} alone")


def _tables(folder, size):
    import pandas as pd
    import scipy.io

    table, path = _edge_table(size), folder / "edges.csv"
    table.to_csv(path, index=False)
    yield _row("CSV of ids", path, "pandas.read_csv", lambda: pd.read_csv(path))
    table.assign(
        source=table.source.map("n{}".format), target=table.target.map("n{}".format)
    ).to_csv(path, index=False)
    yield _row("CSV of names", path, "pandas.read_csv", lambda: pd.read_csv(path))

    weights = gt.Graph(table).adjacency
    market, matlab = folder / "g.mtx", folder / "g.mat"
    scipy.io.mmwrite(market, weights, symmetry="symmetric")
    yield _row("Matrix Market", market, "scipy.io.mmread", lambda: scipy.io.mmread(market))
    scipy.io.savemat(matlab, {"W": weights}, do_compression=True)
    yield _row(".mat", matlab, "scipy.io.loadmat", lambda: scipy.io.loadmat(matlab)["W"])

    level = np.random.default_rng(0).normal(size=10 * size).round(4)
    pd.DataFrame({"time": np.arange(len(level)), "level": level}).to_csv(path, index=False)
    np.testing.assert_allclose(gt.read_series(path), level)
    yield compare(
        f"read_series, {len(level):,} samples",
        lambda: gt.read_series(path),
        {"pandas.read_csv": lambda: pd.read_csv(path)["level"].to_numpy()},
        goal=GOAL,
    )


def _structured(folder, size):
    import networkx as nx
    import pandas as pd

    table = _edge_table(size)
    graph = nx.from_pandas_edgelist(table, edge_attr="weight")
    for kind in ("graphml", "gexf", "gml", "pajek"):
        path, read = folder / f"g.{kind}", getattr(nx, f"read_{kind}")
        getattr(nx, f"write_{kind}")(graph, path)
        yield _row(kind, path, f"networkx.read_{kind}", lambda read=read, path=path: read(path))

    path = folder / "g.json"
    path.write_text(json.dumps(nx.node_link_data(graph, edges="links")))
    yield _row(
        "JSON",
        path,
        "networkx.node_link_graph",
        lambda: nx.node_link_graph(json.loads(path.read_text()), edges="links"),
    )
    book, square = folder / "g.xlsx", folder / "square.csv"
    table.to_excel(book, index=False)
    yield _row("xlsx", book, "pandas.read_excel", lambda: pd.read_excel(book))
    part = graph.subgraph(range(size // 2))
    nx.to_pandas_adjacency(nx.relabel_nodes(part, "n{}".format)).to_csv(square)
    yield _row(
        "adjacency table", square, "pandas.read_csv", lambda: pd.read_csv(square, index_col=0)
    )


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
