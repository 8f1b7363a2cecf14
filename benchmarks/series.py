"""Node maps, quantile graphs, smoothness measures and the layout."""

from collections.abc import Iterable

import networkx as nx
import numpy as np

import gsptutor as gt
from benchmarks.timing import Row, compare
from gsptutor.graph.layout import layout
from gsptutor.series import autocorrelation, ordering_cost, power_spectrum


def run() -> Iterable[Row]:
    for name in ("block_model", "cora"):
        yield from graph_rows(name)
    pubmed = gt.datasets.load("pubmed")
    yield compare("layout, pubmed", lambda: layout(pubmed.adjacency))
    yield from series_rows(10_000_000)


def graph_rows(name):
    # Passing the bare matrix makes a new Graph at each call, so no cache helps.
    g = gt.datasets.load(name).largest_component()
    weights, title = g.adjacency, f"{name}, {len(g):,} nodes"
    network = nx.from_scipy_sparse_array(weights)
    peers = {"NetworkX spring_layout": lambda: nx.spring_layout(network, seed=0)}
    yield compare(
        f"layout, {title}", lambda: layout(weights), peers, goal=2 if name == "cora" else None
    )

    def cost(method):
        return gt.map_nodes(weights, method=method).cost

    def peer_order():
        return nx.spectral_ordering(network, method="tracemin_lu", seed=0)

    assert np.isclose(cost("spectral"), ordering_cost(weights, peer_order()), rtol=1e-3)
    yield compare(f"spectral map, {title}", lambda: cost("spectral"), {"NetworkX": peer_order})
    yield compare(f"ssl map, {title}", lambda: cost("ssl"))
    note = f"cost {cost('auto'):,.0f} against {cost('annealing'):,.0f}"
    peers, goal = {"annealing": lambda: cost("annealing")}, 10 if len(g) == 200 else None
    yield compare(f"default map, {title}", lambda: cost("auto"), peers, goal=goal, note=note)

    intervals, walk = gt.map_nodes(g).intervals, weights.toarray() / g.degrees[:, None]

    def loop():
        rng, node, series = np.random.default_rng(0), 0, []
        for _ in range(10_000):
            series.append(rng.uniform(*intervals[node]))
            node = rng.choice(len(g), p=walk[node])
        return series

    yield compare(
        f"graph_to_series, 10,000 samples, {title}",
        lambda: gt.graph_to_series(weights, 10_000, intervals=intervals),
        {"a loop over Generator.choice": loop},
        goal=5,
    )


def series_rows(length):
    from scipy import signal

    series = signal.lfilter([1], [1, -0.99], np.random.default_rng(0).normal(size=length))

    def plain_counts():
        bins = np.searchsorted(np.quantile(series, np.arange(1, 20) / 20), series)
        return np.bincount(bins[:-1] * 20 + bins[1:], minlength=400).reshape(20, 20)

    def correlate():
        swings = series - series.mean()
        sums = signal.correlate(swings, swings)[length - 1 : length + 40]
        return sums / sums[0]

    def welch():
        return signal.welch(series - series.mean(), detrend=False)

    races = {
        "series_to_graph": (
            lambda: gt.series_to_graph(series, 20).adjacency.toarray(),
            {"vectorised NumPy": plain_counts},
        ),
        "autocorrelation": (
            lambda: autocorrelation(series, 40),
            {"SciPy": correlate},
        ),
        "power_spectrum": (lambda: power_spectrum(series), {"SciPy": welch}),
    }
    for name, (ours, peers) in races.items():
        assert all(np.allclose(ours(), peer()) for peer in peers.values())
        yield compare(f"{name}, {length:,} samples", ours, peers)
