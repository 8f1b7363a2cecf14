"""The formulas for walks, filters and series, against cases solved by hand and other libraries."""

import networkx as nx
import numpy as np
import pandas as pd
import pygsp
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from gsptutor import textbook as tb

PATH = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
ARROWS = np.array([[0, 1, 3], [0, 0, 1], [1, 0, 0]])
FIRST = np.array([1, 0, 0])
KARATE = nx.karate_club_graph()
W = nx.to_numpy_array(KARATE)
X = np.random.default_rng(0).normal(size=34)


def close(found, expected):
    assert_allclose(found, expected, atol=1e-10)


def test_walks_by_hand():
    close(tb.walk_matrix(ARROWS), [[0, 0, 1], [1 / 4, 0, 0], [3 / 4, 1, 0]])
    close(tb.lazy_walk_matrix(tb.walk_matrix(PATH), 0.2)[:, 1], [0.4, 0.2, 0.4])
    close(tb.landing_probabilities(ARROWS, FIRST, 2), [FIRST, [0, 0.25, 0.75], [0.75, 0, 0.25]])
    close(tb.stationary_distribution(PATH), [0.25, 0.5, 0.25])
    visited = tb.random_walk(ARROWS, 0, 4000, np.random.default_rng(0))
    assert np.bincount(visited) / 4001 == pytest.approx([4 / 9, 1 / 9, 4 / 9], abs=0.02)


def test_filters_by_hand():
    close(tb.pagerank_filter(0.5, 2), [0.5, 0.25, 0.125])
    close(tb.heat_filter(3, 20), stats.poisson.pmf(range(21), 3))
    close(tb.diffuse(PATH, FIRST, [0.5, 0.3, 0.2]), [0.6, 0.3, 0.1])
    close(tb.hop_response([0.5, 0.3, 0.2], np.array([0, 1, 2])), [1, 0.5, 0.4])


def test_pagerank_agrees_with_networkx_and_heat_with_its_series():
    start = np.eye(34)[0]
    ranks = list(nx.pagerank(KARATE, 0.8, {0: 1}, max_iter=999, tol=1e-15).values())
    close(tb.pagerank_scores(W, start, 0.8), ranks)
    close(tb.diffuse(W, start, tb.pagerank_filter(0.8, 200)), ranks)
    close(tb.regularize(W, start, 4, sigma=0), ranks)
    close(tb.heat_scores(W, start, 3), tb.diffuse(W, start, tb.heat_filter(3, 60)))


@pytest.mark.parametrize(
    ("kind", "L"), [("combinatorial", tb.laplacian(W)), ("normalized", tb.normalized_laplacian(W))]
)
def test_frequencies_and_inpainting_agree_with_pygsp(kind, L):
    peer = pygsp.graphs.Graph(W, lap_type=kind)
    peer.compute_fourier_basis()
    close(L, peer.L.toarray())
    close(tb.spectrum(L)[0], peer.e)
    close(np.abs(tb.fourier(L, X)[:9]), np.abs(peer.gft(X)[:9]))
    close(tb.inverse_fourier(L, tb.fourier(L, X)), X)
    close(tb.filter_signal(L, X, np.cos), pygsp.filters.Filter(peer, np.cos).filter(X, "exact"))
    sampled = np.arange(34) % 3 == 0
    y = np.where(sampled, X, np.nan)
    for alpha in (0, 0.5):
        expected = pygsp.learning.regression_tikhonov(peer, X * sampled, sampled, alpha)
        assert_allclose(tb.inpaint(L, y, alpha), expected, atol=1e-4)


def test_roughness_and_sampling_by_hand():
    assert tb.roughness(2 * PATH, np.array([0, 1, 4])) == 2 * (1 + 9)
    L, ends = tb.laplacian(PATH), np.array([1, np.nan, 5])
    close(tb.recover(L, ends, 1), [3, 3, 3])
    close(tb.recover(L, np.array([1, 2, np.nan]), 2), [1, 2, 3])
    close(tb.inpaint(L, ends, 0), [1, 3, 5])
    close(tb.inpaint(L, ends, 1), [2, 3, 4])


def test_the_kernel_is_the_wiener_filter():
    close(tb.regularize(PATH, np.array([0, 3, 0]), 1, 1), [1, 2, 1])
    close(tb.wiener_response(np.array([1, 2]), 3), tb.wiener_gains(np.array([1, 1 / 2]), 3))
    gains = tb.filter_signal(tb.normalized_laplacian(W), X, lambda w: tb.wiener_response(w, 3))
    close(tb.regularize(W, X, 3, 0.5), gains)
    close(tb.wiener_covariance(PATH[:2, :2]), np.array([[1, -1], [-1, 1]]) / 4)
    # At ω² = 0 all the noise passes. At ω² = 1 the gain is 1/2: it loses 1/4 and lets in 4/4.
    assert tb.expected_error(np.array([0, 1]), 1, 2) == (4 + 1.25) / 2


def test_a_doubly_stochastic_kernel_is_a_polynomial():
    balanced = tb.sinkhorn(np.array([[1, 1], [1, 4]]), 100)
    close(balanced, np.array([[2, 1], [1, 2]]) / 3)
    h = tb.interpolating_polynomial(np.array([1 / 3, 1]), 3)
    close(h, [0, 1])
    close(tb.kernel(balanced, 3, 0.2), h[0] * np.eye(2) + h[1] * balanced)


def test_the_quantile_graph():
    close(tb.quantile_bins(X, 5), pd.qcut(X, 5, labels=False))
    close(tb.quantile_bins(np.array([1, 1, 0, 1, 1]), 2), [1, 1, 0, 1, 1])
    close(tb.series_to_graph(np.array([1, 2, 8, 9, 3, 7]), 2), [[1, 2], [1, 1]])
    intervals, rng = np.array([[0, 1], [5, 6]]), np.random.default_rng(0)
    close(np.floor(tb.graph_to_series(PATH[:2, :2], intervals, 1, 3, rng)), [5, 0, 5])


def test_node_maps_and_smoothness():
    assert tb.ordering_cost(PATH, [1, 2, 0]) == 3
    order = tb.spectral_order(W).tolist()
    assert nx.spectral_ordering(KARATE, seed=0, tol=1e-12) in (order, order[::-1])
    close(tb.ssl_amplitudes(PATH, 0, 2, 1, 0.5), [0.75, 0, -0.75])
    assert tb.mean_squared_step(np.array([0, 1, 4])) == 5
    close(tb.autocorrelation(np.array([3, 1, 3, 1]), 2), [1, -0.75, 0.5])
