"""The inverse of a sparse positive definite matrix, kept in far less than N x N numbers.

Nodes with few neighbours are eliminated in rounds, as in a Kron reduction, and only the core that
is left is inverted. Then A⁻¹ = X Xᵀ + T K Tᵀ, where X and T are sparse and K is the core's inverse.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_size
from gsptutor.graph.progress import track
from gsptutor.graph.types import Floats, Ints, Sparse
from gsptutor.selection.filter_rows import blocks

#: The most nodes that may be left in the dense core.
MAX_CORE = 8000
#: A core this small is inverted as it is.
SMALL_CORE = 400
#: Eliminating a node joins all its neighbours, so nodes with more than this many stay.
MAX_NEIGHBOURS = 40
#: The core is inverted this many nodes at a time.
STEP = 256


@dataclass
class Inverse:
    """A⁻¹ = X Xᵀ + T K Tᵀ."""

    #: What each eliminated node adds by itself.
    X: Sparse
    #: How each node follows the nodes of the core.
    T: Sparse
    K: Floats

    def times(self, vector: Floats) -> Floats:
        """Return A⁻¹ times a vector."""
        return np.asarray(self.X @ (vector @ self.X) + self.T @ (self.K @ (vector @ self.T)))

    def column(self, node: int) -> Floats:
        """Return one column of A⁻¹, reading only the few rows of K that it needs."""
        own, through_core = self.X[[node]].toarray()[0], (self.T[[node]] @ self.K)[0]
        return np.asarray(self.X @ own + self.T @ through_core)

    @cached_property
    def diagonal(self) -> Floats:
        """The diagonal of A⁻¹."""
        total: Floats = np.asarray(self.X.power(2).sum(axis=1))
        for block in track(blocks(len(total), 512)):
            rows = self.T[block]
            total[block] += rows.multiply(rows @ self.K).sum(axis=1)
        return total

    @cached_property
    def squared_norms(self) -> Floats:
        """The squared length of each column of A⁻¹."""
        total, Xt = np.empty(self.X.shape[0]), self.X.T.tocsr()
        for block in track(blocks(len(total), 128)):
            columns = self.T @ (self.T[block] @ self.K).T
            near = (self.X[block] @ Xt).tocoo()
            columns[near.col, near.row] += near.data
            total[block] = np.einsum("nb,nb->b", columns, columns)
        return total


def invert(matrix: Sparse) -> Inverse:
    """Return the inverse of a sparse symmetric positive definite matrix.

    >>> invert(sparse.csr_array([[2.0, -1.0], [-1.0, 1.0]])).column(1)
    array([1., 2.])
    """
    T = sparse.eye_array(matrix.shape[0], format="csr")
    X: list[Any] = [T[:, :0]]
    while (left := matrix.shape[0]) > SMALL_CORE and len(low := _loose_nodes(matrix)) > left / 50:
        rest = np.setdiff1d(np.arange(left), low, assume_unique=True)
        pivots, links, leaving = matrix.diagonal()[low], matrix[low][:, rest], T[:, low]
        shares = sparse.diags_array(-1 / pivots) @ links
        X.append(leaving @ sparse.diags_array(pivots**-0.5))
        T = T[:, rest] + leaving @ shares
        matrix = sparse.csr_array(matrix[rest][:, rest] + links.T @ shares)
    remedy = 'Use method="auto" or "sparse_sensing".'
    check_size(left, MAX_CORE, "The densely linked core of the graph", remedy)
    K = _dense_inverse(matrix)
    return Inverse(sparse.csr_array(sparse.hstack(X)), sparse.csr_array(T), K)


def _loose_nodes(matrix: Sparse) -> Ints:
    """Return nodes with fewer neighbours than any of their neighbours has. No two are joined."""
    counts = np.diff(matrix.indptr)
    keys = counts + np.random.default_rng(0).permutation(len(counts)) / len(counts)
    lowest = np.minimum.reduceat(keys[matrix.indices], matrix.indptr[:-1])
    # The last node always stays, so that the core is never empty.
    return np.flatnonzero(((keys == lowest) & (counts <= MAX_NEIGHBOURS))[:-1])


def _dense_inverse(matrix: Sparse) -> Floats:
    """Extend the inverse by one block of nodes at a time, so that the work can be interrupted."""
    size = matrix.shape[0]
    K = np.empty((size, size))
    for done in track(range(0, size, STEP)):
        old, new = slice(done), slice(done, done + STEP)
        rows = matrix[new].toarray()
        follow = rows[:, old] @ K[old, old]
        K[new, new] = np.linalg.inv(rows[:, new] - follow @ rows[:, old].T)  # A Schur complement.
        K[new, old] = -K[new, new] @ follow
        K[old, new] = K[new, old].T
        for low in track(range(0, done, STEP)):  # Strips need no second large matrix.
            K[low : low + STEP, old] -= follow[:, low : low + STEP].T @ K[new, old]
    return K
