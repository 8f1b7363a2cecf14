"""What lab 11 tells students that they will see, and its solutions by other routes."""

import numpy as np
import pytest
from scipy.linalg import expm
from scipy.optimize import approx_fprime

import gsptutor as gt
from tests.course.playing import played


@pytest.fixture
def lab():
    return played("11-convolutions")


def test_the_solutions(lab):
    Ln, x, c = lab.field_Ln, lab.noisy, np.array([1, -2, 0.5, 3])
    power, chebyshev = np.polynomial.Polynomial(c), np.polynomial.Chebyshev(c, domain=[0, 2])
    assert lab.polynomial_filter(Ln, x, c) == pytest.approx(gt.filter_signal(lab.field, x, power))
    assert lab.chebyshev_filter(Ln, x, c) == pytest.approx(
        gt.filter_signal(lab.field, x, chebyshev)
    )
    assert lab.wavelet(*np.linalg.eigh(Ln), 7, 2) == pytest.approx(
        (expm(-2 * Ln) - expm(-4 * Ln))[7]
    )
    X, y = x[:40].reshape(10, 4), np.sign(x[40:50])
    slopes = approx_fprime(c, lambda theta: np.logaddexp(0, -y * (X @ theta)).mean())
    assert lab.gradient(X, y, c) == pytest.approx(slopes, abs=1e-5)
    looped, roots = gt.Graph(lab.alike_W + np.eye(80)), np.sqrt(lab.looped_degrees)
    walked = np.linalg.matrix_power(gt.walk_matrix(looped).toarray(), 5) @ (roots * lab.poll)
    assert lab.stack(lab.alike_W, lab.poll, 5) == pytest.approx(walked / roots)


def test_a_cliff_rings_at_any_order_and_a_slope_does_not(lab):
    def peak(order, edge):
        return float(lab.ringing(order, edge)[-1].split()[-1].rstrip("."))

    assert peak(60, 0) == pytest.approx(1.09, abs=0.01)
    assert peak(10, 0) > 1.05
    assert peak(60, 0.3) < 1.01


def test_the_convolution_learns_either_sign(lab):
    alike, opposite = lab.results.values()
    own, friends = lab.trained["alike"][1][-1]
    assert friends > own > 0 > lab.trained["opposite"][1][-1][1]
    assert alike["pagerank"] <= alike["learned"] < alike["poll"] / 2
    assert 2 * opposite["learned"] < opposite["poll"] < opposite["pagerank"]


def test_depth_leaves_only_the_degrees(lab):
    assert lab.by_depth[2] < lab.by_depth[0] < lab.by_depth[40] == 32
    settled = lab.stack(lab.alike_W, lab.poll, 500) / np.sqrt(lab.looped_degrees)
    assert settled == pytest.approx(settled[0])
