"""The sparse matrices of a graph: the walk and the Laplacians."""

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import choose
from gsptutor.graph.core import as_graph
from gsptutor.graph.types import Floats, GraphLike, Sparse


def scaled(matrix: Sparse, left: Floats, right: Floats) -> Sparse:
    """Return diag(left) · matrix · diag(right)."""
    data = matrix.data * np.repeat(left, np.diff(matrix.indptr)) * right.take(matrix.indices)
    return sparse.csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def walk_weights(g: GraphLike) -> tuple[Sparse, Floats]:
    """Return W and the out-degrees, after giving each node with no way out a loop of weight 1.

    A walker on such a node stays there, and no formula divides by zero.

    >>> walk_weights([[0, 2], [0, 0]])[1]
    array([2., 1.])
    """
    graph = as_graph(g)
    stuck = (graph.degrees == 0).astype(float)
    if not stuck.any():
        return graph.adjacency, graph.degrees
    return sparse.csr_array(graph.adjacency + sparse.diags_array(stuck)), graph.degrees + stuck


def walk_matrix(g: GraphLike) -> Sparse:
    """Return S = Wᵀ D⁻¹: entry [j, i] is the chance of stepping from i to j.

    Twin: ``gt.textbook.walk_matrix``.

    >>> gt.walk_matrix(nx.path_graph(3)).toarray()
    array([[0. , 0.5, 0. ],
           [1. , 0. , 1. ],
           [0. , 0.5, 0. ]])
    """
    return walk_entries(g).tocsr()


def walk_entries(g: GraphLike) -> sparse.coo_array:
    """Return S as a list of entries, column by column: the quickest form for many products."""
    weights, degrees = walk_weights(g)
    walk = weights.tocoo(copy=False).T
    walk.data = walk.data / np.repeat(degrees, np.diff(weights.indptr))
    return walk


def normalized_adjacency(g: GraphLike) -> Sparse:
    """Return D^-1/2 W D^-1/2, which is I - Ln. A directed graph uses (W + Wᵀ)/2.

    >>> normalized_adjacency([[0, 4], [4, 0]]).toarray()
    array([[0., 1.],
           [1., 0.]])
    """
    weights, degrees = walk_weights(as_graph(g).to_undirected())
    scale = degrees**-0.5
    return scaled(weights, scale, scale)


def laplacian(g: GraphLike, *, normalized: bool = False) -> Sparse:
    """Return L = D - W, or Ln = I - D^-1/2 W D^-1/2. A directed graph uses (W + Wᵀ)/2.

    A lone node has a zero row in both, so each component has one zero eigenvalue.

    Twins: ``gt.textbook.laplacian`` and ``gt.textbook.normalized_laplacian``.

    >>> gt.laplacian(nx.path_graph(3)).toarray()
    array([[ 1., -1.,  0.],
           [-1.,  2., -1.],
           [ 0., -1.,  1.]])
    """
    graph = as_graph(g).to_undirected()
    weights, degrees = graph.adjacency, graph.degrees
    if (loops := weights.diagonal()).any():
        # Loops cancel in D - W, but a heavy one would round its node's light edges away first.
        weights = sparse.csr_array(weights - sparse.diags_array(loops))
        degrees = weights @ np.ones(len(graph))
    matrix = sparse.csr_array(sparse.diags_array(degrees) - weights)
    if normalized:
        scale = walk_weights(graph)[1] ** -0.5
        return scaled(matrix, scale, scale)
    return matrix


def is_normalized(laplacian: str) -> bool:
    """Read the ``laplacian=`` argument of a public function."""
    return choose(laplacian, "laplacian", {"normalized": True, "combinatorial": False})


def flat_signal(g: GraphLike, *, normalized: bool) -> Floats:
    """Return the signal of frequency zero: √d for the normalised Laplacian, and 1 for D - W."""
    degrees = walk_weights(as_graph(g).to_undirected())[1]
    return np.sqrt(degrees) if normalized else np.ones(len(degrees))


def largest_frequency(laplacian: Sparse) -> float:
    """Bound a Laplacian's eigenvalues by Gershgorin's discs, with nodes weighted by degree."""
    diagonal = laplacian.diagonal()
    sizes = np.maximum(diagonal / (diagonal.max() or 1), 1e-300)
    return float(min((abs(laplacian) @ sizes / sizes).max(), 2 * diagonal.max()))


def centred_laplacian(g: GraphLike, *, normalized: bool) -> tuple[sparse.coo_array, float]:
    """Return I - 2 L / top, whose eigenvalues lie in [-1, 1], and top, which bounds those of L."""
    if normalized:
        return normalized_adjacency(g).tocoo(copy=False).T, 2.0
    matrix = laplacian(g)
    top = largest_frequency(matrix) or 1.0
    return (sparse.eye_array(matrix.shape[0], format="csr") - matrix * (2 / top)).tocoo().T, top
