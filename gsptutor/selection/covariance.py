"""The inverse of a sparse positive definite matrix, kept in far less than N x N numbers.

Nodes with few neighbours are eliminated in rounds, as in a Kron reduction, and only the core that
is left is inverted. Then A⁻¹ = X Xᵀ + T K Tᵀ, where X and T are sparse and K is the core's inverse.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import linalg, sparse

from gsptutor.graph.checks import check_size
from gsptutor.graph.types import Floats, Ints, Progress, Sparse
from gsptutor.selection.filter_rows import blocks

#: The most nodes that may be left in the dense core.
MAX_CORE = 8000
#: A core this small is inverted as it is.
SMALL_CORE = 400
#: Eliminating a node joins all its neighbours, so nodes with more than this many stay.
MAX_NEIGHBOURS = 40


class DenseInverse(NamedTuple):
    """A⁻¹ itself, where no node was worth eliminating."""

    core: Floats

    def times(self, vector: Floats) -> Floats:
        """Return A⁻¹ times a vector."""
        return self.core @ vector

    def column(self, node: int) -> Floats:
        """Return one column of A⁻¹."""
        return np.asarray(self.core[node])

    def diagonal(self, progress: Progress) -> Floats:
        """Return the diagonal of A⁻¹."""
        return self.core.diagonal()

    def squared_norms(self, progress: Progress) -> Floats:
        """Return the squared length of each column of A⁻¹."""
        return np.asarray(np.einsum("ij,ij->i", self.core, self.core))


class ReducedInverse(NamedTuple):
    """A⁻¹ = X Xᵀ + T K Tᵀ."""

    #: X: what each eliminated node adds by itself.
    local: Sparse
    local_transposed: Sparse
    #: T: how each node follows the nodes of the core.
    spread: Sparse
    spread_transposed: Sparse
    #: K.
    core: Floats

    def times(self, vector: Floats) -> Floats:
        """Return A⁻¹ times a vector."""
        near = self.local @ (self.local_transposed @ vector)
        product: Floats = near + self.spread @ (self.core @ (self.spread_transposed @ vector))
        return product

    def column(self, node: int) -> Floats:
        """Return one column of A⁻¹."""
        own = np.zeros(self.local.shape[1])
        entries = slice(*self.local.indptr[node : node + 2])
        own[self.local.indices[entries]] = self.local.data[entries]
        entries = slice(*self.spread.indptr[node : node + 2])
        through_core = self.spread.data[entries] @ self.core[self.spread.indices[entries]]
        column: Floats = self.local @ own + self.spread @ through_core
        return column

    def diagonal(self, progress: Progress) -> Floats:
        """Return the diagonal of A⁻¹."""
        total: Floats = np.asarray(self.local.power(2).sum(axis=1))
        for block in blocks(len(total), 512):
            progress(block[0] / len(total))
            rows = self.spread[block]
            total[block] += rows.multiply(rows @ self.core).sum(axis=1)
        return total

    def squared_norms(self, progress: Progress) -> Floats:
        """Return the squared length of each column of A⁻¹."""
        total = np.empty(self.local.shape[0])
        for block in blocks(len(total), 128):
            progress(block[0] / len(total))
            columns = self.spread @ (self.spread[block] @ self.core).T
            near = (self.local[block] @ self.local_transposed).tocoo()
            columns[near.col, near.row] += near.data
            total[block] = np.einsum("nb,nb->b", columns, columns)
        return total


type Inverse = DenseInverse | ReducedInverse


def invert(matrix: Sparse, progress: Progress) -> Inverse:
    """Return the inverse of a sparse symmetric positive definite matrix.

    >>> from scipy import sparse
    >>> invert(sparse.csr_array([[2.0, -1.0], [-1.0, 1.0]]), lambda share: None).column(1)
    array([1., 2.])
    """
    size = matrix.shape[0]
    spread = sparse.eye_array(size, format="csr")
    local: list[Any] = []
    while (left := matrix.shape[0]) > SMALL_CORE and len(low := _loose_nodes(matrix)) > left / 50:
        progress(0.0)
        rest = np.setdiff1d(np.arange(left), low, assume_unique=True)
        pivots, links, leaving = matrix.diagonal()[low], matrix[low][:, rest], spread[:, low]
        shares = sparse.diags_array(-1 / pivots) @ links
        local.append(leaving @ sparse.diags_array(pivots**-0.5))
        spread = spread[:, rest] + leaving @ shares
        matrix = sparse.csr_array(matrix[rest][:, rest] + links.T @ shares)
    remedy = 'Use method="auto" or "sparse_sensing".'
    check_size(left, MAX_CORE, "The densely linked core of the graph", remedy)
    core = _dense_inverse(matrix, progress)
    if not local:
        return DenseInverse(core)
    near, spread = sparse.csr_array(sparse.hstack(local)), sparse.csr_array(spread)
    return ReducedInverse(near, near.T.tocsr(), spread, spread.T.tocsr(), core)


def _loose_nodes(matrix: Sparse) -> Ints:
    """Return nodes with fewer neighbours than any of their neighbours has. No two are joined."""
    counts = np.diff(matrix.indptr)
    keys = counts + np.random.default_rng(0).permutation(len(counts)) / len(counts)
    lowest = np.minimum.reduceat(keys[matrix.indices], matrix.indptr[:-1])
    # The last node always stays, so that the core is never empty.
    return np.flatnonzero(((keys == lowest) & (counts <= MAX_NEIGHBOURS))[:-1])


def _dense_inverse(matrix: Sparse, progress: Progress) -> Floats:
    """Invert in place through a Cholesky factor: under half the work of ``numpy.linalg.inv``."""
    factor = linalg.cholesky(matrix.toarray(order="F"), overwrite_a=True, check_finite=False)
    progress(0.3)
    inverse: Floats = linalg.lapack.dpotri(factor, overwrite_c=True)[0].T
    for row in range(len(inverse)):  # LAPACK fills one triangle.
        inverse[row, row:] = inverse[row:, row]
    return inverse
