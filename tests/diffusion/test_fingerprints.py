"""The filter and the cosines that the defaults share, against their textbook twins."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor.diffusion.fingerprints import fingerprint_filter, fingerprints, leak
from tests.support import random_graph


def cosines(g, **options):
    return gt.textbook.fingerprint_cosines(g.adjacency.toarray(), **options)


def test_the_textbook_filter_is_two_lazy_steps_and_then_pagerank():
    source, t = nx.karate_club_graph(), 0.02
    W = nx.to_numpy_array(source)
    d = W.sum(axis=1)
    start = np.linalg.matrix_power((np.eye(34) + W / d) / 2, 2)[:, 5]
    ranks = nx.pagerank(source, 1 / (1 + t), dict(enumerate(start)), max_iter=5000, tol=1e-13)
    fingerprint = gt.textbook.fingerprint_filter(W)[5]
    assert_allclose(t * fingerprint * np.sqrt(d / d[5]), list(ranks.values()), rtol=1e-7)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("reach", [1, 30, 50, 51, 400])
@pytest.mark.parametrize("g", [random_graph(0, 40), gt.Graph(nx.cycle_graph(40))])
def test_the_filter_is_right_to_about_a_thousandth(g, reach, dtype):
    exact = gt.textbook.fingerprint_filter(g.adjacency.toarray(), leak(reach))
    found = fingerprint_filter(g, reach)(np.eye(len(g), dtype=dtype))
    assert np.linalg.norm(found - exact, 2) < 2e-3 * np.linalg.norm(exact, 2)


@pytest.mark.parametrize("seed", range(4))
def test_exact_fingerprints_give_the_textbook_cosines(seed):
    g = random_graph(seed, 30, density=0.1)
    rows = fingerprints(g, rank=30)
    assert_allclose(rows @ rows.T, cosines(g), atol=1e-10)


def test_a_long_graph_gets_a_smaller_leak():
    g = gt.Graph(nx.path_graph(201))
    for rank, error in ((201, 1e-8), (40, 0.01)):
        rows = fingerprints(g, rank)
        assert_allclose(rows @ rows.T, cosines(g, t=12 / 100**2), atol=error)


def test_more_directions_come_ever_closer_to_the_textbook_cosines():
    g = gt.Graph(nx.planted_partition_graph(6, 50, 0.3, 0.005, seed=0))
    exact, sketches = cosines(g), [fingerprints(g, rank) for rank in (20, 60, 200)]
    errors = [np.linalg.norm(z @ z.T - exact) / np.linalg.norm(exact) for z in sketches]
    assert errors == sorted(errors, reverse=True)
    assert errors[1] < 0.1
    assert errors[2] < 0.02


def test_stripes_and_single_precision_change_only_rounding(monkeypatch):
    g = gt.datasets.load("sensor")
    whole = fingerprint_filter(g, reach=10)(np.eye(len(g), 3))
    monkeypatch.setattr("gsptutor.diffusion.fingerprints.STRIPE", 64)
    striped = fingerprint_filter(g, reach=10)(np.eye(len(g), 3))
    assert 0 < np.abs(striped - whole).max() < 1e-5 * whole.max()


@pytest.mark.parametrize("decades", [0, 12])
def test_multigrid_on_a_huge_mesh_agrees_with_elimination(monkeypatch, decades):
    source, rng = nx.grid_2d_graph(70, 70), np.random.default_rng(0)
    weights = {edge: 10 ** (decades * rng.random()) for edge in source.edges}
    nx.set_edge_attributes(source, weights, "weight")
    g = gt.Graph(source)
    exact = fingerprint_filter(g, reach=70)(np.eye(len(g), 2))
    monkeypatch.setattr("gsptutor.diffusion.fingerprints.STRIPE", 64)
    monkeypatch.setattr("gsptutor.diffusion.fingerprints.is_thin", lambda _: False)
    rough = fingerprint_filter(g, reach=70)(np.eye(len(g), 2))
    assert 1e-12 < np.linalg.norm(rough - exact) / np.linalg.norm(exact) < 1e-3


def test_lazy_steps_bring_out_the_communities_when_directions_are_few(monkeypatch):
    g = gt.Graph(nx.planted_partition_graph(4, 1000, 0.008, 0.0005, seed=0)).largest_component()
    monkeypatch.setattr("gsptutor.diffusion.fingerprints.STRIPE", 64)
    rows = fingerprints(g, rank=6)
    members = rows[np.array(g.nodes) < 1000]
    assert np.median(members @ members.T) > 0.8
