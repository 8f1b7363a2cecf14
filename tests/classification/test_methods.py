"""Each classifier against its formula, and against other libraries."""

from functools import partial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.semi_supervised import LabelPropagation, LabelSpreading

import gsptutor as gt
from gsptutor import textbook
from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.operators import walk_weights
from tests.support import downloaded, graphs, random_graph

LABELS = {0: 0, 1: 1, 3: 0, 5: 2}
PATH = gt.Graph(nx.path_graph(80))


def diffusion_of(g, labels=LABELS):
    return gt.walk_matrix(g).toarray(), textbook.starts(len(g), labels)


def textbook_scores(g, method, labels=LABELS, **options):
    W, P0 = walk_weights(g)[0].toarray(), textbook.starts(len(g), labels)
    if method == "regularized":
        return textbook.regularize(W, 1.0 * (P0 > 0), **{"alpha": 9, "sigma": 0.5, **options})
    if method in ("harmonic", "poisson"):
        return getattr(textbook, method)(W, labels)
    if method == "heat":
        return textbook.heat_scores(W, P0, options.get("time", 5))
    return textbook.pagerank_scores(W, P0, options.get("damping", 0.9))


def scores(g, method, labels=LABELS, **options):
    return gt.classify(g, labels, method=method, **options).scores


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("pagerank", {}),
        ("pagerank", {"damping": 0.3}),
        ("heat", {}),
        ("heat", {"time": 0.5}),
        ("regularized", {}),
        ("regularized", {"alpha": 2, "sigma": 0}),
        ("regularized", {"alpha": 200, "sigma": 1}),
        ("harmonic", {}),
        ("poisson", {}),
    ],
)
@given(g=graphs(min_size=7))
def test_scores_equal_the_formula(method, options, g):
    expected = textbook_scores(g, method, LABELS, **options)
    np.testing.assert_allclose(scores(g, method, **options), expected, rtol=1e-6, atol=1e-8)


@given(graphs(min_size=6, directed=True, connected=False))
def test_diffusions_follow_arrows_and_keep_their_mass(g):
    for method in ("pagerank", "heat"):
        found = scores(g, method)
        np.testing.assert_allclose(found, textbook_scores(g, method, LABELS), atol=1e-9)
        np.testing.assert_allclose(found.sum(axis=0), 1)
    coefficients = [0.5, -1, 2]
    expected = textbook.class_scores(*diffusion_of(g), coefficients)
    np.testing.assert_allclose(scores(g, "filter", coefficients=coefficients), expected, atol=1e-12)


def test_a_truncated_filter_is_not_rescaled():
    result = gt.classify(PATH, LABELS, method="pagerank", damping=0.5, hops=2)
    assert result.coefficients.tolist() == [[0.5, 0.25, 0.125]] * 3
    np.testing.assert_allclose(result.scores.sum(axis=0), 0.875)


@given(graphs(min_size=6, max_size=40), st.integers(0, 20), st.sampled_from([0, 0.5, 15, 1000]))
def test_adaptive_coefficients_meet_the_kkt_conditions(g, hops, smoothness):
    result = gt.classify(g, LABELS, method="adaptive", hops=hops, smoothness=smoothness)
    W, units = g.adjacency.toarray(), np.eye(hops + 1)
    for c, h in enumerate(result.coefficients):
        cost = partial(textbook.adaptive_cost, W=W, labels=LABELS, c=c, gamma=smoothness)
        # The cost is quadratic, so central differences are its exact slopes.
        slopes = np.array([cost(h + unit) - cost(h - unit) for unit in units]) / 4
        assert h.min() >= 0
        assert h.sum() == pytest.approx(1)
        # No hop is cheaper than those in use.
        assert slopes[h > 0].max() - slopes.min() <= 1e-9 * cost(2 * units[0])


@pytest.mark.parametrize("smoothness", [0.1, 15])
@pytest.mark.parametrize("seed", range(4))
def test_adaptive_scores_are_those_of_the_textbooks_filters(seed, smoothness):
    g = random_graph(seed)
    for c, found in enumerate(scores(g, "adaptive", hops=3, smoothness=smoothness).T):
        h = textbook.adaptive_filter(g.adjacency.toarray(), LABELS, c, 3, smoothness)
        assert found == pytest.approx(textbook.class_scores(*diffusion_of(g), h)[:, c], abs=1e-6)


def test_adaptive_diffusion_gives_the_papers_table_on_facebook():
    g = downloaded("facebook")
    labels = {g.nodes[i]: g.truth[g.nodes[i]] for i in (224, 134, 39, 220, 193, 1)}
    for smoothness in (15, 50):
        result = gt.classify(g, labels, method="adaptive", hops=4, smoothness=smoothness)
        assert result.predicted == dict(g.truth)


def test_adaptive_diffusion_survives_the_rounding_of_long_sums_on_a_star():
    result = gt.classify(nx.star_graph(49_999), {0: "hub", 49_999: "leaf"}, method="adaptive")
    assert result.scores.sum(axis=0) == pytest.approx([1, 1])


def test_pagerank_agrees_with_networkx():
    g = nx.karate_club_graph()
    expected = nx.pagerank(g, 0.9, {0: 1, 5: 1}, max_iter=1000, tol=1e-13)
    found = scores(g, "pagerank", {0: "a", 5: "a", 33: "b"})[:, 0]
    np.testing.assert_allclose(found, list(expected.values()), rtol=1e-7)


@pytest.mark.parametrize(
    ("method", "peer", "options"),
    [("regularized", LabelSpreading, {"alpha": 0.9}), ("harmonic", LabelPropagation, {})],
)
def test_scores_agree_with_scikit_learn(method, peer, options):
    g = random_graph(2, 30)
    model = peer(kernel=lambda *_: g.adjacency.toarray(), max_iter=10_000, tol=1e-12, **options)
    model.fit(np.zeros((30, 1)), [LABELS.get(node, -1) for node in g.nodes])
    found = scores(g, method)
    np.testing.assert_allclose(found / found.sum(axis=1)[:, None], model.label_distributions_, 1e-6)


@pytest.mark.parametrize(
    "method", ["auto", "pagerank", "heat", "regularized", "harmonic", "poisson"]
)
def test_a_path_splits_in_the_middle(method):
    for left, right in ("ab", "ba"):
        result = gt.classify(PATH, {0: left, 79: right}, method=method)
        assert list(result.predicted.values()) == [left] * 40 + [right] * 40


def test_ten_hops_leave_the_middle_of_a_path_without_a_class():
    result = gt.classify(PATH, {0: "a", 79: "b"}, method="pagerank", hops=10)
    assert list(result.predicted.values()) == ["a"] * 11 + [None] * 58 + ["b"] * 11


def test_a_large_alpha_equals_the_exact_solve():
    labels = {0: "a", 79: "b"}
    expected = textbook_scores(PATH, "regularized", {0: 0, 79: 1}, alpha=999)
    np.testing.assert_allclose(scores(PATH, "regularized", labels, alpha=999), expected, rtol=1e-7)


def test_an_explanation_splits_a_score_as_the_formula_does():
    g = random_graph(4, 10)
    kernel = 0.1 * np.linalg.inv(np.eye(10) - 0.9 * diffusion_of(g)[0])
    why = gt.classify(g, LABELS, method="pagerank").explain(8)
    expected = kernel[8, [0, 1, 3, 5]] * [0.5, 1, 0.5, 1]
    assert why.by_label == pytest.approx(dict(zip(LABELS, expected, strict=True)))
    two_hops = textbook.class_scores(*diffusion_of(g), [0, 0, 0.1 * 0.9**2])
    np.testing.assert_allclose(why.by_hop[:, 2], two_hops[8])


@pytest.mark.parametrize(
    ("labels", "options", "error", "message"),
    [
        ({}, {}, ValueError, "labels is empty"),
        ({0: None}, {}, ValueError, "labels is empty"),
        ({"0": "a"}, {}, ValueError, "Did you mean 0"),
        ({0, 1}, {}, TypeError, "must map nodes to classes"),
        (LABELS, {"method": "poison"}, ValueError, "Did you mean 'poisson'"),
        (LABELS, {"method": "harmonic", "hops": 3}, TypeError, "no option 'hops'"),
        (LABELS, {"method": "filter"}, TypeError, "needs coefficients"),
        (LABELS, {"method": "filter", "coefficients": [1, np.nan]}, ValueError, "coefficients"),
        (LABELS, {"method": "pagerank", "damping": 1}, ValueError, "damping"),
        (LABELS, {"method": "heat", "time": -1}, ValueError, "time"),
        (LABELS, {"method": "adaptive", "hops": 2.5}, TypeError, "hops"),
        (LABELS, {"method": "adaptive", "smoothness": -1}, ValueError, "smoothness"),
        (LABELS, {"method": "regularized", "alpha": -1}, ValueError, "alpha"),
        (LABELS, {"method": "regularized", "alpha": 1e30}, ValueError, "alpha"),
    ],
)
def test_bad_input_is_named(labels, options, error, message):
    with pytest.raises(error, match=message):
        gt.classify(PATH, labels, **options)


@pytest.mark.parametrize(
    ("count", "options"), [(8000, {}), (100, {"method": "adaptive", "hops": 400})]
)
def test_too_many_scores_are_refused(count, options):
    with pytest.raises(TooLargeError, match="nodes × classes"):
        gt.classify(nx.empty_graph(8000), {i: i for i in range(count)}, **options)


@pytest.mark.parametrize("method", ["harmonic", "poisson"])
def test_light_bridges_give_the_right_classes_or_an_error(method):
    def classify(bridge):
        source = nx.disjoint_union_all(random_graph(seed, 30).to_networkx() for seed in range(3))
        source.add_edges_from([(3, 31), (5, 61)], weight=bridge)
        return gt.classify(source, {0: "a", 39: "b"}, method=method)

    assert classify(1e-8).assigned.tolist() == [0] * 30 + [1] * 30 + [0] * 30
    with pytest.raises(ValueError, match=r"rounding loses them|singular"):
        classify(1e-20)


def test_an_unused_option_names_the_methods_that_have_it():
    with pytest.raises(TypeError, match="method='pagerank' or 'heat' or 'adaptive'"):
        gt.classify(nx.path_graph(3), {0: "a"}, hops=3)


@pytest.mark.parametrize(
    ("size", "options"), [(5000, {}), (100, {"method": "adaptive", "hops": 500})]
)
def test_a_class_for_every_node_is_refused_before_it_fills_the_memory(size, options):
    with pytest.raises(ValueError, match="is limited to"):
        gt.classify(nx.path_graph(size), np.arange(size), **options)
