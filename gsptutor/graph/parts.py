"""Working on a graph one component at a time, from the largest to the smallest."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from gsptutor.graph.core import Graph
from gsptutor.graph.progress import stage
from gsptutor.graph.types import Floats, Ints, Sparse


def parts_by_size(g: Graph) -> Ints:
    """Return each node's component, numbered from the largest.

    >>> parts_by_size(gt.Graph(nx.Graph([(0, 0), (1, 2)])))
    array([1, 0, 0])
    """
    return np.argsort(np.argsort(-np.bincount(g.components), kind="stable"))[g.components]


def first_largest(g: Graph, values: Floats) -> Ints:
    """Return, for each component, the position of the first node that has its largest value."""
    order = np.lexsort((-values, g.components))
    return order[np.diff(g.components[order], prepend=-1) > 0]


def group_sums(rows: Floats, groups: Ints, count: int = 0) -> Floats:
    """Add up the values, or rows, of each group. There are at least ``count`` groups.

    >>> group_sums(np.array([1.0, 2.0, 4.0]), np.array([1, 0, 1]), 3)
    array([2., 5., 0.])
    """
    sums = np.zeros((max(count, groups.max() + 1), *rows.shape[1:]))
    for total, column in zip(np.atleast_2d(sums.T), np.atleast_2d(rows.T), strict=True):
        total[:] = np.bincount(groups, column, len(sums))
    return sums


def group_means(rows: Floats, weights: Floats, groups: Ints, count: int = 0) -> Floats:
    """Return the weighted mean value, or row, of each group, and 0 for an empty one."""
    totals = np.bincount(groups, weights, count)
    sums = group_sums((rows.T * weights).T, groups, count)
    return np.asarray(sums.T / np.where(totals > 0, totals, 1)).T


def for_each_part[T](g: Graph, function: Callable[[Sparse], T]) -> tuple[Ints, list[T]]:
    """Apply a function to the undirected weights of each component.

    Returns the positions of the nodes, component after component, and the results.

    >>> for_each_part(gt.Graph(nx.Graph([(0, 0), (1, 2)])), lambda weights: weights.shape)
    (array([1, 2, 0]), [(2, 2), (1, 1)])
    """
    parts = parts_by_size(g)
    order = np.argsort(parts, kind="stable")
    weights = g.to_undirected().adjacency[order][:, order]
    results = []
    # Small components are mostly alike: each shape is worked out once.
    known: dict[tuple[bytes, ...], T] = {}
    for start, end in pairwise([0, *np.cumsum(np.bincount(parts)).tolist()]):
        rows = weights.indptr[start : end + 1]
        entries = slice(rows[0], rows[-1])
        arrays = weights.data[entries], weights.indices[entries] - start, rows - rows[0]
        shape = tuple(array.tobytes() for array in arrays)
        if shape not in known:
            with stage(start / len(g), end / len(g)):
                known[shape] = function(weights[start:end, start:end])
        results.append(known[shape])
    return order, results
