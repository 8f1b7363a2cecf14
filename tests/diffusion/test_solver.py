import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import gsptutor as gt
from gsptutor.diffusion import solve
from gsptutor.graph import solver
from gsptutor.graph.factors import is_thin
from tests.diffusion.shapes import expander, impulse, kite, noise, path, uneven


def grounded(g, leak=1e-6):
    return sparse.csr_array(gt.laplacian(g) + leak * sparse.eye_array(len(g)))


@pytest.mark.parametrize("g", [path(5), path(6000), expander(6000), kite(5000, 3000)], ids=len)
def test_a_known_solution_is_found(g):
    matrix, x = grounded(g, 1e-4), noise(g, 3) * [1, 0, 1e-100]
    before = matrix.copy()
    found = solve(matrix, matrix @ x)
    assert_allclose(found * [1, 1, 1e100], x * [1, 1, 1e100], atol=1e-7)
    assert_array_equal(matrix.data, before.data)


@pytest.mark.parametrize("g", [kite(6000, 3000), uneven(expander(8000))], ids=["tail", "uneven"])
def test_a_spanning_tree_spares_hard_expanders_the_slow_methods(g, monkeypatch):
    factorise = solver.factorise

    def only_trees(matrix, *ordering):
        assert matrix.nnz < 3 * len(g), "The factors would fill in."
        return factorise(matrix, *ordering)

    monkeypatch.setattr(solver, "factorise", only_trees)
    monkeypatch.setattr(solver, "_rough_multigrid", None)
    matrix = grounded(g)
    x = solve(matrix, impulse(g))
    assert (np.abs(matrix @ x - impulse(g)) <= 2e-12 * (abs(matrix) @ np.abs(x))).all()


@pytest.mark.parametrize("as_mesh", [True, False])
def test_multigrid_takes_a_mesh_that_is_too_wide_to_factorise(as_mesh, monkeypatch):
    monkeypatch.setattr(solver, *(("_on_tree", None) if as_mesh else ("is_mesh", lambda _: False)))
    monkeypatch.setattr(solver, "is_thin", lambda _: False)
    g = gt.Graph(nx.grid_2d_graph(30, 400))
    matrix = grounded(g)
    x = solve(matrix, impulse(g))
    assert (np.abs(matrix @ x - impulse(g)) <= 2e-12 * (abs(matrix) @ np.abs(x))).all()


def test_paths_and_trees_are_thin_but_expanders_and_large_stars_are_not():
    shapes = [path(100_000), nx.balanced_tree(2, 13), expander(9000), nx.star_graph(20_000)]
    assert [is_thin(gt.Graph(g).adjacency) for g in shapes] == [True, True, False, False]


@pytest.mark.parametrize("leak", [0.05, 1])
def test_entries_far_along_a_tail_are_right(leak):
    g = kite(5000, 400)
    x = solve(grounded(g, leak), impulse(g))[5000:5300]
    decay = 1 + leak / 2 - (leak + leak**2 / 4) ** 0.5
    assert x[-1] < 1e-25
    assert_allclose(x[1:] / x[:-1], decay, rtol=1e-9)


@pytest.mark.parametrize(
    ("matrix", "b", "message"),
    [
        ([[1, -1], [-1, 1]], [1, 0], "singular"),
        ([[0, 0], [0, 1]], [1, 0], "singular"),
        ([[1, 0], [0, 1]], [1, 2, 3], "shape"),
        ([[1, 0], [0, 1]], [1, np.nan], "finite"),
    ],
)
def test_bad_systems_are_named(matrix, b, message):
    with pytest.raises(ValueError, match=message):
        solve(matrix, b)
