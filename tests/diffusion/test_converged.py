import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import gsptutor as gt
from gsptutor import textbook
from gsptutor.diffusion import heat_scores, pagerank_scores, stationary_distribution
from tests.diffusion.shapes import (
    dense,
    each_awkward_graph,
    expander,
    impulse,
    islands,
    noise,
    path,
)
from tests.support import graphs, random_graph


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("damping", [0.5, 0.9, 0.99])
@pytest.mark.parametrize("size", [15, 250])
def test_pagerank_agrees_with_networkx(size, damping, directed):
    g = random_graph(size, size, density=3 / size, connected=False, directed=directed)
    peer = g.to_networkx()
    peer.add_edges_from((node, node) for node in np.flatnonzero(g.degrees == 0).tolist())
    expected = nx.pagerank(peer, damping, {0: 1, 3: 1}, max_iter=10_000, tol=1e-15)
    found = pagerank_scores(g, (impulse(g, 0) + impulse(g, 3)) / 2, damping)
    assert_allclose(found, [expected[node] for node in g.nodes], atol=1e-10)


@pytest.mark.parametrize("g", [path(80), path(300), gt.Graph(nx.lollipop_graph(30, 200))], ids=len)
@pytest.mark.parametrize("damping", [0.3, 0.9, 0.98])
def test_pagerank_is_right_where_it_is_tiny(g, damping):
    ends = np.eye(len(g))[:, [0, -1]]
    expected = textbook.diffuse(dense(g), ends, (1 - damping) * damping ** np.arange(4000))
    assert_allclose(pagerank_scores(g, ends, damping), expected, rtol=1e-9)


def test_pagerank_underflows_to_zero_and_never_below():
    scores = pagerank_scores(path(3000), impulse(path(3000)))
    assert_allclose(scores[2:1300] / scores[1:1299], (1 - 0.19**0.5) / 0.9, rtol=1e-9)
    assert scores.min() == scores[-1] == 0


def test_nodes_out_of_reach_on_a_long_path_are_left_at_zero():
    g = path(20_000)
    start = impulse(g, 9000)
    for scores in (pagerank_scores(g, start), gt.diffuse(g, start, gt.pagerank_filter(0.9))):
        assert scores.sum() == pytest.approx(1)
        assert_allclose(scores[9001:10_000] / scores[9000:9999], (1 - 0.19**0.5) / 0.9, rtol=1e-9)
        assert scores[0] == scores[-1] == 0


def test_a_faint_column_is_as_right_as_a_strong_one():
    g = path(300)
    scores = pagerank_scores(g, np.outer(impulse(g), [1e200, 1e-150]))
    assert_allclose(scores[:, 1] * 1e150, scores[:, 0] / 1e200, rtol=1e-9)


@pytest.mark.parametrize("time", [0.1, 5, 100])
def test_heat_is_right_where_it_is_tiny(time):
    g = path(80)
    expected = textbook.diffuse(dense(g), impulse(g), gt.heat_filter(time, 600))
    assert expected.min() > 0
    assert_allclose(heat_scores(g, impulse(g), time), expected, rtol=1e-11)


@given(graphs(directed=True, connected=False), st.floats(0, 50))
def test_heat_is_the_matrix_exponential(g, time):
    expected = textbook.heat_scores(dense(g), np.eye(len(g)), time)
    assert_allclose(heat_scores(g, np.eye(len(g)), time), expected, atol=1e-11)


@given(graphs(connected=False), st.floats(0, 1e4), st.floats(-1, 2))
def test_regularize_is_the_kernel(g, alpha, sigma):
    found = gt.regularize(g, np.eye(len(g)), alpha, sigma=sigma)
    assert_allclose(found, textbook.kernel(dense(g.to_undirected()), alpha, sigma), atol=1e-9)


@pytest.mark.parametrize("alpha", [1e-20, 0.01, 9, 999])
@pytest.mark.parametrize("g", [islands(300), expander(600)], ids=len)
def test_regularize_is_the_kernel_on_larger_graphs(g, alpha):
    x = noise(g, 2)
    expected = textbook.kernel(dense(g.to_undirected()), alpha, 0.2) @ x
    assert_allclose(gt.regularize(g, x, alpha, sigma=0.2), expected, atol=1e-9)


@pytest.mark.parametrize("alpha", [1e12, 1e17, 1e300])
@pytest.mark.parametrize("g", [path(2), islands(30), expander(600)], ids=len)
def test_a_huge_alpha_gives_the_stationary_distribution(g, alpha):
    found = gt.regularize(g, impulse(g), alpha, sigma=0)
    assert_allclose(found, stationary_distribution(g, 0), atol=1e-10)


def test_only_sigma_one_keeps_a_constant():
    g, ones = nx.karate_club_graph(), np.ones(34)
    assert_allclose(gt.regularize(g, ones, 5, sigma=1), ones)
    assert np.ptp(gt.regularize(g, ones, 5)) > 0.5


@each_awkward_graph
def test_awkward_graphs(g):
    identity = np.eye(len(g))
    pagerank = textbook.pagerank_scores(dense(g), identity, 0.9)
    assert_allclose(pagerank_scores(g, identity), pagerank, atol=1e-12)
    assert_allclose(heat_scores(g, identity).sum(axis=0), 1)
    assert_allclose(
        gt.regularize(g, identity, 3), textbook.kernel(dense(g.to_undirected()), 3, 0.5), atol=1e-12
    )
    assert_array_equal(identity, np.eye(len(g)))


@given(st.permutations(range(12)))
def test_the_order_of_the_nodes_changes_nothing(order):
    g = random_graph(0)
    signal = dict(enumerate(noise(g)))
    shuffled = gt.regularize(gt.Graph(g, nodes=order), signal, 4, sigma=0.3)
    assert_allclose(shuffled, gt.regularize(g, signal, 4, sigma=0.3)[order])


@pytest.mark.parametrize(
    ("signal", "alpha", "sigma", "message"),
    [
        ([1, 2], 1, 0.5, "each of the 3 nodes"),
        ([1, np.nan, 2], 1, 0.5, "nan at node 1"),
        ([1, 2, 3], -1, 0.5, "alpha"),
        ([1, 2, 3], 1, 1e6, "sigma=1e.06 overflows"),
    ],
)
def test_bad_input_is_named(signal, alpha, sigma, message):
    with pytest.raises(ValueError, match=message):
        gt.regularize(path(3), signal, alpha, sigma=sigma)
