"""What lesson 5 tells students that they will see."""

import re
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at

KARATE = gt.datasets.load("karate")


@pytest.fixture
def lesson():
    return played("05-time-series")


def test_the_predictions(lesson):
    assert np.array_equal(lesson.B, lesson.sunspots)
    assert lesson.predictions["series-forgery"].answer == "A"
    assert np.mean(np.abs(lesson.faint) > 0.99) > 0.8
    assert lesson.predictions["series-star"].answer > 12 * 14 / 3


@pytest.mark.parametrize("bins", [8, 30])
def test_finer_bins_do_not_bring_back_the_sunspot_cycle(lesson, bins):
    forgery = lesson.forging(bins)[1][0].marks[1].y
    assert forgery[1] == pytest.approx(lesson.record[1], abs=0.1)
    assert lesson.record[5] < -0.4
    assert forgery[5] > forgery[11] > -0.05


def test_a_threshold_is_crossed_as_often_up_as_down(lesson):
    for level in range(0, 201, 20):
        lesson.two_bins.level = level
        _, up, down, _ = counts = lesson.two_bins.picture[1].marks[0].values
        assert abs(up - down) <= 1
        assert counts.sum() == 99


def test_noise_turns_a_one_way_ring_into_nearly_every_edge_but_chaos_has_few(lesson):
    ring, some, full = (int(caption_at(lesson.sawtooth, noise=n).split()[0]) for n in (0, 0.1, 1))
    assert 20 == ring < some < 380 < full
    few, many = (
        float(caption_at(lesson.hidden_rule, Q=20, shuffled=s).split()[2]) for s in (False, True)
    )
    assert few < 3 < 15 < many
    assert np.abs(gt.autocorrelation(lesson.chaos, 10)[1:]).max() < 0.1


def test_the_collar_rings_the_room_that_it_hums(lesson):
    tidy, jumbled = lesson.tidy, lesson.jumbled
    a, b = (np.take(o, ((lesson.tune(o, 50) + 1) / 0.4).astype(int)) for o in (tidy, jumbled))
    assert np.array_equal(a, b)
    assert all(lesson.kite.adjacency[i, j] for i, j in pairwise(a))


def test_swaps_help_but_none_reaches_the_best_order(lesson):
    def cost(pair):
        return float(re.search(r"Cost: ([\d.]+)", caption_at(lesson.swapping, pair=pair))[1])

    assert 6 < min(map(cost, combinations(range(5), 2))) < cost([]) == cost([3])


def test_the_figure_and_the_explorer_open_at_the_alpha_that_the_text_names(lesson):
    assert lesson.ramp.alpha == lesson.mapping.alpha == 1000
    assert lesson.ramp.caption == f"The order costs {lesson.mapping.result.cost:.0f}."


def test_annealing_parts_the_factions_at_much_the_same_cost_in_other_orders():
    cooling = gt.SeriesExplorer("karate", view="annealing")
    runs = [result_at(cooling, seed=seed) for seed in range(3)]
    sides = [KARATE.truth[node] for node in runs[0].order]
    assert len(set(sides[:14])) == len(set(sides[-14:])) == 1
    assert sides[0] != sides[-1]
    assert np.ptp([run.cost for run in runs]) < 0.02 * runs[0].cost
    assert len({tuple(run.order) for run in runs}) == 3


def test_the_barbell_s_series_has_two_levels():
    amplitudes = gt.SeriesExplorer("barbell", method="ssl").result.amplitudes
    assert np.mean(np.abs(np.abs(amplitudes) - 0.8) < 0.05) >= 0.8
    assert np.mean(amplitudes > 0) == 0.5


def test_on_the_barbell_a_few_new_seeds_bring_a_walker_over_the_bridge():
    def crosses(seed):
        figure = gt.SeriesExplorer("barbell", method="ssl", seed=seed).figure("series")
        return max(np.ptp(line.get_ydata()) for line in figure.axes[0].lines) > 1.5

    assert not crosses(0)
    assert any(map(crosses, range(1, 5)))


def test_two_anchors_fold_a_ring():
    a = gt.map_nodes(nx.cycle_graph(100), method="ssl", anchors=[0, 50]).amplitudes
    assert a[1:50] == pytest.approx(a[:50:-1], abs=1e-6)
