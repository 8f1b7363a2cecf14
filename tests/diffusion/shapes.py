"""Graphs that are hard for one solver or another, and signals on them."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import gsptutor as gt
from tests.support import awkward_graphs

each_awkward_graph = pytest.mark.parametrize(
    "g", awkward_graphs().values(), ids=list(awkward_graphs())
)


def dense(g):
    """The weights for the textbook, which needs a loop where a walker has no way out."""
    w = g.adjacency.toarray()
    return w + np.diag(w.sum(axis=1) == 0)


def dense_laplacian(g, kind="normalized"):
    formula = gt.textbook.normalized_laplacian if kind == "normalized" else gt.textbook.laplacian
    return formula(dense(g.to_undirected()))


def uneven(g, decades=12):
    upper = sparse.triu(g.adjacency, 1)
    upper.data = 10 ** (decades * (np.random.default_rng(0).random(upper.nnz) - 0.5))
    return gt.Graph(upper + upper.T)


def path(size):
    return gt.Graph(sparse.diags_array([np.ones(size - 1)] * 2, offsets=[-1, 1]))


def expander(size, degree=10, *, directed=False):
    rng = np.random.default_rng(0)
    ends = rng.integers(size, size=(2, size * degree // 2))
    weights = sparse.csr_array((rng.uniform(0.5, 2, ends.shape[1]), ends), shape=(size, size))
    return gt.Graph(weights, directed=directed)


def kite(head, tail):
    """An expander with a long tail."""
    parts = sparse.block_diag([expander(head).adjacency, path(tail).adjacency], format="lil")
    parts[0, head] = parts[head, 0] = 1
    return gt.Graph(parts)


def islands(size):
    """A scale-free graph, a triangle and a lone node."""
    parts = [nx.barabasi_albert_graph(size - 4, 2, seed=0), nx.cycle_graph(3), nx.empty_graph(1)]
    return gt.Graph(nx.disjoint_union_all(parts))


def noise(g, *columns):
    return np.random.default_rng(1).normal(size=(len(g), *columns))


def impulse(g, position=0):
    return np.eye(1, len(g), position)[0]
