import networkx as nx
import numpy as np
import pandas as pd
import pygsp
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import gsptutor as gt
from gsptutor import textbook
from tests.diffusion.shapes import dense_laplacian, each_awkward_graph, expander, noise, path
from tests.support import awkward_graphs, graphs, random_graph

laplacians = st.sampled_from(["combinatorial", "normalized"])


def sampled(g, every=2):
    return np.where(np.arange(len(g)) % every == 0, noise(g), np.nan)


@given(graphs(min_size=6, density=0.6), laplacians, st.integers(1, 3))
def test_recover_is_the_textbooks(g, laplacian, bandwidth):
    found = gt.recover(g, sampled(g), bandwidth=bandwidth, laplacian=laplacian)
    expected = textbook.recover(dense_laplacian(g, laplacian), sampled(g), bandwidth)
    assert_allclose(found, expected, rtol=1e-6, atol=1e-8)


@given(graphs(), laplacians, st.sampled_from([0, 1e-9, 0.3, 1e4]))
def test_inpaint_is_the_textbooks(g, laplacian, alpha):
    found = gt.inpaint(g, sampled(g), alpha, laplacian=laplacian)
    expected = textbook.inpaint(dense_laplacian(g, laplacian), sampled(g), alpha)
    assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("alpha", [0, 0.5])
def test_inpaint_agrees_with_pygsp(alpha):
    g = random_graph(0, 700, density=0.02)
    y, peer = sampled(g, 5), pygsp.graphs.Graph(g.adjacency.copy())
    expected = pygsp.learning.regression_tikhonov(peer, np.nan_to_num(y), ~np.isnan(y), alpha)
    assert_allclose(gt.inpaint(g, y, alpha), expected, atol=1e-4 if alpha else 1e-10)


def test_a_signal_in_pygsps_lowest_band_is_recovered_from_few_samples():
    g = random_graph(0, 700, density=0.01)
    peer = pygsp.graphs.Graph(g.adjacency.toarray())
    peer.compute_fourier_basis()
    x = peer.U[:, :5] @ [3, 1, -2, 4, 1]
    assert_allclose(gt.recover(g, dict(enumerate(x[:40])), bandwidth=5), x, atol=1e-6)


def test_large_graphs_stay_sparse():
    line = gt.inpaint(path(50_001), {0: 0, 50_000: 50_000})
    assert_allclose(line, np.arange(50_001), rtol=1e-7)
    g = expander(20_000)
    y = sampled(g, 50)
    x = gt.inpaint(g, y)
    assert_array_equal(x[::50], y[::50])
    assert_allclose((gt.laplacian(g) @ np.nan_to_num(x))[np.isnan(y)], 0, atol=1e-9)


@each_awkward_graph
@pytest.mark.parametrize("alpha", [0, 1, 1e10])
def test_a_constant_stays_constant_and_a_component_with_no_sample_is_nan(g, alpha):
    expected = np.where(g.components == 0, 280, np.nan)
    assert_allclose(gt.inpaint(g, {g.nodes[0]: 280}, alpha), expected)
    assert_allclose(gt.recover(g, {g.nodes[0]: 280}, bandwidth=g.components.max() + 1), expected)


@pytest.mark.parametrize(
    "samples",
    [
        {"c": 4, "a": 0},
        {"a": 0, "b": None, "c": 4},
        [0, None, 4],
        np.ma.masked_equal([0, -999, 4], -999),
        pd.Series({"c": 4, "a": 0}),
        pd.Series([4, pd.NA, 0], index=list("cba"), dtype="Int64"),
    ],
)
def test_gaps_may_be_written_in_any_way(samples):
    assert_allclose(gt.inpaint(nx.path_graph("abc"), samples), [0, 2, 4])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gt.recover(path(9), {0: 1, 4: 2}, bandwidth=3), "2 samples .* only 2 of the 3"),
        (lambda: gt.recover(awkward_graphs()["islands"], {0: 1}, bandwidth=2), "at least 3"),
        (lambda: gt.recover(path(3), {0: 1}, bandwidth=4), "from 1 to 3"),
        (lambda: gt.inpaint(path(3), {}), "samples is empty"),
        (lambda: gt.inpaint(path(3), [1, np.inf, 2]), "inf at node 1"),
        (lambda: gt.inpaint(path(3), np.eye(3)), "one value per node"),
        (lambda: gt.inpaint(path(3), {0: 1}, -1), "alpha must be"),
        (lambda: gt.inpaint(path(3), {0: 1}, 1e20), "Use at most"),
        (lambda: gt.inpaint(path(3), {0: 1}, laplacian="normalised"), "mean 'normalized'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_enough_samples_in_the_wrong_places_are_refused():
    # The two leaves are twins: in the two lowest waves they have equal values.
    fork = nx.Graph([(0, 2), (1, 2), (2, 3), (3, 4), (4, 5)])
    with pytest.raises(ValueError, match="only 1 of the 2"):
        gt.recover(fork, {0: 1, 1: 1}, bandwidth=2)
