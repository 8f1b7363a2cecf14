"""Sinkhorn scaling, the interpolating polynomial, and the four ways to one kernel."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor import textbook
from gsptutor.diffusion import four_ways, interpolating_polynomial, sinkhorn
from tests.diffusion.shapes import (
    dense,
    each_awkward_graph,
    expander,
    islands,
    noise,
    path,
)
from tests.support import graphs, random_graph


def assert_doubly_stochastic(g):
    assert_allclose([g.adjacency.sum(axis=0), g.adjacency.sum(axis=1)], 1, atol=1e-11)


@pytest.mark.parametrize("directed", [False, True])
def test_sinkhorn_equals_scaling_rows_and_columns_in_turn(directed):
    g = random_graph(0, density=0.7, directed=directed)
    w = textbook.sinkhorn(g.adjacency.toarray(), 500)
    assert_allclose(sinkhorn(g).adjacency.toarray(), w, atol=1e-11)
    assert sinkhorn(g).directed == directed


@pytest.mark.parametrize("size", [200, 201])
def test_sinkhorn_settles_on_a_long_ring(size):
    ring = nx.cycle_graph(size)
    nx.set_edge_attributes(ring, dict(zip(ring.edges, np.exp(noise(ring)), strict=True)), "weight")
    assert_doubly_stochastic(sinkhorn(ring))


@pytest.mark.parametrize("g", [path(501), islands(700), gt.Graph(nx.star_graph(300))], ids=len)
@pytest.mark.parametrize("loops", [1, 1e-3])
def test_loops_allow_any_undirected_graph(g, loops):
    assert_doubly_stochastic(sinkhorn(g, loops=loops))


@pytest.mark.parametrize(
    ("g", "cause"),
    [
        (nx.star_graph(3), "too few nodes link to node"),
        (nx.path_graph("abcd"), r"the edge \('b', 'c'\) would need weight 0"),
        (nx.empty_graph(2), "too few nodes"),
    ],
)
def test_a_pattern_that_cannot_be_scaled_is_named(g, cause):
    with pytest.raises(ValueError, match=f"{cause}.*loops=1"):
        sinkhorn(g)


def test_sinkhorn_keeps_names_and_classes():
    g = gt.Graph(nx.cycle_graph("abc"), truth={"a": "left"})
    assert (sinkhorn(g).nodes, sinkhorn(g).truth) == (g.nodes, g.truth)


@pytest.mark.parametrize("alpha", [0, 0.1, 9, 999])
@pytest.mark.parametrize(
    "g", [nx.karate_club_graph(), path(80), islands(200), expander(150), nx.barbell_graph(20, 30)]
)
def test_the_polynomial_of_doubly_stochastic_weights_is_the_kernel(g, alpha):
    g = sinkhorn(g, loops=1)
    p = interpolating_polynomial(g, alpha)
    assert_allclose(p(p.points), 1 / (1 + alpha - alpha * p.points), atol=1e-9)
    for sigma in (0, 1):
        assert_allclose(
            p(g.adjacency), textbook.kernel(dense(g.to_undirected()), alpha, sigma), atol=1e-9
        )


def test_the_degree_counts_distinct_eigenvalues():
    p = interpolating_polynomial(nx.petersen_graph(), 2)
    points = np.array([1, 1 / 3, -2 / 3])
    assert p.degree == 2
    assert p(0.1) == pytest.approx(
        np.polyval(textbook.interpolating_polynomial(points, 2)[::-1], 0.1)
    )


def test_the_polynomial_refuses_weights_that_are_not_its_own():
    g = gt.Graph(nx.karate_club_graph())
    with pytest.raises(ValueError, match="sinkhorn"):
        interpolating_polynomial(g, 2)(g.adjacency)


@given(graphs(connected=False), st.floats(0, 30), st.floats(0, 1))
def test_four_ways_give_the_kernel(g, alpha, sigma):
    ways = four_ways(g, noise(g), alpha, sigma=sigma)
    expected = textbook.kernel(dense(g.to_undirected()), alpha, sigma) @ noise(g)
    for answer in (ways.optimisation, ways.walk, ways.spectral, ways.polynomial):
        assert_allclose(answer, expected, atol=1e-10)


def test_a_disagreement_would_show():
    ways = four_ways(path(80), noise(path(80)), 999)
    assert "agree" in repr(ways)
    assert "differ by 1e-02" in repr(replace(ways, walk=1.01 * ways.walk))


@each_awkward_graph
def test_awkward_graphs(g):
    assert four_ways(g, noise(g), 3, sigma=0).gap < 1e-10
    assert_doubly_stochastic(sinkhorn(g.to_undirected(), loops=1))
