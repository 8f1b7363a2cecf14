import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.selection import Selector, filter_rows, row_norms, selection_steps
from gsptutor.selection.filter_rows import FilterRows
from tests.selection import literal
from tests.support import downloaded, graphs, random_graph

any_graphs = graphs(4) | graphs(4, directed=True, connected=False)


@given(any_graphs, st.integers(0, 8), st.floats(0.1, 0.95), st.sampled_from([(), (2,), (3, 0)]))
def test_it_is_the_greedy_on_the_log_determinant(g, hops, damping, first):
    noise = np.random.default_rng(hops).uniform(0.5, 2, len(g))
    options = {"hops": hops, "damping": damping, "noise": noise, "given": first}
    picks, gains = literal.sparse_sensing(g, 4, **options)
    steps = selection_steps(g, 4, method="sparse_sensing", **options)
    assert steps.exact
    assert steps.picks.tolist() == picks
    assert steps.scores[:-1] == pytest.approx(gains, abs=1e-7)


LARGER = {
    "hubs": lambda: nx.barabasi_albert_graph(300, 2, seed=0),
    "lone nodes": lambda: nx.gnp_random_graph(300, 0.006, seed=0),
    "all tied": lambda: nx.cycle_graph(300),
    "all tied and mixing": lambda: nx.hypercube_graph(8),
    "grid": lambda: nx.grid_2d_graph(17, 17),
    "directed": lambda: random_graph(0, 300, density=0.01, connected=False, directed=True),
    "crowded": lambda: random_graph(0, 300),
}


@pytest.mark.parametrize("name", LARGER)
@pytest.mark.parametrize("noisy", [False, True])
def test_skipping_rows_by_their_bounds_changes_no_pick(name, noisy, monkeypatch):
    monkeypatch.setattr(filter_rows, "SMALL", 0)
    monkeypatch.setattr(row_norms, "ALL_ROWS", 0)
    monkeypatch.setattr(row_norms, "FIRST_GROUPS", 16)
    g = gt.Graph(LARGER[name]())
    noise = np.random.default_rng(0).uniform(0.8, 1.2, len(g)) if noisy else 1.0
    picks, gains = literal.sparse_sensing_by_updates(g, 25, given=[7], noise=noise, hops=4)
    result = gt.select(g, 25, method="sparse_sensing", given=[g.nodes[7]], noise=noise, hops=4)
    assert result.nodes == [g.nodes[i] for i in picks]
    assert result.gains == pytest.approx(gains[np.arange(25), picks])


@given(any_graphs, st.integers(2, 5))
def test_the_bound_holds_for_every_row(g, groups):
    norms = row_norms.RowNorms(FilterRows(g, 0.9, 10))
    norms._bound(groups, lambda: None)
    assert (norms.upper >= (literal.pagerank_matrix(g) ** 2).sum(axis=1) * (1 - 1e-12)).all()


def test_a_large_graph_needs_few_rows_and_its_estimates_are_close():
    g = gt.Graph(nx.barabasi_albert_graph(700, 2, seed=1))
    selector = Selector(g, method="sparse_sensing")
    steps = selector.steps(10)
    picks, gains = literal.sparse_sensing_by_updates(g, 10)
    assert steps.picks.tolist() == picks
    assert not steps.exact
    assert selector.rule.norms.known.mean() < 0.2
    assert steps.scores[:-1] == pytest.approx(gains, rel=0.1)
    assert steps.scores[:-1].argmax(axis=1).tolist() == picks


@pytest.mark.parametrize("noise", [1e-30, 1e30])
def test_extreme_noise_gives_the_same_picks_as_its_milder_neighbour(noise):
    g = random_graph(0)
    extreme, mild = (
        gt.select(g, 12, method="sparse_sensing", noise=n) for n in (noise, noise**0.2)
    )
    assert extreme.nodes == mild.nodes
    assert np.isfinite(extreme.gains).all()


def test_on_a_barbell_it_takes_the_bridge_and_not_the_centres():
    assert gt.select(nx.barbell_graph(8, 4), 2, method="sparse_sensing").nodes == [7, 12]


def test_the_picks_on_facebook():
    result = gt.select(downloaded("facebook"), 6, method="sparse_sensing", hops=4)
    assert result.nodes == [224, 134, 39, 220, 193, 1]
    assert (np.diff(result.gains) < 0).all()
