import gc
import weakref

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.spatial import KDTree

import gsptutor as gt
from gsptutor.graph import forces
from gsptutor.graph import layout as module
from gsptutor.graph.hops import hops_from
from gsptutor.graph.layout import _close_pairs, layout
from tests.support import awkward_graphs, downloaded, graphs

SMALL = {
    "karate": nx.karate_club_graph(),
    "les miserables": nx.les_miserables_graph(),
    "blocks": nx.planted_partition_graph(4, 50, 0.8, 0.01, seed=0),
    "barbell": nx.barbell_graph(30, 2),
    "star": nx.star_graph(300),
    "tree": nx.balanced_tree(3, 4),
    "forest": nx.gnm_random_graph(150, 70, seed=1),
}


def closest_pair(positions):
    return KDTree(positions).query(positions, 2)[0][:, 1].min()


def share_beside_own_class(positions, classes):
    neighbours = KDTree(positions).query(positions, 4)[1][:, 1:]
    return (classes[neighbours] == classes[:, None]).mean()


def test_own_positions_come_back_unchanged():
    positions = [[0, 0], [5, 1], [9, 30]]
    assert layout(gt.Graph(nx.path_graph(3), positions=positions)).tolist() == positions


@pytest.mark.parametrize("name", awkward_graphs())
def test_awkward_graphs_get_distinct_points_in_the_unit_square(name):
    g = awkward_graphs()[name]
    positions = layout(g)
    assert positions.shape == (len(g), 2)
    assert np.abs(positions - 0.5).max() <= 0.5 + 1e-12
    assert closest_pair(positions) > 0.1


@pytest.mark.parametrize("name", SMALL)
def test_nodes_stay_apart_and_fill_the_square(name):
    positions = layout(SMALL[name])
    assert closest_pair(positions) > 0.4 / len(positions) ** 0.5
    assert np.ptp(positions, axis=0).min() > 0.7


@given(graphs(connected=False, density=0.15))
def test_layout_is_repeatable_and_ignores_names(g):
    renamed = gt.Graph(g.adjacency, nodes=[f"n{-i}" for i in range(len(g))])
    assert np.array_equal(layout(g), layout(renamed))
    assert closest_pair(layout(g)) > 0.05


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_unit_of_the_weights_does_not_matter(scale):
    g = gt.Graph(nx.karate_club_graph(), weight=None)
    assert np.allclose(layout(g.adjacency * scale), layout(g))


def test_the_cache_is_read_only_and_lets_graphs_go():
    g = gt.Graph(nx.cycle_graph(5))
    assert layout(g) is layout(g)
    assert not layout(g).flags.writeable
    reference = weakref.ref(g)
    del g
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("block", [40, 200], ids=["exact", "mesh"])
def test_communities_can_be_seen(block):
    g = nx.planted_partition_graph(5, block, 10 / block, 0.3 / block, seed=0)
    assert share_beside_own_class(layout(g), np.arange(len(g)) // block) > 0.9


def test_cora_shows_its_classes_and_keeps_its_large_component_large():
    g = downloaded("cora")
    positions, is_main = layout(g), g.components == np.bincount(g.components).argmax()
    classes = np.array([g.truth[node] for node in g.nodes])
    assert share_beside_own_class(positions[is_main], classes[is_main]) > 0.65
    assert np.ptp(positions[is_main], axis=0).min() > 0.8


def test_components_do_not_overlap():
    g = gt.Graph(SMALL["forest"])
    parts = [layout(g)[g.components == part] for part in np.unique(g.components)]
    lows, highs = np.array([p.min(0) for p in parts]), np.array([p.max(0) for p in parts])
    meets = ((lows[:, None] <= highs) & (highs[:, None] >= lows)).all(axis=2)
    assert np.array_equal(meets, np.eye(len(parts)))


def test_close_pairs_agree_with_scipys_tree():
    xy = np.random.default_rng(0).normal(0, 4, (500, 2))
    found = [tuple(sorted(pair)) for pair in zip(*_close_pairs(xy @ [1, 1j]), strict=True)]
    assert sorted(found) == sorted(KDTree(xy).query_pairs(1))


def test_a_ring_is_a_circle():
    positions = layout(nx.cycle_graph(60))
    assert np.hypot(*(positions - 0.5).T) == pytest.approx(0.5, abs=0.02)


def test_repulsion_agrees_with_the_sum_over_pairs():
    x, y = np.mgrid[:15, :15].reshape(2, -1) / 4 + np.random.default_rng(0).random((2, 225)) / 20
    points = x + 1j * y
    literal = np.array([sum((p - q) / abs(p - q) ** 3 for q in points if q != p) for p in points])
    for repulsion in (forces._exact_repulsion, forces._mesh_repulsion):
        assert np.linalg.norm(repulsion(points) - literal) < 0.03 * np.linalg.norm(literal)


@given(graphs(connected=False, density=0.2))
def test_hops_agree_with_networkx(g):
    known = nx.single_source_shortest_path_length(g.to_networkx(), 0)
    assert hops_from(g.adjacency, 0).tolist() == [known.get(node, np.inf) for node in g.nodes]


def test_too_large_a_graph_is_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_LAYOUT_SIZE", 10)
    with pytest.raises(ValueError, match="positions="):
        layout(nx.path_graph(10))
