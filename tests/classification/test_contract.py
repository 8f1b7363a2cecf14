"""What every classifier promises."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.classification import METHODS
from tests.support import awkward_graphs, graphs, random_graph

SETTINGS = {name: {"method": name} for name in METHODS} | {
    "filter": {"method": "filter", "coefficients": [0.4, 0.3, 0.2, 0.1]},
    "pagerank, 4 hops": {"method": "pagerank", "hops": 4},
    "heat, 4 hops": {"method": "heat", "hops": 4},
}
ISLANDS = awkward_graphs()["islands"]
pytestmark = pytest.mark.parametrize("options", SETTINGS.values(), ids=SETTINGS)


def check_explanation(result, node):
    why, scores = result.explain(node), result.scores[result.graph.index(node)]
    totals = [sum(x for v, x in why.by_label.items() if why.labels[v] == c) for c in result.classes]
    assert why.predicted == result.predicted[node]
    np.testing.assert_allclose(totals, scores, rtol=1e-6, atol=1e-8)
    if why.by_hop is not None:
        np.testing.assert_allclose(why.by_hop.sum(axis=1), scores, rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("g", awkward_graphs().values(), ids=awkward_graphs())
def test_awkward_graphs_get_finite_scores_that_explain_themselves(options, g):
    labels = {g.nodes[0]: "a", g.nodes[len(g) // 2]: "b"}
    result = gt.classify(g, labels, **options)
    assert result.scores.shape == (len(g), len(set(labels.values())))
    assert np.isfinite(result.scores).all()
    assert tuple(result.predicted) == g.nodes
    assert labels.items() <= result.predicted.items()
    for node in (g.nodes[0], g.nodes[-1]):
        check_explanation(result, node)


@pytest.mark.parametrize("directed", [False, True])
def test_explanations_add_up_to_the_scores(options, directed):
    g = random_graph(3, 14, density=0.2, directed=directed)
    result = gt.classify(g, {0: "a", 3: "b", 5: "a", 9: "c", 11: "a"}, **options)
    for node in (0, 4, 13):
        check_explanation(result, node)


def test_unreached_parts_have_no_class_and_change_nothing(options):
    labels = {0: "left", 7: "right"}
    result = gt.classify(ISLANDS, labels, **options)
    alone = gt.classify(ISLANDS.largest_component(), labels, **options)
    assert list(result.predicted.values()) == ["left"] * 4 + ["right"] * 4 + [None] * 4
    np.testing.assert_allclose(result.scores[:8], alone.scores, rtol=1e-6, atol=1e-9)
    assert not result.scores[8:].any()


def test_a_part_with_one_labelled_class_takes_it(options):
    result = gt.classify(ISLANDS, {0: 3, 7: 7, 8: 5}, **options)
    assert result.classes == (3, 5, 7)
    assert list(result.predicted.values()) == [3] * 4 + [7] * 4 + [5] * 3 + [None]
    check_explanation(result, 9)


def test_a_single_class_spreads(options):
    assert set(gt.classify(nx.complete_graph(5), {2: "x"}, **options).predicted.values()) == {"x"}


def test_every_node_may_be_labelled(options):
    labels = dict(enumerate("abaab"))
    assert gt.classify(nx.path_graph(5), labels, **options).predicted == labels


def test_a_node_halfway_between_two_classes_has_none(options):
    result = gt.classify(nx.path_graph(7), {0: "a", 6: "b"}, **options)
    assert result.predicted[3] is None


@settings(max_examples=6)
@given(graphs(min_size=6), st.randoms(use_true_random=False))
def test_names_order_and_truth_change_nothing(options, g, random):
    labels = dict(zip(random.sample(g.nodes, 4), "abca", strict=True))
    result = gt.classify(g, labels, **options)
    renamed = gt.Graph(g.adjacency, nodes=[("n", -i) for i in g.nodes], truth=["b"] * len(g))
    again = gt.classify(renamed, {("n", -i): c for i, c in labels.items()}, **options)
    np.testing.assert_array_equal(again.scores, result.scores)
    order = random.sample(g.nodes, len(g))
    shuffled = gt.classify(gt.Graph(g, nodes=order), pd.Series(labels), **options)
    np.testing.assert_allclose(shuffled.scores, result.scores[order], rtol=1e-5, atol=1e-8)
    assert shuffled.predicted == result.predicted


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_unit_of_the_weights_changes_no_class(options, unit):
    g, labels = random_graph(5, 20, density=0.15), {0: "a", 9: "b", 19: "c"}
    rescaled = gt.classify(g.adjacency * unit, labels, **options)
    assert rescaled.predicted == gt.classify(g, labels, **options).predicted


def test_a_result_says_if_it_ignored_directions(options):
    ring, labels = gt.Graph(nx.cycle_graph(6, nx.DiGraph)), {0: "a", 3: "b"}
    result = gt.classify(ring, labels, **options)
    if result.method in ("pagerank", "heat", "filter"):
        assert not result.notes
        assert result.explain(1).by_hop[:, 1].tolist() == [pytest.approx(0.5, abs=0.499), 0]
        assert result.explain(5).by_hop[0, 1] == 0
    else:
        assert "(W + Wᵀ)/2" in repr(result)
        undirected = gt.classify(ring.to_undirected(), labels, **options)
        np.testing.assert_array_equal(result.scores, undirected.scores)


def test_inputs_are_left_alone(options):
    weights, labels = random_graph(1).adjacency.toarray(), {0: "a", 5: "b"}
    before = weights.copy()
    gt.classify(weights, labels, **options).explain(3)
    assert (weights == before).all()
    assert labels == {0: "a", 5: "b"}


def test_an_unused_option_is_refused(options):
    with pytest.raises(TypeError, match="no option 'colour'"):
        gt.classify(nx.path_graph(3), {0: "a"}, colour=1, **options)


def test_a_pickled_result_still_explains_itself(options):
    result = gt.classify(random_graph(1), {0: "a", 5: "b"}, **options)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.predicted == result.predicted
    assert copy.explain(3).by_label == result.explain(3).by_label
