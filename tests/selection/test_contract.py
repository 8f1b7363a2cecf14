"""What every rule in RULES must do."""

import gc
import subprocess
import sys
import weakref

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import gsptutor as gt
from gsptutor.graph.checks import TooLargeError
from gsptutor.selection import AUTO, RULES, Rule, Selector, selection_steps
from tests.support import awkward_graphs, graphs, random_graph

every_rule = pytest.mark.parametrize("method", list(RULES))
every_graph_rule = pytest.mark.parametrize("method", [m for m in RULES if not RULES[m].random])


@every_rule
@pytest.mark.parametrize("name", list(awkward_graphs()))
def test_awkward_graphs_give_distinct_nodes_and_no_nan(method, name):
    g = awkward_graphs()[name]
    for budget in {1, (len(g) + 1) // 2, len(g)}:
        result = gt.select(g, budget, method=method)
        steps = selection_steps(g, budget, method=method)
        assert len(set(result.nodes)) == budget
        assert result.nodes == [g.nodes[i] for i in steps.picks]
        assert result.gains is None or np.isfinite(result.gains).all()
        for step, scores in enumerate(steps.scores):
            assert set(np.flatnonzero(~np.isfinite(scores))) == set(steps.picks[:step])
            assert not np.isnan(scores).any()


@every_rule
@settings(max_examples=8)
@given(graphs())
def test_names_and_true_classes_change_nothing(method, g):
    names = [f"n{-i}" for i in range(len(g))]
    renamed = gt.Graph(g.adjacency, nodes=names, truth=[i % 2 for i in range(len(g))])
    picks = gt.select(g, 3, method=method).nodes
    assert gt.select(renamed, 3, method=method).nodes == [names[i] for i in picks]


@every_graph_rule
@pytest.mark.parametrize("seed", range(4))
def test_reordering_changes_nothing_without_ties(method, seed):
    g = random_graph(seed, 20)
    shuffled = gt.Graph(g, nodes=np.random.default_rng(seed).permutation(20).tolist())
    first, second = (gt.select(each, 5, method=method).nodes for each in (g, shuffled))
    assert first == second if RULES[method].nested else set(first) == set(second)


@every_graph_rule
@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_unit_of_the_weights_changes_nothing(method, unit):
    g = random_graph(1, 20)
    assert (
        gt.select(g.adjacency * unit, 5, method=method).nodes
        == gt.select(g, 5, method=method).nodes
    )


@every_graph_rule
def test_ties_break_by_node_order(method):
    nodes = gt.select(nx.complete_graph("cbad"), 2, method=method).nodes
    # Going backwards, the first of the tied nodes are the ones removed.
    assert nodes == (["c", "b"] if RULES[method].nested else ["a", "d"])


@every_rule
def test_given_nodes_come_first_and_the_rule_goes_on(method):
    g = random_graph(2, 20)
    assert gt.select(g, 5, method=method, given=[17, 3]).nodes[:2] == [17, 3]
    assert gt.select(g, 1, method=method, given=17).nodes == [17]
    own = gt.select(g, 5, method=method).nodes
    assert gt.select(g, 5, method=method, given=own[:2]).nodes == own
    if RULES[method].nested:
        assert gt.select(g, 3, method=method).nodes == own[:3]


@pytest.mark.parametrize(
    "options",
    [*({"method": m} for m in RULES), {"method": "compressed_sensing", "solver": "convex"}],
)
def test_picks_stay_among_the_nodes_allowed(options):
    g = random_graph(2, 20)
    others = sorted(set(g.nodes) - set(gt.select(g, 8, **options).nodes))
    assert set(gt.select(g, 4, among=others, **options).nodes) < set(others)
    assert set(gt.select(g, 3, among=[5, 6], given=[9], **options).nodes) == {5, 6, 9}
    with pytest.raises(ValueError, match="only 2 of the nodes may be picked"):
        gt.select(g, 3, among=[5, 6], **options)


@every_rule
def test_each_pick_has_the_top_score_which_is_its_gain(method):
    steps = selection_steps(random_graph(3, 20), 5, method=method, given=[4])
    won = steps.scores[np.arange(5), steps.picks]
    assert won[1:] == pytest.approx(steps.scores[1:5].max(axis=1))
    assert steps.gains is None or steps.gains == pytest.approx(won)


@every_rule
def test_a_held_selector_answers_like_a_new_one(method):
    g = random_graph(4, 20)
    selector = Selector(g, method=method)
    for budget, first in [(4, []), (7, [5]), (2, []), (7, [5, 1, 9]), (7, [5])]:
        held = selector.steps(budget, given=first)
        assert held.scores == pytest.approx(
            selection_steps(g, budget, method=method, given=first).scores
        )


@every_rule
def test_an_interruption_anywhere_leaves_the_selector_usable(method):
    g, shares = random_graph(5, 20), []
    expected = gt.select(g, 4, method=method, progress=shares.append).nodes
    assert shares == sorted(shares)
    assert (shares[0] >= 0, shares[-1]) == (True, 1)
    for stop in range(0, len(shares), 1 + len(shares) // 12):
        calls = iter(range(len(shares)))

        def interrupt(share, calls=calls, stop=stop):
            if next(calls) == stop:
                raise KeyboardInterrupt

        selector = Selector(g, method=method)
        with pytest.raises(KeyboardInterrupt):
            selector.select(4, progress=interrupt)
        assert selector.select(4).nodes == expected


@every_rule
def test_a_dropped_selector_frees_its_memory_at_once(method):
    gc.disable()
    try:
        selector = Selector(random_graph(0), method=method)
        selector.select(3)
        rule = weakref.ref(selector.rule)
        del selector
        assert rule() is None
    finally:
        gc.enable()


@every_rule
def test_a_rule_that_ignores_directions_says_so(method):
    g = random_graph(6, 15, directed=True)
    result = gt.select(g, 4, method=method)
    assert ("(W + Wᵀ)/2" in repr(result)) == RULES[method].undirected
    if RULES[method].undirected:
        assert result.nodes == gt.select(g.to_undirected(), 4, method=method).nodes


@every_rule
def test_an_unused_option_is_a_type_error(method):
    with pytest.raises(TypeError, match="no option 'colour'"):
        gt.select(nx.path_graph(3), 1, method=method, colour=1)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"budget": 0}, ValueError, "budget must be from 1 to 5"),
        ({"budget": 6}, ValueError, "budget must be from 1 to 5"),
        ({"budget": 0.1}, TypeError, "budget must be a whole number"),
        ({"given": "0"}, ValueError, "no node '0'. Did you mean 0"),
        ({"given": [1, 1]}, ValueError, "node 1 twice"),
        ({"given": [0, 1, 2]}, ValueError, "at least 3, not 2"),
        ({"method": "degre"}, ValueError, "Did you mean 'degree'"),
        ({"method": "sparse_sensing", "damping": 1}, ValueError, "damping"),
        ({"method": "sparse_sensing", "hops": -1}, ValueError, "hops"),
        ({"method": "sparse_sensing", "noise": {3: 0}}, ValueError, "noise at node 3"),
        ({"method": "sparse_sensing", "noise": np.ones((5, 2))}, ValueError, "one level per node"),
        ({"method": "compressed_sensing", "target": "I"}, ValueError, "equiangular, identity"),
        ({"method": "compressed_sensing", "smoothness": -1}, ValueError, "smoothness"),
        ({"method": "v_optimal", "delta": 0}, ValueError, "delta"),
        ({"method": "random", "seed": -1}, ValueError, "seed"),
    ],
)
def test_bad_input_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        gt.select(nx.path_graph(5), **{"budget": 2, **arguments})


@pytest.mark.parametrize(
    ("method", "size", "budget"),
    [
        ("sparse_sensing", 100_001, 2),
        ("sparse_sensing", 50_000, 5000),
        ("compressed_sensing", 8001, 2),
        ("v_optimal", 30_001, 2),
        ("sigma_optimal", 30_001, 2),
    ],
)
def test_too_much_work_is_refused_with_a_way_out(method, size, budget):
    with pytest.raises(TooLargeError, match="method="):
        gt.select(gt.datasets.load("ring", size=size), budget, method=method)


def test_auto_names_the_rule_that_ran():
    g = random_graph(0)
    assert repr(gt.select(g, 3)) == repr(gt.select(g, 3, method=AUTO))
    assert gt.select(g, 3).method == AUTO


def test_a_new_rule_needs_one_class_and_one_line(monkeypatch):
    class Last(Rule):
        title = "Last nodes"

        def scores(self, picked):
            return np.arange(len(self.g), dtype=float)

    monkeypatch.setitem(RULES, "last", Last)
    g = gt.datasets.load("karate")
    assert gt.select(g, 2, method="last").nodes == [33, 32]
    assert "Last nodes" in repr(gt.experiments.sweep(g, [2], draws=1, progress=False))


def test_selection_and_error_curves_load_no_plotting_or_tables():
    code = (
        "import sys, gsptutor as gt; g = gt.datasets.load('block_model'); gt.select(g, 2);"
        "gt.experiments.random_errors(g, 2, 2);"
        "sys.exit(any(m in sys.modules for m in ('pandas', 'matplotlib', 'ipywidgets')))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_node_named_by_the_empty_tuple_is_not_given_by_default():
    assert gt.select(nx.path_graph([(), (0,), (0, 0)]), 1, method="degree").nodes == [(0,)]


def test_too_large_a_budget_is_refused_before_the_inversion(monkeypatch):
    monkeypatch.delattr("gsptutor.selection.variance.invert")
    with pytest.raises(TooLargeError, match="Lower the budget"):
        gt.select(gt.datasets.load("ring", size=10_000), 5000, method="v_optimal")
