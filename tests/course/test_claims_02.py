"""What lesson 2 tells students that they will see."""

import re

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.course.lessons.frequencies import roughness
from tests.course.playing import caption_at, played, result_at
from tests.driving import marks

SENSORS = gt.datasets.load("sensor")
EAST = SENSORS.positions[:, 0]


@pytest.fixture
def lesson():
    return played("02-frequencies")


def test_the_predictions(lesson):
    assert [p.answer for p in lesson.predictions.values()] == [32, 91, "It rises", 300]
    assert lesson.errors["weather"] < np.mean((0.5 * lesson.white) ** 2) < lesson.errors["shuffled"]


def test_every_constant_is_smooth_and_the_two_views_agree(lesson):
    assert caption_at(lesson.thermostat, x=np.full(5, 3.0)).startswith("Roughness: 0.0")
    by_nodes, by_waves = re.findall(r"\d+\.\d+", caption_at(lesson.two_views, x=lesson.first))
    assert by_nodes == by_waves


def test_a_cut_bridge_makes_a_second_zero_and_a_lone_node_is_explained(lesson):
    apart = nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5))
    assert caption_at(lesson.bridges, g=apart) == "Components: 2. The second frequency is 0.000."
    assert "needs an edge" in caption_at(lesson.bridges, g=nx.empty_graph(1))


@pytest.mark.parametrize("seam", [4, 7, 16])
def test_the_slowest_wave_changes_sign_at_the_weak_edges(lesson, seam):
    lesson.weak_spots.update(seam=seam, strength=0.02)
    assert np.array_equal(lesson.weak_spots.picture[0].values > 0, np.arange(20) < seam)


def test_the_fastest_wave_is_speckle_on_the_grid_but_local_on_the_sensors(lesson):
    lesson.grid_wave.m = 125
    u, edges = lesson.grid_wave.picture[0].values, lesson.grid.adjacency.tocoo()
    assert (u[edges.row] * u[edges.col] < -0.5).all()
    fastest = np.abs(lesson.U[:, -1])
    assert np.mean(fastest < 0.1 * fastest.max()) > 0.8


def test_the_brick_wall_helps_then_harms_and_more_noise_wants_a_lower_cutoff(lesson):
    def errors(noise):
        caption_at(lesson.denoising, noise=noise)
        return marks(lesson.denoising, -1)["error"].y

    usual = errors(0.5)
    assert 3 * usual.min() < usual[-1] < usual[0]
    assert errors(2).argmin() < errors(0.25).argmin()


def test_every_brick_wall_overshoots_more_than_the_soft_cutoff(lesson):
    for cutoff in np.linspace(0.05, 0.5, 10):
        wall, soft = re.findall(r"(\d+)%", caption_at(lesson.contest, cutoff=cutoff))
        assert int(wall) > int(soft)


def test_a_soft_cutoff_overshoots_less_and_a_high_pass_finds_the_edge(lesson):
    wall, soft, high = (
        np.abs(result_at(lesson.mine, response=response).filtered)
        for response in (lesson.brick_wall(0.2), lesson.soft_cutoff, lambda omega2: omega2)
    )
    assert soft.max() < wall.max()
    assert np.abs(EAST[np.argsort(high)[-4:]] - 0.5).max() < 0.1


def test_the_three_signals_on_two_cliques():
    W, nodes = nx.to_numpy_array(nx.barbell_graph(10, 0)), np.arange(20)
    signals = [1.0 * (nodes == 0), np.sign(nodes - 9.5), 1.0 * (nodes % 2)]
    assert [roughness(W, x) for x in signals] == [9, 4, 51]
    assert np.argmin([x.var() for x in signals]) == 0


def test_the_blocks_live_on_four_low_frequencies():
    blocks = gt.datasets.load("block_model")
    omega2 = gt.spectrum(blocks).eigenvalues
    energy = gt.fourier(blocks, gt.WienerExplorer(blocks, signal="classes").result.clean) ** 2
    assert 10 * omega2[3] < omega2[4]
    assert energy[:4].sum() > 0.95 * energy.sum()
