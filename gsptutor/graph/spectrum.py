"""The eigenvalues and eigenvectors of a graph's Laplacian."""

from dataclasses import dataclass, replace
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np

from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, as_graph, counted
from gsptutor.graph.lowest import MAX_FULL_NODES, lowest_eigenpairs
from gsptutor.graph.progress import track, watched
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.pickles import versioned

#: Past the full spectrum's limit: the most eigenvectors, and the most numbers in them.
MAX_COUNT, MAX_PARTIAL_ENTRIES = 500, 20_000_000
#: How many of the spectra last used are kept, each for as long as its graph lives.
KEPT_SPECTRA = 2


@versioned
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


_kept: WeakKeyDictionary[Graph, Spectrum] = WeakKeyDictionary()
_lock = Lock()  # Widgets call back on other threads.


@watched
def spectrum(g: GraphLike, *, count: int | None = None, laplacian: str = "normalized") -> Spectrum:
    """Solve L u = λ u for all eigenvalues, or for the lowest ``count``.

    ``laplacian`` is "normalized", I - D^-1/2 W D^-1/2, or "combinatorial", D - W. Each eigenvector
    lies on one component. A repeated eigenvalue has many bases, and this gives one of them.

    Twin: ``gt.textbook.spectrum``.

    >>> s = gt.spectrum(nx.path_graph(3))
    >>> s
    Spectrum: 3 eigenvalues, from 0 to 2, normalized Laplacian
    >>> s.eigenvectors[:, 1].round(2) + 0
    array([ 0.71,  0.  , -0.71])
    """
    graph = as_graph(g)
    normalized = operators.is_normalized(laplacian)
    size = len(graph)
    count = size if count is None else check_count(count, "count", 1, size)
    if size > MAX_FULL_NODES:
        most = max_count(size)
        remedy = f"Pass count={min(most, 50)} for the lowest few; filter_signal needs no spectrum."
        if count == size:
            check_size(size, MAX_FULL_NODES, "The full spectrum", remedy)
        check_size(count, most, "This graph's spectrum", remedy, unit="eigenvalues")
    if not (result := kept_spectrum(graph, count, laplacian)):
        values, vectors = _by_component(graph.to_undirected(), count, normalized)
        values.flags.writeable = vectors.flags.writeable = False
        notes = ("The graph is directed, so this uses (W + Wᵀ)/2.",) if graph.directed else ()
        result = Spectrum(values, vectors, laplacian, notes)
        with _lock:
            _kept.pop(graph, None)
            _kept[graph] = result
            for old in list(_kept)[:-KEPT_SPECTRA]:
                del _kept[old]
    return result


def max_count(size: int) -> int:
    """Return how many eigenvectors ``spectrum`` gives at most for a graph of this size."""
    return size if size <= MAX_FULL_NODES else min(MAX_COUNT, MAX_PARTIAL_ENTRIES // size)


def kept_spectrum(graph: Graph, count: int, laplacian: str = "normalized") -> Spectrum | None:
    """Return the lowest ``count`` frequencies if they are at hand, with no computation."""
    with _lock:
        kept = _kept.get(graph)
        if not kept or kept.laplacian != laplacian or len(kept.eigenvalues) < count:
            return None
        _kept[graph] = _kept.pop(graph)  # Now the one last used.
    values, vectors = kept.eigenvalues[:count], kept.eigenvectors[:, :count]
    return replace(kept, eigenvalues=values, eigenvectors=vectors)


def _by_component(graph: Graph, count: int, normalized: bool) -> tuple[Floats, Floats]:
    """Merge the spectra of the components, which are smaller problems with one zero each."""
    matrix = operators.laplacian(graph, normalized=normalized)
    flat = operators.flat_signal(graph, normalized=normalized)
    ends = np.cumsum(np.bincount(graph.components))[:count]
    parts = np.split(np.argsort(graph.components, kind="stable"), ends)[:-1]
    found = []
    for part in track(parts):
        wanted = min(len(part), count - len(parts) + 1)
        values, vectors = lowest_eigenpairs(matrix[part][:, part], flat[part], wanted)
        values[1:] = values[1:].clip(np.finfo(float).tiny, 2 if normalized else None)
        found += [(value, part, vector) for value, vector in zip(values, vectors.T, strict=True)]
    found = sorted(found, key=lambda entry: entry[0])[:count]
    rows = np.zeros((count, len(graph)))
    for row, (_, part, vector) in zip(rows, found, strict=True):
        row[part] = vector
    return np.array([value for value, _, _ in found]), rows.T
