"""Each explorer shows what the engine computes, and a click does the obvious thing."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from tests.driving import click, controls, drag, frame, marks, settle, tell, use
from tests.support import downloaded

KARATE = gt.datasets.load("karate")


def test_walk_clicks_choose_the_starts():
    explorer = gt.WalkExplorer(laziness=0.2, restart=0.1, step=5)
    click(explorer, 7)
    click(explorer, 30, shift=True)
    assert explorer.start == [7, 30]
    landing = gt.landing_probabilities(KARATE, [7, 30], 5, laziness=0.2, restart=0.1)
    np.testing.assert_allclose(explorer.result, landing[5])
    matrix = marks(explorer, "matrix")["Cells"].values.reshape(34, 34)
    np.testing.assert_allclose(matrix @ landing[4], landing[5])


def test_a_larger_crowd_comes_closer_to_the_exact_probabilities():
    def gap(walkers):
        explorer = gt.WalkExplorer(walkers=walkers)
        return np.abs(marks(explorer, "histogram")["share of walkers"].y - explorer.result).sum()

    assert gap(10_000) < 0.06 < 0.3 < gap(30)


@pytest.mark.parametrize("g", [nx.cycle_graph(8), nx.star_graph(4), nx.cycle_graph(5, nx.DiGraph)])
def test_a_walk_is_said_to_oscillate_and_a_lazy_one_to_settle(g):
    assert "oscillates" in gt.WalkExplorer(g, step=60).caption
    assert "settled" in gt.WalkExplorer(g, step=60, laziness=0.5).caption


def test_a_slow_walk_is_not_said_to_oscillate():
    assert "oscillates" not in gt.WalkExplorer(nx.cycle_graph(201), step=60).caption


def test_the_colour_scale_stays_readable_as_the_peak_falls():
    explorer = gt.WalkExplorer("grid", laziness=0.5, step=60)
    assert len(set(explorer.picture["graph"].codes(marks(explorer, "graph")["Dots"])[0])) > 20


@pytest.mark.parametrize("sigma", [0, 0.5, 1])
def test_wiener_filters_as_regularize_does(sigma):
    explorer = gt.WienerExplorer(KARATE, alpha=3.3, sigma=sigma)
    result = explorer.result
    np.testing.assert_allclose(
        result.filtered, gt.regularize(KARATE, result.noisy, 3.3, sigma=sigma)
    )
    assert result.error == pytest.approx(np.mean((result.filtered - result.clean) ** 2))
    drawn = marks(explorer, "spectra")["filtered"].y
    scaled = KARATE.degrees ** (sigma - 0.5) * result.filtered
    np.testing.assert_allclose(drawn, np.abs(gt.fourier(KARATE, scaled)), atol=1e-9)


def test_the_expected_error_is_lowest_at_the_marked_optimum():
    drawn = marks(gt.WienerExplorer(noise=3), "error")
    lowest = drawn["expected"].x[drawn["expected"].y.argmin()]
    assert drawn["predicted best"].at == 9
    assert lowest == pytest.approx(9, rel=0.13)


def test_temperatures_bring_their_graph_and_keep_their_mean():
    downloaded("molene")
    explorer = gt.WienerExplorer()
    use(explorer, "Signal", "Molène weather ↓")
    explorer.update(alpha=100, column=300)
    result = explorer.result
    np.testing.assert_array_equal(result.clean, explorer.graph.signals["temperature"][:, 300])
    assert result.noisy.min() < result.filtered.min() < result.filtered.max() < result.noisy.max()
    explorer.graph = "karate"
    assert explorer.signal == "model"


def test_a_typed_response_and_the_low_pass_sum_to_the_input():
    low = gt.WienerExplorer(KARATE, signal=np.arange(34.0), alpha=5).result
    high = gt.WienerExplorer(
        KARATE, signal=np.arange(34.0), alpha=5, response=lambda x, a: a * x / (1 + a * x)
    ).result
    np.testing.assert_allclose(low.filtered + high.filtered, low.noisy)


def test_doubly_stochastic_weights_make_sigma_irrelevant():
    one, other = (gt.WienerExplorer(KARATE, stochastic=True, sigma=s).result for s in (0, 1))
    np.testing.assert_allclose(one.filtered, other.filtered, atol=1e-7)


def test_a_click_on_a_frequency_shows_its_eigenvector():
    explorer = gt.WienerExplorer(KARATE)
    click(explorer, 5, "spectra")
    shown = explorer.picture["eigenvector"].values
    np.testing.assert_allclose(shown, gt.spectrum(KARATE).eigenvectors[:, 5], atol=1e-6)


def test_a_large_graph_says_that_it_shows_only_its_lowest_frequencies():
    explorer = gt.WienerExplorer(gt.datasets.load("grid", rows=60, columns=60))
    assert "lowest 40 of 3,600" in explorer.picture["spectra"].x.label


def test_a_large_graph_is_drawn_before_its_spectrum_and_gains_it_afterwards():
    g = nx.disjoint_union(nx.cycle_graph(700), nx.path_graph(2))
    explorer = gt.WienerExplorer(g)
    first = explorer._view.picture["filtered"].values
    settle(explorer)
    assert frame(explorer)["panels"][3]["title"].startswith("Eigenvector 2,")
    np.testing.assert_allclose(first, explorer.result.filtered, atol=1e-6)


def test_reset_keeps_the_graph_and_the_opening_settings_that_fit_it():
    explorer = gt.WalkExplorer(KARATE, laziness=0.5, start=33)
    explorer.update(graph=nx.path_graph(4), laziness=0.1, start=2)
    tell(explorer, tool="reset")
    assert (len(explorer.graph), explorer.laziness, explorer.start) == (4, 0.5, [0])


def test_a_click_in_another_component_takes_both_anchors_there():
    explorer = gt.SeriesExplorer(nx.Graph(["ab", "bc", "cd", "xy", "yz"]), anchors=["a", "d"])
    click(explorer, 4)
    assert explorer.anchors == ["x", "z"]


def test_compressed_sensing_follows_a_new_budget_to_its_end():
    explorer = gt.SelectionExplorer(KARATE, method="compressed_sensing", budget=6)
    explorer.budget = 4
    assert "4 of the nodes remain" in explorer.caption


def test_work_on_a_graph_comes_back_with_it():
    labelled, picked = gt.DiffusionExplorer(KARATE), gt.SelectionExplorer(KARATE)
    click(labelled, 5)
    click(picked, 9)
    before = labelled.labels, picked.given, picked.budget
    for graph in ("star", KARATE):
        labelled.graph = picked.graph = graph
    assert (labelled.labels, picked.given, picked.budget) == before


def test_a_visit_to_adaptive_diffusion_leaves_pagerank_converged():
    explorer = gt.DiffusionExplorer(KARATE)
    first = explorer.caption
    explorer.method = "adaptive"
    assert explorer.result.coefficients.shape == (2, 11)
    explorer.method = "pagerank"
    assert explorer.caption == first


def test_a_signal_of_your_own_stays_in_the_menu():
    explorer = gt.WienerExplorer(KARATE, signal=np.arange(34.0))
    for title in ("From the model", "Your own"):
        use(explorer, "Signal", title)
    np.testing.assert_array_equal(explorer.result.clean, np.arange(34))


def test_clicks_move_the_anchors():
    explorer = gt.SeriesExplorer(KARATE, alpha=50)
    click(explorer, 3)
    click(explorer, 20, shift=True)
    assert (
        explorer.result.order == gt.map_nodes(KARATE, method="ssl", anchors=[3, 20], alpha=50).order
    )
    click(explorer, 20)
    assert explorer.anchors == [20, 3]


def test_the_series_is_that_of_graph_to_series():
    explorer = gt.SeriesExplorer(KARATE, seed=4)
    series = gt.graph_to_series(KARATE, 4000, intervals=explorer.result, seed=4)
    np.testing.assert_allclose(marks(explorer, "series")["amplitude"].y, series[:301])


def test_a_quantile_graph_grows_and_can_be_walked():
    explorer = gt.SeriesExplorer(series=[1, 2, 8, np.nan, 9, 3, 7], quantiles=2, step=3)
    assert explorer.caption.startswith("Sample 3 falls in bin 1. The one before was in bin 0")
    explorer.step = 4
    assert "no edge spans a gap" in explorer.caption
    intervals = explorer.result.intervals
    use(explorer, "Walk this graph")
    np.testing.assert_array_equal(explorer.result.intervals, intervals)


def test_a_constant_series():
    assert len(gt.SeriesExplorer(series=[3.0] * 20).result) == 1


def test_the_greedy_goes_on_from_an_overridden_pick():
    explorer = gt.SelectionExplorer(KARATE, budget=6, hops=4, step=2)
    first = explorer.result.nodes[:2]
    click(explorer, 12)
    expected = gt.select(KARATE, 6, method="sparse_sensing", hops=4, given=[*first, 12]).nodes
    assert (explorer.result.nodes, explorer.step) == (expected, 3)
    assert explorer.caption.startswith("You picked node 12")
    result = gt.classify(KARATE, {node: KARATE.truth[node] for node in expected[:3]})
    error = marks(explorer, "error")["these picks"].y[2]
    assert error == pytest.approx(100 * gt.error_rate(result, KARATE.truth))
    click(explorer, first[1])
    assert explorer.step == 1


def test_the_students_own_rule_is_run():
    explorer = gt.SelectionExplorer(KARATE, budget=3, method=lambda g, picked: np.arange(len(g)))
    assert explorer.result.nodes == [33, 32, 31]
    assert controls(explorer)["Rule"]["titles"][controls(explorer)["Rule"]["index"]] == "Your own"


def test_a_kept_node_survives_the_removals():
    explorer = gt.SelectionExplorer(KARATE, method="compressed_sensing", budget=3)
    gone = explorer.result.removed[0]
    click(explorer, gone)
    assert gone in explorer.result.nodes


def test_the_game_hides_the_classes_until_the_budget_is_spent():
    explorer = gt.SelectionExplorer(KARATE, game=True, budget=2)
    click(explorer, 0)
    assert np.count_nonzero(marks(explorer, "graph")["Dots"].codes) == 1
    click(explorer, 33)
    result = gt.classify(KARATE, {node: KARATE.truth[node] for node in (0, 33)})
    assert f"{gt.error_rate(result, KARATE.truth):.1%}" in explorer.caption


def test_clicks_label_clear_and_explain():
    explorer = gt.DiffusionExplorer(KARATE, labels={}, method="adaptive")
    click(explorer, 4)
    use(explorer, "Click", "gives 'A'")
    click(explorer, 9)
    click(explorer, 20)
    click(explorer, 20)
    click(explorer, 2, shift=True)
    assert (explorer.labels, explorer.selected) == ({4: "Mr. Hi", 9: "A"}, 2)
    expected = gt.classify(KARATE, explorer.labels, method="adaptive")
    np.testing.assert_allclose(explorer.result.scores, expected.scores)


def test_the_confusion_matrix_and_the_nodes_without_a_class():
    explorer = gt.DiffusionExplorer(KARATE, hops=1)
    counts = gt.confusion(explorer.result, KARATE.truth)[1]
    np.testing.assert_array_equal(marks(explorer, "confusion")["Cells"].values, counts.ravel())
    assert (marks(explorer, "classes")["Dots"].codes == 0).sum() == counts[:, -1].sum() > 0


@pytest.mark.parametrize("method", ["pagerank", "heat", "regularized"])
def test_the_response_drawn_is_that_of_the_filter(method):
    options = {"sigma": 0} if method == "regularized" else {}
    explorer = gt.DiffusionExplorer(nx.cycle_graph(4), labels={0: "a"}, method=method, **options)
    gains = marks(explorer, "response")["gain"].y[[0, 80, 80, 160]]
    np.testing.assert_allclose(
        np.sort(np.abs(np.fft.fft(explorer.result.scores[:, 0])))[::-1], gains, atol=1e-9
    )


def test_dragging_a_coefficient():
    explorer = gt.DiffusionExplorer(KARATE, coefficients=(-0.5, 2, 0))
    drag(explorer, 2, 0.8, "hops")
    assert explorer.result.coefficients[0].tolist() == [-0.5, 2, 0.8]


def test_the_parts_by_label_add_up_however_many_labels_there_are():
    explorer = gt.DiffusionExplorer(KARATE, labels={v: v % 3 for v in range(20)}, selected=30)
    drawn = [bar.x[0] for bar in explorer.picture["sources"].marks]
    assert len(drawn) <= 7
    assert sum(drawn) == pytest.approx(explorer.result.scores[30].sum())


def test_the_result_of_a_random_rule_is_what_is_drawn():
    rng = np.random.default_rng(0)
    explorer = gt.SelectionExplorer(KARATE, method=lambda g, picked: rng.random(34), step=12)
    ringed = marks(explorer, "gains")["picked"].x
    assert explorer.result.nodes == explorer.result.nodes
    np.testing.assert_array_equal(ringed, gt.layout(KARATE)[explorer.result.nodes, 0])


def test_the_game_shows_each_setting_that_changes_its_score_and_ends_with_the_truth():
    explorer = gt.SelectionExplorer(KARATE, game=True, budget=2, guesses=[0])
    assert "Hops K" in controls(explorer)
    assert not explorer.picture["truth"].nodes
    click(explorer, 33)
    assert explorer.picture["truth"].marks == gt.draw_classes(KARATE, KARATE.truth)[0].marks


def test_picks_of_unknown_class_are_not_counted_as_labels():
    g = gt.Graph(KARATE, truth={v: KARATE.truth[v] for v in range(0, 34, 2)})
    explorer = gt.SelectionExplorer(g, budget=5, given=[1], step=5)
    assert all(node in g.truth for node in explorer.result.nodes[1:])
    assert "With 4 labels" in explorer.caption
    assert "1 pick of unknown class gave no label" in explorer.caption
    explorer.game = True
    click(explorer, 1)
    assert (explorer.guesses, "is unknown" in explorer.error) == ([], True)


def test_the_caption_tells_the_students_picks_from_the_rules_and_names_ties():
    explorer = gt.SelectionExplorer(KARATE, step=2)
    click(explorer, 12)
    explorer.update(method="degree", step=1)
    assert explorer.caption.startswith("Pick 1 was")
    explorer.step = 3
    assert explorer.caption.startswith("You picked node 12")
    assert "tied with 5 others" in gt.SelectionExplorer(nx.cycle_graph(6), step=0).caption


def test_an_infinite_score_has_the_top_colour():
    explorer = gt.SelectionExplorer(nx.path_graph(4), method=lambda g, _: [np.inf, 1, 2, 3], step=0)
    panel = explorer.picture["gains"]
    assert panel.codes(panel.marks[1])[0].tolist() == [127, 1, 64, 127]


def test_the_oracle_is_asked_what_the_rule_picks_and_leaves_with_a_table():
    g = gt.Graph(nx.relabel_nodes(nx.barbell_graph(4, 0), {0: "=1+1"}))
    explorer = gt.SelectionExplorer(g, oracle=True, classes=["cat", "dog"])
    picks = gt.select(g, 3, method="sparse_sensing").nodes
    for answer in ("It is cat", "It is dog", "Don't know"):
        use(explorer, answer)
    assert explorer.labels == dict(zip(picks, ["cat", "dog", None], strict=True))
    assert explorer.result.predicted.to_dict() == gt.classify(g, explorer.labels).predicted
    assert explorer.result.label.count() == 2
    assert b"\n'=1+1," in explorer._files()["csv"]()
    click(explorer, g.index(picks[1]))
    assert picks[1] not in explorer.labels


def test_a_high_pass_result_is_not_one_flat_colour():
    kelvin = 280 + gt.wiener_signal(KARATE)
    panel = gt.WienerExplorer(KARATE, signal=kelvin, response=lambda x: x / 2).picture["filtered"]
    assert len(set(panel.codes(panel.marks[1])[0])) > 15


def test_wiener_controls_fit_the_signal_and_leave_each_other_alone():
    explorer = gt.WienerExplorer(KARATE, noise=1.5, stochastic=True, sigma=0.2)
    assert "expected" in marks(explorer, "error")
    explorer.signal = np.arange(102.0).reshape(34, 3)
    assert (explorer.noise, controls(explorer)["Column"]["count"]) == (1.5, 3)


def test_wiener_with_the_combinatorial_laplacian():
    explorer = gt.WienerExplorer(KARATE, laplacian="combinatorial", alpha=2, sigma=0)
    result, L = explorer.result, gt.laplacian(KARATE).toarray()
    np.testing.assert_allclose((np.eye(34) + 2 * L) @ result.filtered, result.noisy, atol=1e-8)
    assert "σ" not in controls(explorer)


def test_a_click_on_an_anchor_keeps_the_alpha_on_view():
    explorer = gt.SeriesExplorer(KARATE)
    alpha = explorer.result.alpha
    click(explorer, 8)
    assert explorer.result.alpha == alpha
