import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.selection import Selector, filter_rows, relaxed_weights, removal_steps
from tests.selection import literal
from tests.support import awkward_graphs, downloaded, graphs, random_graph

problems = st.fixed_dictionaries(
    {
        "target": st.sampled_from(["equiangular", "identity"]),
        "smoothness": st.sampled_from([0.0, 0.01, 1.0]),
        "hops": st.integers(2, 8),
        "given": st.sampled_from([(), (2,)]),
    }
)


@given(graphs(6, 11) | graphs(6, 11, directed=True), problems)
def test_it_removes_the_node_that_leaves_the_lowest_cost(g, options):
    result = gt.select(g, 3, method="compressed_sensing", **options)
    removed = literal.backward(g, 3, **options)
    assert result.removed == removed
    first = list(options["given"])
    assert result.nodes == first + sorted(set(g.nodes) - {*removed, *first})
    assert result.gains is None


@settings(max_examples=15)
@given(graphs(6, 10), problems)
def test_the_relaxation_is_as_good_as_a_general_solver(g, options):
    weights, reference = relaxed_weights(g, 3, **options), literal.relaxation(g, 3, **options)
    cost = literal.frame_cost(g, 3, **{k: v for k, v in options.items() if k != "given"})
    assert weights.sum() == pytest.approx(3, abs=1e-5)
    assert cost(weights) <= cost(reference) + 1e-6
    assert weights == pytest.approx(reference, abs=2e-3)
    kept = gt.select(g, 3, method="compressed_sensing", solver="convex", **options).nodes
    assert weights[kept].min() >= np.delete(weights, kept).max() - 1e-4


@pytest.mark.parametrize("name", list(awkward_graphs()))
def test_the_relaxation_and_the_steps_on_awkward_graphs(name):
    g = awkward_graphs()[name]
    for budget in {1, (len(g) + 1) // 2, len(g)}:
        weights = relaxed_weights(g, budget, smoothness=0.01)
        assert weights.sum() == pytest.approx(budget, abs=1e-5)
        assert 0 <= weights.min() <= weights.max() <= 1
        steps = removal_steps(g, budget)
        assert np.isfinite(steps.cost_if_removed(len(g) - budget)).sum() == budget


def test_the_relaxation_spends_the_budget_even_where_the_cost_is_linear():
    weights = relaxed_weights(nx.path_graph(9), 3, damping=1 - 1e-12)
    assert weights == pytest.approx([0, 1, 0.5, 0, 0, 0, 0.5, 1, 0])


@pytest.mark.parametrize("density", [0.05, 0.6])
def test_a_filter_that_is_not_formed_gives_the_same_cost(density, monkeypatch):
    monkeypatch.setattr(filter_rows, "SMALL", 0)
    g = random_graph(0, 40, density=density, directed=True)
    steps = removal_steps(g, 5, smoothness=0.01)
    assert steps.costs[20] == pytest.approx(
        literal.frame_cost(g, 5, smoothness=0.01)(1.0 * steps.kept(20))
    )


def test_equal_weights_keep_the_first_nodes():
    assert gt.select(nx.cycle_graph(9), 2, method="compressed_sensing", solver="convex").nodes == [
        0,
        1,
    ]


@pytest.mark.parametrize("target", ["equiangular", "identity"])
def test_every_step_shows_the_true_costs_and_matrices(target):
    g, order = random_graph(0, 9), np.random.default_rng(0).permutation(9)
    steps = removal_steps(g, 3, target=target, given=[4], order=order)
    h, cost = literal.pagerank_matrix(g)[:, order], literal.frame_cost(g, 3, target)
    assert steps.removed.tolist() == literal.backward(g, 3, [4], target=target)
    assert steps.target == pytest.approx(literal.target_matrix(9, 3, target))
    for step in range(7):
        kept = steps.kept(step).astype(float)
        assert steps.costs[step] == pytest.approx(cost(kept))
        assert steps.gram(step) == pytest.approx(h.T @ np.diag(kept) @ h)
        without = [cost(kept - np.eye(9)[i]) if kept[i] and i != 4 else np.inf for i in range(9)]
        assert steps.cost_if_removed(step) == pytest.approx(without)


def test_large_matrices_are_averaged_over_cells():
    g = random_graph(0, 250, density=0.02)
    steps = removal_steps(Selector(g, method="compressed_sensing"), 5, order=np.arange(250)[::-1])
    assert (steps.cells[-1], steps.cells[0]) == (0, 119)
    mean = np.eye(120)[steps.cells] / np.bincount(steps.cells)
    rows = literal.pagerank_matrix(g)[steps.kept(100)]
    assert steps.gram(100) == pytest.approx(mean.T @ rows.T @ rows @ mean)
    assert steps.target == pytest.approx(
        mean.T @ literal.target_matrix(250, 5, "equiangular") @ mean
    )


def test_steps_refuse_what_they_cannot_show():
    g = random_graph(0)
    with pytest.raises(ValueError, match="each position"):
        removal_steps(g, 2, order=np.zeros(12, dtype=int))
    with pytest.raises(ValueError, match='solver="greedy"'):
        removal_steps(g, 2, solver="convex")
    with pytest.raises(TypeError, match="Pass hops to it"):
        removal_steps(Selector(g, method="compressed_sensing"), 2, hops=3)
    with pytest.raises(ValueError, match="step must be from 0 to 10"):
        removal_steps(g, 2).gram(11)


def test_the_picks_on_facebook():
    g = downloaded("facebook")
    result = gt.select(g, 6, method="compressed_sensing", target="identity", hops=4)
    assert result.nodes == [134, 215, 219, 224, 228, 230]
