import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import kneighbors_graph

from gsptutor.graph.checks import TooLargeError
from gsptutor.graph.neighbours import neighbour_graph


def literal(points, neighbours):
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    joined = np.zeros(distances.shape, bool)
    for i, row in enumerate(distances):
        joined[i, np.argsort(row)[1 : neighbours + 1]] = True
    weights = joined * np.exp(-((distances / distances[joined].mean()) ** 2))
    return (weights + weights.T) / 2


@given(st.integers(0, 999), st.integers(1, 4), st.integers(1, 7))
def test_equals_the_definition_and_scikit_learn(seed, dimensions, neighbours):
    points = np.random.default_rng(seed).normal(size=(40, dimensions))
    before = points.copy()
    weights = neighbour_graph(points, neighbours).adjacency.toarray()
    np.testing.assert_allclose(weights, literal(points, neighbours), atol=1e-11)
    links = kneighbors_graph(points, neighbours).toarray()
    np.testing.assert_array_equal(weights > 0, links + links.T > 0)
    np.testing.assert_array_equal(points, before)


def test_equal_points_get_no_loops_and_an_outlier_stays_joined():
    same = neighbour_graph(np.ones((9, 2)), 2)
    assert not same.adjacency.diagonal().any()
    assert same.degrees.min() >= 1
    assert neighbour_graph([*range(200), 1e9], 2).degrees[-1] > 0


@pytest.mark.parametrize(
    ("column", "values", "truth"),
    [("Class", [1, 1, 2, 2], None), ("kind", list("ppqq"), None), ("k", [1, 1, 2, 2], "k")],
)
def test_a_table_may_carry_classes(column, values, truth):
    table = pd.DataFrame({"a": [0, 0, 9, 9], column: values, "b": [0, 1, 0, 1]}, list("wxyz"))
    g = neighbour_graph(table, 1, truth=truth)
    assert g.truth == dict(zip("wxyz", values, strict=True))
    assert g.positions.tolist() == table[["a", "b"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("points", "neighbours", "message"),
    [
        ([[0, 0], [1, 1]], 2, "from 1 to 1"),
        ([[0, 0]], 1, "two or more"),
        ([[0, 0], [1, np.nan]], 1, "Point 1"),
        ([["a"], ["b"]], 1, "real numbers"),
        (pd.DataFrame({"name": ["a", "b"]}), 1, "holds coordinates"),
    ],
)
def test_bad_points(points, neighbours, message):
    with pytest.raises((TypeError, ValueError), match=message):
        neighbour_graph(points, neighbours)


def test_the_size_limit():
    with pytest.raises(TooLargeError):
        neighbour_graph(np.zeros((5000, 2)), 4000)
