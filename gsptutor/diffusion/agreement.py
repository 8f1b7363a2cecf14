"""Four descriptions of the regularised kernel, each computed in its own way."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from gsptutor.diffusion.converged import degree_powers
from gsptutor.diffusion.filters import hop_sum, pagerank_filter
from gsptutor.diffusion.polynomial import interpolating_polynomial
from gsptutor.diffusion.transform import fourier, inverse_fourier
from gsptutor.diffusion.wiener import wiener_response
from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.operators import normalized_adjacency, walk_weights
from gsptutor.graph.progress import stage, watched
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.graph.values import node_numbers

#: The walk is summed hop by hop, and needs some 40 α hops.
MAX_ALPHA = 1000


@dataclass(frozen=True, eq=False, repr=False)
class FourWays:
    """One filtered signal, found four times."""

    optimisation: Floats
    walk: Floats
    spectral: Floats
    polynomial: Floats

    @property
    def gap(self) -> float:
        """The largest difference between two answers at any node, over the largest value."""
        answers = np.array([self.optimisation, self.walk, self.spectral, self.polynomial])
        return float(np.ptp(answers, axis=0).max() / (np.abs(answers).max() or 1))

    def __repr__(self) -> str:
        verdict = "agree to 8 digits" if self.gap < 1e-8 else f"differ by {self.gap:.0e}"
        return f"The optimisation, the walk, the spectral filter and the polynomial {verdict}"


@watched
def four_ways(g: GraphLike, signal: Any, alpha: float, *, sigma: float = 0.5) -> FourWays:
    """Compute ``regularize(g, signal, alpha, sigma=sigma)`` in four independent ways.

    - optimisation: minimise Σ_i d_i^(2σ-1) (f_i - y_i)² + α Σ_ij w_ij (d_i^(σ-1) f_i -
      d_j^(σ-1) f_j)², with each edge once.
    - walk: D^-σ Σ_k (1 - h) h^k S^k D^σ y, which is PageRank with damping h = α/(1 + α).
    - spectral: D^(1/2-σ) U (I + αΛ)⁻¹ Uᵀ D^(σ-1/2) y.
    - polynomial: D^(1/2-σ) p(D^-1/2 W D^-1/2) D^(σ-1/2) y.

    For doubly stochastic weights D = I, and all the scalings drop out.

    >>> four_ways(nx.karate_club_graph(), np.arange(34), alpha=9, sigma=0)
    The optimisation, the walk, the spectral filter and the polynomial agree to 8 digits
    """
    graph = as_graph(g).to_undirected()
    alpha, sigma = check_number(alpha, "alpha", 0, MAX_ALPHA), check_number(sigma, "sigma")
    y = node_numbers(graph, signal, "signal")
    with stage(0, 0.8):
        gains = wiener_response(spectrum(graph).eigenvalues, alpha)
    powers, scale = degree_powers(graph, sigma), degree_powers(graph, sigma - 0.5)
    hops = pagerank_filter(alpha / (1 + alpha))
    polynomial = interpolating_polynomial(graph, alpha)
    return FourWays(
        optimisation=_minimiser(graph, scale * y, alpha) / scale,
        walk=hop_sum(graph, powers * y, hops) / powers,
        spectral=inverse_fourier(graph, gains * fourier(graph, scale * y)) / scale,
        polynomial=polynomial(normalized_adjacency(graph), scale * y) / scale,
    )


def _minimiser(graph: Graph, target: Floats, alpha: float) -> Floats:
    """Minimise ‖z - target‖² + α Σ w_ij (z_i/√d_i - z_j/√d_j)² by least squares.

    This is the objective of ``four_ways`` in the variable z = D^(σ-1/2) f.
    """
    weights, degrees = walk_weights(graph)
    edges = sparse.triu(weights, 1, format="coo")
    at_node = sparse.csr_array(sparse.diags_array(degrees**-0.5))
    slopes = sparse.diags_array(np.sqrt(alpha * edges.data)) @ (
        at_node[edges.row] - at_node[edges.col]
    )
    terms = sparse.vstack([sparse.eye_array(len(graph)), slopes], format="csr")
    wanted = np.r_[target, np.zeros(edges.nnz)]
    return lsqr(terms, wanted, atol=1e-15, btol=1e-15, iter_lim=10_000)[0]
