"""What every method of map_nodes promises."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import gsptutor as gt
from gsptutor.series import METHODS, maps, ordering_cost, spectral
from tests.support import awkward_graphs, graphs, random_graph

every_method = pytest.mark.parametrize("method", METHODS)


def quick_map(g, method, **options):
    options |= {"steps": 100} if method == "annealing" else {}
    return gt.map_nodes(g, method=method, **options)


def textbook_cost(g, order):
    weights = g.to_undirected().adjacency.toarray()
    return gt.textbook.ordering_cost(weights, [g.index(node) for node in order])


@every_method
@pytest.mark.parametrize("name", awkward_graphs())
def test_awkward_graphs_get_a_consistent_map(name, method):
    g = awkward_graphs()[name]
    result = quick_map(g, method)
    rising = [g.index(node) for node in result.order]
    assert result.ranks[rising].tolist() == list(range(len(g)))
    low, high = result.intervals[rising].T
    assert (low < high).all()
    assert np.array_equal(low[1:], high[:-1])
    assert (np.diff(result.amplitudes[rising]) >= 0).all()
    assert result.cost == pytest.approx(textbook_cost(g, result.order))
    assert result.method == method
    assert ("directed" in repr(result)) == g.directed


@every_method
def test_names_change_nothing(method):
    g = random_graph(1, connected=False, density=0.15)
    renamed = gt.Graph(g.adjacency, nodes=[(-i, "x") for i in g.nodes])
    assert quick_map(renamed, method).order == [(-i, "x") for i in quick_map(g, method).order]


@every_method
@pytest.mark.parametrize("scale", [2.0**-300, 2.0**300])
def test_the_unit_of_the_weights_changes_nothing(method, scale):
    g = random_graph(2)
    assert quick_map(g.adjacency * scale, method).cost / scale == pytest.approx(
        quick_map(g, method).cost
    )


@pytest.mark.parametrize("method", ["relaxation", "ssl", "spectral"])
def test_components_are_set_side_by_side_from_the_largest(method):
    g = gt.Graph(nx.disjoint_union_all([nx.cycle_graph(4), nx.empty_graph(1), nx.path_graph(7)]))
    assert g.components[quick_map(g, method).order].tolist() == [2] * 7 + [0] * 4 + [1]


@pytest.mark.parametrize("method", ["relaxation", "ssl", "spectral"])
def test_weights_that_span_forty_decades_still_get_a_good_order(method):
    g = nx.gnm_random_graph(700, 700, seed=22)
    weights = 10 ** np.random.default_rng(0).uniform(-40, 0, 700)
    nx.set_edge_attributes(g, dict(zip(g.edges, weights, strict=True)), "weight")
    assert quick_map(g, method).cost < quick_map(g, "random").cost / 10


def test_the_iteration_for_large_graphs_finds_the_same_order_or_says_so(monkeypatch):
    g = nx.barabasi_albert_graph(520, 3, seed=0)
    exact = gt.map_nodes(g, method="spectral")
    monkeypatch.setattr(spectral, "is_thin", lambda weights: False)
    iterated = gt.map_nodes(g, method="spectral")
    assert iterated.cost == pytest.approx(exact.cost, rel=1e-4)
    assert not iterated.notes
    monkeypatch.setattr(spectral, "MAX_ITERATIONS", 5)
    assert "estimate" in repr(gt.map_nodes(g, method="spectral"))


@given(graphs(min_size=6))
def test_spectral_sorts_by_the_fiedler_vector(g):
    expected = gt.textbook.spectral_order(g.adjacency.toarray()).tolist()
    assert gt.map_nodes(g, method="spectral").order in (expected, expected[::-1])


def test_a_series_lists_nodes_by_its_values():
    g = nx.path_graph(4)
    assert ordering_cost(g, pd.Series([1, 3, 0, 2])) == 7
    assert gt.map_nodes(g, method="ssl", anchors=pd.Series([3, 2])).anchors == (3, 2)
    assert gt.map_nodes(g, method="ssl", anchors=pd.Series([1, 0])).anchors == (1, 0)


@given(graphs(directed=True, connected=False))
def test_ordering_cost_is_the_textbooks(g):
    order = np.random.default_rng(0).permutation(len(g)).tolist()
    assert ordering_cost(g, order) == pytest.approx(textbook_cost(g, order))


@pytest.mark.parametrize(
    ("order", "message"),
    [([0, 1], "names 2 0 times"), ([0, 1, 1, 2], "names 1 2 times"), ([0, 1, "2"], "mean 2")],
)
def test_ordering_cost_needs_each_node_once(order, message):
    with pytest.raises(ValueError, match=message):
        ordering_cost(nx.path_graph(3), order)


@pytest.mark.parametrize("method", ["relaxation", "annealing"])
def test_progress_rises_to_one_and_can_cancel(method):
    g, shares = gt.datasets.load("karate"), []
    result = quick_map(g, method, progress=shares.append)
    assert len(shares) > 50
    assert shares == sorted(shares)
    assert shares[-1] == 1

    def cancel(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        quick_map(g, method, progress=cancel)
    assert quick_map(g, method).order == result.order


def test_wrong_methods_options_and_sizes_are_named(monkeypatch):
    g = nx.path_graph(9)
    with pytest.raises(ValueError, match="Did you mean 'spectral'"):
        gt.map_nodes(g, method="spectrl")
    with pytest.raises(TypeError, match="no option 'alpha'"):
        gt.map_nodes(g, method="spectral", alpha=2)
    monkeypatch.setattr(maps, "MAX_MAP_SIZE", 10)
    with pytest.raises(ValueError, match="limited to 10 nodes and edges"):
        gt.map_nodes(g)
