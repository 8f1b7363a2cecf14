"""What lessons 2 to 4 and the poster's notebook tell students that they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.course.lessons.frequencies import roughness, soft_cutoff
from gsptutor.textbook import heat_filter as heat_coefficients

KARATE, SENSORS, MOONS = map(gt.datasets.load, ["karate", "sensor", "two_moons"])
EAST, NORTH = SENSORS.positions.T
RIVALS, UNEQUAL = {0: "Mr. Hi", 33: "Officer"}, {0: "Mr. Hi", 26: "Officer"}


def brick_wall(omega2, alpha=5):
    return np.where(omega2 < 1 / alpha, 1.0, 0.0)


def result_at(explorer, **settings):
    explorer.update(**settings)
    return explorer.result


def error_at(explorer, **settings):
    return gt.error_rate(result_at(explorer, **settings), explorer.graph.truth)


def test_the_three_signals_on_two_cliques():
    W, nodes = nx.to_numpy_array(nx.barbell_graph(10, 0)), np.arange(20)
    signals = [1.0 * (nodes == 0), np.sign(nodes - 9.5), 1.0 * (nodes % 2)]
    assert [roughness(W, x) for x in signals] == [9, 4, 51]
    assert np.argmin([x.var() for x in signals]) == 0


def test_the_brick_wall_helps_then_harms_and_more_noise_wants_a_lower_cutoff():
    weather = np.sin(3 * EAST) + np.cos(4 * NORTH)
    explorer = gt.WienerExplorer(SENSORS, signal=weather, response=brick_wall, alpha=10)
    assert 4 * explorer.result.error < explorer.result.noisy_error
    assert explorer.result.noisy_error < result_at(explorer, alpha=1000).error
    assert brick_wall(gt.spectrum(SENSORS).eigenvalues, 1000).sum() == 1
    quiet, usual, loud = (result_at(explorer, noise=n).best_alpha for n in (0.2, 0.7, 3))
    assert quiet < usual < loud


def test_a_soft_cutoff_overshoots_less_and_a_high_pass_finds_the_edge():
    explorer = gt.WienerExplorer(SENSORS, signal=np.sign(EAST - 0.5), noise=0)
    wall, soft, high = (
        np.abs(result_at(explorer, response=response).filtered)
        for response in (brick_wall, soft_cutoff, lambda omega2: omega2)
    )
    assert soft.max() < wall.max()
    assert np.abs(EAST[np.argsort(high)[-4:]] - 0.5).max() < 0.1


def test_the_blocks_live_on_four_low_frequencies():
    blocks = gt.datasets.load("block_model")
    omega2 = gt.spectrum(blocks).eigenvalues
    energy = gt.fourier(blocks, gt.WienerExplorer(blocks, signal="classes").result.clean) ** 2
    assert 10 * omega2[3] < omega2[4]
    assert energy[:4].sum() > 0.95 * energy.sum()


def test_the_dye_crosses_one_stray_edge_between_the_moons():
    labels = {10: "upper", 190: "lower"}
    explorer = gt.DiffusionExplorer(MOONS, labels=labels, method="pagerank", hops=20)
    assert explorer.result.assigned.min() == 0
    graph, predicted = MOONS.to_networkx(), result_at(explorer, hops=None).predicted
    ((_, tip),) = nx.edge_boundary(graph, range(100))
    wrong = [i for i in MOONS.nodes if predicted[i] != MOONS.truth[i]]
    assert {100, tip} <= set(wrong) <= set(range(100, 120))
    assert nx.shortest_path_length(graph, tip, 10) < nx.shortest_path_length(graph, tip, 190)


@pytest.mark.parametrize("h", [[1 / 2, 1 / 4, 1 / 8], heat_coefficients(3.0, 6)])
def test_dragging_the_bars_on_the_karate_club(h):
    explorer = gt.DiffusionExplorer(KARATE, labels=RIVALS, coefficients=h)
    assert explorer.result.predicted == result_at(explorer, coefficients=[1, *h[1:]]).predicted
    one_hop = result_at(explorer, coefficients=[0, h[1]]).predicted
    assert list(one_hop.values()).count(None) == 3
    assert one_hop[8] == KARATE.truth[8]
    assert result_at(explorer, coefficients=[0, h[1], h[1]]).predicted[8] != KARATE.truth[8]


def test_who_is_friends_with_whom():
    friends = KARATE.to_networkx()
    assert KARATE.degrees[[0, 33, 26]].tolist() == [16, 17, 2]
    assert sorted(KARATE.truth[i] for i in friends[8]) == 2 * ["Mr. Hi"] + 3 * ["Officer"]
    assert [i for i in friends if set(friends[i]) == {32, 33}] == [14, 15, 18, 20, 22]


def test_only_even_hops_classify_a_market():
    market = gt.datasets.load("block_model", blocks=2, size=60, inside=0.02, between=0.3)
    explorer = gt.DiffusionExplorer(market, labels={0: 0, 59: 1})
    others = [0, 1, 0, 0, 0], [1, 1, 1, 1, 1], [1, 0, 0, 0, 0]
    assert error_at(explorer, coefficients=[0, 0, 1, 0, 1]) < 0.05
    assert min(error_at(explorer, coefficients=h) for h in others) > 0.3


def test_the_pumped_dye_drops_by_a_half_along_the_kite_s_tail():
    kite = gt.Graph(nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)]))
    f = gt.classify(kite, {0: "A", 4: "B"}, method="poisson").scores[:, 0]
    assert gt.laplacian(kite) @ f == pytest.approx([0.5, 0, 0, 0, -0.5])
    assert np.diff(f[2:]) == pytest.approx([-0.5, -0.5])
    assert kite.degrees @ f == pytest.approx(0)


def test_noise_is_a_multiple_of_a_supplied_signal_s_deviation():
    explorer = gt.WienerExplorer(SENSORS, signal=100 * EAST, noise=0.7)
    assert np.sqrt(explorer.result.noisy_error) == pytest.approx(70 * EAST.std(), rel=0.1)


def test_smoothness_lengthens_every_class_s_walks():
    explorer = gt.DiffusionExplorer(SENSORS, method="adaptive", hops=10)
    short, long = (result_at(explorer, smoothness=x).coefficients @ range(11) for x in (0.01, 15))
    assert short.max() < 2
    assert long.min() > 9


def test_one_draw_s_best_alpha_strays_further_on_a_small_graph():
    def stray(g):
        explorer = gt.WienerExplorer(g, signal="model", noise=2)
        best = [result_at(explorer, seed=seed).best_alpha for seed in range(2, 10)]
        return np.abs(np.log(np.array(best) / 4)).max()

    assert stray(SENSORS) < np.log(2) < stray(KARATE)


def test_a_filter_must_fit_its_signal():
    white, omega2 = np.random.default_rng(0).normal(size=200), gt.spectrum(SENSORS).eigenvalues
    silky = gt.inverse_fourier(SENSORS, [0, *(gt.fourier(SENSORS, white)[1:] / omega2[1:])])
    explorer = gt.WienerExplorer(SENSORS, signal=silky, noise=0.3)
    steep, plain = (
        result_at(explorer, alpha=result_at(explorer, response=response).best_alpha).error
        for response in (lambda x, alpha: 1 / (1 + alpha * x**2), None)
    )
    assert 0.7 * plain < steep < 0.8 * plain
    rough = result_at(explorer, signal=white, alpha=10)
    assert rough.error > rough.noisy_error


def test_sigma_favours_the_better_connected_label():
    explorer = gt.DiffusionExplorer(KARATE, labels=UNEQUAL, method="regularized", alpha=10)
    errors = [error_at(explorer, sigma=sigma) for sigma in (0, 0.25, 0.5, 1)]
    assert errors[0] < errors[1] < errors[2] < errors[3] == 0.5
    assert error_at(explorer, alpha=0.1) < 0.3
    assert max(error_at(explorer, labels=RIVALS, alpha=10, sigma=s) for s in (0, 0.5, 1)) < 0.04


@pytest.mark.parametrize("stochastic", [True, False])
def test_sigma_matters_only_without_doubly_stochastic_weights(stochastic):
    explorer = gt.WienerExplorer(KARATE, signal="classes", stochastic=stochastic)
    assert np.allclose(*(result_at(explorer, sigma=s).filtered for s in (0, 1))) == stochastic


def test_the_poster_s_map_wants_a_large_alpha_and_far_anchors():
    far = gt.map_nodes(SENSORS, method="ssl", alpha=1000)
    assert np.mean(np.abs(gt.map_nodes(SENSORS, method="ssl", alpha=1).amplitudes) > 0.99) > 0.7
    low = far.anchors[1]
    for near in SENSORS.to_networkx()[low]:
        assert gt.map_nodes(SENSORS, method="ssl", alpha=1000, anchors=[near, low]).cost > far.cost
