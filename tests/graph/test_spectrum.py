import gc
import weakref

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor.graph import lowest
from gsptutor.graph import spectrum as module
from gsptutor.graph.operators import centred_laplacian
from tests.diffusion.shapes import each_awkward_graph, expander, islands, path, uneven
from tests.support import downloaded, graphs, random_graph

LAPLACIANS = ["normalized", "combinatorial"]


def assert_is_spectrum(g, count, laplacian, expected=None):
    found = gt.spectrum(g, count=count, laplacian=laplacian)
    values, vectors = found.eigenvalues, found.eigenvectors
    matrix = gt.laplacian(g, normalized=laplacian == "normalized")
    expected = np.linalg.eigvalsh(matrix.toarray()) if expected is None else expected
    assert_allclose(values, expected[:count], atol=1e-10)
    assert_allclose(matrix @ vectors, vectors * values, atol=1e-8)
    assert_allclose(vectors.T @ vectors, np.eye(len(values)), atol=1e-9)
    assert np.count_nonzero(values == 0) == min(len(values), g.components.max() + 1)
    assert (vectors.max(axis=0) >= -vectors.min(axis=0) * (1 - 1e-6)).all()


@given(graphs(connected=False, density=0.15), st.sampled_from(LAPLACIANS), st.data())
def test_any_count_equals_the_dense_spectrum(g, laplacian, data):
    assert_is_spectrum(g, data.draw(st.integers(1, len(g))), laplacian)


@each_awkward_graph
@pytest.mark.parametrize("laplacian", LAPLACIANS)
def test_awkward_graphs(g, laplacian):
    assert_is_spectrum(g, None, laplacian)
    assert ("(W + Wᵀ)/2" in repr(gt.spectrum(g))) == g.directed


def spider(legs, length):
    ends = [(0 if i % length == 0 else i, i + 1) for i in range(legs * length)]
    return nx.Graph(ends)


HARD = {
    "ring": lambda: nx.cycle_graph(700),
    "torus": lambda: nx.grid_2d_graph(26, 26, periodic=True),
    "star": lambda: nx.star_graph(700),
    "spider": lambda: spider(70, 10),
    "cube": lambda: nx.hypercube_graph(10),
    "twins": lambda: nx.disjoint_union(*[nx.random_regular_graph(3, 620, seed=0)] * 2),
    "islands": lambda: islands(700),
    "expander": lambda: expander(700),
}


@pytest.mark.parametrize("name", HARD)
@pytest.mark.parametrize(("thin", "laplacian"), [(True, "normalized"), (False, "combinatorial")])
def test_the_lowest_few_include_every_repeat(name, thin, laplacian, monkeypatch):
    monkeypatch.setattr(lowest, "is_thin", lambda _: thin)
    assert_is_spectrum(gt.Graph(HARD[name]()), 18, laplacian)


def test_the_inverse_takes_over_where_weights_span_twelve_decades(monkeypatch):
    monkeypatch.setattr(lowest, "is_thin", lambda _: False)
    assert_is_spectrum(uneven(expander(700)), 5, "normalized")


def test_eigenvalues_are_counted_without_finding_them():
    centred = centred_laplacian(path(20_000), normalized=True)[0]
    exact = np.count_nonzero(1 - np.cos(np.pi * np.arange(20_000) / 19_999) < 0.02)
    assert 0.75 * exact < lowest.count_below(centred, 0.01) < exact


def test_the_lowest_few_of_a_long_path():
    expected = 1 - np.cos(np.pi * np.arange(6) / 19_999)
    assert_is_spectrum(path(20_000), 6, "normalized", expected)


def test_cora_has_a_zero_for_each_component():
    values = gt.spectrum(downloaded("cora"), count=80).eigenvalues
    assert np.count_nonzero(values == 0) == 78


def test_a_very_weak_bridge_still_splits_the_graph():
    g = nx.barbell_graph(5, 0)
    g.edges[4, 5]["weight"] = 1e-30
    assert_is_spectrum(gt.Graph(g), None, "combinatorial")
    assert_allclose(gt.spectrum(g).eigenvectors[:, 1] * 10**0.5, [1] * 5 + [-1] * 5)


@pytest.mark.parametrize("g", [nx.cycle_graph(8), nx.star_graph(5)])
def test_a_bipartite_graph_reaches_two_and_no_further(g):
    assert 2 - 1e-12 < gt.spectrum(g).eigenvalues[-1] <= 2


def test_signs_do_not_depend_on_the_method_or_the_order():
    few, full = gt.spectrum(expander(600), count=5), gt.spectrum(expander(600))
    assert_allclose(few.eigenvectors, full.eigenvectors[:, :5], atol=1e-8)
    g = random_graph(0)
    backwards = gt.Graph(g, nodes=g.nodes[::-1])
    assert_allclose(gt.spectrum(backwards).eigenvectors[::-1], gt.spectrum(g).eigenvectors)


def test_the_last_two_spectra_are_kept_read_only_and_go_with_their_graphs():
    a, b, c = map(random_graph, range(3))
    for g in (a, b, a, c):
        gt.spectrum(g)
    assert [bool(module.kept_spectrum(g, 12)) for g in (a, b, c)] == [True, False, True]
    assert np.shares_memory(gt.spectrum(a).eigenvectors, gt.spectrum(a, count=3).eigenvectors)
    for array in (gt.spectrum(a).eigenvalues, gt.spectrum(a).eigenvectors):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    del array
    kept = weakref.ref(gt.spectrum(a).eigenvectors.base)
    del a
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (5001, {}, "limited to 5,000 nodes.*count=50"),
        (5001, {"count": 4000}, "limited to 500 eigenvalues"),
        (5, {"count": 6}, "count must be from 1 to 5"),
        (5, {"laplacian": "normalised"}, "Did you mean 'normalized'"),
    ],
)
def test_bad_input_is_named(size, options, message):
    with pytest.raises(ValueError, match=message):
        gt.spectrum(path(size), **options)
