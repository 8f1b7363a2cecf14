"""From a series to its quantile graph, and from a graph to a series."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gsptutor as gt
from gsptutor.series import amplitudes_along, autocorrelation, quantile_bins, series_walk
from tests.support import awkward_graphs, graphs


def transitions(g):
    return g.adjacency.toarray() / g.degrees[:, None]


@given(st.lists(st.integers(0, 9), min_size=8, max_size=60), st.sampled_from([1, 2, 4, 8]))
def test_the_quantile_graph_is_the_textbooks(values, quantiles):
    edges = np.quantile(values, np.linspace(0, 1, quantiles + 1))
    used = np.unique(gt.textbook.quantile_bins(np.array(values), quantiles))
    counts = gt.textbook.series_to_graph(np.array(values), quantiles)[np.ix_(used, used)]
    g = gt.series_to_graph(values, quantiles)
    low, high = g.intervals[quantile_bins(values, quantiles)[0]].T
    assert ((low <= values) & (values <= high)).all()
    assert g.directed
    assert g.nodes == tuple(range(len(used)))
    assert np.array_equal(g.adjacency.toarray(), counts)
    assert g.intervals == pytest.approx(np.array([edges[k : k + 2] for k in used]))
    assert ("empty bin" in repr(g)) == (len(used) < quantiles)


@pytest.mark.parametrize("ones", [1, 20, 50, 80, 99])
@pytest.mark.parametrize("quantiles", [2, 3, 10])
def test_two_values_make_two_nodes_whichever_is_the_commoner(ones, quantiles):
    series = 1 * (np.random.default_rng(0).permutation(100) < ones)
    assert np.array_equal(quantile_bins(series, quantiles)[0], series)
    assert len(gt.series_to_graph(series, quantiles)) == 2


def test_bins_agree_with_pandas():
    series = np.random.default_rng(0).normal(size=1000)
    assert np.array_equal(quantile_bins(series, 7)[0], pd.qcut(series, 7, labels=False))


def test_a_constant_series_is_one_node_with_a_loop():
    g = gt.series_to_graph([3.5] * 10, 4)
    assert g.adjacency.toarray().tolist() == [[9]]
    assert gt.graph_to_series(g, 3).tolist() == [3.5] * 3


@pytest.mark.parametrize(
    "series",
    [
        [1, 2, None, 8, 9],
        pd.Series([1, 2, pd.NA, 8, 9], dtype="Int64"),
        pd.DataFrame({"x": [1, 2, np.nan, 8, 9]}),
        np.ma.masked_equal([1, 2, -999, 8, 9], -999),
    ],
    ids=["list", "nullable", "table", "masked"],
)
def test_no_edge_spans_a_gap(series):
    g = gt.series_to_graph(series, 2)
    assert g.adjacency.toarray().tolist() == [[1, 0], [0, 1]]
    assert "1 missing sample" in repr(g)


@pytest.mark.parametrize(
    ("series", "quantiles", "error", "message"),
    [
        ([1, 2, 3], 4, ValueError, "3 samples for 4 bins"),
        ([1, np.nan, 2, np.nan, 3], 2, ValueError, "no two samples are consecutive"),
        ([], 2, ValueError, "no samples"),
        ([1, np.inf, 3], 2, ValueError, "inf at sample 1"),
        (np.ones((5, 2)), 2, ValueError, "one column"),
        ("sunspots.csv", 2, TypeError, "read_series"),
        ([1j, 2], 2, TypeError, "complex"),
        (pd.date_range("2020", periods=9), 2, TypeError, "dates"),
        ([1, 2, 3], 0, ValueError, "quantiles must be"),
        ([1, 2, 3], 0.5, TypeError, "whole number"),
    ],
)
def test_bad_series_are_named(series, quantiles, error, message):
    with pytest.raises(error, match=message):
        gt.series_to_graph(series, quantiles)


def test_a_quantile_graphs_walk_reproduces_its_transition_matrix():
    g = gt.series_to_graph(gt.datasets.load_series("logistic"), 8)
    bins = np.searchsorted(g.intervals[:, 1], gt.graph_to_series(g, 100_000))
    counts = np.zeros((8, 8))
    np.add.at(counts, (bins[:-1], bins[1:]), 1)
    assert np.array_equal(counts > 0, transitions(g) > 0)
    assert transitions(gt.Graph(counts)) == pytest.approx(transitions(g), abs=0.02)


@pytest.mark.parametrize(
    "series",
    [np.arange(100), [*[0, 1] * 25, *[2, 3] * 25], [*[0, 1] * 25, np.nan, *[2, 3] * 25]],
    ids=["ramp", "step", "gap"],
)
def test_a_trapped_walker_restarts(series):
    positions, _ = series_walk(gt.series_to_graph(series, 4), 50_000)
    assert np.bincount(positions[25_000:], minlength=4).min() > 1500


@given(graphs(connected=False))
def test_an_undirected_walk_follows_edges_in_the_largest_component(g):
    positions, _ = series_walk(g, 40)
    assert set(positions) <= set(g.largest_component().nodes)
    assert not g.edge_count or g.adjacency.toarray()[positions[:-1], positions[1:]].all()


@pytest.mark.parametrize("length", [1, 30])
@pytest.mark.parametrize("name", awkward_graphs())
def test_a_series_is_its_walk_seen_through_the_default_map(name, length):
    g = awkward_graphs()[name]
    intervals, walk = gt.map_nodes(g).intervals, series_walk(g, length, seed=3)
    series = gt.graph_to_series(g, length, seed=3)
    low, high = intervals[walk[0]].T
    assert series.shape == (length,)
    assert ((low <= series) & (series <= high)).all()
    assert np.array_equal(series, amplitudes_along(intervals, *walk))


def test_intervals_may_be_an_array_a_mapping_or_a_map():
    g = gt.Graph(nx.path_graph("abcd"))
    result = gt.map_nodes(g, method="random")
    by_name = dict(reversed(list(zip(g.nodes, result.intervals, strict=True))))
    expected = gt.graph_to_series(g, 20, intervals=result.intervals)
    for intervals in (by_name, result):
        assert np.array_equal(gt.graph_to_series(g, 20, intervals=intervals), expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 0}, "length must be at least 1"),
        ({"length": 10**9}, "limited to"),
        ({"intervals": [0, 1]}, "a low and a high"),
        ({"intervals": [(0, 1), (3, 2)]}, "node 1 ends below"),
        ({"start": "0"}, "Did you mean 0"),
    ],
)
def test_bad_walks_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        gt.graph_to_series(nx.path_graph(2), **{"length": 5, **options})


def test_a_good_map_gives_a_smoother_series_than_a_random_one():
    g = gt.datasets.load("sensor")
    maps = [gt.map_nodes(g, method=method) for method in ("auto", "ssl", "random")]
    best, poster, random = (
        autocorrelation(gt.graph_to_series(g, 20_000, intervals=each), 1)[1] for each in maps
    )
    assert min(best, poster) > 0.95
    assert abs(random) < 0.2
