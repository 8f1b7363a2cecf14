from functools import partial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize

import gsptutor as gt
from gsptutor import textbook
from gsptutor.selection import Selector, relaxed_weights, removal_steps
from tests.support import awkward_graphs, downloaded, graphs, random_graph

problems = st.fixed_dictionaries(
    {
        "target": st.sampled_from(["equiangular", "identity"]),
        "smoothness": st.sampled_from([0.0, 0.01, 1.0]),
        "hops": st.integers(2, 8),
    }
)


def matrices(g, budget, target="equiangular", smoothness=0.0, hops=10):
    """Return the textbook's H, G and R."""
    H = textbook.pagerank_matrix(gt.walk_matrix(g).toarray(), K=hops)
    G = np.eye(len(g)) if target == "identity" else textbook.equiangular_target(len(g), budget)
    return H, G, smoothness * gt.laplacian(g).toarray()


@given(graphs(6, 11) | graphs(6, 11, directed=True), problems)
def test_it_removes_the_node_that_leaves_the_lowest_cost(g, options):
    result = gt.select(g, 3, method="compressed_sensing", **options)
    H, G, R = matrices(g, 3, **options)
    for left in range(3, len(g)):
        survivors = sorted(set(g.nodes) - set(result.removed[: len(g) - left]))
        assert survivors == textbook.compressed_sensing(H, left, G, R)
    assert result.nodes == textbook.compressed_sensing(H, 3, G, R)
    assert result.gains is None


@settings(max_examples=15)
@given(graphs(6, 10), problems)
def test_the_relaxation_is_as_good_as_a_general_solver(g, options):
    H, G, R = matrices(g, 3, **options)
    weights, reference = relaxed_weights(g, 3, **options), textbook.convex_relaxation(H, 3, G, R)
    assert weights.sum() == pytest.approx(3, abs=1e-5)
    ours, theirs = (textbook.frame_misfit(c, H, G, R) for c in (weights, reference))
    assert ours <= theirs + 1e-6
    assert weights == pytest.approx(reference, abs=2e-3)
    kept = gt.select(g, 3, method="compressed_sensing", solver="convex", **options).nodes
    assert weights[kept].min() >= np.delete(weights, kept).max() - 1e-4


def test_the_relaxation_holds_a_given_node_and_is_best_for_the_others():
    g = random_graph(0, 9)
    least_wanted = int(relaxed_weights(g, 3).argmin())
    c = relaxed_weights(g, 3, given=[least_wanted])
    assert (c[least_wanted], c.sum()) == (1, pytest.approx(3))
    slopes = optimize.approx_fprime(c, textbook.frame_misfit, 1e-7, *matrices(g, 3))
    can_fall = (c > 1e-6) & (np.arange(9) != least_wanted)
    assert slopes[can_fall].max() <= slopes[c < 1 - 1e-6].min() + 1e-5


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
def test_sparse_and_crowded_graphs_give_the_textbooks_cost(density):
    g = random_graph(0, 40, density=density, directed=True)
    steps = removal_steps(g, 5, smoothness=0.01)
    assert steps.costs[20] == pytest.approx(
        textbook.frame_misfit(1.0 * steps.kept(20), *matrices(g, 5, smoothness=0.01))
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
    H, G, _ = matrices(g, 3, target)
    h, cost = H[:, order], partial(textbook.frame_misfit, H=H, G=G)
    assert steps.target == pytest.approx(G)
    for step in range(7):
        kept = steps.kept(step).astype(float)
        assert steps.costs[step] == pytest.approx(cost(kept))
        assert steps.gram(step) == pytest.approx(h.T @ np.diag(kept) @ h)
        without = [cost(kept - np.eye(9)[i]) if kept[i] and i != 4 else np.inf for i in range(9)]
        assert steps.cost_if_removed(step) == pytest.approx(without)
        assert step == 6 or steps.removed[step] == np.argmin(without)


def test_large_matrices_are_averaged_over_cells():
    g = random_graph(0, 250, density=0.02)
    steps = removal_steps(Selector(g, method="compressed_sensing"), 5, order=np.arange(250)[::-1])
    assert (steps.cells[-1], steps.cells[0]) == (0, 119)
    mean = np.eye(120)[steps.cells] / np.bincount(steps.cells)
    H, G, _ = matrices(g, 5)
    rows = H[steps.kept(100)]
    assert steps.gram(100) == pytest.approx(mean.T @ rows.T @ rows @ mean)
    assert steps.target == pytest.approx(mean.T @ G @ mean)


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
