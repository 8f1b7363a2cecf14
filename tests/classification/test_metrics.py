import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.classification import confusion, error_rate, error_rates
from tests.support import random_graph


def test_only_unlabelled_nodes_of_known_class_count():
    g = nx.disjoint_union(nx.path_graph(6), nx.empty_graph(1))
    result = gt.classify(g, {0: "a", 5: "b"}, method="harmonic")
    truth = {0: "b", 1: "a", 3: "c", 4: "b", 5: "b", 6: "a"}
    classes, counts = confusion(result, truth)
    assert classes == ("a", "b", "c")
    assert counts.tolist() == [[1, 0, 1], [0, 1, 0], [0, 1, 0]]
    assert error_rate(result, truth) == 0.5


def test_nothing_left_to_test_has_no_error_rate():
    g, labels = nx.path_graph(3), {0: "a", 1: "b"}
    with pytest.raises(ValueError, match="No node is left to test"):
        error_rate(gt.classify(g, labels), labels)
    np.testing.assert_equal(error_rates(g, [[0], [0, 1]], labels), [1, np.nan])


def test_a_class_that_only_the_labels_have_is_wrong_everywhere():
    result = gt.classify(nx.path_graph(4), {0: "typo", 3: "b"}, method="harmonic")
    assert error_rate(result, list("aabb")) == 0.5
    assert confusion(result, list("aabb"))[1].tolist() == [[0, 1, 0], [1, 0, 0]]


def test_a_graph_without_true_classes_is_refused():
    g = gt.Graph(nx.path_graph(3))
    with pytest.raises(ValueError, match="truth is empty"):
        error_rate(gt.classify(g, {0: "a"}), g.truth)


@pytest.mark.parametrize("options", [{}, {"method": "adaptive", "hops": 2}, {"method": "heat"}])
def test_a_sweep_equals_a_loop(options, monkeypatch):
    monkeypatch.setattr("gsptutor.classification.metrics.BATCH", 500)
    g, rng = random_graph(0, 40, density=0.04), np.random.default_rng(0)
    truth = {node: "abcd"[node // 10] for node in g.nodes if node != 7}
    picks = [rng.choice(40, size, replace=False) for size in range(2, 16)]
    results = [gt.classify(g, {i: truth.get(i) for i in p}, **options) for p in picks]
    shares = []
    found = error_rates(g, [[7], *picks], truth, progress=shares.append, **options)
    assert found.tolist() == pytest.approx([1, *(error_rate(r, truth) for r in results)])
    assert len(shares) > 2
    assert shares == sorted(shares)


def test_long_adaptive_filters_are_fitted_one_at_a_time(monkeypatch):
    g, picks, truth = random_graph(0), [[0, 11], [1, 2, 9], [4, 7]], list("aaaaaabbbbbb")
    together = error_rates(g, picks, truth, method="adaptive")
    monkeypatch.setattr("gsptutor.classification.adaptive.MAX_PROGRAMMES", 2 * 11**2)
    assert error_rates(g, picks, truth, method="adaptive").tolist() == together.tolist()


@pytest.mark.parametrize("picks", [[[-1]], [[3]], [[0.5]], [0, 2]])
def test_picks_must_be_lists_of_positions(picks):
    with pytest.raises(ValueError, match="positions from 0 to 2"):
        error_rates(nx.path_graph(3), picks, ["a", "a", "b"])


def test_predictions_alone_are_not_enough_to_count_errors():
    with pytest.raises(TypeError, match="whole result"):
        error_rate({0: "a"}, {0: "a"})
