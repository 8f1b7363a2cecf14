"""The default rule, against its dense statement, and its goals with the default classifier."""

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gsptutor as gt
from benchmarks import labelled_graphs
from benchmarks.labels import PIPELINES, errors
from gsptutor.selection import coverage
from tests.classification import literal_defaults as literal
from tests.support import downloaded, random_graph


def classified(g, budget):
    return gt.classify(g, {v: g.truth[v] for v in gt.select(g, budget).nodes}).predicted


@pytest.mark.parametrize("seed", range(5))
def test_picks_and_gains_match_the_dense_version(seed):
    g = random_graph(seed, 40, density=0.06)
    result, (picks, gains) = gt.select(g, 15), literal.coverage(g, 15)
    assert (result.method, result.nodes) == ("coverage", picks)
    assert_allclose(result.gains, gains, rtol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_four_labels_make_no_error_on_the_block_model(seed):
    g = gt.datasets.load("block_model", seed=seed)
    assert classified(g, 4) == g.truth


def test_six_labels_find_the_small_facebook_community():
    g = downloaded("facebook")
    assert [g.truth[v] for v in gt.select(g, 6).nodes].index("small") == 4
    assert classified(g, 6) == g.truth


def test_half_the_labels_do_as_well_as_either_rival_on_the_public_graphs():
    graphs = [downloaded(name).largest_component() for name in labelled_graphs.PUBLIC]
    paper, best_known, defaults = (
        np.mean([errors(g, *methods) for g in graphs], axis=0) for methods in PIPELINES.values()
    )
    # A separate implementation gave these errors at M and 2M.
    assert_allclose([paper, best_known], [[26.1, 22.4], [17.8, 16.3]], atol=0.2)
    assert defaults[0] <= min(paper[1], best_known[1])


def test_large_components_come_first_and_every_one_is_reached():
    parts = [nx.empty_graph(2), nx.cycle_graph(3), nx.complete_graph(10), nx.barbell_graph(20, 0)]
    g = gt.Graph(nx.disjoint_union_all(parts))
    sizes = np.bincount(g.components)[g.components[gt.select(g, 7).nodes]]
    assert sizes[:4].tolist() == [40, 40, 10, 3]
    assert (sizes == 1).sum() == 2


def test_a_path_is_covered_evenly():
    picks = sorted(gt.select(nx.path_graph(80), 4).nodes)
    assert np.diff([0, *picks, 79]).max() <= 25


def test_approximate_fingerprints_give_one_pick_per_community_and_are_repeatable():
    size = coverage.EXACT_NODES // 10 + 10
    g = gt.Graph(nx.planted_partition_graph(10, size, 0.08, 0.001, seed=0))
    picks = gt.select(g, 10).nodes
    assert sorted(node // size for node in picks) == list(range(10))
    assert gt.select(g, 10).nodes == picks
