"""Fingerprints: the likeness between nodes that the defaults of select and classify share.

A node's fingerprint is its row of Φ = (Ln + tI)⁻¹ (I - Ln/2)²: two lazy steps, then PageRank. Nodes
of one community have fingerprints that point the same way, once the constant mode is taken out.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from gsptutor.graph.core import Graph
from gsptutor.graph.factors import is_mesh, is_thin
from gsptutor.graph.hops import farthest
from gsptutor.graph.operators import laplacian, normalized_adjacency, walk_weights
from gsptutor.graph.products import chebyshev_points, chebyshev_series, chebyshev_terms
from gsptutor.graph.progress import report, stage, track
from gsptutor.graph.solver import mesh_multigrid, solver_for
from gsptutor.graph.types import Floats, Sparse

#: The t of Φ on all but long graphs. It is PageRank with damping 1/(1 + t).
LEAK = 0.02
#: Up to this many hops Φ is a polynomial. Further than that, solving is quicker.
POLYNOMIAL_REACH = 50
#: Columns that are filtered together, and rows of a product that fit in the processor's cache.
BLOCK, STRIPE = 16, 2**17

#: A function that replaces the columns of x by Φ x, to save memory, and returns x.
type Filter = Callable[[Floats], Floats]


def leak(reach: float) -> float:
    """Return a t so small that a fingerprint, which fades as e^(-hops √2t), lasts ``reach`` hops.

    >>> leak(5), leak(100)
    (0.02, 0.0012)
    """
    return min(LEAK, 12 / max(reach, 1) ** 2)


def response(eigenvalues: Floats, t: float) -> Floats:
    """Return Φ's gain at each frequency ω²: (1 - ω²/2)² / (ω² + t)."""
    return (1 - eigenvalues / 2) ** 2 / (eigenvalues + t)


def fingerprint_filter(g: Graph, reach: float) -> Filter:
    """Return Φ, right to about a thousandth. Twin: ``gt.textbook.fingerprint_filter``.

    >>> fingerprint_filter(gt.Graph(nx.path_graph(3)), reach=2)(np.eye(3))[0].round()
    array([13., 18., 12.])
    """
    t = leak(reach)
    if reach > POLYNOMIAL_REACH:
        return _by_solving(g, t)
    return _by_polynomial(g, response(1 - chebyshev_points(int(5 / t**0.5)), t))


def _by_solving(g: Graph, t: float) -> Filter:
    # Ln + tI = D^-1/2 (L + tD) D^-1/2.
    degrees, adjacency = walk_weights(g)[1], normalized_adjacency(g)
    system, roots = sparse.csr_array(laplacian(g) + sparse.diags_array(t * degrees)), degrees**0.5
    solve = _multigrid(system) if _is_huge_mesh(g) else solver_for(system)

    def apply(x: Floats) -> Floats:
        for k in track(range(x.shape[1])):
            column = roots * solve(roots * x[:, k])
            column = (column + adjacency @ column) / 2
            x[:, k] = (column + adjacency @ column) / 2
        return x

    return apply


def _is_huge_mesh(g: Graph) -> bool:
    """Tell a mesh that is too large for elimination."""
    return len(g) > STRIPE and not is_thin(g.adjacency) and is_mesh(g.adjacency)


def _multigrid(system: Sparse) -> Callable[[Floats], Floats]:
    """Solve to five digits, which on a mesh takes a handful of cycles."""
    levels = mesh_multigrid(system)
    return lambda b: levels.solve(b, tol=1e-5, accel="cg", callback=lambda _: report(0))


def _by_polynomial(g: Graph, gains: Floats) -> Filter:
    """Return the polynomial of I - Ln that has these gains at the Chebyshev points."""
    # On a huge graph the time goes in waiting for memory. Single precision halves that, and with
    # the entries in this order a product reads its input in order and writes to one stripe.
    entries = normalized_adjacency(g).tocoo().T
    order = np.argsort((entries.row // STRIPE).astype(np.int16), kind="stable")
    values = entries.data[order].astype(np.float32 if len(g) > STRIPE else float)
    matrix = sparse.coo_array((values, (entries.row[order], entries.col[order])), entries.shape)
    series = chebyshev_series(gains).tolist()

    def apply(x: Floats) -> Floats:
        dtype = np.float32 if len(g) > STRIPE else x.dtype
        for first in track(range(0, x.shape[1], BLOCK)):
            block = np.ascontiguousarray(x[:, first : first + BLOCK], dtype)
            terms = chebyshev_terms(matrix.astype(dtype, copy=False), block)
            total = np.zeros_like(block)
            for k, weight in enumerate(series):
                report(k / len(series))
                total += weight * next(terms)
            x[:, first : first + BLOCK] = total
        return x

    return apply


def fingerprints(g: Graph, rank: int, seed: int = 0) -> Floats:
    """Return a connected graph's fingerprints as unit rows, so that their products are cosines.

    They are exact if ``rank`` is at least the number of nodes. Otherwise they keep ``rank``
    directions, found by filtering random signals. Twin: ``gt.textbook.fingerprint_cosines``.

    >>> rows = fingerprints(gt.Graph(nx.barbell_graph(5, 0)), rank=10)
    >>> (rows[[1, 9]] @ rows[0]).round(1)
    array([ 1., -1.])
    """
    constant = np.sqrt(g.degrees / g.degrees.sum())
    end, _ = farthest(g.adjacency, int(g.degrees.argmax()))
    radius = farthest(g.adjacency, end)[1] / 2
    if rank >= len(g):
        eigenvalues, rows = np.linalg.eigh(laplacian(g, normalized=True).toarray())
        rows -= np.outer(constant, constant @ rows)
        rows *= response(eigenvalues, leak(radius))
    else:
        # Solving for many signals is quick only on strips and meshes.
        if radius > POLYNOMIAL_REACH and not (is_thin(g.adjacency) or _is_huge_mesh(g)):
            radius = POLYNOMIAL_REACH
        rows = _sketch(g, radius, constant.astype(np.float32), rank, seed)
    # Nothing is left of the fingerprint of a star's centre. A trace of the constant mode stays,
    # so that such a node is like itself and no other.
    rows = np.column_stack([rows, (1e-8 * constant).astype(rows.dtype)])
    rows /= np.sqrt(np.einsum("nr,nr->n", rows, rows, dtype=float))[:, None]
    return rows


def _sketch(g: Graph, reach: float, constant: Floats, rank: int, seed: int) -> Floats:
    """Return Φ Q, where Q is an orthonormal basis of filtered noise without the constant mode."""
    rows = np.random.default_rng(seed).standard_normal((len(constant), rank), dtype=np.float32)
    rows -= np.outer(constant, constant @ rows)
    phi = fingerprint_filter(g, reach)
    with stage(0, 0.5):
        if len(g) > STRIPE and reach <= POLYNOMIAL_REACH:
            # Among so many modes Φ is too gentle to bring out the lowest. 30 lazy steps do.
            _by_polynomial(g, ((1 + chebyshev_points(30)) / 2) ** 30)(rows)
        else:
            phi(rows)
    energies, directions = np.linalg.eigh((rows.T @ rows).astype(float))
    # Single precision cannot tell weaker directions from rounding.
    is_sound = energies > 1e-6 * energies[-1]
    rows = rows @ (directions[:, is_sound] / np.sqrt(energies[is_sound])).astype(np.float32)
    rows -= np.outer(constant, constant @ rows)
    with stage(0.5, 1):
        return phi(rows)
