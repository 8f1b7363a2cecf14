"""What lesson 6 tells students that they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at
from tests.driving import click


@pytest.fixture
def lesson():

    return played("06-choosing-labels")


def classes(g, picks):
    return {g.truth[node] for node in picks}


def test_the_best_connected_sensors_huddle_and_sigma_optimal_finds_each_class(lesson):
    sensor = lesson.sensor
    rules = "degree", "sigma_optimal", "coverage"
    hubs, sigma, coverage = (gt.select(sensor, 4, method=rule).nodes for rule in rules)
    assert nx.is_connected(sensor.to_networkx().subgraph(hubs))
    assert [len(classes(sensor, picks)) for picks in (hubs, sigma)] == [1, 4]
    assert lesson.error(sensor, sigma) + 0.1 < lesson.error(sensor, coverage)


def test_the_second_pick_on_the_kite(lesson):
    assert (lesson.rows @ lesson.rows[3]).tolist() == [4, 4, 60, 184, 108]
    news = lesson.what_is_new(3)[0].panels[0].values
    best = np.flatnonzero(np.isclose(news, news.max())).tolist()
    assert best == lesson.predictions["select-second"].answer


def test_a_row_at_right_angles_shrinks_the_ellipse_most(lesson):
    def area(degrees):
        return float(caption_at(lesson.ellipse, length=0.8, degrees=degrees).split()[-1][:-1])

    assert area(90) == 3.5 < min(area(60), area(120)) < area(0)


def test_a_pick_lowers_the_gains_beside_it_and_leaves_the_rest(lesson):
    before = lesson.falling_gains.picture[0].values
    click(lesson.falling_gains, pick := int(before.argmax()))
    after = lesson.falling_gains.picture[0].values
    hops = nx.shortest_path_length(lesson.sensor.to_networkx(), pick)
    near, far = ([i for i in hops if hops[i] in span] for span in ([1], range(4, 99)))
    assert after[near].max() < before[near].max() - 0.5
    assert after[far] == pytest.approx(before[far], abs=0.02)


def test_the_greedy_beats_the_longest_rows(lesson):
    lesson.greedy_or_not.M = 8
    assert [panel.title.split()[-1] for panel in lesson.greedy_or_not.picture.panels] == [
        "7%",
        "27%",
    ]


def test_the_worst_set_clears_the_guarantee_only_while_epsilon_is_small(lesson):
    worst = lesson.predictions["select-worst"].answer
    assert lesson.all_sets()[1] == f"The greedy reaches 100%, the worst set {worst}%."
    greedy, worst = (int(word[:-2]) for word in lesson.all_sets(1)[1].split() if "%" in word)
    assert worst < 63 < 95 < greedy


def test_the_farthest_rule_goes_to_the_corners_and_then_gets_worse(lesson):
    corners = lesson.sensor.positions[lesson.far[:4]]
    assert len({tuple(place) for place in corners.round()}) == 4
    assert np.abs(corners - corners.round()).max() < 0.2
    four, eight = (lesson.error(lesson.sensor, lesson.far[:M]) for M in (4, 8))
    assert four < min(0.1, eight)
    assert result_at(lesson.race, method=lesson.farthest).nodes == lesson.far
    assert result_at(lesson.race, graph=lesson.fields[1]).nodes != lesson.far


def test_two_fans_meet_welch_s_bound(lesson):
    meets = [d for d in range(0, 181, 5) if "0.50" in caption_at(lesson.fan, degrees=d)]
    assert meets == [60, 120]


def test_sparse_sensing_needs_one_label_a_block_and_compressed_sensing_more(lesson):
    def fewest(rule):
        captions = {M: caption_at(lesson.survivors, rule=rule, M=M) for M in range(2, 8)}
        return min(M for M, caption in captions.items() if caption.startswith("0%"))

    assert [fewest(rule) for rule in lesson.sensing] == [6, 5, 4]
    kept = [gt.select(lesson.blocks, 4, hops=2, **rule).nodes for rule in lesson.sensing.values()]
    assert [len(classes(lesson.blocks, picks)) for picks in kept] == [2, 3, 4]
    H = lesson.H_blocks
    assert set(kept[0]) == set(np.argsort(-H.sum(axis=1))[:4])
    # Every entry of the Gram matrix is below Welch's bound, even before a row is dropped.
    assert (H.T @ H).max() < np.sqrt(76 / (4 * 79))


def test_sparse_sensing_loses_to_chance_on_the_moons_and_never_beats_its_best_in_the_field(lesson):
    assert lesson.error(lesson.moons, lesson.tips) > 2 * lesson.by_chance.mean()
    picks = gt.select(lesson.sensor, 12, method="sparse_sensing").nodes
    own = gt.experiments.prefix_errors(lesson.sensor, picks, classifier="pagerank")
    chance = gt.experiments.random_errors(lesson.sensor, 20, classifier="pagerank")[:, :12]
    assert (own > np.percentile(chance, 10, axis=0)).all()


def test_asking_in_turn_wins_on_the_moons_and_is_slow_to_meet_the_field_s_classes(lesson):
    for g, M, errors in (lesson.moons, 4, ["30%", "0%"]), (lesson.sensor, 8, ["7%", "15%"]):
        assert [each[0].title.split()[-2] for each in lesson.two_ways(g, M)] == errors
        first = gt.select(g, 2, method="sparse_sensing").nodes
        assert len(classes(g, first)) == 2
    assert len(classes(lesson.sensor, lesson.ask_in_turn(lesson.sensor, first, 5))) < 4


def test_coverage_takes_the_largest_discounted_rise_in_the_best_cosines(lesson):
    for g, cosines in lesson.cosines.items():
        picks, n = gt.select(g, 4, method="coverage").nodes, (g.adjacency > 0).sum(axis=1)
        rises = np.maximum(cosines - cosines[picks[:3]].max(axis=0).clip(0), 0).sum(axis=1)
        assert picks[3] == (rises * n / (n + 4)).argmax()
