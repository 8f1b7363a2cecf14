"""What lessons 1 and 5 tell students that they will see."""

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt

KITE = gt.Graph(nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)]))
KARATE = gt.datasets.load("karate")


def result_at(explorer, **settings):
    explorer.update(**settings)
    return explorer.result


def test_the_last_step_on_the_kite_is_stationary_from_either_end():
    cats = gt.WalkExplorer(KITE, step=60)
    for start in (0, 4):
        assert result_at(cats, start=start) == pytest.approx(KITE.degrees / 10, abs=1e-3)


def test_a_scoop_beside_a_debt_halves_and_changes_sign():
    v = np.array([1, -1, 0, 0, 0])
    assert gt.walk_matrix(KITE) @ v == pytest.approx(-v / 2)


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


def test_finer_bins_do_not_bring_back_the_sunspot_cycle():
    sun = gt.SeriesExplorer(series="sunspots", quantiles=30).result
    rho = gt.autocorrelation(gt.graph_to_series(sun, 20_000), 11)
    assert rho[5] > rho[11] > -0.05


def test_noise_turns_a_one_way_ring_into_nearly_every_edge_but_chaos_has_few():
    explorer = gt.SeriesExplorer(series="periodic", quantiles=20, noise=0)
    ring, some, full = (result_at(explorer, noise=n).adjacency for n in (0, 0.1, 1))
    assert np.diff(ring.indptr).tolist() == [1] * 20
    assert 20 < some.nnz < 380 < full.nnz
    assert result_at(explorer, series="logistic").adjacency.nnz < 3 * 20
    assert np.abs(gt.autocorrelation(gt.datasets.load_series("logistic"), 10)[1:]).max() < 0.1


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
