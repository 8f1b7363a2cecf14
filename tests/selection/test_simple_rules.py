import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.sparse import csgraph

import gsptutor as gt
from gsptutor.selection import selection_steps


def test_degree_counts_weights():
    g = nx.Graph([(0, 1), (0, 2), (0, 3), (3, 4, {"weight": 5})])
    assert gt.select(g, 3, method="degree").nodes == [3, 4, 0]


def test_random_picks_are_uniform_and_follow_the_seed():
    g = gt.Graph(nx.star_graph(4))
    draws = [gt.select(g, 2, method="random", seed=seed).nodes for seed in range(400)]
    assert stats.chisquare(np.bincount(np.ravel(draws))).pvalue > 0.01
    assert gt.select(g, 2, method="random").nodes == draws[0]


def test_a_users_rule_sees_names_and_may_return_infinite_distances():
    def farthest(g, picked):
        sources = [g.index(node) for node in picked]
        return csgraph.dijkstra(g.adjacency, indices=sources, min_only=True)

    g = nx.union(nx.path_graph("abcde"), nx.path_graph("xy"))
    result = gt.select(g, 4, method=farthest, given="a")
    assert (result.nodes, result.method, result.gains) == (list("axec"), "farthest", None)


@pytest.mark.parametrize("container", [dict, pd.Series])
def test_scores_by_name_need_not_cover_picked_nodes(container):
    def latest_letter(g, picked):
        return container({node: ord(node) for node in sorted(g.nodes) if node not in picked})

    assert selection_steps(nx.path_graph("bca"), 3, method=latest_letter).picks.tolist() == [
        1,
        0,
        2,
    ]


def test_no_node_is_picked_twice_even_if_all_scores_are_minus_infinity():
    assert gt.select(nx.path_graph(3), 3, method=lambda g, _: [-np.inf] * 3).nodes == [0, 1, 2]


@pytest.mark.parametrize(
    ("answer", "error", "message"),
    [
        (None, TypeError, "one number per node, not None"),
        (1, ValueError, "each of the 3 nodes"),
        ([1, 2], ValueError, "each of the 3 nodes"),
        ([1, np.nan, 2], ValueError, "node 1 no score, or NaN"),
        ({0: 1, 1: 2}, ValueError, "node 2 no score"),
        ({"0": 1}, ValueError, "no node '0'"),
    ],
)
def test_a_wrong_answer_from_a_users_rule_is_named(answer, error, message):
    with pytest.raises(error, match=message):
        gt.select(nx.path_graph(3), 1, method=lambda g, picked: answer)


def test_the_summary_stays_short():
    assert repr(gt.select(nx.empty_graph(50), 40, method="degree")).endswith("10, 11, ...")
