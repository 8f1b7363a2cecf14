import math

import networkx as nx
import numpy as np
import pygsp
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

import gsptutor as gt
from gsptutor import diffusion, textbook
from gsptutor.diffusion import expand, expansion, heat_scores
from gsptutor.diffusion.denoising import Trial
from gsptutor.graph.spectrum import kept_spectrum
from tests.diffusion.shapes import (
    dense_laplacian,
    each_awkward_graph,
    expander,
    impulse,
    islands,
    noise,
    path,
)
from tests.support import graphs, random_graph

SMOOTH = {
    "heat": lambda x: np.exp(-5 * x),
    "long heat": lambda x: np.exp(-3000 * x),
    "steep": lambda x: 1 / (1 + 999 * x),
    "band": lambda x: np.exp(-(((x - 0.7) / 0.02) ** 2)),
}
ROUGH = {
    "step": lambda x: x < 0.43,
    "root": np.sqrt,
    "kink": lambda x: np.abs(x - 0.9),
    "relative": lambda x: np.exp(-x / x.max()),
    "by position": lambda x: np.arange(len(x)) < 10,
    "one eigenvalue": lambda x: np.abs(x - 1.5) < 1e-7,
    "constant": lambda x: 2,
}


def dense_filter(g, response, laplacian="normalized"):
    def gains(values):
        return response(np.where(np.abs(values) < 1e-12, 0, values)) * np.ones(len(g))

    return textbook.filter_signal(dense_laplacian(g, laplacian), np.eye(len(g)), gains)


@pytest.mark.parametrize("laplacian", ["normalized", "combinatorial"])
@pytest.mark.parametrize("name", SMOOTH | ROUGH)
def test_any_response_equals_the_dense_filter(name, laplacian):
    g, response = islands(400), (SMOOTH | ROUGH)[name]
    x = noise(g, 2)
    found = gt.filter_signal(g, x, response, laplacian=laplacian)
    assert_allclose(found, dense_filter(g, response, laplacian) @ x, 0, 1e-8)
    assert name in ROUGH or kept_spectrum(g, len(g), laplacian) is None


@pytest.mark.parametrize("size", [20, 400])
def test_a_response_may_be_vectorised_take_keywords_or_hold_a_gain_for_each(size):
    g = islands(size)
    x, each = noise(g), np.exp(-gt.spectrum(islands(size)).eigenvalues)
    expected = dense_filter(g, lambda w: np.exp(-w)) @ x
    for response in (
        np.vectorize(lambda w: math.exp(-w) if w else 1),
        lambda w, **k: np.exp(-w),
        lambda w: each + 0 * w,
    ):
        assert_allclose(gt.filter_signal(g, x, response), expected, atol=1e-8)


@pytest.mark.parametrize("size", [20, 400])
@pytest.mark.parametrize(
    "response", [lambda w: (w < np.median(w)) * 1.0, lambda w: np.exp(-10 * w / w.max()), np.cos]
)
def test_the_mean_gets_the_gain_that_frequency_zero_has_in_the_whole_spectrum(size, response):
    g = islands(size)
    trial = Trial(g, np.full(size, 280.0), noise(g), lambda w: response(w)[:, None], centred=True)
    assert_allclose(trial.filtered(0, 0), 280)


def test_too_wide_an_ideal_filter_is_refused_before_any_eigenvector_is_found(monkeypatch):
    monkeypatch.setattr(expansion, "spectrum", None)
    with pytest.raises(ValueError, match="Use a smooth one"):
        gt.filter_signal(path(20_000), np.ones(20_000), lambda w: w < 0.01)


@pytest.mark.parametrize("g", [path(80), path(6000), islands(6000)], ids=["80", "path", "islands"])
def test_alpha_999_equals_the_exact_solve(g):
    x = impulse(g)
    assert_allclose(gt.filter_signal(g, x, SMOOTH["steep"]), gt.regularize(g, x, 999), 0, 1e-10)


def test_a_typed_high_pass_and_the_low_pass_sum_to_the_input():
    for g in (path(80), expander(6000)):
        low = gt.filter_signal(g, noise(g), lambda x: gt.wiener_response(x, 7))
        high = gt.filter_signal(g, noise(g), lambda x: 7 * x / (1 + 7 * x))
        assert_allclose(low + high, noise(g), atol=1e-8)


@pytest.mark.parametrize("size", [30, 400])
def test_filters_and_frequencies_agree_with_pygsp(size):
    g = random_graph(0, size, density=5 / size)
    peer = pygsp.graphs.Graph(g.adjacency.toarray(), lap_type="normalized")
    peer.compute_fourier_basis()
    x, heat = noise(g), pygsp.filters.Heat(peer, scale=5 * peer.lmax).filter(noise(g), "exact")
    assert_allclose(gt.filter_signal(g, x, SMOOTH["heat"]), heat, atol=1e-9)
    root = np.sqrt(g.degrees)
    assert_allclose(heat_scores(g, root * x, 5) / root, heat, atol=1e-9)
    wiener = pygsp.filters.Filter(peer, SMOOTH["steep"]).filter(x, "exact")
    assert_allclose(gt.regularize(g, x, 999), wiener, atol=1e-9)
    for expected in (peer.gft(x), textbook.fourier(dense_laplacian(g), x)):
        assert_allclose(np.abs(gt.fourier(g, x)), np.abs(expected), atol=1e-8)


@pytest.mark.parametrize("size", [30, 400])
def test_the_combinatorial_laplacian_agrees_with_pygsp(size):
    g, kind = random_graph(0, size, density=5 / size), {"laplacian": "combinatorial"}
    peer, x = pygsp.graphs.Graph(g.adjacency.toarray()), noise(g)
    peer.compute_fourier_basis()
    heat = pygsp.filters.Filter(peer, SMOOTH["heat"]).filter(x, "exact")
    assert_allclose(gt.filter_signal(g, x, SMOOTH["heat"], **kind), heat, atol=1e-9)
    assert_allclose(np.abs(gt.fourier(g, x, **kind)), np.abs(peer.gft(x)), atol=1e-8)
    assert_allclose(gt.inverse_fourier(g, gt.fourier(g, x, **kind), **kind), x)


@pytest.mark.parametrize("size", [20, 500])
def test_one_expansion_serves_many_responses(size):
    g, alphas = islands(size), np.geomspace(0.01, 1000, 7)
    x = noise(g, 2)
    expected = np.stack([gt.regularize(g, x, alpha) for alpha in alphas], axis=-1)
    ready = expand(g, x)
    for few in (slice(3), slice(5), slice(None), 5, 0):
        found = ready.filtered(lambda w, few=few: gt.wiener_response(w, alphas[few]))
        assert_allclose(found, expected[..., few], atol=1e-8)


@pytest.mark.parametrize("g", [nx.star_graph(400), nx.empty_graph(400), nx.cycle_graph(400)])
def test_signals_with_few_frequencies(g):
    g = gt.Graph(g)
    x = np.c_[np.zeros(len(g)), np.sqrt(g.degrees), impulse(g), (-1) ** np.arange(len(g))]
    assert_allclose(gt.filter_signal(g, x, SMOOTH["steep"]), gt.regularize(g, x, 999), atol=1e-9)


def test_ideal_filters_on_a_graph_too_large_for_its_spectrum():
    g = gt.Graph(nx.cycle_graph(6000))
    slow, quick = np.cos(np.outer([3, 900], np.arange(6000)) * 2 * np.pi / 6000)
    assert_allclose(gt.filter_signal(g, slow + quick, lambda x: x < 1e-4), slow, atol=1e-8)
    assert_allclose(gt.filter_signal(g, slow + quick, lambda x: x > 1e-4), quick, atol=1e-8)
    for name in ("relative", "by position"):
        with pytest.raises(ValueError, match="Use a smooth one"):
            gt.filter_signal(g, noise(g), ROUGH[name])


def test_a_response_that_no_sample_meets_is_not_taken_for_zero():
    g = islands(6000)
    with pytest.raises(ValueError, match="Use a smooth one"):
        gt.filter_signal(g, noise(g), ROUGH["one eigenvalue"])


@pytest.mark.parametrize("size", [10, 400])
def test_responses_for_one_number_and_gains_by_position(size):
    g = islands(size)
    x, heat = noise(g), dense_filter(g, SMOOTH["heat"])
    assert_allclose(gt.filter_signal(g, x, lambda w: math.exp(-5 * w)), heat @ x, atol=1e-8)
    gains = SMOOTH["heat"](gt.spectrum(islands(size)).eigenvalues)
    assert_allclose(gt.filter_signal(g, x, gains), heat @ x, atol=1e-8)


@given(graphs(connected=False))
def test_the_transform_keeps_energy_and_inverts(g):
    coefficients = gt.fourier(g, noise(g))
    assert np.linalg.norm(coefficients) == pytest.approx(np.linalg.norm(noise(g)))
    assert_allclose(gt.inverse_fourier(g, coefficients), noise(g), atol=1e-12)
    assert_allclose(gt.fourier(g, noise(g), count=2), coefficients[:2], atol=1e-12)


@each_awkward_graph
def test_awkward_graphs(g):
    found = gt.filter_signal(g, np.eye(len(g)), SMOOTH["heat"])
    assert_allclose(found, dense_filter(g, SMOOTH["heat"]), atol=1e-12)
    assert_allclose(gt.inverse_fourier(g, gt.fourier(g, noise(g))), noise(g))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (lambda x: 1 / x, "inf at eigenvalue 0"),
        (lambda x: x[:2], "one gain for each"),
        (lambda x: None, "real numbers"),
        (lambda x: 1j * x, "real numbers"),
        ("heat", "not a function"),
    ],
)
@pytest.mark.parametrize("size", [5, 400])
def test_bad_responses_are_named(size, response, message):
    with pytest.raises((ValueError, TypeError), match=message):
        gt.filter_signal(path(size), np.ones(size), response)


def test_too_few_coefficients_are_named():
    with pytest.raises(ValueError, match="each of the 5 frequencies"):
        gt.inverse_fourier(path(5), [1, 2])


@pytest.mark.parametrize(
    "work",
    [
        lambda g, **p: gt.random_walk(g, 0, 10, **p),
        lambda g, **p: gt.landing_probabilities(g, 0, 10, **p),
        lambda g, **p: gt.spectrum(g, count=3, **p).eigenvalues,
        lambda g, **p: gt.filter_signal(g, noise(g), SMOOTH["heat"], **p),
        lambda g, **p: gt.filter_signal(g, noise(g), SMOOTH["steep"], **p),
        lambda g, **p: gt.regularize(g, noise(g), 9, **p),
        lambda g, **p: gt.regularize(g, noise(g), 999, **p),
        lambda g, **p: gt.inpaint(g, {0: 1, 5: 2}, **p),
        lambda g, **p: gt.recover(g, noise(g), bandwidth=9, **p),
        lambda g, **p: heat_scores(g, noise(g), **p),
        lambda g, **p: diffusion.wiener_signal(g, **p),
        lambda g, **p: diffusion.sinkhorn(g, loops=1, **p).degrees,
    ],
)
def test_long_work_reports_progress_and_can_be_stopped(work):
    def stop(_):
        raise KeyboardInterrupt

    g, shares = expander(700), []
    with pytest.raises(KeyboardInterrupt):
        work(g, progress=stop)
    assert_allclose(work(g, progress=shares.append), work(expander(700)))
    assert 0 <= min(shares) <= max(shares) <= 1
