"""The eigenvalues and eigenvectors of a graph's Laplacian."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from scipy import linalg, sparse
from scipy.linalg.blas import dgemv
from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh

from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.core import Graph, as_graph, counted
from gsptutor.graph.factors import factorise, is_thin
from gsptutor.graph.products import chebyshev_terms
from gsptutor.graph.progress import interruptibly, stage, track, watched
from gsptutor.graph.solver import solver_for
from gsptutor.graph.types import Floats, GraphLike, Progress, Sparse
from gsptutor.pickles import versioned

#: The full spectrum of this many nodes takes 200 MB to keep, and 1 GB to find.
MAX_FULL_NODES = 5_000
#: On larger graphs: the most eigenvectors, and the most numbers in them.
MAX_COUNT, MAX_PARTIAL_ENTRIES = 500, 20_000_000
#: How many of the spectra last used are kept, each for as long as its graph lives.
KEPT_SPECTRA = 2
#: Restarts of the Lanczos method on a polynomial, before it turns to the slower, surer inverse.
RESTARTS = 60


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
def spectrum(
    g: GraphLike,
    *,
    count: int | None = None,
    laplacian: str = "normalized",
    progress: Progress | None = None,
) -> Spectrum:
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
    values: Floats
    vectors: Floats
    for part in track(parts):
        null = flat[part] / linalg.norm(flat[part])
        wanted = min(len(part), count - len(parts) + 1)
        if wanted == 1:
            values, vectors = np.zeros(1), null[:, None]
        elif len(part) <= min(400 + 10 * wanted, MAX_FULL_NODES):
            values, vectors = _dense_lowest(matrix[part][:, part], null, wanted)
        else:
            values, vectors = _sparse_lowest(matrix[part][:, part], null, wanted)
        values[1:] = values[1:].clip(np.finfo(float).tiny, 2 if normalized else None)
        found += [(value, part, vector) for value, vector in zip(values, vectors.T, strict=True)]
    found = sorted(found, key=lambda entry: entry[0])[:count]
    rows = np.zeros((count, len(graph)))
    for row, (_, part, vector) in zip(rows, found, strict=True):
        sizes = np.abs(vector)
        row[part] = vector * np.sign(vector[np.argmax(sizes >= (1 - 1e-6) * sizes.max())])
    return np.array([value for value, _, _ in found]), rows.T


def _dense_lowest(matrix: Sparse, null: Floats, count: int) -> tuple[Floats, Floats]:
    """Return the lowest eigenpairs of a connected graph's Laplacian, given the first."""
    # Shift the zero below the other eigenvalues, or its vector would mix with a weak bridge's.
    dense = matrix.toarray(order="F")
    dense -= np.outer(matrix.diagonal().max() * null, null).T
    # Unlike SciPy's, NumPy's solver lets other threads run, so it can be waited for.
    eigh = partial(np.linalg.eigh, dense, UPLO="U")
    values, vectors = interruptibly(eigh) if len(null) > 500 else eigh()
    values[0], vectors[:, 0] = 0, null
    return values[:count], vectors[:, :count]


def _sparse_lowest(matrix: Sparse, null: Floats, count: int) -> tuple[Floats, Floats]:
    """Do the same by the Lanczos method, on an operator whose largest eigenvalues these are."""
    shift = 1e-12 * matrix.diagonal().max()
    shifted = sparse.csr_array(matrix + shift * sparse.eye_array(len(null)))
    if is_thin(matrix):
        return _lanczos(matrix, factorise(shifted), null, count)
    try:
        return _lanczos(matrix, _low_pass(matrix, count), null, count, restarts=RESTARTS)
    except ArpackNoConvergence:  # They crowd so near 0 that only the inverse can part them.
        return _lanczos(matrix, solver_for(shifted), null, count)


def _lanczos(
    matrix: Sparse,
    operator: Callable[[Floats], Floats],
    null: Floats,
    count: int,
    restarts: int | None = None,
) -> tuple[Floats, Floats]:
    """Search, and search again at right angles to all that was found, until nothing lower turns up.

    One search can miss copies of a repeated eigenvalue.
    """
    size, calls = len(null), 0
    values, rows = np.zeros(1), null[None]

    def unexplored(x: Floats) -> Floats:
        # x - Rᵀ R x, in SciPy's BLAS like eigsh: switching to NumPy's sets their threads competing.
        found, vector = np.asarray(rows.T, np.float64), np.ravel(x).astype(np.float64)
        return np.asarray(vector - dgemv(1.0, found, dgemv(1.0, found, vector, trans=1)))

    def apply(x: Floats) -> Floats:
        nonlocal calls
        calls += 1
        share = calls / (calls + 20 * count)
        with stage(share, share):
            return unexplored(operator(unexplored(x)))

    rng = np.random.default_rng(0)
    rest, asked = LinearOperator((size, size), apply, dtype=float), count - 1
    while True:
        start, space = rng.normal(size=size), max(2 * asked + 1, 20)
        new = eigsh(rest, asked, which="LA", v0=start, ncv=space, maxiter=restarts, tol=1e-13)[1]
        new_values = np.einsum("ij,ij->j", new, matrix @ new).clip(0)
        if len(values) == count and new_values.min() >= values[-1] * (1 - 1e-9):
            return values, rows.T
        asked = 1 if len(values) == 1 else min(2 * asked, count - 1)
        lowest = np.argsort(np.r_[values, new_values], kind="stable")[:count]
        values, rows = np.r_[values, new_values][lowest], np.vstack([rows, new.T])[lowest]


def _low_pass(matrix: Sparse, count: int) -> Callable[[Floats], Floats]:
    """Return a Chebyshev polynomial of L that is within ±1 on [low, high], and large below."""
    # By interlacing, none of those wanted is above the top eigenvalue of a block on as many nodes.
    few = np.argsort(matrix.diagonal())[:count]
    low = 1.1 * linalg.eigvalsh(matrix[few][:, few].toarray())[-1]
    high = max(operators.largest_frequency(matrix), 2 * low)
    middle = (high + low) / 2 * sparse.eye_array(matrix.shape[0])
    centred = sparse.coo_array((middle - matrix) * (2 / (high - low))).T
    degree = 1 + int(min(3 * (high / low) ** 0.5, 200))
    return lambda x: next(islice(chebyshev_terms(centred, x), degree, None))
