"""Nodes that a walk of K hops cannot tell apart, such as the leaves of a balanced tree."""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.types import Ints, Sparse


def look_alikes(walk: Sparse, hops: int) -> Ints:
    """Give each node a number, which two share only if their surroundings mirror each other.

    Each node hashes its neighbours' hashes, once for each hop. That is blind to cycles, so only
    the nodes of trees start out equal.

    >>> kinds = look_alikes(gt.walk_matrix(nx.balanced_tree(3, 2)), hops=4)
    >>> sorted(np.bincount(kinds).tolist())
    [1, 3, 9]
    """
    links = sparse.csr_array(walk + np.pi * walk.T)  # One number for both ways along an edge.
    is_link = links.astype(bool).astype(int)
    stays = np.ones(walk.shape[0], dtype=bool)
    for _ in range(hops):  # Peel off the leaves. A loop is a cycle too.
        stays &= (is_link @ stays > 1) | (walk.diagonal() > 0)
    links.data = _scrambled(links.data.view(np.uint64))
    hashes = (stays * np.arange(1, len(stays) + 1)).astype(np.uint64)
    for _ in range(hops):
        hashes = _scrambled(hashes + 1)
        hashes += links @ hashes
    return np.unique(hashes, return_inverse=True)[1]


def _scrambled(x: Any) -> Any:
    """Mix the bits of 64-bit numbers, so that different sums of them do not agree by accident."""
    for _ in range(3):
        x = (x ^ (x >> 31)) * 0x9E3779B97F4A7C15
    return x
