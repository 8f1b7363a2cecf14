import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor.classification import error_rate
from gsptutor.experiments import prefix_errors, random_errors, sweep
from gsptutor.graph.checks import TooLargeError
from gsptutor.selection import RULES, compressed_sensing
from tests.support import awkward_graphs

KARATE = gt.datasets.load("karate")


def error_of(g, nodes, **options):
    labels = {node: g.truth[node] for node in nodes if node in g.truth}
    return error_rate(gt.classify(g, labels, **options), g.truth)


def test_a_sweep_is_select_then_classify_for_every_rule():
    g = gt.datasets.load("sensor", size=60)
    table = sweep(g, [7, 3], classifier="adaptive", hops=3, draws=4, progress=False).table
    assert table.method.tolist() == [method for method in RULES for _ in range(2)]
    assert table.share.tolist() == pytest.approx(table.budget / 60)
    for row in table.itertuples():
        own = {"hops": 3} if row.method.endswith("_sensing") else {}
        runs = [{"seed": seed} for seed in range(4)] if row.method == "random" else [own]
        picks = [gt.select(g, row.budget, method=row.method, **run).nodes for run in runs]
        errors = [error_of(g, nodes, method="adaptive", hops=3) for nodes in picks]
        expected = [np.mean(errors), *np.percentile(errors, [10, 90]), len(runs)]
        assert [row.error, row.low, row.high, row.runs] == pytest.approx(expected)


def test_rules_and_the_classifier_take_options_and_no_curve_is_lost():
    def ends(g, picked):
        return -g.degrees

    methods = [ends, ends, {"method": "sparse_sensing", "hops": 1}, {"method": "random", "seed": 3}]
    classifier = {"method": "heat", "time": 1}
    table = sweep(KARATE, 3, methods=methods, classifier=classifier, progress=False).table
    titles = ["ends", "ends (2)", "Sparse sensing (SS-AL), hops=1", "Random, seed=3"]
    assert table.title.tolist() == titles
    nodes = gt.select(KARATE, 3, method="random", seed=3).nodes
    assert table.error[3] == error_of(KARATE, nodes, **classifier)


def test_prefix_errors_skip_picks_whose_class_is_unknown():
    g = gt.Graph(KARATE, truth={node: c for node, c in KARATE.truth.items() if node != 5})
    expected = [1, *(error_of(g, nodes) for nodes in ([0], [0, 33]))]
    assert prefix_errors(g, [5, 0, 33]) == pytest.approx(expected)
    assert prefix_errors(g, [5, 0, 33], budgets=[3]) == pytest.approx(expected[2:])


def test_with_partial_truth_a_budget_counts_labels_and_the_result_says_so():
    g = gt.Graph(KARATE, truth={v: c for v, c in KARATE.truth.items() if v not in (0, 33)})
    result = sweep(g, [2, 32], methods=["degree"], progress=False)
    assert result.table.error[0] == error_of(g, [32, 2])
    assert np.isnan(result.table.error[1])
    assert "Only 32 of the 34 nodes have a known class" in repr(result)
    assert "no node is left to test" in repr(result)
    assert result.figure()._repr_png_().startswith(b"\x89PNG")
    # Any two labels of one class classify the third node rightly. A wasted pick would not.
    few = gt.Graph(KARATE, truth=dict.fromkeys([4, 5, 6], "a"))
    assert not random_errors(few, 2, draws=10).any()


def test_random_errors_are_those_of_the_random_rule():
    errors = random_errors(KARATE, 4, draws=3)
    for seed, row in enumerate(errors):
        picks = gt.select(KARATE, 4, method="random", seed=seed).nodes
        assert row == pytest.approx(prefix_errors(KARATE, picks))
    assert (errors != random_errors(KARATE, 4, draws=3, seed=1)).any()


@pytest.mark.parametrize("name", list(awkward_graphs()))
@pytest.mark.parametrize("classes", [1, 2])
def test_awkward_graphs(name, classes):
    g = awkward_graphs()[name]
    truth = [i % classes for i in range(len(g))]
    table = sweep(g, [1, len(g)], truth=truth, draws=2, progress=False).table
    assert table[table.budget < len(g)].error.between(0, 1).all()
    assert table[table.budget == len(g)].error.isna().all()


def test_by_default_a_rule_that_cannot_scale_is_left_out_and_named(monkeypatch):
    monkeypatch.setattr(compressed_sensing, "MAX_NODES", 10)
    result = sweep(KARATE, [2], draws=1, progress=False)
    assert set(RULES) - set(result.table.method) == {"compressed_sensing"}
    assert "Compressed sensing (CS-AL) was left out" in repr(result)
    with pytest.raises(TooLargeError):
        sweep(KARATE, [2], methods="compressed_sensing", progress=False)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"g": nx.path_graph(3)}, ValueError, "needs true classes"),
        ({"budgets": []}, ValueError, "at least one budget"),
        ({"budgets": [35]}, ValueError, "from 1 to 34"),
        ({"budgets": [0.1]}, TypeError, "whole number"),
        ({"methods": ["degre"]}, ValueError, "Did you mean 'degree'"),
        ({"classifier": "heet"}, ValueError, "Did you mean 'heat'"),
        ({"methods": ["degree"], "classifier": "poisson", "hops": 3}, TypeError, "uses hops"),
        ({"draws": 0}, ValueError, "draws"),
    ],
)
def test_bad_input_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        sweep(**{"g": KARATE, "budgets": [2], "progress": False, **arguments})


def test_progress_goes_to_a_function(capsys):
    shares = []
    sweep(KARATE, [2, 4], draws=3, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1], capsys.readouterr().err) == (0, 1, "")


def test_the_figure_shows_the_table_and_keeps_users_text_as_text():
    g = gt.Graph(KARATE, name="$x_$")
    result = sweep(g, [2, 5], methods={"_$y_$": "degree", "b": "random"}, draws=5, progress=False)
    figure = result.figure()
    assert figure._repr_png_().startswith(b"\x89PNG")
    (axes,) = figure.axes
    assert (axes.get_title(), figure.legends[0].get_texts()[0].get_text()) == ("$x_$", "_$y_$")
    drawn = np.concatenate([line.get_xydata() for line in axes.lines])
    assert drawn == pytest.approx(result.table[["budget", "error"]].to_numpy())
