"""The textbook's classifiers and rules, on cases solved by hand and against other libraries."""

import networkx as nx
import numpy as np
import pytest
from scipy import linalg
from sklearn.semi_supervised import LabelPropagation

from gsptutor import textbook
from tests.support import random_graph

PATH = nx.to_numpy_array(nx.path_graph(4))
W = random_graph(0, 9).adjacency.toarray()
S = textbook.walk_matrix(W)
H = textbook.pagerank_matrix(S)


def test_two_hops_on_a_path_by_hand():
    P0 = textbook.starts(4, {0: 0, 2: 1, 3: 1})
    assert P0.T.tolist() == [[1, 0, 0, 0], [0, 0, 0.5, 0.5]]
    F = textbook.class_scores(textbook.walk_matrix(PATH), P0, np.array([4, 4]))
    assert F.T.tolist() == [[4, 4, 0, 0], [0, 1, 4, 3]]
    assert textbook.decide(np.vstack([F, [2, 2]])).tolist() == [0, 0, 1, 1, -1]
    assert textbook.error_share(np.array([0, 0, -1, 1]), np.array([1, 0, 1, 1]), [0, 3]) == 0.5


def test_a_long_pagerank_filter_agrees_with_networkx():
    ranks = nx.pagerank(nx.from_numpy_array(W), 0.9, {2: 1}, max_iter=1000, tol=1e-13)
    assert textbook.pagerank_matrix(S, K=300)[:, 2] == pytest.approx(list(ranks.values()))


def test_the_adaptive_filter_on_one_edge_by_hand():
    # With f = (a, 1 - a), the cost is (1 - a)² + γ (2a - 1)², least at a = (1 + 2γ)/(1 + 4γ).
    edge = PATH[:2, :2]
    assert textbook.adaptive_cost(np.array([0.25, 0.75]), edge, {0: 0}, 0, 1) == 0.8125
    assert textbook.adaptive_filter(edge, {0: 0}, 0, 1, gamma=1) == pytest.approx([0.6, 0.4])


def test_harmonic_and_poisson_on_a_path_by_hand():
    assert textbook.harmonic(PATH, {0: 0, 3: 1})[:, 1] == pytest.approx([0, 1 / 3, 2 / 3, 1])
    assert textbook.poisson(PATH, {0: 0, 3: 1})[:, 0] == pytest.approx([0.75, 0.25, -0.25, -0.75])


def test_harmonic_agrees_with_scikit_learn():
    labels = {0: 0, 4: 1, 8: 2}
    model = LabelPropagation(kernel=lambda *_: W.copy(), max_iter=10_000, tol=1e-12)
    model.fit(np.zeros((9, 1)), [labels.get(node, -1) for node in range(9)])
    assert textbook.harmonic(W, labels) == pytest.approx(model.label_distributions_)


def test_a_gain_is_the_rise_in_information():
    rises = [textbook.information(H, [3, i], 0.1) for i in range(9)]
    before = textbook.information(H, [3], 0.1)
    assert before == pytest.approx(np.log1p(H[3] @ H[3] / 0.1))
    assert before + textbook.gains(H, [3], 0.1) == pytest.approx(rises)


def test_sparse_sensing_agrees_with_pivoted_qr():
    assert textbook.sparse_sensing(H, 5) == linalg.qr(H.T, pivoting=True)[2][:5].tolist()
    assert (
        textbook.sparse_sensing(H[:, :6], 3) == linalg.qr(H[:, :6].T, pivoting=True)[2][:3].tolist()
    )


def test_compressed_sensing_on_a_diagonal_filter_by_hand():
    # Node i adds (c_i h_ii² - 1)² to the misfit, whatever is done with the others.
    diagonal, identity = np.diag([2.0, 1.0, 0.5]), np.eye(3)
    assert textbook.frame_misfit(np.array([1, 1, 0]), diagonal, identity) == 10
    assert textbook.frame_misfit(np.array([1, 1, 0]), diagonal, identity, identity) == 15
    assert textbook.compressed_sensing(diagonal, 2, identity) == [1, 2]
    assert textbook.convex_relaxation(identity, 1, identity) == pytest.approx([1 / 3] * 3)
    assert textbook.equiangular_target(3, 2)[0].tolist() == [1, 0.5, 0.5]
    assert textbook.frame_cost(identity, [0, 1]) == 2.5


@pytest.mark.parametrize(
    ("rule", "risk"), [(textbook.v_optimal, np.trace), (textbook.sigma_optimal, np.sum)]
)
def test_each_variance_pick_leaves_the_lowest_risk(rule, risk):
    precision, free = np.diag(W.sum(axis=1) + 0.01) - W, set(range(9))

    def risk_without(node):
        rest = sorted(free - {node})
        return risk(np.linalg.inv(precision[np.ix_(rest, rest)]))

    for pick in rule(W, 5):
        assert pick == min(free, key=risk_without)
        free.remove(pick)
