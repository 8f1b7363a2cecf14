"""What lesson 1 tells students that they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at

KARATE = gt.datasets.load("karate")


@pytest.fixture
def lesson():
    return played("01-random-walks")


def test_the_predictions(lesson):
    answers = {id: p.answer for id, p in lesson.predictions.items()}
    assert answers == {"walk-cat": 2, "walk-barbell": 87, "walk-ring": "0", "walk-rivals": 33}
    assert "30%" in lesson.time_spent()[1]
    assert lesson.late[100, 1] == 0
    assert lesson.forgetting["clique"][1] < 0.1
    assert lesson.forgetting["barbell"][2] == pytest.approx(0.5, abs=0.02)
    assert (
        np.corrcoef(gt.stationary_distribution(KARATE, 0, restart=0.01), KARATE.degrees)[0, 1]
        > 0.95
    )


def test_a_thousand_cats_come_close_at_every_step(lesson):
    def gap(cats):
        return max(float(caption_at(lesson.crowd, cats=cats, k=k).split()[-3]) for k in range(11))

    assert gap(1000) < 0.03 < gap(300)


def test_a_scoop_beside_a_debt_halves_and_changes_sign(lesson):
    v = np.array([1, -1, 0, 0, 0])
    assert lesson.S @ v == pytest.approx(-v / 2)


def test_a_second_bridge_halves_the_time(lesson):
    assert caption_at(lesson.bottleneck, bridges=1).endswith("step 87.")
    assert caption_at(lesson.bottleneck, bridges=2).endswith("step 43.")


@pytest.mark.parametrize("end", range(8))
def test_only_an_edge_to_an_even_node_stops_the_blinking(lesson, end):
    assert ("0.500" in caption_at(lesson.short_cut, end=end, k=40)) == (end % 2 == 1)


def test_the_best_laziness_is_neither_small_nor_large(lesson):
    kept = [caption_at(lesson.napping, laziness=x).split()[4] for x in (0, 0.05, 0.15, 0.5, 1)]
    assert kept == ["100%", "90%", "75%", "85%", "100%"]


def test_the_architect_can_build_a_hub_or_shut_the_cat_in(lesson):
    assert "50%" in caption_at(lesson.architect, flat=nx.star_graph(4))
    assert "shut in" in caption_at(lesson.architect, flat=nx.empty_graph(2))
    with_a_lone_room = nx.disjoint_union(nx.cycle_graph(3), nx.empty_graph(1))
    assert "33%" in caption_at(lesson.architect, flat=with_a_lone_room)


def test_rare_restarts_are_enough_to_beat_the_president(lesson):
    assert KARATE.degrees[[0, 33]].tolist() == [16, 17]
    assert "11.7% of the time, and the president 10.2%" in caption_at(lesson.homesick, h=0.99)


@pytest.mark.parametrize(
    ("graph", "settles"),
    [
        (nx.cycle_graph(7), True),
        (nx.convert_node_labels_to_integers(nx.grid_2d_graph(8, 8)), False),
        (nx.barbell_graph(10, 0), True),
        (nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(3)), True),
    ],
)
def test_only_the_walk_on_the_chessboard_never_settles(graph, settles):
    assert np.allclose(*gt.landing_probabilities(graph, 0, 1000)[-2:]) == settles


def test_restarts_keep_the_start_the_likeliest_node_and_starts_average():
    club = gt.WalkExplorer(KARATE, start=16, step=30)
    assert [result_at(club, restart=r).argmax() for r in (0.2, 0.1, 0.05, 0)] == [16, 16, 0, 0]
    one, other, both = (result_at(club, start=s, restart=0.2) for s in (0, 33, [0, 33]))
    assert both == pytest.approx((one + other) / 2)


def test_one_block_fills_long_before_the_others():
    own, *others = gt.WalkExplorer("block_model", step=10).result.reshape(4, 50).sum(axis=1)
    assert own > 5 * max(others)


def test_the_star_settles_with_laziness_or_restarts():
    assert "oscillates" in gt.WalkExplorer("star", step=60).caption
    for cure in ("laziness", "restart"):
        assert "settled" in gt.WalkExplorer("star", step=60, **{cure: 0.2}).caption
