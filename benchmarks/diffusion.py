"""Filters, inpainting, walks and spectra, beside PyGSP and SciPy."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.sparse.linalg import cg, eigsh

import gsptutor as gt
from benchmarks.shapes import random_graph
from benchmarks.timing import Row, compare


def run() -> Iterable[Row]:
    for name in ("cora", "pubmed"):
        yield from filters(gt.datasets.load(name))
    yield from inpainting()
    yield walk()
    yield from spectra()


def filters(g):
    """PyGSP gets the lowest order that is as accurate, and its set-up is not timed."""
    import pygsp

    # PyGSP warns of loops, so both sides go without.
    g = gt.Graph(g.adjacency - sparse.diags_array(g.adjacency.diagonal()), name=g.name)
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
        row = compare(f"{work}, {g.name}", fresh, peers, note=f"PyGSP at order {order}")
        return replace(row, goal=2 if row.peer_later > 0.01 else None)

    def heat(w):
        return np.exp(-5 * w)

    def wiener(alpha):
        return lambda w: 1 / (1 + alpha * w)

    for work, response in {"heat": heat, "α = 10": wiener(10), "α = 999": wiener(999)}.items():
        ours = partial(gt.filter_signal, signal=x, response=response)
        yield beside_pygsp(f"filter_signal, {work}", ours, response)
    yield beside_pygsp("regularize, α = 10", partial(gt.regularize, signal=x, alpha=10), wiener(10))


def inpainting(size=100_000):
    """A tenth of the nodes are sampled. PyGSP factorises at α = 0, and iterates otherwise.

    Its iteration has no tolerance to set, so SciPy's, which it calls, is given the loosest one that
    is as accurate, or right to 1e-11. Its factors of a random graph would not fit in memory.
    """
    import pygsp

    rng = np.random.default_rng(0)
    plane = gt.neighbour_graph(rng.random((size, 2)), 8).largest_component()
    half = sparse.triu(random_graph(size, 5 * size), 1)  # PyGSP warns of loops.
    mixed = gt.Graph(half + half.T)
    for name, g, alpha in [("plane", plane, 0), ("plane", plane, 1), ("random graph", mixed, 1)]:
        peer = pygsp.graphs.Graph(g.adjacency.copy())
        x, is_sampled = rng.normal(size=len(g)), rng.random(len(g)) < 0.1
        ours = partial(gt.inpaint, g, np.where(is_sampled, x, np.nan), alpha)

        def theirs(rtol, arguments=(peer, x * is_sampled, is_sampled, alpha)):
            with patch("scipy.sparse.linalg.cg", partial(cg, rtol=rtol)):
                return pygsp.learning.regression_tikhonov(*arguments)

        exact = theirs(1e-16)
        error = max(np.abs(ours() - exact).max(), 1e-11)
        assert error < 1e-9
        rtol = next(t for t in 0.1 ** np.arange(10, 17) if np.abs(theirs(t) - exact).max() <= error)
        work = f"inpaint, α = {alpha}, {name} of {len(g):,}"
        yield compare(work, ours, {"PyGSP": partial(theirs, rtol)}, goal=2)


def walk():
    g, steps = gt.datasets.load("cora"), 100_000
    rows = g.adjacency.indptr[1:-1]
    neighbours = np.split(g.adjacency.indices, rows)
    chances = [weights / weights.sum() for weights in np.split(g.adjacency.data, rows)]

    def loop():
        rng, visited = np.random.default_rng(0), [0]
        for _ in range(steps):
            visited.append(rng.choice(neighbours[visited[-1]], p=chances[visited[-1]]))

    ours = partial(gt.random_walk, g, g.nodes[0], steps)
    return compare("random_walk, 100,000 steps, cora", ours, {"Generator.choice": loop}, goal=5)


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
