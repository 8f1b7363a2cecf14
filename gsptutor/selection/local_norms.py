"""Exact row norms of the filter where K hops reach few nodes, other than through a hub.

On a grid or a star nearly all nodes tie, so no bound rules them out and every norm is needed.
Let A be S with the hubs' rows set to zero, and let the columns of E mark the hubs. A walk either
never steps onto a hub, or does so for the last time a hops before its end:

    H = Σ_k h_k A^k + Σ_a (A^a E) (Σ_{k>a} h_k Eᵀ S^(k-a)) = P + U R.

The rows of P are sparse, and U has only K columns for each hub.
"""

import numpy as np
from scipy import sparse

from gsptutor.graph.types import Floats, Ints
from gsptutor.selection.filter_rows import FilterRows

#: Sparse products lose to dense ones once a row holds this share of all nodes.
FULL = 1 / 12
#: The most numbers in U.
MAX_ENTRIES = 10_000_000


class LocalNorms:
    """Finds ‖h_i‖² as ‖P_i‖² + 2 P_i Rᵀ U_iᵀ + U_i R Rᵀ U_iᵀ."""

    def __init__(self, h: FilterRows) -> None:
        self.coefficients, hops = h.coefficients, len(h.coefficients) - 1
        is_hub = np.diff(h.walk.indptr) > FULL * h.size
        if is_hub.sum() * hops * h.size > MAX_ENTRIES:
            is_hub[:] = False
        self.A = sparse.csr_array(sparse.diags_array(1.0 * ~is_hub) @ h.walk)
        E = sparse.eye_array(h.size, format="csc")[:, np.flatnonzero(is_hub)].toarray()
        U, Rt = np.empty((2, h.size, hops, E.shape[1]))
        after, before = E, 0 * E
        for a in range(hops):
            U[:, a], after = after, self.A @ after
            Rt[:, -1 - a] = before = h.walk.T @ (before + self.coefficients[-1 - a] * E)
        self.U, self.Rt = U.reshape(h.size, -1), Rt.reshape(h.size, -1)
        self.RRt = self.Rt.T @ self.Rt

    def of(self, nodes: Ints) -> Floats | None:
        """Return the squared norms of these rows, or ``None`` if their rows of P fill up."""
        count, size = len(nodes), len(self.U)
        units = sparse.csr_array((np.ones(count), nodes, np.arange(count + 1)), (count, size))
        P, U = self.coefficients[-1] * units, self.U[nodes]
        for coefficient in self.coefficients[-2::-1]:
            P = P @ self.A + coefficient * units
            if P.nnz > FULL * count * size:
                return None
        through_hubs = ((2 * (P @ self.Rt) + U @ self.RRt) * U).sum(axis=1)
        return np.asarray(P.multiply(P).sum(axis=1) + through_hubs)
