import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from tests.support import awkward_graphs, downloaded, graphs


def ssl(g, **options):
    return gt.map_nodes(g, method="ssl", **options)


@given(graphs(), st.sampled_from([0.1, 2, 1e4]), st.sampled_from([0, 0.5, 1]))
def test_amplitudes_are_the_posters_formula(g, alpha, sigma):
    result = ssl(g, alpha=alpha, sigma=sigma)
    expected = gt.textbook.ssl_amplitudes(g.adjacency.toarray(), *result.anchors, alpha, sigma)
    assert result.amplitudes == pytest.approx(expected, abs=1e-9)
    assert result.order == ssl(g, alpha=alpha, sigma=0.5).order


@given(graphs(density=0.15))
def test_anchors_are_a_diameter_apart(g):
    network = g.to_networkx()
    assert nx.shortest_path_length(network, *ssl(g).anchors) == nx.diameter(network)


def test_a_large_graph_finds_its_anchors_by_sweeps_and_says_so():
    result = ssl(nx.grid_2d_graph(40, 50))
    assert np.abs(np.subtract(*result.anchors)).tolist() == [39, 49]
    assert "sweeps" in repr(result)
    assert "sweeps" not in repr(ssl(nx.path_graph(9)))


def test_intervals_end_halfway_and_the_outer_ones_mirror():
    result = ssl(nx.path_graph(4), alpha=1)
    a, b, c, d = result.amplitudes
    ends = [a - (b - a) / 2, (a + b) / 2, (b + c) / 2, (c + d) / 2, d + (d - c) / 2]
    assert result.intervals == pytest.approx(np.column_stack([ends[:-1], ends[1:]]))


@pytest.mark.parametrize("alpha", [None, 1e-6, 2, 1e4, 1e9])
def test_a_ring_folds_and_its_ties_go_by_node_order(alpha):
    result = ssl(nx.cycle_graph(100), alpha=alpha, anchors=[50, 0])
    assert result.order == [0, *(node for i in range(1, 50) for node in (i, 100 - i)), 50]
    widths = np.diff(result.intervals)[:, 0]
    assert widths[1:50] == pytest.approx(widths[:50:-1], abs=1e-15)


@pytest.mark.parametrize("name", ["sensor", "karate", "barbell", "block_model", "two_moons"])
def test_the_default_alpha_spreads_the_amplitudes_of_clustered_graphs(name):
    amplitudes = ssl(gt.datasets.load(name)).amplitudes
    assert np.mean(np.abs(amplitudes) > 0.9) < 0.2
    assert amplitudes.std() > 0.25


def test_small_alpha_saturates_and_the_default_spreads():
    def saturated(alpha):
        return np.mean(np.abs(ssl(nx.path_graph(100), alpha=alpha).amplitudes) > 0.99)

    assert (saturated(2), saturated(1e4), saturated(None)) == (0.94, 0, 0)
    assert np.ptp(ssl(nx.path_graph(100)).amplitudes) > 1.5
    assert len(set(ssl(nx.cycle_graph(100)).amplitudes)) == 51


@pytest.mark.parametrize(("size", "alpha"), [(2000, None), (2000, 2), (500, 1e-6), (5000, 2)])
def test_underflow_does_not_scramble_a_long_path(size, alpha):
    shuffled = np.random.default_rng(0).permutation(size).tolist()
    g = gt.Graph(nx.path_graph(size), nodes=shuffled)
    result = ssl(g, alpha=alpha, anchors=[size - 1, 0])
    assert result.order == list(range(size))
    # On a path G_iu is proportional to cosh(k i), where cosh k = 1 + 1/α.
    angles = np.arccosh(1 + 1 / result.alpha) * np.arange(size)
    logs = np.logaddexp(angles, -angles)
    assert result.amplitudes == pytest.approx(np.tanh((logs - logs[::-1]) / 2)[shuffled], abs=1e-7)


def test_a_vanishing_bridge_and_a_faint_component_keep_their_order():
    g = nx.disjoint_union(nx.path_graph(6), nx.path_graph(4))
    g.edges[2, 3]["weight"] = 1e-250
    nx.set_edge_attributes(g, {(6, 7): 1e-230, (7, 8): 1e-230, (8, 9): 1e-230}, "weight")
    shuffled = gt.Graph(g, nodes=[0, 2, 1, 4, 3, 5, 6, 8, 7, 9])
    assert ssl(shuffled).order == list(range(10))


def test_other_components_leave_the_largest_ones_amplitudes_alone():
    g = awkward_graphs()["islands"]
    assert ssl(g).amplitudes[:8] == pytest.approx(ssl(g.largest_component()).amplitudes)
    moved = ssl(g, anchors=[8, 10])
    assert moved.anchors == (8, 10)
    assert moved.order == [*ssl(g).order[:8], 10, 9, 8, 11]


def test_swapping_the_anchors_mirrors_the_map():
    g = gt.datasets.load("karate")
    assert ssl(g, anchors=[0, 33]).amplitudes == pytest.approx(-ssl(g, anchors=[33, 0]).amplitudes)


@pytest.mark.parametrize("name", awkward_graphs())
def test_a_results_anchors_and_alpha_give_it_again(name):
    g = awkward_graphs()[name]
    result = ssl(g)
    assert ssl(g, anchors=result.anchors, alpha=result.alpha).order == result.order


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"anchors": [0]}, "two different nodes"),
        ({"anchors": [3, 3]}, "two different nodes"),
        ({"anchors": [0, 9]}, "No path joins the anchors 0 and 9"),
        ({"anchors": [0, "5"]}, "Did you mean 5"),
        ({"alpha": 0}, "alpha must be"),
        ({"alpha": np.nan}, "alpha must be"),
        ({"sigma": 7}, "sigma must be"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        ssl(awkward_graphs()["islands"], **options)


@pytest.mark.parametrize("name", ["karate", "facebook", "sensor", "grid"])
def test_the_map_costs_under_half_of_a_random_one(name):
    g = downloaded(name) if name == "facebook" else gt.datasets.load(name)
    random = np.mean([gt.map_nodes(g, method="random", seed=seed).cost for seed in range(20)])
    assert ssl(g).cost < random / 2
