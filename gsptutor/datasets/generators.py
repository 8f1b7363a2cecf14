"""Random graphs with classes.

The block model and the sensor graph are those of Das, Isufi and Leus, "Active Semi-Supervised
Learning for Diffusions on Graphs".
"""

from itertools import combinations_with_replacement

import numpy as np
from scipy import linalg, sparse
from scipy.cluster.vq import kmeans2
from scipy.sparse.linalg import eigsh
from scipy.spatial import KDTree

from gsptutor.datasets.shapes import MAX_EDGES, MAX_NODES, from_pairs
from gsptutor.graph.checks import check_count, check_number, check_size
from gsptutor.graph.core import Graph
from gsptutor.graph.neighbours import neighbour_graph
from gsptutor.graph.types import Ints

#: The most nodes of a sensor graph, whose classes need a sparse factorisation.
MAX_SENSORS = 200_000


def block_model(
    *, blocks: int = 4, size: int = 200, inside: float = 0.8, between: float = 0.01, seed: int = 0
) -> Graph:
    """Return ``size`` nodes in equal blocks, which are the classes.

    Two nodes are joined with chance ``inside`` if they share a block, and ``between`` if not.
    """
    blocks = check_count(blocks, "blocks", 1, 200)
    size = check_count(size, "size", blocks, MAX_NODES)
    inside, between = check_number(inside, "inside", 0, 1), check_number(between, "between", 0, 1)
    expected = round(size**2 / 2 * (inside + between * (blocks - 1)) / blocks)
    check_size(expected, MAX_EDGES, "A block model", "Lower inside and between.", unit="edges")
    rng = np.random.default_rng(seed)
    block_of = np.arange(size) * blocks // size
    members = [np.flatnonzero(block_of == block) for block in range(blocks)]
    edges = []
    for one, other in combinations_with_replacement(members, 2):
        # Drawing how many pairs are joined, and then which, never visits the other pairs.
        pairs = len(one) * len(other)
        joined = rng.binomial(pairs, inside if one is other else between)
        i, j = np.divmod(rng.choice(pairs, joined, replace=False, shuffle=False), len(other))
        edges.append(np.stack([one[i], other[j]])[:, one[i] < other[j]])
    sources, targets = np.hstack(edges)
    return from_pairs(size, sources, targets, truth=block_of, name="block_model")


def sensor(*, size: int = 200, neighbours: int = 6, classes: int = 4, seed: int = 0) -> Graph:
    """Return the neighbour graph of uniform points in the unit square, redrawn until connected.

    The paper does not say what its classes are. Ours come from spectral clustering.
    """
    size = check_count(size, "size", 3, MAX_SENSORS)
    classes = check_count(classes, "classes", 1, min(size - 1, 50))
    rng = np.random.default_rng(seed)
    for _ in range(100):
        g = neighbour_graph(rng.random((size, 2)), neighbours)
        if not g.components.any():
            note = f"The classes are derived, by {classes}-way spectral clustering."
            return Graph(g, truth=_spectral_clusters(g, classes), name="sensor", notes=[note])
    raise ValueError(f"None of 100 draws with neighbours={neighbours} was connected. Raise it.")


def two_moons(*, size: int = 200, noise: float = 0.08, neighbours: int = 8, seed: int = 0) -> Graph:
    """Return the neighbour graph of two interlocking half circles, which are the classes.

    Moons that would lie apart are joined at their closest pair of points, by one weak edge.
    """
    size = check_count(size, "size", 4, MAX_NODES // 2)
    upper = np.arange(size) < size // 2
    angles = np.r_[np.linspace(0, np.pi, size // 2), np.linspace(0, np.pi, size - size // 2)]
    arcs = np.c_[np.cos(angles), np.sin(angles)]
    points = np.where(upper[:, None], arcs, [1, 0.5] - arcs)
    points += np.random.default_rng(seed).normal(0, check_number(noise, "noise", 0), (size, 2))
    weights = neighbour_graph(points, neighbours).adjacency
    if not weights[upper][:, ~upper].nnz:
        gaps, nearest = KDTree(points[~upper]).query(points[upper])
        i = np.argmin(gaps)
        j = size // 2 + np.asarray(nearest)[i]
        weights = weights + sparse.csr_array(([0.05, 0.05], ([i, j], [j, i])), shape=(size, size))
    truth = np.where(upper, "upper", "lower")
    return Graph(weights, truth=truth, positions=points, name="two_moons")


def _spectral_clusters(g: Graph, count: int) -> Ints:
    """Run k-means on the rows of the lowest eigenvectors, each row scaled to length 1."""
    scaling = sparse.diags_array(g.degrees**-0.5)
    similarity = (scaling @ g.adjacency @ scaling).tocsc()
    _, vectors = eigsh(similarity, count, sigma=1 + 1e-6, v0=np.cos(np.arange(len(g))))
    rows = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    # Pivoting starts from rows that are far apart, whatever signs the eigenvectors came with.
    pivots = linalg.qr(vectors.T, mode="r", pivoting=True)[-1][:count]
    _, clusters = kmeans2(rows, rows[pivots], iter=30, minit="matrix")
    _, first_nodes = np.unique(clusters, return_index=True)
    return np.unique(first_nodes[clusters], return_inverse=True)[1]
