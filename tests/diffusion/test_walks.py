import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import gsptutor as gt
from gsptutor import textbook
from gsptutor.diffusion import stationary_distribution, walk_positions
from tests.diffusion.shapes import (
    dense,
    each_awkward_graph,
    expander,
    impulse,
)
from tests.support import graphs, random_graph

chances = st.sampled_from([0, 0.01, 0.3, 1])


def one_step(g, laziness, restart):
    return restart * impulse(g)[:, None] + (1 - restart) * textbook.lazy_walk_matrix(
        textbook.walk_matrix(dense(g)), laziness
    )


def long_run(step):
    """A lazy walk has the same long-run average, and converges to it."""
    limit = (step + np.eye(len(step))) / 2
    for _ in range(40):
        limit = limit @ limit
        limit /= limit.sum(axis=0)
    return limit[:, 0]


@given(graphs(directed=True, connected=False), chances, chances)
def test_landing_probabilities_are_matrix_powers(g, laziness, restart):
    step = one_step(g, laziness, restart)
    expected = [np.linalg.matrix_power(step, k)[:, 0] for k in range(7)]
    found = gt.landing_probabilities(g, 0, 6, laziness=laziness, restart=restart)
    assert_allclose(found, expected, atol=1e-14)


@given(graphs())
def test_a_plain_walk_is_the_textbooks(g):
    expected = textbook.landing_probabilities(dense(g), impulse(g), 5)
    assert_allclose(gt.landing_probabilities(g, 0, 5), expected)
    assert_allclose(stationary_distribution(g, 0), textbook.stationary_distribution(dense(g)))


@pytest.mark.parametrize("directed", [False, True])
@given(seed=st.integers(0, 999), laziness=chances, restart=chances)
def test_stationary_distribution_is_the_long_run_average(directed, seed, laziness, restart):
    g = random_graph(seed, 14, density=0.13, connected=False, directed=directed)
    found = stationary_distribution(g, 0, laziness=laziness, restart=restart)
    assert_allclose(found, long_run(one_step(g, laziness, restart)), atol=1e-11)


def test_mass_is_shared_between_traps():
    g = nx.DiGraph([(0, 1), (1, 2), (2, 1), (0, 3, {"weight": 3})])
    assert_allclose(stationary_distribution(g, 0), [0, 1 / 8, 1 / 8, 3 / 4])


def test_a_large_directed_graph_settles():
    g = expander(6000, 30, directed=True)
    settled = gt.landing_probabilities(g, 0, 100)[-1]
    assert_allclose(stationary_distribution(g, 0), settled, rtol=1e-8)


@each_awkward_graph
def test_awkward_graphs(g):
    start, step = g.nodes[0], textbook.walk_matrix(dense(g))
    assert_allclose(gt.landing_probabilities(g, start, 9).sum(axis=1), 1)
    assert_allclose(stationary_distribution(g, start), long_run(step), atol=1e-12)
    visited = [g.index(node) for node in gt.random_walk(g, start, 50)]
    assert (step[visited[1:], visited[:-1]] > 0).all()


@pytest.mark.parametrize("g", [nx.cycle_graph(8), nx.star_graph(5)])
def test_a_bipartite_walk_oscillates_and_a_lazy_one_settles(g):
    plain = gt.landing_probabilities(g, 0, 200)
    assert np.abs(plain[-1] - plain[-2]).sum() == pytest.approx(2)
    lazy = gt.landing_probabilities(g, 0, 200, laziness=0.5)
    assert_allclose(lazy[-1], stationary_distribution(g, 0))


def test_walks_follow_the_arrows():
    ring = nx.cycle_graph(6, nx.DiGraph)
    assert gt.random_walk(ring, 4, 3) == [4, 5, 0, 1]
    assert gt.landing_probabilities(ring, 4, 3).argmax(axis=1).tolist() == [4, 5, 0, 1]


def test_a_crowd_follows_the_landing_probabilities():
    g, options = random_graph(3, directed=True), {"laziness": 0.3, "restart": 0.2}
    crowd = walk_positions(g, {0: 1, 5: 3}, 6, 40_000, **options)
    shares = [np.bincount(row, minlength=len(g)) / len(row) for row in crowd]
    assert_allclose(shares, gt.landing_probabilities(g, {0: 1, 5: 3}, 6, **options), atol=0.01)


def test_one_walker_steps_with_the_right_chances():
    g = random_graph(4, 6, directed=True)
    visited = walk_positions(g, 0, 300_000, laziness=0.3, restart=0.1)[:, 0]
    counts = np.zeros((6, 6))
    np.add.at(counts, (visited[1:], visited[:-1]), 1)
    assert_allclose(counts / counts.sum(axis=0), one_step(g, 0.3, 0.1), atol=0.015)


@pytest.mark.parametrize("walkers", [1, 20, 1000])
def test_a_longer_walk_begins_with_the_shorter_one(walkers):
    def walk(steps, seed):
        return walk_positions(random_graph(0), [0, 1], steps, walkers, restart=0.2, seed=seed)

    assert_array_equal(walk(100, 1)[:71], walk(70, 1))
    assert (walk(70, 1) != walk(70, 2)).any()


def test_a_walk_of_no_steps_is_its_start():
    assert gt.random_walk(nx.grid_2d_graph(2, 2), (1, 0), 0) == [(1, 0)]


@pytest.mark.parametrize("walk", [gt.random_walk, gt.landing_probabilities])
@pytest.mark.parametrize(
    ("start", "steps", "options", "message"),
    [
        ([], 3, {}, "start is empty"),
        ({1: -2}, 3, {}, "node 1 the negative weight"),
        ("0", 3, {}, "Did you mean 0"),
        (0, -1, {}, "steps must be at least 0"),
        (0, 10**9, {}, "limited to"),
        (0, 3, {"laziness": 2}, "laziness"),
        (0, 3, {"restart": float("nan")}, "restart"),
    ],
)
def test_bad_input_is_named(walk, start, steps, options, message):
    with pytest.raises(ValueError, match=message):
        walk(nx.path_graph(3), start, steps, **options)
