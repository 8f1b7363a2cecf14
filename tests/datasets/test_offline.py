import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from sklearn.cluster import SpectralClustering
from sklearn.metrics import adjusted_rand_score

from gsptutor.datasets import OFFLINE, SERIES, load, load_series
from gsptutor.graph.checks import TooLargeError


@pytest.mark.parametrize("name", OFFLINE)
def test_each_graph_is_named_connected_and_repeatable(name):
    g = load(name)
    assert (g.name, g.directed, g.components.max()) == (name, False, 0)
    assert (g.adjacency != load(name).adjacency).nnz == 0
    assert g.positions is None or len(np.unique(g.positions.round(6), axis=0)) == len(g)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("ring", {"size": 7}, nx.cycle_graph(7)),
        ("path", {"size": 1}, nx.path_graph(1)),
        ("path", {"size": 5}, nx.path_graph(5)),
        ("star", {"size": 6}, nx.star_graph(5)),
        ("grid", {"rows": 3, "columns": 4}, nx.grid_2d_graph(3, 4)),
        ("barbell", {"clique": 4, "bridge": 3}, nx.barbell_graph(4, 3)),
        ("barbell", {"clique": 5, "bridge": 0}, nx.barbell_graph(5, 0)),
        ("karate", {}, nx.karate_club_graph()),
    ],
)
def test_shapes_equal_those_of_networkx(name, options, expected):
    g = load(name, **options)
    assert set(g.nodes) == set(expected)
    weights = nx.to_numpy_array(expected, g.nodes, weight=None)
    np.testing.assert_array_equal(g.adjacency.toarray(), weights)


def test_classes():
    assert (load("karate").truth[0], load("karate").truth[33]) == ("Mr. Hi", "Officer")
    assert load("barbell", clique=2, bridge=1).truth == {
        0: "left",
        1: "left",
        3: "right",
        4: "right",
    }


def test_the_block_model_has_its_densities():
    g = load("block_model")
    blocks = np.array(list(g.truth.values()))
    same, weights = blocks[:, None] == blocks, g.adjacency.toarray()
    assert np.bincount(blocks).tolist() == [50] * 4
    assert weights[same].sum() / (200 * 49) == pytest.approx(0.8, abs=0.02)
    assert weights[~same].mean() == pytest.approx(0.01, abs=0.003)


def test_the_sensor_classes_are_spectral_clusters():
    scores = []
    for seed in range(5):
        g = load("sensor", seed=seed)
        clustering = SpectralClustering(4, affinity="precomputed", random_state=0)
        theirs = clustering.fit_predict(g.adjacency.toarray())
        scores.append(adjusted_rand_score(list(g.truth.values()), theirs))
    assert np.mean(scores) > 0.8


def test_moons_that_lie_apart_are_joined_by_one_edge():
    assert load("two_moons", noise=0).adjacency[:100, 100:].nnz == 1


@pytest.mark.parametrize("name", ["block_model", "sensor", "two_moons"])
def test_the_seed_changes_the_draw(name):
    assert (load(name).adjacency != load(name, seed=1).adjacency).nnz


def test_bad_requests():
    with pytest.raises(ValueError, match="Did you mean 'karate'"):
        load("Karate")
    with pytest.raises(TypeError, match="no option 'n'"):
        load("ring", n=5)
    with pytest.raises(TooLargeError):
        load("block_model", size=100_000)
    with pytest.raises(ValueError, match="was connected"):
        load("sensor", neighbours=1)


def test_loading_imports_no_heavy_library():
    code = (
        "import sys; from gsptutor.datasets import *;"
        "[*map(load, OFFLINE), *map(load_series, SERIES)];"
        "print({'pandas', 'matplotlib', 'pooch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("name", SERIES)
def test_each_series_is_finite_and_repeatable(name):
    series = load_series(name)
    assert np.isfinite(series).all()
    np.testing.assert_array_equal(series, load_series(name))


def test_periodic_runs_from_clockwork_to_white_noise():
    clock, noise = load_series("periodic"), load_series("periodic", noise=1)
    np.testing.assert_array_equal(clock[20:], clock[:-20])
    assert abs(np.corrcoef(noise[1:], noise[:-1])[0, 1]) < 0.08
    steps = np.diff(load_series("periodic", noise=0.3)) % 1
    assert np.mean(~np.isclose(steps, 0.05)) == pytest.approx(0.3, abs=0.04)


def test_the_chaotic_series_follow_their_equations():
    from scipy.integrate import solve_ivp

    x = load_series("logistic")
    np.testing.assert_allclose(x[1:], 4 * x[:-1] * (1 - x[:-1]))

    def slope(_, p):
        return 10 * (p[1] - p[0]), p[0] * (28 - p[2]) - p[1], p[0] * p[1] - 8 / 3 * p[2]

    start, times = np.random.default_rng(0).uniform(5, 15, 3), 5 + 0.05 * np.arange(10)
    exact = solve_ivp(slope, (0, 6), start, t_eval=times, rtol=1e-9, atol=1e-9).y[0]
    np.testing.assert_allclose(load_series("lorenz", length=10), exact, atol=0.5)


@pytest.mark.parametrize(
    ("name", "length", "period"), [("sunspots", 309, 11), ("el_nino", 732, 12)]
)
def test_measured_series_show_their_cycles(name, length, period):
    series = load_series(name)
    strongest = np.abs(np.fft.rfft(series - series.mean())).argmax()
    assert (len(series), round(length / strongest)) == (length, period)
