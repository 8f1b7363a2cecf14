"""Annealing, and the relaxation that is the default."""

from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

import gsptutor as gt
from gsptutor.series import annealing, ordering_cost
from gsptutor.series.moves import insertion_costs, move_runs
from gsptutor.series.nodemap import Edges, inverse
from tests.support import graphs, random_graph


def shuffled(data, seed=0):
    g = gt.Graph(data)
    return gt.Graph(g, nodes=[g.nodes[i] for i in np.random.default_rng(seed).permutation(len(g))])


@given(graphs(min_size=13, max_size=16), st.integers(4, 6), st.integers(1, 3))
def test_insertion_costs_equal_recomputed_costs(g, width, length):
    order = np.random.default_rng(0).permutation(len(g))
    costs = insertion_costs(Edges.of(g), order, order[1 : 1 + 2 * width].reshape(2, -1), length)
    for (window, place), cost in np.ndenumerate(costs):
        moved, start = order.tolist(), 1 + window * width
        run = [moved.pop(start) for _ in range(length)]
        moved[start + place : start + place] = run
        assert cost == pytest.approx(ordering_cost(g, moved) - ordering_cost(g, order), abs=1e-9)


@given(graphs(max_size=60, density=0.1))
def test_cold_moves_never_raise_the_cost(g):
    edges, order, rng = Edges.of(g), np.arange(len(g)), np.random.default_rng(0)
    for _ in range(20):
        before, order = order, move_runs(edges, order, 0, rng)
        assert sorted(order) == list(range(len(g)))
        assert edges.cost(inverse(order)) <= edges.cost(inverse(before)) + 1e-9


def test_warm_moves_visit_orders_by_the_boltzmann_law():
    edges, rng = Edges.of(gt.Graph(nx.path_graph(3))), np.random.default_rng(0)
    order, costs = np.arange(3), []
    for _ in range(3000):
        order = move_runs(edges, order, 1, rng)
        costs.append(edges.cost(inverse(order)))
    # Two orders cost 2, and four cost 3.
    assert np.mean(np.equal(costs, 2)) == pytest.approx(2 / (2 + 4 / np.e), abs=0.04)


@pytest.mark.parametrize("method", ["auto", "annealing"])
@pytest.mark.parametrize("seed", range(5))
def test_small_graphs_reach_the_optimum(method, seed):
    g = random_graph(seed, 7, density=0.5)
    optimum = min(map(Edges.of(g).cost, np.array(list(permutations(range(7))))))
    assert gt.map_nodes(g, method=method).cost == pytest.approx(optimum)


def test_seeds_anneal_to_different_optima():
    runs = [gt.map_nodes(nx.cycle_graph(12), method="annealing", seed=seed) for seed in range(3)]
    assert [run.cost for run in runs] == [22, 22, 22]
    assert len({tuple(order) for run in runs for order in (run.order, run.order[::-1])}) == 6


def test_the_history_leads_from_a_random_order_to_the_result():
    g = gt.datasets.load("karate")
    result = gt.map_nodes(g, method="annealing")
    history = result.history
    assert len(history) == 60
    assert all(moment.cost == ordering_cost(g, np.argsort(moment.ranks)) for moment in history)
    assert (np.diff([moment.temperature for moment in history]) < 0).all()
    assert np.array_equal(history[-1].ranks, result.ranks)
    assert result.cost == min(moment.cost for moment in history) < history[0].cost / 2


def test_annealing_refuses_a_large_graph(monkeypatch):
    monkeypatch.setattr(annealing, "MAX_ANNEALED_SIZE", 10)
    with pytest.raises(ValueError, match="the default scales"):
        gt.map_nodes(nx.path_graph(9), method="annealing")


@given(graphs(max_size=40, density=0.08, connected=False, directed=True))
def test_the_default_is_never_worse_than_ssl_or_spectral(g):
    rivals = [gt.map_nodes(g, method=method).cost for method in ("ssl", "spectral")]
    assert gt.map_nodes(g).cost <= min(rivals) * (1 + 1e-12)


@pytest.mark.parametrize(
    ("network", "goal"),
    [
        (nx.grid_2d_graph(33, 33), 33_000),
        (nx.hypercube_graph(10), 535_000),
        (nx.balanced_tree(2, 9), 4_608),
        (nx.path_graph(1000), 999),
    ],
    ids=["grid", "cube", "tree", "path"],
)
def test_the_default_is_near_the_known_orders(network, goal):
    result = gt.map_nodes(shuffled(network))
    assert result.method == "relaxation"
    assert result.cost <= goal


def test_each_component_gets_its_own_best_order_even_beside_a_hub():
    g = shuffled(
        nx.disjoint_union_all([nx.star_graph(2000), nx.path_graph(300), nx.cycle_graph(9)])
    )
    assert gt.map_nodes(g).cost == 1000 * 1001 + 299 + 16


def test_the_default_reaches_annealings_cost():
    g = gt.datasets.load("sensor")
    assert gt.map_nodes(g).cost <= gt.map_nodes(g, method="annealing").cost


@pytest.mark.parametrize("bins", [3, 10, 20])
@pytest.mark.parametrize("kind", ["sine", "autoregressive"])
def test_the_default_recovers_the_order_of_shuffled_bins(kind, bins):
    noise = np.random.default_rng(bins).normal(size=10_000)
    series = np.sin(np.arange(10_000) / 40) if kind == "sine" else lfilter([1], [1, -0.99], noise)
    order = gt.map_nodes(shuffled(gt.series_to_graph(series, bins))).order
    assert list(range(bins)) in (order, order[::-1])
