"""The default rule, against its textbook twin, and its goals with the default classifier."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gsptutor as gt
from benchmarks.labels import PIPELINES, mean_error
from gsptutor.selection import coverage
from gsptutor.selection.trees import tree_roots
from tests.support import downloaded, random_graph


def classified(g, budget):
    return gt.classify(g, {v: g.truth[v] for v in gt.select(g, budget).nodes}).predicted


def with_trees(g, trees, roots):
    """Hang each tree by its node 0. The nodes of tree k are named (k, v)."""
    grown = g.to_networkx()
    for k, (tree, root) in enumerate(zip(trees, roots, strict=True)):
        grown.add_edges_from([(root, (k, 0)), *(((k, u), (k, v)) for u, v in tree.edges)])
    return gt.Graph(grown)


@pytest.mark.parametrize("seed", range(5))
def test_picks_match_the_textbook(seed):
    g = with_trees(random_graph(seed, 40, density=0.06), [nx.star_graph(3)] * 3, [5, 5, 30])
    result = gt.select(g, 15)
    assert result.method == "coverage"
    assert result.nodes == gt.textbook.coverage(g.adjacency.toarray(), 15)


def test_a_gain_is_the_trusted_rise_in_the_best_cosines():
    g = gt.Graph(nx.connected_watts_strogatz_graph(30, 6, 0.2, seed=0))
    result, cosines = gt.select(g, 8), gt.textbook.fingerprint_cosines(g.adjacency.toarray())
    covered = np.maximum.accumulate(cosines[result.nodes].clip(0)).sum(axis=1)
    trust = (g.degrees / (g.degrees + 4))[result.nodes]
    assert_allclose(result.gains, trust * np.diff(covered, prepend=0))


@pytest.mark.parametrize("seed", range(12))
def test_the_core_is_the_two_core_unless_a_tree_outweighs_it(seed):
    source = nx.random_labeled_tree(40, seed=seed)
    source.add_edges_from(nx.gnm_random_graph(40, seed, seed=seed).edges)
    g, core = gt.Graph(source), nx.k_core(source, 2)
    largest = max(map(len, nx.connected_components(source.subgraph(set(source) - set(core)))))
    expected = sorted(core if largest < core.number_of_edges() else source)
    assert np.unique(tree_roots(g)).tolist() == expected
    assert gt.textbook.core_nodes(g.adjacency.toarray()) == expected


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.lists(st.integers(1, 100), min_size=1, max_size=4))
def test_hanging_trees_get_no_pick_and_their_size_and_shape_change_none(seed, sizes):
    g, roots = random_graph(seed, 30, density=0.4), [seed % 30, 3, 3, 17][: len(sizes)]
    trees = [nx.random_labeled_tree(size, seed=seed) for size in sizes]
    picks = gt.select(with_trees(g, trees, roots), 20).nodes
    assert set(picks) <= set(g.nodes)
    assert picks == gt.select(with_trees(g, [nx.path_graph(1)] * len(sizes), roots), 20).nodes


@pytest.mark.parametrize("tree", [nx.path_graph(15), nx.path_graph(300), nx.star_graph(200)])
def test_a_tail_takes_no_label_from_the_football_teams(tree):
    g = downloaded("football")
    grown = with_trees(g, [tree], g.nodes[:1])
    predicted = gt.classify(grown, {v: g.truth[v] for v in gt.select(grown, 12).nodes}).predicted
    assert np.mean([predicted[v] != g.truth[v] for v in g.nodes]) < 0.12


def test_a_node_on_a_tree_speaks_for_its_root():
    g = with_trees(gt.Graph(nx.barbell_graph(6, 0)), [nx.path_graph(2)] * 2, [0, 11])
    assert gt.select(g, 2, given=[(0, 1)]).nodes[1] in range(6, 12)
    assert {k for k, _ in gt.select(g, 2, among=g.nodes[12:]).nodes} == {0, 1}


@pytest.mark.parametrize("size", [5, 2000])
def test_a_star_is_picked_at_its_centre(size):
    assert gt.select(gt.Graph(nx.star_graph(size), nodes=range(size, -1, -1)), 1).nodes == [0]


@pytest.mark.parametrize("seed", range(5))
def test_four_labels_make_no_error_on_the_block_model(seed):
    g = gt.datasets.load("block_model", seed=seed)
    assert classified(g, 4) == g.truth


def test_eight_labels_find_the_small_facebook_community():
    g = downloaded("facebook")
    assert classified(g, 8) == g.truth


@pytest.mark.parametrize("name", ["cora", "citeseer", "polblogs", "football", "polbooks"])
def test_the_defaults_are_within_two_points_of_the_better_rival(name):
    g = downloaded(name).largest_component()
    *rivals, defaults = (mean_error(g, *methods) for methods in PIPELINES.values())
    assert defaults < min(rivals) + 2


def test_large_components_come_first_and_every_one_is_reached():
    parts = [nx.empty_graph(2), nx.cycle_graph(3), nx.complete_graph(10), nx.barbell_graph(20, 0)]
    g = gt.Graph(nx.disjoint_union_all(parts))
    sizes = np.bincount(g.components)[g.components[gt.select(g, 7).nodes]]
    assert sizes[:4].tolist() == [40, 40, 10, 3]
    assert (sizes == 1).sum() == 2


def test_a_path_is_covered_evenly():
    picks = sorted(gt.select(nx.path_graph(80), 4).nodes)
    assert np.diff([0, *picks, 79]).max() <= 25


def test_a_sample_and_approximate_fingerprints_give_one_pick_per_community_repeatably():
    size = 2 * coverage.EXACT_NODES // 10
    g = gt.Graph(nx.planted_partition_graph(10, size, 0.04, 0.0005, seed=0))
    picks = gt.select(g, 10).nodes
    assert sorted(node // size for node in picks) == list(range(10))
    assert gt.select(g, 10).nodes == picks
