"""The default classifier, against its dense statement and on graphs with a known answer."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gsptutor as gt
from tests.classification import literal_defaults as literal
from tests.support import random_graph


@pytest.mark.parametrize("seed", range(8))
def test_scores_match_the_dense_version(seed):
    g = random_graph(seed, 40, density=0.06)
    nodes = np.random.default_rng(seed).choice(40, 7, replace=False).tolist()
    labels = dict(zip(nodes, "aaaabbc", strict=True))
    result = gt.classify(g, labels)
    assert result.method == "centroid"
    assert_allclose(result.scores, literal.centroid(g, labels), atol=1e-12)


def test_a_long_graph_matches_the_dense_version_with_a_smaller_leak():
    g, labels = gt.Graph(nx.path_graph(300)), {0: "a", 75: "b", 80: "b", 151: "c"}
    assert_allclose(gt.classify(g, labels).scores, literal.centroid(g, labels, 12 / 148**2))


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
