import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor import textbook
from gsptutor.diffusion import hop_response, hop_terms, pagerank_scores
from tests.diffusion.shapes import dense, impulse, noise, path
from tests.support import graphs

coefficient_lists = st.lists(st.floats(-2, 2), min_size=1, max_size=8)


def test_coefficients_follow_their_formulas():
    assert_allclose(gt.pagerank_filter(0.9, 4), textbook.pagerank_filter(0.9, 4))
    assert_allclose(gt.heat_filter(3, 8), textbook.heat_filter(3, 8))
    h, frequencies = [0.5, -1, 2], np.linspace(0, 2, 7)
    assert_allclose(hop_response(h, frequencies), textbook.hop_response(h, frequencies))
    assert gt.pagerank_filter(0).tolist() == gt.heat_filter(0).tolist() == [1]


@pytest.mark.parametrize("time", [1e-9, 5, 800, 1e5])
def test_a_whole_heat_filter_sums_to_one(time):
    assert gt.heat_filter(time).sum() == pytest.approx(1, abs=1e-9)


@given(graphs(directed=True, connected=False), coefficient_lists)
def test_diffuse_is_the_weighted_sum_of_hops(g, coefficients):
    expected = textbook.diffuse(dense(g), impulse(g), coefficients)
    assert_allclose(gt.diffuse(g, 0, coefficients), expected, atol=1e-11)
    terms = hop_terms(g, impulse(g)[:, None], len(coefficients) - 1)
    assert_allclose(coefficients @ terms[..., 0], expected, atol=1e-11)


@given(graphs(), coefficient_lists)
def test_a_hop_filter_is_its_response_between_two_scalings(g, coefficients):
    x, root = noise(g), np.sqrt(g.degrees)
    spectral = root * gt.filter_signal(g, x / root, lambda w: hop_response(coefficients, w))
    assert_allclose(spectral, textbook.diffuse(dense(g), x, coefficients), atol=1e-11)


def test_a_filter_with_no_hops_given_converges_at_every_node():
    g = path(80)
    found = gt.diffuse(g, 0, gt.pagerank_filter(0.5))
    assert_allclose(found, pagerank_scores(g, impulse(g), 0.5), rtol=1e-10)


def test_a_late_tiny_coefficient_is_not_dropped():
    assert gt.diffuse(nx.cycle_graph(50, nx.DiGraph), 0, [1, *[0] * 40, 1e-30])[41] == 1e-30


def test_heat_keeps_its_mass_as_the_peak_falls():
    grid = nx.grid_2d_graph(10, 10)
    heat = np.array([gt.diffuse(grid, (4, 4), gt.heat_filter(time)) for time in (0, 1, 10, 1000)])
    assert_allclose(heat.sum(axis=1), 1)
    assert (np.diff(heat.max(axis=1)) < 0).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gt.pagerank_filter(1, 3), "damping"),
        (lambda: gt.pagerank_filter(0.999999), "pagerank_scores"),
        (lambda: gt.pagerank_filter(0.5, 2.5), "hops must be a whole number"),
        (lambda: gt.heat_filter(-1), "time"),
        (lambda: gt.diffuse(path(3), 0, []), "one number per hop"),
        (lambda: gt.diffuse(path(3), 0, [1, np.nan]), "finite"),
        (lambda: gt.diffuse(path(3), 0, gt.heat_filter), "real numbers"),
        (lambda: hop_terms(path(3), np.eye(3), 10**8), "limited to"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
