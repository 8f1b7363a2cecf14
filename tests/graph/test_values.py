"""Labels and lists of nodes, in the forms in which people hold them."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import gsptutor as gt
from gsptutor.graph.values import node_classes, node_indices, start_distribution

PATH = gt.Graph(nx.path_graph(6))
NAMED = gt.Graph(nx.path_graph("abcdef"))
SIGNS = [1, -1, -1, -1, -1, 1]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (np.array([0, -1, -1, -1, -1, 1]), {0: 0, 5: 1}),
        (np.array([0.0, -1, -1, -1, -1, 2]), {0: 0, 5: 2}),
        (pd.Series([0, -1, -1, -1, -1, 1]), {0: 0, 5: 1}),
        (dict(enumerate([0, -1, -1, -1, -1, 1])), {0: 0, 5: 1}),
        (["a", -1, -1, -1, -1, "b"], {0: "a", 5: "b"}),
        (np.array(["a", -1, -1, -1, -1, "b"]), {0: "a", 5: "b"}),
        (np.array(["a", "", "", " ", "", "b"]), {0: "a", 5: "b"}),
        ({0: "a", 1: ""}, {0: "a"}),
        (np.full(6, -1), {}),
        ({0: -1, 5: 1}, {0: -1, 5: 1}),
        (pd.Series({0: -1, 2: 0, 5: 1}), {0: -1, 2: 0, 5: 1}),
        ([-1, None, 0, None, None, 1], {0: -1, 2: 0, 5: 1}),
        (np.array(SIGNS), dict(enumerate(SIGNS))),
        ([-2, -1, -1, -1, -1, 0], dict(enumerate([-2, -1, -1, -1, -1, 0]))),
        (dict(enumerate([-1, -1, 0, 0, 1, 1])), dict(enumerate([-1, -1, 0, 0, 1, 1]))),
    ],
)
def test_marks_for_unknown_are_told_from_classes(labels, expected):
    assert node_classes(PATH, labels, "labels") == expected


@pytest.mark.parametrize("labels", [[-1, -1, 0, 0, 1, 1], np.array([1, 0, 0, 0, 0, -1])])
def test_a_minus_one_that_could_be_either_is_asked_about(labels):
    with pytest.raises(ValueError, match="Is that a class, or does it mean unknown"):
        gt.classify(PATH, labels)


def test_a_class_called_minus_one_survives_in_the_largest_component():
    source = nx.union(nx.path_graph(3), nx.empty_graph([3, 4]))
    g = gt.Graph(source, truth=dict(enumerate([-1, -1, 0, 0, 1]))).largest_component()
    assert gt.Graph(g).truth == {0: -1, 1: -1, 2: 0}


@pytest.mark.parametrize(
    ("g", "nodes", "expected"),
    [
        (PATH, pd.Series([5, 3, 4]), [5, 3, 4]),
        (PATH, pd.Series([5, 4, 3, 2, 1, 0]), [5, 4, 3, 2, 1, 0]),
        (PATH, pd.Series([5, 3], index=[70, 80]), [5, 3]),
        (PATH, pd.Index([5, 3]), [5, 3]),
        (NAMED, pd.Series(["f", "b"]), [5, 1]),
        (NAMED, pd.Series({"f": 0, "b": 1}), [5, 1]),
        (PATH, pd.Series({5: "x", 3: "y"}), [5, 3]),
        (PATH, pd.Series({0: "x", 1: "y"}), [0, 1]),
        (PATH, pd.Series({5: 0, 3: 1, 2: 0}), [5, 3, 2]),
        (PATH, pd.Series([None, 1, None, None, 0, None]), [1, 4]),
        (PATH, pd.Series([-1, 1, -1, -1, 0, -1]), [1, 4]),
        (PATH, pd.Series(np.arange(6) > 3), [4, 5]),
        (PATH, [False] * 5 + [True], [5]),
        (PATH, {5: "x", 3: None}, [5]),
        (PATH, dict.fromkeys([5, 3]), [5, 3]),
    ],
)
def test_nodes_may_be_listed_marked_or_labelled(g, nodes, expected):
    assert node_indices(g, nodes).tolist() == expected


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        (pd.Series([5, 99]), "no node 99"),
        (pd.Series(["5", "3"]), "Did you mean 5"),
        (pd.Series({4: 0, 2: 1}), "by its values or by its index"),
    ],
)
def test_a_series_is_never_silently_taken_for_its_index(nodes, message):
    with pytest.raises(ValueError, match=message):
        node_indices(PATH, nodes)


def test_a_series_lists_nodes_wherever_nodes_are_listed():
    assert gt.select(PATH, 3, method="degree", given=pd.Series([5, 3])).nodes == [5, 3, 1]
    assert gt.ordering_cost(PATH, pd.Series([0, 2, 1, 3, 4, 5])) == 7
    assert gt.map_nodes(PATH, method="ssl", anchors=pd.Series([5, 2])).anchors == (5, 2)
    assert start_distribution(NAMED, pd.Series(["a", "c"])).tolist() == [0.5, 0, 0.5, 0, 0, 0]
    assert start_distribution(PATH, pd.Series({4: 1, 5: 3})).tolist() == [0, 0, 0, 0, 0.25, 0.75]
    with pytest.raises(ValueError, match="by its values or by its index"):
        start_distribution(PATH, pd.Series([5, 3]))
