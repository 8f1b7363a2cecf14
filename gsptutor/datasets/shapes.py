"""Graphs so regular that their walks and spectra can be worked out by hand."""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Ints

#: The most nodes, and the most edges, of a generated graph.
MAX_NODES, MAX_EDGES = 1_000_000, 10_000_000


def from_pairs(size: int, sources: Ints, targets: Ints, **details: Any) -> Graph:
    """Return the simple undirected graph on these pairs, without repeats or loops."""
    apart = sources != targets
    ends = sources[apart], targets[apart]
    links = sparse.csr_array((np.ones(len(ends[0]), bool), ends), shape=(size, size))
    return Graph(links + links.T, **details)


def ring(*, size: int = 24) -> Graph:
    """Return a cycle: the graph on which the Fourier transform is the classical one."""
    nodes = np.arange(check_count(size, "size", 3, MAX_NODES))
    return from_pairs(size, nodes, np.roll(nodes, 1), positions=_circle(size), name="ring")


def path(*, size: int = 20) -> Graph:
    """Return nodes in a row."""
    nodes = np.arange(check_count(size, "size", 1, MAX_NODES))
    positions = np.c_[nodes, np.zeros(size)]
    return from_pairs(size, nodes[:-1], nodes[1:], positions=positions, name="path")


def grid(*, rows: int = 10, columns: int = 10) -> Graph:
    """Return a lattice whose nodes are named (row, column), with row 0 at the top."""
    rows = check_count(rows, "rows", 1, MAX_NODES)
    columns = check_count(columns, "columns", 1, MAX_NODES // rows)
    cells = np.arange(rows * columns).reshape(rows, columns)
    row, column = np.divmod(cells.ravel(), columns)
    return from_pairs(
        cells.size,
        np.r_[cells[:, :-1].ravel(), cells[:-1].ravel()],
        np.r_[cells[:, 1:].ravel(), cells[1:].ravel()],
        nodes=np.ndindex(rows, columns),
        positions=np.c_[column, rows - 1 - row],
        name="grid",
    )


def star(*, size: int = 13) -> Graph:
    """Return node 0 joined to each of the others."""
    leaves = np.arange(1, check_count(size, "size", 2, MAX_NODES))
    positions = np.r_[[[0, 0]], _circle(size - 1)]
    return from_pairs(size, 0 * leaves, leaves, positions=positions, name="star")


def barbell(*, clique: int = 8, bridge: int = 4) -> Graph:
    """Return two cliques joined through ``bridge`` more nodes.

    The classes are the two halves. The middle node of an odd bridge has none.
    """
    clique = check_count(clique, "clique", 2, int(MAX_EDGES**0.5))
    size = 2 * clique + check_count(bridge, "bridge", 0, MAX_NODES - 2 * clique)
    first, second = np.triu_indices(clique, 1)
    chain = np.arange(clique - 1, size - clique)
    # The left bell ends at its rightmost point, and the right one is its mirror image.
    bell = np.roll(_circle(clique), -1, axis=0) - [1, 0]
    bar = np.c_[np.arange(1, bridge + 2), np.zeros(bridge + 1)] * 0.6
    halves = ["left"] * (size // 2) + [None] * (size % 2) + ["right"] * (size // 2)
    return from_pairs(
        size,
        np.r_[first, chain, size - 1 - first],
        np.r_[second, chain + 1, size - 1 - second],
        positions=np.r_[bell, bar[:-1], bar[-1] + bell[::-1] * [-1, 1]],
        truth=halves,
        name="barbell",
    )


def _circle(count: int) -> Floats:
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])
