"""The default classifier, against its textbook twin and on graphs with a known answer."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor.classification.islands import without_islands
from gsptutor.classification.labels import read_labels
from tests.support import random_graph


def stranded(g, labels, predicted):
    """The nodes with a class that no path within that class joins to a label."""
    inside = nx.subgraph_view(
        g.to_networkx(), filter_edge=lambda u, v: predicted[u] == predicted[v]
    )
    joined = set().union(*(nx.node_connected_component(inside, v) for v in labels))
    return [v for v in g.nodes if predicted[v] is not None and v not in joined]


@pytest.mark.parametrize("seed", range(8))
def test_scores_match_the_textbook(seed):
    g = random_graph(seed, 40, density=0.06)
    nodes = np.random.default_rng(seed).choice(40, 7, replace=False).tolist()
    labels = dict(zip(nodes, [0, 0, 0, 0, 1, 1, 2], strict=True))
    result = gt.classify(g, labels)
    assert result.method == "centroid"
    assert_allclose(result.scores, gt.textbook.centroid(g.adjacency.toarray(), labels), atol=1e-12)


def test_a_long_graph_matches_the_textbook_with_a_smaller_leak():
    g, labels = gt.Graph(nx.path_graph(300)), {0: 0, 75: 1, 80: 1, 151: 2}
    expected = gt.textbook.centroid(g.adjacency.toarray(), labels, t=12 / 148**2)
    assert_allclose(gt.classify(g, labels).scores, expected)


@pytest.mark.parametrize("size", [8, 80, 104, 2000])
def test_a_path_is_split_in_the_middle_and_swapped_labels_mirror_it(size):
    for first, last in (("left", "right"), ("right", "left")):
        predicted = gt.classify(nx.path_graph(size), {0: first, size - 1: last}).predicted
        assert list(predicted.values()) == [first] * (size // 2) + [last] * (size // 2)


def test_a_class_with_many_labels_does_not_swamp_one_with_a_single_label():
    g = gt.datasets.load("block_model")
    members = [[v for v in g.nodes if g.truth[v] == c] for c in sorted(set(g.truth.values()))]
    known = members[0][:25] + [nodes[0] for nodes in members[1:]]
    assert gt.classify(g, {v: g.truth[v] for v in known}).predicted == g.truth


def test_components_with_their_own_labels_are_classified_as_if_alone():
    parts = [random_graph(seed, 25, density=0.1).to_networkx() for seed in (1, 2)]
    first, second = {0: "a", 9: "b", 20: "b"}, {3: "b", 14: "c"}
    labels = first | {25 + node: name for node, name in second.items()}
    scores = gt.classify(nx.disjoint_union_all(parts), labels).scores
    assert_allclose(scores[:25, :2], gt.classify(parts[0], first).scores)
    assert_allclose(scores[25:, 1:], gt.classify(parts[1], second).scores)
    assert not scores[:25, 2].any()
    assert not scores[25:, 0].any()


def test_an_explanation_credits_the_nearer_label():
    why = gt.classify(nx.path_graph(30), {0: "a", 12: "a", 29: "b"}).explain(14)
    assert why.by_label[12] > why.by_label[0] > 0


@pytest.mark.parametrize("size", [40, 3000])
def test_no_class_passes_through_another_label(size):
    result = gt.classify(nx.path_graph(size), {0: "a", 2: "b"})
    assert {result.predicted[v] for v in range(2, size)} == {"b"}
    assert result.explain(size - 1).by_label == {0: 0, 2: 1}


def test_two_labels_in_one_moon_leave_no_island():
    g, labels = gt.datasets.load("two_moons"), {198: "a", 160: "b"}
    predicted = gt.classify(g, labels).predicted
    assert None not in predicted.values()
    assert not stranded(g, labels, predicted)


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(8, 80), st.integers(0, 20), st.sampled_from([0, 1, 6]))
def test_every_node_is_joined_to_a_label_by_its_own_class(seed, size, shortcuts, decades):
    rng, source = np.random.default_rng(seed), nx.random_labeled_tree(size, seed=seed)
    source.add_edges_from(rng.integers(size, size=(shortcuts, 2)).tolist())
    weights = {edge: 10 ** rng.uniform(-decades, decades) for edge in source.edges}
    nx.set_edge_attributes(source, weights, "weight")
    g = gt.Graph(source)
    labels = {v: "abcd"[rng.integers(4)] for v in rng.choice(size, 6).tolist()}
    assert not stranded(g, labels, gt.classify(g, labels).predicted)


@pytest.mark.parametrize("seed", range(6))
def test_islands_go_whatever_the_votes(seed):
    g, known = random_graph(seed, 60, density=0.03), {0: 0, 20: 1, 40: 2, 59: 0}
    labels, votes = read_labels(g, known), np.random.default_rng(seed).random((60, 3))
    votes[labels.positions] = labels.matrix()[labels.positions]
    mended = without_islands(g, labels, votes)
    assert stranded(g, known, votes.argmax(axis=1))
    assert not stranded(g, known, mended.argmax(axis=1))
    twin = gt.textbook.without_islands(g.adjacency.toarray(), labels.matrix(), votes)
    assert_allclose(mended, twin)
