"""What lab 12 tells students that they will see, and its solutions by other routes."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.course import keys
from tests.course.playing import caption_at, played


@pytest.fixture
def lab():
    return played("12-laplacians")


def test_the_solutions(lab):
    W, x = lab.weighted_W, np.array([1, -3, 2, 0.5])
    g = nx.from_numpy_array(W)
    edges = list(g.edges(data="weight"))
    G = lab.gradient_matrix(4, edges)
    assert pytest.approx(nx.laplacian_matrix(g).toarray()) == G.T @ G
    assert lab.total_variation(W, x) == sum(w * abs(x[i] - x[j]) for i, j, w in edges)
    cut = nx.normalized_cut_size(g, [0, 3], weight="weight")
    assert lab.normalised_cut(W, [0, 3]) == pytest.approx(cut)
    u = nx.fiedler_vector(lab.friendships, normalized=True, seed=0)
    assert lab.spectral_split(lab.club_W) == list(np.flatnonzero(u * u[0] > 0))
    assert lab.ring_gains(x, 7) == pytest.approx(np.fft.fft(x, 7))


def test_each_laplacian_follows_its_own_price(lab):
    groups = [14], [12, 13, 14], list(range(6, 12))
    assert [round(lab.normalised_cut(lab.club_W, A), 2) for A in groups] == [1.01, 0.21, 0.17]
    assert [round(lab.priced(lab.club_W, A, np.sum), 2) for A in groups] == [1.07, 0.42, 0.83]
    assert groups[1] in [lab.side_of(lab.club_W, normalized=False, sign=s) for s in (1, -1)]
    assert lab.side_of(lab.club_W, sign=-1) == groups[2]


def test_the_fastest_waves_sit_on_the_hubs(lab):
    energy = lab.spectra["D − W"].eigenvectors[:, ::-1] ** 2
    assert list(energy[:, :5].argmax(axis=0)) == list(np.argsort(-lab.karate.degrees)[:5])
    assert energy[33, 0] == pytest.approx(0.89, abs=0.01)


@pytest.mark.parametrize("rungs", range(3, 11))
def test_the_wave_cuts_every_rung(lab, rungs):
    assert lab.roach_splits(rungs)[1] == f"The wave cuts {rungs} edges, where 2 would do."


def test_paths_rings_and_arrows(lab):
    assert all("0.000" in caption_at(lab.cosines, m=m, laplacian="D − W") for m in range(8))
    assert "0.000" not in caption_at(lab.cosines, m=2, laplacian="normalised")
    assert "[6, 12, 18]" in caption_at(lab.moving_average, length=4)
    assert "0.18" in lab.fading_ring(1e-6)[-1]
    assert "Too few" in caption_at(lab.arrows, g=nx.path_graph(6, nx.DiGraph))
    for size in (1, 2, 5):
        assert caption_at(lab.arrows, g=nx.empty_graph(size, nx.DiGraph))
        assert caption_at(lab.clustering, g=gt.Graph(nx.empty_graph(size)))


def test_a_stored_solution_may_call_compiled_code_that_imports():
    # Without builtins this is a KeyError, and NumPy's outer products crash the kernel.
    year = keys._function("def year(time): return time.strptime('1999', '%Y').tm_year", None)
    assert year(__import__("time")) == 1999
