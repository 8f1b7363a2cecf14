import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import gsptutor as gt
from gsptutor import textbook
from gsptutor.graph.checks import TooLargeError
from gsptutor.selection import covariance, selection_steps
from tests.support import graphs, random_graph

OBJECTIVES = {"v_optimal": np.trace, "sigma_optimal": np.sum}


@pytest.mark.parametrize("method", OBJECTIVES)
@pytest.mark.parametrize("core", [1, 400])
@given(graphs(6, connected=False), st.floats(0.01, 1), st.sampled_from([(), (4, 1)]))
def test_a_score_is_the_fall_in_the_risk(method, core, g, delta, first):
    precision = gt.laplacian(g).toarray() + delta * np.eye(len(g))

    def risk(picks):
        rest = np.delete(np.arange(len(g)), picks)
        return OBJECTIVES[method](np.linalg.inv(precision[np.ix_(rest, rest)]))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(covariance, "SMALL_CORE", core)
        steps = selection_steps(g, 4, method=method, delta=delta, given=first)
    for step, scores in enumerate(steps.scores):
        seen = steps.picks[:step].tolist()
        falls = [-np.inf if i in seen else risk(seen) - risk([*seen, i]) for i in g.nodes]
        assert scores == pytest.approx(falls)


@pytest.mark.parametrize("method", OBJECTIVES)
@given(graphs(10, 20))
def test_the_picks_are_the_textbooks(method, g):
    expected = getattr(textbook, method)(g.adjacency.toarray(), 4, 0.1)
    assert gt.select(g, 4, method=method, delta=0.1).nodes == expected


@pytest.mark.parametrize(
    "source",
    [nx.gnp_random_graph(600, 0.005, seed=0), nx.star_graph(500), nx.empty_graph(500)],
    ids=["random", "star", "no edges"],
)
def test_the_reduced_inverse_is_the_inverse(source, monkeypatch):
    monkeypatch.setattr(covariance, "STEP", 37)
    matrix = gt.laplacian(source).toarray() + 0.01 * np.eye(len(source))
    inverse, dense = covariance.invert(sparse.csr_array(matrix)), np.linalg.inv(matrix)
    assert len(inverse.K) <= covariance.SMALL_CORE
    assert inverse.diagonal == pytest.approx(dense.diagonal())
    assert inverse.squared_norms == pytest.approx((dense**2).sum(axis=0))
    assert inverse.column(3) == pytest.approx(dense[3])
    assert inverse.times(matrix[5]) == pytest.approx(np.eye(len(source))[5], abs=1e-9)


def test_a_core_too_large_to_invert_is_refused(monkeypatch):
    monkeypatch.setattr(covariance, "MAX_CORE", 10)
    with pytest.raises(TooLargeError, match=r"core.*sparse_sensing"):
        gt.select(random_graph(0), 2, method="v_optimal")


def test_on_separate_parts_sigma_starts_with_the_largest_and_v_with_the_smallest():
    g = nx.disjoint_union_all([nx.path_graph(3), nx.path_graph(9), nx.empty_graph(1)])
    assert gt.select(g, 3, method="sigma_optimal").nodes == [7, 1, 12]
    assert gt.select(g, 3, method="v_optimal").nodes == [12, 1, 7]
