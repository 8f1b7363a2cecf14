"""What every public computation owes to every graph."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor import classification, selection, series
from tests.support import awkward_graphs, graphs


def by_node(g, values):
    return dict(zip(g.nodes, values, strict=True))


def scores(method):
    options = {"coefficients": [0.2, 0.5, 0.3]} if method == "filter" else {}
    return lambda g, u, v, x: gt.classify(g, {u: "a", v: "b"}, method=method, **options).scores


def picked(method):
    def marks(g, u, v, x):
        nodes = gt.select(g, min(3, len(g)), method=method, given=[u]).nodes
        return np.array([node in nodes for node in g.nodes], dtype=float)

    return marks


#: Each takes a graph, two of its nodes and a signal by name, and gives a value or a row per node.
MASSES = {
    "landing": lambda g, u, v, x: (
        gt.landing_probabilities(g, [u, v], 4, laziness=0.2, restart=0.1).T
    ),
    "stationary": lambda g, u, v, x: gt.stationary_distribution(g, [u, v]),
    "pagerank": lambda g, u, v, x: gt.diffuse(g, [u], gt.pagerank_filter(0.8)),
    "heat": lambda g, u, v, x: gt.diffuse(g, [v], gt.heat_filter(2)),
}
EXACT = {
    **MASSES,
    "regularize": lambda g, u, v, x: gt.regularize(g, x, 3, sigma=0.2),
    "filter_signal": lambda g, u, v, x: gt.filter_signal(g, x, np.cos),
    "fourier": lambda g, u, v, x: gt.inverse_fourier(g, gt.fourier(g, x)),
    **{f"classify {name}": scores(name) for name in classification.METHODS},
}
#: These break ties, or draw at random, by the order of the nodes.
ORDERED = {
    **{f"select {name}": picked(name) for name in selection.RULES},
    **{
        f"map_nodes {name}": lambda g, u, v, x, name=name: gt.map_nodes(g, method=name).intervals
        for name in series.METHODS
    },
    "layout": lambda g, u, v, x: gt.layout(g),
    "wiener_signal": lambda g, u, v, x: gt.wiener_signal(g),
}
EVERY = EXACT | ORDERED
any_graph = st.booleans().flatmap(lambda arrows: graphs(connected=False, directed=arrows))


def arguments(g):
    return g.nodes[0], g.nodes[-1], by_node(g, np.sin(np.arange(len(g))))


@pytest.mark.parametrize("name", EVERY)
def test_awkward_graphs_give_finite_answers_and_stay_unchanged(name):
    for g in awkward_graphs().values():
        source = g.to_networkx()
        before = source.copy()
        values = EVERY[name](gt.Graph(source), *arguments(g))
        assert len(values) == len(g)
        assert np.isfinite(values).all()
        assert nx.utils.graphs_equal(source, before)


@pytest.mark.parametrize("name", EVERY)
@pytest.mark.parametrize("g", [awkward_graphs()["islands"], awkward_graphs()["dead end"]])
def test_renaming_nodes_changes_nothing(name, g):
    renamed = gt.Graph(g.adjacency, nodes=[("node", -i) for i in range(len(g))])
    np.testing.assert_array_equal(
        EVERY[name](g, *arguments(g)), EVERY[name](renamed, *arguments(renamed))
    )


@pytest.mark.parametrize("name", EXACT)
@given(g=any_graph, random=st.randoms(use_true_random=False))
def test_reordering_nodes_changes_nothing(name, g, random):
    order = random.sample(range(len(g)), len(g))
    ours, theirs = (EXACT[name](each, *arguments(g)) for each in (g, gt.Graph(g, nodes=order)))
    np.testing.assert_allclose(ours[order], theirs, atol=1e-6)


@pytest.mark.parametrize("name", MASSES)
@given(g=any_graph)
def test_mass_is_conserved(name, g):
    values = MASSES[name](g, *arguments(g))
    assert values.min() >= 0
    np.testing.assert_allclose(values.sum(axis=0), 1)
