import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import gsptutor as gt
from gsptutor.diffusion import solve, solver
from gsptutor.graph.factors import is_thin
from tests.diffusion.shapes import expander, impulse, kite, noise, path


def grounded(g, leak=1e-6):
    return sparse.csr_array(gt.laplacian(g) + leak * sparse.eye_array(len(g)))


@pytest.mark.parametrize("g", [path(5), path(6000), expander(6000), kite(5000, 3000)], ids=len)
def test_a_known_solution_is_found(g):
    matrix, x = grounded(g, 1e-4), noise(g, 3) * [1, 0, 1e-100]
    before = matrix.copy()
    found = solve(matrix, matrix @ x)
    assert_allclose(found * [1, 1, 1e100], x * [1, 1, 1e100], atol=1e-7)
    assert_array_equal(matrix.data, before.data)


def test_an_expander_is_never_factorised(monkeypatch):
    monkeypatch.setattr(solver, "factorise", lambda _: pytest.fail("The factors would fill in."))
    g = kite(6000, 3000)
    matrix = grounded(g)
    assert_allclose(matrix @ solve(matrix, impulse(g)), impulse(g), atol=1e-9)
    assert is_thin(grounded(path(100_000)))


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
