"""What lesson 3 tells students that they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from tests.course.playing import caption_at, played, result_at
from tests.driving import drag, marks


@pytest.fixture
def lesson():

    return played("03-diffusion")


def mistakes(picture):
    return int(picture.caption.split()[1])


def test_no_place_makes_the_ruler_right_but_some_make_the_dye_right(lesson):
    ruler, dye = (
        [int(caption_at(figure, lower=i).split()[0]) for i in range(100, 200, 5)]
        for figure in (lesson.ruler, lesson.boundary)
    )
    assert min(ruler) > 10
    assert min(dye) == 0


def test_the_scores_worked_by_hand(lesson):
    lesson.two_dyes.hops = 2
    bars = marks(lesson.two_dyes, 1)
    assert bars["A"].y == pytest.approx([53, 14, 15, 2, 0])
    assert bars["B"].y[2:4] == pytest.approx([6, 24])


def test_five_hops_leave_nodes_without_dye(lesson):
    assert "wrong class: 0, no class: 120" in lesson.creeping().caption
    assert "no class: 0" in lesson.creeping(16).caption


def test_long_walks_clear_the_mistakes_beside_the_stray_edge(lesson):
    moons, graph = lesson.moons, lesson.moons.to_networkx()
    predicted = gt.classify(moons, lesson.two_labels, method="pagerank").predicted
    ((_, tip),) = nx.edge_boundary(graph, range(100))
    wrong = {i for i in moons.nodes if predicted[i] != moons.truth[i]}
    assert len(wrong) == 12
    assert {100, tip} <= wrong <= set(range(100, 120))
    assert nx.shortest_path_length(graph, tip, 10) < nx.shortest_path_length(graph, tip, 190)
    assert caption_at(lesson.walk_length, mean_steps=1000).startswith("Mistakes: 0")


def test_the_responses_are_those_of_the_coefficients(lesson):
    curves = marks(lesson.two_responses, 0)
    for name, h in {"PageRank": gt.pagerank_filter(0.8, 99), "heat": gt.heat_filter(4, 99)}.items():
        assert curves[name].y == pytest.approx(gt.hop_response(h, lesson.omega2))


def test_dragging_the_bars_on_the_karate_club(lesson):
    before = lesson.design.picture[2]
    drag(lesson.design, 0, 1.0)
    assert lesson.design.h[0] == 1
    assert lesson.design.picture[2] == before
    assert "no class: 3" in caption_at(lesson.design, h=[0, 0.25, 0, 0, 0])


def test_member_8_is_the_one_mistake_and_is_won_by_the_longer_walks(lesson):
    karate, verdict = lesson.karate, lesson.verdict
    assert [i for i in karate.nodes if verdict.predicted[i] != karate.truth[i]] == [8]
    bars = marks(lesson.why, 1)
    assert np.sign(bars["Mr. Hi"].y - bars["Officer"].y)[1:5].tolist() == [1, -1, -1, -1]
    assert karate.degrees[[0, 33, 26]].tolist() == [16, 17, 2]
    friends = karate.to_networkx()[8]
    assert sorted(karate.truth[i] for i in friends) == 2 * ["Mr. Hi"] + 3 * ["Officer"]


def test_smoothness_moves_the_weight_to_the_last_two_hops(lesson):
    lesson.learning.gamma = 15
    assert marks(lesson.learning, 0)["Mr. Hi"].y[-2:].sum() > 0.9
    short, long = (result_at(lesson.field, smoothness=x).coefficients for x in (0.01, 15))
    assert (short @ range(11)).max() < 2
    assert (long @ range(11)).min() > 9


def test_only_even_hops_classify_a_market(lesson):
    counts = {}
    for h in ["PageRank", *map(str, lesson.offers)]:
        lesson.trading.h = h
        counts[h] = mistakes(lesson.trading.picture)
    assert counts.pop("(0, 0, 1, 0, 1)") == 1
    assert counts["PageRank"] == 27
    assert min(counts.values()) > 17


def test_a_third_label_can_harm_or_cure(lesson):
    assert mistakes(lesson.third_label(100)) == lesson.predictions["diffusion-third-label"].answer
    assert mistakes(lesson.third_label(130)) == 0


def test_the_pumped_dye_drops_by_a_half_along_the_kite_s_tail(lesson):
    f = gt.classify(lesson.kite, {0: "A", 4: "B"}, method="poisson").scores[:, 0]
    assert gt.laplacian(lesson.kite) @ f == pytest.approx([0.5, 0, 0, 0, -0.5])
    assert np.diff(f[2:]) == pytest.approx([-0.5, -0.5])
    assert lesson.kite.degrees @ f == pytest.approx(0)


def test_the_harmonic_method_needs_a_well_connected_rival(lesson):
    methods = "pagerank", "harmonic", "poisson"
    assert [mistakes(lesson.contest(26, method)) for method in methods] == [0, 16, 1]
    assert [i for i in range(34) if mistakes(lesson.contest(i)) < 5] == [32, 33]


def test_the_default_wins_only_where_the_edges_are_noisy(lesson):
    edges, truth = lesson.blurred.to_networkx().edges, lesson.blurred.truth
    assert 0.27 < np.mean([truth[i] != truth[j] for i, j in edges]) < 1 / 3
    assert "34 by dye, 46 by cosine" in lesson.likeness.caption
    pagerank, harmonic, poisson, centroid = lesson.race.values()
    assert 0.4 < centroid[0] / min(pagerank[0], harmonic[0], poisson[0]) < 0.6
    assert centroid[1:] == pytest.approx(poisson[1:], abs=1)
