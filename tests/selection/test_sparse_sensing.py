import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor import textbook
from gsptutor.graph.ties import first_best
from gsptutor.selection import Selector, row_norms, selection_steps
from gsptutor.selection.filter_rows import FilterRows
from gsptutor.selection.local_norms import LocalNorms
from gsptutor.selection.look_alikes import look_alikes
from tests.support import downloaded, graphs, random_graph

any_graphs = graphs(4) | graphs(4, directed=True, connected=False)


def filter_matrix(g, damping=0.9, hops=10):
    return textbook.pagerank_matrix(gt.walk_matrix(g).toarray(), damping, hops)


def textbook_run(g, budget, given=(), noise=1.0, **options):
    """Return the picks, with ties broken by node order, and all gains before each."""
    H, picks, table = filter_matrix(g, **options) / np.reshape(noise, (-1, 1)), [], []
    for step in range(budget):
        table.append(textbook.gains(H, picks, 1e-6))
        table[-1][picks] = -np.inf
        picks.append(given[step] if step < len(given) else first_best(table[-1]))
    return picks, np.array(table)


@given(graphs(10, 20))
def test_the_picks_are_the_textbooks(g):
    expected = textbook.sparse_sensing(filter_matrix(g), 4)
    assert gt.select(g, 4, method="sparse_sensing").nodes == expected


@given(any_graphs, st.integers(0, 8), st.floats(0.1, 0.95), st.sampled_from([(), (2,), (3, 0)]))
def test_it_is_the_greedy_on_the_log_determinant(g, hops, damping, first):
    noise = np.random.default_rng(hops).uniform(0.5, 2, len(g))
    options = {"hops": hops, "damping": damping, "noise": noise, "given": first}
    picks, gains = textbook_run(g, 4, **options)
    steps = selection_steps(g, 4, method="sparse_sensing", **options)
    assert steps.exact
    assert steps.picks.tolist() == picks
    assert steps.scores[:-1] == pytest.approx(gains, abs=1e-7)


LARGER = {
    "hubs": lambda: nx.barabasi_albert_graph(300, 2, seed=0),
    "lone nodes": lambda: nx.gnp_random_graph(300, 0.006, seed=0),
    "all tied": lambda: nx.cycle_graph(300),
    "all tied and mixing": lambda: nx.hypercube_graph(8),
    "star": lambda: nx.star_graph(299),
    "wheel": lambda: nx.wheel_graph(300),
    "tree": lambda: nx.balanced_tree(6, 3),
    "grid": lambda: nx.grid_2d_graph(17, 17),
    "directed": lambda: random_graph(0, 300, density=0.01, connected=False, directed=True),
    "crowded": lambda: random_graph(0, 300),
}


@pytest.mark.parametrize("name", LARGER)
@pytest.mark.parametrize("noisy", [False, True])
def test_skipping_rows_by_their_bounds_changes_no_pick(name, noisy, monkeypatch):
    monkeypatch.setattr(row_norms, "ALL_ROWS", 0)
    monkeypatch.setattr(row_norms, "FIRST_GROUPS", 16)
    g = gt.Graph(LARGER[name]())
    noise = np.random.default_rng(0).uniform(0.8, 1.2, len(g)) if noisy else 1.0
    picks, gains = textbook_run(g, 25, given=[7], noise=noise, hops=4)
    result = gt.select(g, 25, method="sparse_sensing", given=[g.nodes[7]], noise=noise, hops=4)
    assert result.nodes == [g.nodes[i] for i in picks]
    assert result.gains == pytest.approx(gains[np.arange(25), picks])


@given(any_graphs, st.integers(2, 5))
def test_the_bound_holds_for_every_row(g, groups):
    norms = row_norms.RowNorms(FilterRows(g, 0.9, 10))
    norms.known[:], norms.upper[:] = False, np.inf
    norms._bound(groups)
    assert (norms.upper >= (filter_matrix(g) ** 2).sum(axis=1) * (1 - 1e-12)).all()


@pytest.mark.parametrize("hops", [0, 1, 4])
@pytest.mark.parametrize("directed", [False, True])
def test_rows_through_hubs_have_their_exact_norms(hops, directed):
    rng, W = np.random.default_rng(0), np.eye(200, k=1)
    W[:2] = rng.random((2, 200))
    W[:, :2] = rng.random((200, 2))
    g = gt.Graph(W, directed=directed)
    found = LocalNorms(FilterRows(g, 0.9, hops)).of(np.arange(200))
    assert found == pytest.approx((filter_matrix(g, hops=hops) ** 2).sum(axis=1), rel=1e-12)


@given(st.integers(0, 10**6), st.integers(0, 6), st.integers(0, 3), st.booleans())
def test_nodes_that_look_alike_have_one_norm(seed, hops, extra_edges, directed):
    rng = np.random.default_rng(seed)
    parts = [nx.balanced_tree(2, 4), nx.cycle_graph(3), nx.cycle_graph(9), nx.path_graph(2)]
    source = nx.disjoint_union_all(
        [*parts, nx.empty_graph(1), nx.random_labeled_tree(20, seed=seed)]
    )
    source = nx.DiGraph(source) if directed else source
    source.add_edges_from(rng.integers(len(source), size=(extra_edges, 2)).tolist())
    norms = (filter_matrix(source, hops=hops) ** 2).sum(axis=1)
    for kind in set(kinds := look_alikes(gt.walk_matrix(source), hops)):
        assert np.ptp(norms[kinds == kind]) < 1e-14


def test_a_large_star_needs_no_dense_row(monkeypatch):
    monkeypatch.delattr(FilterRows, "rows")
    assert gt.select(nx.wheel_graph(5000), 2, method="sparse_sensing").nodes == [0, 1]
    assert gt.select(nx.star_graph(5000), 4, method="sparse_sensing").nodes == [0, 1, 2, 3]


def test_a_large_graph_needs_few_rows_and_its_estimates_are_close():
    g = gt.Graph(nx.barabasi_albert_graph(700, 2, seed=1))
    selector = Selector(g, method="sparse_sensing")
    steps = selector.steps(10)
    picks, gains = textbook_run(g, 10)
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
