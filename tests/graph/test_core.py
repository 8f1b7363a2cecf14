import pickle
from copy import deepcopy

import networkx as nx
import numpy as np
import pandas as pd
import pygsp
import pytest
from hypothesis import given
from scipy import sparse

import gsptutor as gt
from gsptutor.graph.values import node_indices, node_values, start_distribution
from tests.support import awkward_graphs, graphs

W = np.array([[0, 2, 0], [2, 0, 1], [0, 1, 0.0]])


@pytest.mark.parametrize(
    "data",
    [
        W,
        W.tolist(),
        sparse.coo_matrix(W),
        sparse.csc_array(W.astype(int)),
        nx.from_numpy_array(W),
        nx.MultiGraph([(0, 1), (1, 0), (1, 2)]),
        pd.DataFrame({"Weight": [2, 1], "Target": [1, 2], "Source": [0, 1]}),
        pd.DataFrame({"a": [0, 0, 1], "b": [1, 1, 2]}),
        pd.DataFrame(W)[[2, 0, 1]],
        pygsp.graphs.Graph(W),
        gt.Graph(W),
    ],
)
def test_every_kind_of_data_gives_the_same_graph(data):
    g = gt.Graph(data)
    assert g.nodes == (0, 1, 2)
    assert not g.directed
    assert isinstance(g.adjacency, sparse.csr_array)
    np.testing.assert_array_equal(g.adjacency.toarray(), W)


def test_direction():
    arrow = [[0, 2], [0, 0]]
    assert gt.Graph(arrow).directed
    assert gt.Graph(arrow).to_undirected().adjacency.toarray().tolist() == [[0, 1], [1, 0]]
    assert not gt.Graph([[0, 0.3], [0.1 + 0.2, 0]]).directed
    table = pd.DataFrame({"to": ["b"], "from": ["a"]})
    assert gt.Graph(table, directed=True).adjacency.toarray().tolist() == [[0, 1], [0, 0]]


@pytest.mark.parametrize("weight", [np.nan, np.inf, -1, "heavy", None])
def test_a_bad_weight_names_its_edge(weight):
    source = nx.MultiGraph([("a", "b", {"weight": 5}), ("b", "c"), ("a", "b", {"weight": weight})])
    with pytest.raises((ValueError, TypeError), match=r"\('a', 'b'\) has weight"):
        gt.Graph(source)


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (nx.Graph(), {}, "empty"),
        ([], {}, "empty"),
        (np.ones((2, 3)), {}, "square"),
        (W * 1j, {}, "complex"),
        ("karate", {}, "datasets.load"),
        (W, {"nodes": "aab"}, "'a' is given twice"),
        (W, {"nodes": [[0], [1], [2]]}, "nodes must list names"),
        (W, {"directed": "no"}, "directed must be True"),
        (W, {"signals": [1, 2, 3]}, "signals must map names"),
        (W * 1e300, {}, "2e.300, would overflow"),
        (W * 1e-300, {}, "2e-300, would overflow"),
        ([["a", "b"]], {}, "For edges, pass a list of tuples"),
        (W, {"truth": [1, 2]}, "2 entries for 3 nodes"),
        (W, {"positions": np.ones((3, 3))}, "two numbers"),
        (nx.karate_club_graph(), {"truth": "clubs"}, "Did you mean 'club'"),
        (nx.karate_club_graph(), {"weight": "wieght"}, "Did you mean 'weight'"),
        (pd.DataFrame({"a": [1, None], "b": [2, 3]}), {}, "row 1, 'a' is blank"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3], "d": [4]}), {}, "any of 'c', 'd'"),
    ],
)
def test_bad_input_names_the_cause(data, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        gt.Graph(data, **options)


def test_a_graph_cannot_change_and_shares_nothing_with_its_input():
    matrix, points = sparse.csr_array(W), np.eye(3, 2)
    g = gt.Graph(matrix, positions=points, truth=list("xxy"))
    matrix.data[:] = points[:] = 9
    with pytest.raises(ValueError, match="read-only"):
        g.adjacency.data[0] = 5
    with pytest.raises(AttributeError, match="immutable"):
        g.directed = True
    with pytest.raises(TypeError):
        g.truth[0] = "y"
    np.testing.assert_array_equal(g.adjacency.toarray(), W)
    np.testing.assert_array_equal(g.positions, np.eye(3, 2))


def test_a_new_order_moves_everything_with_the_nodes():
    g = gt.Graph(W, nodes="abc", truth={"a": 1}, positions=W[:, :2], signals={"s": [1, 2, 3]})
    moved = gt.Graph(g, nodes="cab")
    assert moved.signals["s"].tolist() == [3, 1, 2]
    assert moved.degrees.tolist() == [1, 2, 3]
    assert moved.positions[1].tolist() == [0, 2]
    assert moved.truth == {"a": 1}


@pytest.mark.parametrize("g", awkward_graphs().values(), ids=awkward_graphs())
def test_round_trips(g):
    for copy in (gt.Graph(g.to_networkx()), pickle.loads(pickle.dumps(g))):
        assert (copy.nodes, copy.directed, repr(copy)) == (g.nodes, g.directed, repr(g))
        assert (copy.adjacency != g.adjacency).nnz == 0


@given(graphs(connected=False))
def test_laplacians_agree_with_networkx(g):
    source = g.to_networkx()
    np.testing.assert_allclose(gt.laplacian(g).toarray(), nx.laplacian_matrix(source).toarray())
    np.testing.assert_allclose(
        gt.laplacian(g, normalized=True).toarray(),
        nx.normalized_laplacian_matrix(source).toarray(),
        atol=1e-14,
    )


@given(graphs(connected=False, directed=True))
def test_every_column_of_the_walk_sums_to_one(g):
    np.testing.assert_allclose(gt.walk_matrix(g).sum(axis=0), 1)


def test_ways_to_name_nodes_and_values():
    g = gt.Graph(W, nodes="abc")
    assert node_indices(g, {"c", "a"}).tolist() == [0, 2]
    assert node_indices(g, g.nodes[1:]).tolist() == [1, 2]
    assert node_values(g, pd.Series({"c": 3, "a": 1, "b": 2}), "signal").tolist() == [1, 2, 3]
    assert start_distribution(g, {"c": 3, "a": 1}).tolist() == [0.25, 0, 0.75]


@pytest.mark.parametrize(
    ("start", "message"),
    [
        ([], "start is empty"),
        ({1: -1, 2: 3}, "node 1 the negative"),
        ("0", "Did you mean 0"),
        ([0, 0, 1.0], "For weights, pass np.array"),
    ],
)
def test_a_bad_start_names_the_entry(start, message):
    with pytest.raises(ValueError, match=message):
        start_distribution(gt.Graph(W), start)


@pytest.mark.parametrize("clone", [deepcopy, lambda g: pickle.loads(pickle.dumps(g))])
def test_a_copy_cannot_change_either(clone):
    g = gt.Graph(W, positions=W[:, :2], signals={"s": [1, 2, 3]})
    assert g.degrees.tolist() == [2, 3, 1]
    copy = clone(g)
    for array in (copy.adjacency.data, copy.degrees, copy.positions, copy.signals["s"]):
        assert not array.flags.writeable
    with pytest.raises(AttributeError, match="immutable"):
        del copy.name


def test_a_data_frame_of_values_is_matched_by_its_index():
    points = pd.DataFrame({"x": [3, 1, 2], "y": [30, 10, 20]}, index=list("cab"))
    g = gt.Graph(W, nodes="abc", positions=points)
    assert g.positions.tolist() == [[1, 10], [2, 20], [3, 30]]


def test_a_series_names_nodes_by_its_index_and_a_mask_marks_them():
    g = gt.Graph(W)
    assert node_indices(g, pd.Series({2: "a"})).tolist() == [2]
    assert node_indices(g, np.array([False, False, True])).tolist() == [2]


def test_a_table_may_have_weights_that_are_not_wanted():
    table = pd.DataFrame({"a": [0, 1], "b": [1, 2], "weight": [2, 1]})
    np.testing.assert_array_equal(gt.Graph(table, weight=None).adjacency.toarray(), W > 0)


def test_one_note_is_not_split_into_letters():
    assert gt.Graph(W, notes="From a survey.").notes == ("From a survey.",)


def test_the_ends_of_the_range_of_floats():
    assert start_distribution(gt.Graph(W), {0: 1e308, 1: 1e308}).tolist() == [0.5, 0.5, 0]
    outlier = [[0, 1, 0], [1, 0, 1e-315], [0, 1e-315, 0]]
    np.testing.assert_allclose(gt.regularize(outlier, [3, 0, 5], 1), [2, 1, 5])


def test_heavy_loops_do_not_round_away_the_edges():
    looped, plain = W + 1e20 * np.eye(3), gt.laplacian(W).toarray()
    np.testing.assert_array_equal(gt.laplacian(looped).toarray(), plain)
    np.testing.assert_allclose(gt.laplacian(looped, normalized=True).toarray(), plain / 1e20)
