"""The filter and the cosines that the defaults share, against dense matrices."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor.diffusion.fingerprints import apply_filter, fingerprints, leak
from tests.classification import literal_defaults as literal
from tests.support import random_graph


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("reach", [1, 20, 50, 51, 400])
@pytest.mark.parametrize("g", [random_graph(0, 40), gt.Graph(nx.cycle_graph(40))])
def test_the_filter_is_right_to_about_a_thousandth(g, reach, dtype):
    x, exact = np.eye(len(g), dtype=dtype), literal.fingerprint_filter(g, leak(reach))
    apply_filter(g, x, reach)
    assert np.linalg.norm(x - exact, 2) < 2e-3 * np.linalg.norm(exact, 2)


@pytest.mark.parametrize("seed", range(4))
def test_exact_fingerprints_give_the_dense_cosines(seed):
    g = random_graph(seed, 30, density=0.1)
    rows = fingerprints(g, rank=30)
    assert_allclose(rows @ rows.T, literal.cosines(g), atol=1e-10)


def test_a_long_graph_gets_a_smaller_leak():
    g = gt.Graph(nx.path_graph(201))
    for rank, error in ((201, 1e-8), (40, 0.01)):
        rows = fingerprints(g, rank)
        assert_allclose(rows @ rows.T, literal.cosines(g, t=12 / 100**2), atol=error)


def test_more_directions_come_ever_closer_to_the_dense_cosines():
    g = gt.Graph(nx.planted_partition_graph(6, 50, 0.3, 0.005, seed=0))
    exact, sketches = literal.cosines(g), [fingerprints(g, rank) for rank in (20, 60, 200)]
    errors = [np.linalg.norm(z @ z.T - exact) / np.linalg.norm(exact) for z in sketches]
    assert [z.shape[1] for z in sketches] == [21, 61, 201]
    assert errors == sorted(errors, reverse=True)
    assert errors[1] < 0.1
    assert errors[2] < 0.02


def test_stripes_and_single_precision_change_only_rounding(monkeypatch):
    g = gt.datasets.load("sensor")
    whole, striped = np.eye(len(g), 3), np.eye(len(g), 3)
    apply_filter(g, whole, reach=10)
    monkeypatch.setattr("gsptutor.diffusion.fingerprints.STRIPE", 64)
    apply_filter(g, striped, reach=10)
    assert 0 < np.abs(striped - whole).max() < 1e-5 * whole.max()
