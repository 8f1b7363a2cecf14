"""Walks, diffusions, spectra and filters, beside PyGSP and SciPy."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.sparse.linalg import cg, eigsh

import gsptutor as gt
from benchmarks.timing import Row, compare
from gsptutor import diffusion

ALPHAS = np.geomspace(0.01, 1000, 61)


def run() -> Iterable[Row]:
    for name in ("karate", "cora", "pubmed"):
        g = gt.datasets.load(name)
        yield from filters(name, g)
        yield from others(name, g)
    yield walk()
    yield from spectra()
    yield from solves()


def filters(name, g):
    """PyGSP gets the lowest order that is as accurate, and its set-up is not timed."""
    import pygsp

    # PyGSP warns of loops, so both sides go without.
    g = gt.Graph(g.adjacency - sparse.diags_array(g.adjacency.diagonal()))
    peer = pygsp.graphs.Graph(g.adjacency.copy(), lap_type="normalized")
    peer.estimate_lmax()
    x = np.random.default_rng(0).normal(size=len(g))

    def beside_pygsp(work, ours, responses):
        bank, wanted = pygsp.filters.Filter(peer, responses), ours(gt.Graph(g))
        order = 8
        while np.abs(bank.filter(x, order=order) - wanted).max() > 1e-9:
            order += 1 + order // 8
            assert order < 2000, f"PyGSP disagrees on {work}"
        peers = {"PyGSP": partial(bank.filter, x, order=order)}
        fresh = partial(ours, gt.Graph(g))
        kept = (
            "; our later calls reuse the spectrum" if name == "karate" and "filter" in work else ""
        )
        note = f"PyGSP at order {order}{kept}"
        return compare(f"{work}, {name}", fresh, peers, goal=2, note=note)

    def heat(w):
        return np.exp(-5 * w)

    def wiener(alpha):
        return lambda w: 1 / (1 + alpha * w)

    for work, response in {"heat": heat, "α = 10": wiener(10), "α = 999": wiener(999)}.items():
        ours = partial(gt.filter_signal, signal=x, response=response)
        yield beside_pygsp(f"filter_signal, {work}", ours, response)
    yield beside_pygsp("regularize, α = 10", partial(gt.regularize, signal=x, alpha=10), wiener(10))
    sweep = partial(gt.wiener_response, alpha=ALPHAS)
    yield compare(f"expand, 61 alphas, {name}", lambda: diffusion.expand(g, x).filtered(sweep))


def others(name, g):
    start, x = g.nodes[0], np.eye(len(g), 3)
    calls = {
        "landing_probabilities, 100 steps": lambda: gt.landing_probabilities(g, start, 100),
        "walk_positions, 1,000 x 100": lambda: diffusion.walk_positions(g, start, 100, 1000),
        "stationary_distribution": lambda: diffusion.stationary_distribution(g, start),
        "diffuse, 10 hops": lambda: gt.diffuse(g, start, gt.pagerank_filter(0.9, 10)),
        "pagerank_scores": lambda: diffusion.pagerank_scores(g, x),
        "heat_scores": lambda: diffusion.heat_scores(g, x),
        "wiener_signal": lambda: diffusion.wiener_signal(g),
        "sinkhorn": lambda: diffusion.sinkhorn(g, loops=1),
    }
    if name != "pubmed":
        # The spectrum is found once here, and is timed in its own row.
        gt.spectrum(g)
        calls["fourier and back"] = lambda: gt.inverse_fourier(g, gt.fourier(g, x))
        calls["interpolating_polynomial"] = lambda: diffusion.interpolating_polynomial(g, 9)
        calls["four_ways"] = lambda: diffusion.four_ways(g, x[:, 0], 9)
    for work, call in calls.items():
        yield compare(f"{work}, {name}", call)


def walk():
    g, steps = gt.datasets.load("cora"), 1_000_000
    rows = g.adjacency.indptr[1:-1]
    neighbours = np.split(g.adjacency.indices, rows)
    chances = [weights / weights.sum() for weights in np.split(g.adjacency.data, rows)]

    def loop():
        rng, visited = np.random.default_rng(0), [0]
        for _ in range(steps):
            visited.append(rng.choice(neighbours[visited[-1]], p=chances[visited[-1]]))

    ours = partial(gt.random_walk, g, g.nodes[0], steps)
    return compare("random_walk, a million steps, cora", ours, {"Generator.choice": loop}, goal=5)


def spectra():
    """Each call gets a new graph, so none finds a kept spectrum."""
    import pygsp

    cora, pubmed = gt.datasets.load("cora"), gt.datasets.load("pubmed")
    answers = {}

    def full():
        answers["full"] = gt.spectrum(cora.adjacency).eigenvalues

    def pygsp_full():
        peer = pygsp.graphs.Graph(cora.adjacency.copy(), lap_type="normalized")
        peer.compute_fourier_basis()
        assert_allclose(peer.e, answers["full"], atol=1e-10)

    def lowest():
        answers["lowest"] = gt.spectrum(pubmed.adjacency, count=50).eigenvalues

    def scipy_lowest():
        values = eigsh(gt.laplacian(pubmed, normalized=True), 50, which="SA")[0]
        # SciPy may miss the zero, so each of ours need only be among its values.
        assert np.abs(values - answers["lowest"][1:, None]).min(axis=1).max() < 1e-10

    yield compare("spectrum, cora", full, {"PyGSP": pygsp_full})
    yield compare("spectrum, lowest 50, pubmed", lowest, {"SciPy eigsh": scipy_lowest})


def solves():
    size, rng = 100_000, np.random.default_rng(0)
    ends = rng.integers(size, size=(2, 5 * size))
    shapes = {
        "random graph": sparse.csr_array((np.ones(5 * size), ends), shape=(size, size)),
        "path": sparse.eye_array(size, k=1),
    }
    b = rng.normal(size=size)
    for name, weights in shapes.items():
        matrix = gt.laplacian(weights + weights.T) + 1e-4 * sparse.eye_array(size)
        jacobi = sparse.diags_array(1 / matrix.diagonal())
        ours, peer = (
            partial(diffusion.solve, matrix, b),
            partial(cg, matrix, b, rtol=1e-13, M=jacobi),
        )
        yield compare(f"solve, {name} of 100,000", ours, {"SciPy cg": peer})
        assert_allclose(ours(), peer()[0], atol=1e-7)
