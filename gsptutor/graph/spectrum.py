"""The eigenvalues and eigenvectors of a graph's Laplacian."""

from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import eigsh

from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_size, choose
from gsptutor.graph.core import Graph, as_graph, counted
from gsptutor.graph.types import Floats, GraphLike

#: The full spectrum of this many nodes takes 200 MB to keep, and four times that to find.
MAX_FULL_NODES = 5_000
KEPT_GRAPHS = 2


@dataclass(frozen=True, eq=False, repr=False)
class Spectrum:
    """Graph frequencies and their patterns. Both arrays are read-only."""

    #: Ascending, with one exact zero for each component.
    eigenvalues: Floats
    #: Orthonormal columns. In each, the first entry of largest size is positive.
    eigenvectors: Floats
    laplacian: str
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        size, count = self.eigenvectors.shape
        which = counted(count, "eigenvalue") + (f" of {size:,}" if count < size else "")
        span = f"from 0 to {self.eigenvalues[-1]:.4g}"
        return "\n  ".join([f"Spectrum: {which}, {span}, {self.laplacian} Laplacian", *self.notes])


_kept: WeakKeyDictionary[Graph, dict[tuple[str, int], Spectrum]] = WeakKeyDictionary()
_lock = Lock()


def spectrum(g: GraphLike, *, count: int | None = None, laplacian: str = "normalized") -> Spectrum:
    """Solve L u = λ u."""
    graph = as_graph(g)
    normalized = choose(laplacian, "laplacian", {"normalized": True, "combinatorial": False})
    count = len(graph) if count is None else check_count(count, "count", 1, len(graph))
    if count == len(graph):
        check_size(count, MAX_FULL_NODES, "The full spectrum", "Pass count=50 for the lowest few.")
    if known := kept_spectrum(graph, count, laplacian):
        return known
    matrix = operators.laplacian(graph, normalized=normalized)
    if len(graph) <= MAX_FULL_NODES:
        values, vectors = linalg.eigh(matrix.toarray(), driver="evd")
    else:
        values, vectors = eigsh(matrix, count, which="SA")
    values, vectors = values[:count].clip(0), vectors[:, :count]
    values[: graph.components.max() + 1] = 0
    sizes = np.abs(vectors)
    vectors *= np.sign(vectors[(sizes >= sizes.max(0) * (1 - 1e-6)).argmax(0), np.arange(count)])
    result = Spectrum(values, vectors, laplacian)
    _kept.setdefault(graph, {})[laplacian, count] = result
    return result


def kept_spectrum(graph: Graph, count: int, laplacian: str = "normalized") -> Spectrum | None:
    """Return the spectrum if it is at hand."""
    return _kept.get(graph, {}).get((laplacian, count))
