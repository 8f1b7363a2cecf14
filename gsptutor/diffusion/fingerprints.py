"""Fingerprints: the likeness between nodes that the defaults of select and classify share.

A node's fingerprint is its row of Φ = (Ln + tI)⁻¹ (I - Ln/2)²: two lazy steps, then PageRank. Nodes
of one community have fingerprints that point the same way. The constant mode is in every
fingerprint and would make them all alike, so it is turned down to the level of the other modes.
"""

from typing import Any

import numpy as np
from numpy.polynomial import chebyshev
from scipy import sparse

from gsptutor.diffusion.arguments import MAX_ENTRIES
from gsptutor.diffusion.converged import regularize
from gsptutor.graph.core import Graph
from gsptutor.graph.hops import farthest
from gsptutor.graph.operators import laplacian, normalized_adjacency, walk_weights
from gsptutor.graph.progress import part
from gsptutor.graph.types import Floats, Progress, Sparse

#: The t of Φ on all but long graphs. It is PageRank with damping 1/(1 + t).
LEAK = 0.03
#: The constant mode's energy, as a multiple of a typical mode's.
CONSTANT_SHARE = 1.5
#: Up to this many hops Φ is a polynomial. Further than that, solving is quicker.
POLYNOMIAL_REACH = 50
#: Columns that are filtered together.
BLOCK = 16
#: Rows of a product that stay in the processor's cache together.
STRIPE = 2**17


def leak(reach: float) -> float:
    """Return a t so small that a fingerprint, which fades as e^(-hops √2t), lasts ``reach`` hops.

    >>> leak(5), leak(100)
    (0.03, 0.0012)
    """
    return min(LEAK, 12 / max(reach, 1) ** 2)


def response(eigenvalues: Floats, reach: float) -> Floats:
    """Return Φ's gain at each frequency ω²: (1 - ω²/2)² / (ω² + t)."""
    return (1 - eigenvalues / 2) ** 2 / (eigenvalues + leak(reach))


def apply_filter(g: Graph, x: Floats, reach: float, progress: Progress | None = None) -> None:
    """Replace the columns of x by Φ x, to about a thousandth.

    >>> x = np.eye(3)
    >>> apply_filter(gt.Graph(nx.path_graph(3)), x, reach=2)
    >>> x[0].round(1)
    array([ 8.4, 11.8,  8.2])
    """
    # On a huge graph the time goes in waiting for memory, and single precision halves that.
    dtype = np.float32 if len(g) > STRIPE and reach <= POLYNOMIAL_REACH else x.dtype
    t, twice = leak(reach), _in_stripes(normalized_adjacency(g), dtype) * 2
    degree = int(7 / (2 * leak(min(reach, POLYNOMIAL_REACH))) ** 0.5)
    points = chebyshev.chebpts1(degree + 1)
    series = chebyshev.chebfit(points, response(1 - points, reach), degree).astype(dtype)
    # A solve holds four copies of its columns, and refuses too many.
    width = BLOCK if reach <= POLYNOMIAL_REACH else min(BLOCK, MAX_ENTRIES // (4 * len(g)) or 1)
    for first in range(0, x.shape[1], width):
        if progress:
            progress(first / x.shape[1])
        before = np.ascontiguousarray(x[:, first : first + width], dtype)
        if reach > POLYNOMIAL_REACH:
            total = regularize(g, before, 1 / t) / t
            for _ in range(2):
                total = total / 2 + twice @ total / 4
        else:
            # Chebyshev polynomials of A = I - Ln: T_(k+1) = 2 A T_k - T_(k-1).
            term = twice @ before / 2
            total = series[0] * before + series[1] * term
            for weight in series[2:]:
                after = twice @ term
                after -= before
                total += np.multiply(after, weight, out=before)
                before, term = term, after
        x[:, first : first + width] = total


def _in_stripes(symmetric: Sparse, dtype: Any) -> sparse.coo_array:
    """List the entries so that a product reads its input in order, and writes to one stripe."""
    entries = symmetric.tocoo().T
    order = np.argsort((entries.row // STRIPE).astype(np.int16), kind="stable")
    places = entries.row[order], entries.col[order]
    return sparse.coo_array((entries.data.astype(dtype)[order], places), shape=entries.shape)


def fingerprints(g: Graph, rank: int, seed: int = 0, progress: Progress | None = None) -> Floats:
    """Return a connected graph's fingerprints as unit rows, so that products are cosines.

    They are exact if ``rank`` is at least the number of nodes. Otherwise they keep ``rank``
    directions, found by filtering random signals.

    >>> rows = fingerprints(gt.Graph(nx.barbell_graph(5, 0)), rank=10)
    >>> (rows[[1, 9]] @ rows[0]).round(1)
    array([1. , 0.1])
    """
    degrees = walk_weights(g)[1]
    constant = np.sqrt(degrees / degrees.sum())
    end, _ = farthest(g.adjacency, int(degrees.argmax()))
    radius = farthest(g.adjacency, end)[1] / 2
    if rank >= len(g):
        eigenvalues, rows = np.linalg.eigh(laplacian(g, normalized=True).toarray())
        rows -= np.outer(constant, constant @ rows)
        rows *= response(eigenvalues, radius)
    else:
        # Solving for many signals is quick only on graphs that are far longer than wide.
        reach = radius if radius > 2 * len(g) ** 0.5 else min(radius, POLYNOMIAL_REACH)
        rows = _sketch(g, constant, rank, reach, seed, progress)
    # A typical mode's energy is the mean of the modes' energies, each weighted by itself.
    gram = rows.T @ rows
    level = CONSTANT_SHARE * np.vdot(gram, gram) / np.trace(gram)
    rows = np.column_stack([rows, level**0.5 * constant]).astype(float, copy=False)
    rows /= np.sqrt(np.einsum("nr,nr->n", rows, rows))[:, None]
    return rows


def _sketch(
    g: Graph, constant: Floats, rank: int, reach: float, seed: int, progress: Progress | None
) -> Floats:
    """Return Φ Q, where Q is an orthonormal basis of filtered noise without the constant mode."""
    rows = np.random.default_rng(seed).standard_normal((len(g), rank), dtype=np.float32)
    constant = constant.astype(np.float32)
    rows -= np.outer(constant, constant @ rows)
    apply_filter(g, rows, reach, part(progress, 0, 2))
    energies, directions = np.linalg.eigh((rows.T @ rows).astype(float))
    # Single precision cannot tell weaker directions from rounding.
    is_sound = energies > 1e-6 * energies[-1]
    rows = rows @ (directions[:, is_sound] / np.sqrt(energies[is_sound])).astype(np.float32)
    rows -= np.outer(constant, constant @ rows)
    apply_filter(g, rows, reach, part(progress, 1, 2))
    return np.asarray(rows)
