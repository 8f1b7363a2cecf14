"""Graphs and data that many tests use."""

import os

import networkx as nx
import numpy as np
import pytest
from hypothesis import strategies as st

import gsptutor as gt


def unavailable(reason):
    """Skip a test that lacks data or a browser, except in the project's own CI."""
    if os.environ.get("GSPTUTOR_NO_SKIPS"):
        pytest.fail(reason)
    pytest.skip(reason)


def downloaded(name):
    """Load a downloadable data set from GSPTUTOR_DATA: tests never use the network."""
    if not os.environ.get("GSPTUTOR_DATA"):
        unavailable(f"{name} is a download: set GSPTUTOR_DATA to a folder that holds the data sets")
    return gt.datasets.load(name)


def random_graph(seed, size=12, *, density=0.3, connected=True, directed=False):
    """A graph with random weights, so that ties are rare."""
    rng = np.random.default_rng(seed)
    present = rng.random((size, size)) < density
    if connected:
        present |= np.eye(size, k=1, dtype=bool)
    weights = present * rng.uniform(0.2, 2, (size, size))
    if not directed:
        weights = np.triu(weights, 1) + np.triu(weights, 1).T
    return gt.Graph(weights, directed=directed)


def graphs(min_size=3, max_size=14, **options):
    """A Hypothesis strategy for random weighted graphs."""
    sizes = st.integers(min_size, max_size)
    return st.builds(lambda seed, n: random_graph(seed, n, **options), st.integers(0, 10**6), sizes)


def awkward_graphs():
    """Graphs on which every function must give a right answer or a clear error."""
    islands = nx.disjoint_union_all([nx.barbell_graph(4, 0), nx.cycle_graph(3), nx.empty_graph(1)])
    names = ["<img src=x onerror=alert(1)>", "</script>", "$x_$", (0, 1), 7, frozenset("a")]
    sources = {
        "one node": nx.empty_graph(1),
        "two nodes": nx.path_graph(2),
        "no edges": nx.empty_graph(4),
        "islands": islands,
        "loops": nx.Graph([(0, 0), (0, 1), (1, 2), (2, 2), (3, 3)]),
        "parallel edges": nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 3)]),
        "directed ring": nx.cycle_graph(6, nx.DiGraph),
        "dead end": nx.DiGraph([(0, 1), (1, 2), (0, 2), (3, 0)]),
        "even ring": nx.cycle_graph(8),
        "star": nx.star_graph(5),
        "odd names": nx.path_graph(names),
    }
    return {name: gt.Graph(source) for name, source in sources.items()}
