"""The signal model for which the regularised kernel is the best linear filter.

The signal has power s²/ω² at frequency ω², with s = 1, and the noise is white with variance n².
The Wiener gain, signal power over total power, is then 1/(1 + α ω²) with α = n²/s² = 1/SNR.
"""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.arguments import real_array
from gsptutor.diffusion.solver import solve_held
from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import as_graph
from gsptutor.graph.parts import first_largest, group_means
from gsptutor.graph.progress import watched
from gsptutor.graph.types import Floats, GraphLike


def wiener_response(eigenvalues: Any, alpha: Any) -> Floats:
    """Return the gains 1/(1 + α ω²), where ω² are eigenvalues of the normalised Laplacian.

    A list of R alphas gives one column for each.

    Twin: ``gt.textbook.wiener_response``.

    >>> gt.wiener_response([0, 1, 2], alpha=1.5)
    array([1.  , 0.4 , 0.25])
    """
    products = np.multiply.outer(_frequencies(eigenvalues), real_array(alpha, "alpha", 0))
    return np.asarray(1 / (1 + products))


@watched
def wiener_signal(g: GraphLike, seed: int = 0, *, laplacian: str = "normalized") -> Floats:
    """Draw a signal whose Fourier coefficients are independent, with variance 1/ω², or 0 at ω = 0.

    No spectrum is needed. A random flow along each edge leaves a surplus b at the nodes, with
    covariance L. So the solution of L v = b has covariance L⁺. That is the signal if ``laplacian``
    is "combinatorial", and otherwise the signal is D^1/2 v.

    Twin: ``gt.textbook.wiener_covariance``.

    >>> g = nx.karate_club_graph()
    >>> bool(abs(gt.fourier(g, wiener_signal(g))[0]) < 1e-12)
    True
    """
    graph = as_graph(g).to_undirected()
    flat = operators.flat_signal(graph, normalized=operators.is_normalized(laplacian))
    size, parts = len(graph), graph.components
    edges = sparse.triu(graph.adjacency, 1, format="coo")
    # A stream of its own, so that noise drawn with the same seed is independent of the signal.
    rng = np.random.default_rng(check_count(seed, "seed")).spawn(1)[0]
    flows = rng.normal(0, np.sqrt(edges.data))
    surplus = np.bincount(edges.row, flows, size) - np.bincount(edges.col, flows, size)
    # L fixes v only up to a constant on each component, so hold the heaviest node of each at zero.
    v = solve_held(operators.laplacian(graph), first_largest(graph, graph.degrees), surplus)
    return np.asarray(flat * (v - group_means(v, flat**2, parts)[parts]))


def expected_error(eigenvalues: Any, alphas: Any, noise: float) -> Floats:
    """Return the model's mean squared error per node after filtering, for each α.

    ``noise`` is the standard deviation n, and ``eigenvalues`` is the whole spectrum. A gain g loses
    (1 - g)²/ω² of signal and lets in g² n² of noise, which sum to (α² ω² + n²) g².

    Twin: ``gt.textbook.expected_error``.

    >>> expected_error([0, 1, 2], [0, 4, 100], noise=2).round(2)
    array([4.  , 1.75, 1.83])
    """
    frequencies, alphas = _frequencies(eigenvalues).ravel(), real_array(alphas, "alphas", 0)
    noise = check_number(noise, "noise", 0)
    if not frequencies.size:
        raise ValueError("eigenvalues is empty. Pass gt.spectrum(g).eigenvalues.")
    gains = wiener_response(frequencies, alphas)
    errors = (np.multiply.outer(frequencies, alphas**2) + noise**2) * gains**2
    return np.asarray(errors.mean(axis=0))


def _frequencies(eigenvalues: Any) -> Floats:
    """Other eigensolvers return zero as a tiny negative number."""
    return real_array(eigenvalues, "eigenvalues", -1e-8).clip(0)
