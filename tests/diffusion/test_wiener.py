import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import gsptutor as gt
from gsptutor import textbook
from gsptutor.diffusion import expand, expected_error, wiener_signal
from tests.diffusion.shapes import (
    dense,
    each_awkward_graph,
    expander,
    islands,
    uneven,
)


@pytest.mark.parametrize("snr", [0.05, 1, 30])
def test_the_expected_error_is_lowest_at_one_over_the_snr(snr):
    alphas = np.geomspace(0.01, 100, 401) / snr
    errors = expected_error(gt.spectrum(nx.karate_club_graph()).eigenvalues, alphas, snr**-0.5)
    assert alphas[errors.argmin()] == pytest.approx(1 / snr)


def test_simulated_errors_match_the_expected_ones():
    g, alphas = islands(200), np.geomspace(0.25, 64, 9)
    clean = np.transpose([wiener_signal(g, seed) for seed in range(200)])
    noisy = clean + np.random.default_rng(999).normal(0, 2, clean.shape)
    filtered = expand(g, noisy).filtered(lambda x: gt.wiener_response(x, alphas))
    errors = ((filtered - clean[..., None]) ** 2).mean(axis=(0, 1))
    assert_allclose(errors, expected_error(gt.spectrum(g).eigenvalues, alphas, 2), rtol=0.02)
    assert alphas[errors.argmin()] == pytest.approx(4)


def test_draws_have_the_covariance_of_the_model():
    edges = [(0, 1, {"weight": 9}), (1, 2), (2, 0), (2, 3), (3, 3), (4, 5)]
    g = gt.Graph(nx.Graph(edges))
    copies = sparse.kron(sparse.eye_array(20_000), g.adjacency, format="csr")
    draws = wiener_signal(copies).reshape(-1, len(g)).T
    assert_allclose(np.cov(draws), textbook.wiener_covariance(dense(g)), 0.04, 0.02)


def test_draws_for_the_combinatorial_laplacian_have_its_covariance():
    w = np.array([[0, 9, 0], [9, 0, 1], [0, 1, 0]])
    copies = sparse.kron(sparse.eye_array(20_000), w, format="csr")
    draws = wiener_signal(copies, laplacian="combinatorial").reshape(-1, 3).T
    assert_allclose(np.cov(draws), np.linalg.pinv(textbook.laplacian(w)), 0.04, 0.01)


def test_gains_and_errors_are_the_textbooks():
    frequencies = np.linspace(0, 2, 9)
    assert_allclose(gt.wiener_response(frequencies, 3), textbook.wiener_response(frequencies, 3))
    assert_allclose(expected_error(frequencies, 3, 2), textbook.expected_error(frequencies, 3, 2))


@pytest.mark.parametrize("g", [expander(8000), uneven(expander(8000))], ids=["even", "uneven"])
def test_each_frequency_of_a_large_draw_adds_one_to_its_roughness(g):
    x = wiener_signal(g)
    assert x @ gt.laplacian(g, normalized=True) @ x == pytest.approx(len(g), rel=0.05)


def test_a_draw_is_independent_of_noise_drawn_with_the_same_seed():
    g = gt.Graph(nx.star_graph(2000))
    noise = np.random.default_rng(0).normal(size=2000)
    assert abs(np.corrcoef(wiener_signal(g, 0)[1:], noise)[0, 1]) < 0.1


@each_awkward_graph
def test_a_draw_is_seeded_and_has_nothing_at_frequency_zero(g):
    x = wiener_signal(g, 3)
    assert_array_equal(x, wiener_signal(g, 3))
    assert_allclose(gt.fourier(g, x)[gt.spectrum(g).eigenvalues == 0], 0, atol=1e-12)


def test_the_response_refuses_what_is_no_frequency_or_alpha():
    assert gt.wiener_response(-1e-16, 1e20) == 1
    with pytest.raises(ValueError, match="alpha must be finite and at least 0"):
        gt.wiener_response([0, 1], -1)
    with pytest.raises(ValueError, match="eigenvalues"):
        gt.wiener_response([-1, 1], 1)
