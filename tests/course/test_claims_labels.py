"""What lessons 6 and 7 and the active learning paper's notebook tell students they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.course.lessons.choosing_labels import farthest
from tests.support import downloaded

SENSOR, BLOCKS, MOONS = map(gt.datasets.load, ["sensor", "block_model", "two_moons"])


def mistakes(g, picks, method="pagerank", **options):
    result = gt.classify(g, {i: g.truth[i] for i in picks}, method=method, **options)
    return {node for node, guess in result.predicted.items() if guess != g.truth[node]}


def error(g, picks):
    return len(mistakes(g, picks)) / (len(g) - len(picks))


def classes(g, picks):
    return {g.truth[node] for node in picks}


def test_the_best_connected_sensors_huddle_and_sigma_optimal_finds_each_class():
    hubs = gt.select(SENSOR, 4, method="degree").nodes
    assert nx.is_connected(SENSOR.to_networkx().subgraph(hubs))
    assert len(classes(SENSOR, hubs)) == 1
    assert len(classes(SENSOR, gt.select(SENSOR, 4, method="sigma_optimal").nodes)) == 4


def test_in_the_opening_game_sigma_optimal_beats_coverage_by_far():
    sigma, coverage = (gt.select(SENSOR, 4, method=m).nodes for m in ("sigma_optimal", "coverage"))
    assert error(SENSOR, sigma) + 0.1 < error(SENSOR, coverage)


def test_a_pick_lowers_the_gains_beside_it_and_leaves_the_rest():
    steps = gt.selection.Selector(SENSOR, method="sparse_sensing").steps(2)
    hops = nx.shortest_path_length(SENSOR.to_networkx(), steps.picks[0])
    near, far = ([i for i in hops if hops[i] in span] for span in ([1], range(4, 99)))
    before, after = steps.scores[:2]
    assert before[near].max() > before.max() - 0.1
    assert after[near].max() < after.max() - 0.5
    assert after[far] == pytest.approx(before[far], abs=0.02)


def test_in_the_field_sparse_sensing_beats_the_degrees_but_not_the_best_random_picks():
    budgets = list(range(1, 13))
    picks, hubs = (gt.select(SENSOR, 12, method=m).nodes for m in ("sparse_sensing", "degree"))
    own, degree = (np.array([error(SENSOR, nodes[:M]) for M in budgets]) for nodes in (picks, hubs))
    chance = gt.experiments.random_errors(SENSOR, 20, 20, budgets=budgets, classifier="pagerank")
    assert (own[1:] < degree[1:]).all()
    assert (own > np.percentile(chance, 10, axis=0)).all()


def test_the_farthest_rule_goes_to_the_corners_and_then_gets_worse():
    picks = gt.select(SENSOR, 8, method=farthest).nodes
    corners = SENSOR.positions[picks[:4]]
    assert len({tuple(place) for place in corners.round()}) == 4
    assert np.abs(corners - corners.round()).max() < 0.2
    assert round(error(SENSOR, picks[:4]), 2) == 0.09 < error(SENSOR, picks)


def test_sparse_sensing_needs_one_label_a_block_and_compressed_sensing_more():
    small = gt.datasets.load("block_model", size=80)

    def blocks_left(target):
        options = {"method": "compressed_sensing", "hops": 2, "target": target}
        return [len(classes(small, gt.select(small, M, **options).nodes)) for M in (4, 5, 6)]

    assert blocks_left("equiangular") == [2, 3, 4]
    assert blocks_left("identity") == [3, 4, 4]
    assert error(small, gt.select(small, 4, method="sparse_sensing", hops=2).nodes) == 0
    assert error(BLOCKS, gt.select(BLOCKS, 4, method="sparse_sensing").nodes) == 0


def test_compressed_sensing_keeps_the_rows_with_the_largest_sums():
    small = gt.datasets.load("block_model", size=80)
    H = np.column_stack([gt.diffuse(small, j, gt.pagerank_filter(0.9, 2)) for j in small.nodes])
    kept = gt.select(small, 4, method="compressed_sensing", hops=2).nodes
    assert set(kept) == set(np.argsort(-H.sum(axis=1))[:4])
    # Every entry of the Gram matrix is below Welch's bound, even before a row is dropped.
    assert (H.T @ H).max() < np.sqrt(76 / (4 * 79))


@pytest.mark.parametrize("g", [MOONS, SENSOR], ids=["moons", "sensor"])
def test_the_first_two_picks_are_of_different_classes(g):
    assert len(classes(g, gt.select(g, 2, method="sparse_sensing").nodes)) == 2


def test_nearly_a_third_of_the_blurred_blocks_edges_cross():
    g = gt.datasets.load("block_model", inside=0.15, between=0.02)
    assert 0.27 < np.mean([g.truth[i] != g.truth[j] for i, j in g.to_networkx().edges]) < 1 / 3


def test_calling_an_independent_wins_nothing_and_calling_north_texas_wins_five():
    football = downloaded("football")
    calls = gt.select(football, 12, method="sparse_sensing").nodes
    before, after = mistakes(football, calls), mistakes(football, [*calls, "NotreDame"])
    assert after == before - {"NotreDame"} | {"Purdue"}
    assert football.to_networkx().has_edge("NotreDame", "Purdue")
    assert football.truth["NorthTexas"] == 10
    assert len(after) - len(mistakes(football, [*calls, "NotreDame", "NorthTexas"])) == 5


def test_facebook_s_errors_are_matters_of_reach():
    facebook = downloaded("facebook")

    def dropped_to(M, hops):
        options = {"method": "compressed_sensing", "target": "identity", "hops": hops}
        return gt.select(facebook, M, **options).nodes

    unreached = mistakes(facebook, dropped_to(6, 4), "adaptive", hops=4)
    assert [facebook.truth[node] for node in unreached] == ["large"] * 37
    two = {node: facebook.truth[node] for node in dropped_to(2, 8)}
    assert set(two.values()) == {"small"}
    (h,) = gt.classify(facebook, two, method="adaptive", hops=8).coefficients
    assert np.flatnonzero(h).max() == 3
    longer = gt.select(facebook, 6, method="sparse_sensing", hops=8).nodes
    assert len(mistakes(facebook, longer, "adaptive", hops=8)) == 4
