"""From the edges that a file lists to W: direction, repeats, negative weights, projection."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import check_size
from gsptutor.graph.core import counted
from gsptutor.graph.tables.network import Network
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.types import Bools, Floats, Ints, Sparse

#: The most pairs of nodes that a projection may join, counting repeats.
MAX_PAIRS = 20_000_000


def weight_matrix(
    network: Network, names: Sequence[Any], reading: Reading
) -> tuple[Any, bool | None]:
    """Return W and whether it is directed, with notes on each choice made."""
    sources, targets, asked = network.sources, network.targets, reading.directed
    weights = _checked_weights(network, names, reading)
    shape = len(names), len(names)
    if network.is_matrix:
        return sparse.coo_array((weights, (sources, targets)), shape=shape), asked
    arrows = network.arrows if asked is None else asked
    directed = bool(np.any(False if arrows is None else arrows))
    if directed and not np.all(arrows):
        back = ~np.asarray(arrows) & (sources != targets)
        reading.notes.append(
            f"Directed, with {counted(back.sum(), 'undirected edge')} going both ways."
        )
        sources, targets = np.r_[sources, targets[back]], np.r_[targets, sources[back]]
        weights = np.r_[weights, weights[back]]
    elif asked is None and network.first_mode is None:
        source = "the table" if reading.tables and not reading.tables[0].separator else "the file"
        kind = "Directed" if directed else "Undirected"
        said = (
            f"since {source} does not say; see directed=" if arrows is None else f"as {source} says"
        )
        reading.notes.append(f"{kind}, {said}.")
    ends = sources.astype(np.int32), targets.astype(np.int32)
    matrix = sparse.csr_array((weights, ends), shape=shape)
    repeats = len(weights) - matrix.nnz
    if not directed:
        matrix, both_ways = _undirected(matrix, reading)
        repeats += both_ways
    if repeats:
        adding = "" if reading.weight is None else ", adding up the weights"
        reading.notes.append(f"Merged {counted(repeats, 'repeated edge')}{adding}.")
    return matrix, directed


def projection(network: Network, weights: Any, reading: Reading) -> tuple[Sparse, Ints]:
    """Return B Bᵀ without loops for one kind of node in a two-mode graph, and which nodes it keeps.

    Where B holds 0 and 1, two people are joined by the number of clubs that they share.
    """
    is_first = np.zeros(weights.shape[0], dtype=bool)
    is_first[network.sources if network.first_mode is None else slice(network.first_mode)] = True
    if is_first[network.targets].any():
        raise ValueError("project= needs a two-mode graph, in which no target is also a source.")
    kept = np.flatnonzero(is_first == (reading.project in ("rows", "source")))
    links = sparse.csr_array(weights).maximum(weights.T).tocsr()[kept]
    pairs = int((np.bincount(links.indices) ** 2).sum())
    check_size(pairs, MAX_PAIRS, "A projection", "Keep the two-mode graph.", unit="pairs")
    shared = links @ links.T
    reading.notes.append(f"Projected on the {reading.project}, joined by what they share.")
    return sparse.csr_array(shared - sparse.diags_array(shared.diagonal())), kept


def _undirected(listed: Sparse, reading: Reading) -> tuple[Sparse, int]:
    """Return the symmetric weights, and how many pairs were summed over their two directions."""
    reverse, loops = listed.T.tocsr(), listed.diagonal()
    links = np.count_nonzero(listed.data) - np.count_nonzero(loops)
    total = listed + reverse
    both_ways = (2 * links + np.count_nonzero(loops) - total.nnz) // 2
    if (
        links
        and 2 * both_ways == links
        and np.allclose(total.data, 2 * listed.data[listed.data != 0], atol=0)
    ):
        reading.notes.append("Every edge is listed in both directions, and counts once.")
        return sparse.csr_array(total / 2), 0
    if loops.any():
        total = total - sparse.diags_array(loops)
    if both_ways:
        reading.notes.append(f"Listed in both directions: {counted(both_ways, 'pair')} of nodes.")
    return sparse.csr_array(total), int(both_ways)


def _checked_weights(network: Network, names: Sequence[Any], reading: Reading) -> Floats:
    weights, negative = network.weights, reading.negative
    if weights is None or reading.weight is None:
        return np.ones(len(network.sources))

    def first(bad: Bools) -> str:
        k = bad.argmax()
        edge = names[network.sources[k]], names[network.targets[k]]
        return f"The edge {edge!r} has weight {weights[k]:g}"

    if not (finite := np.isfinite(weights)).all():
        raise ValueError(f"{first(~finite)}. Correct it, or pass weight=None to ignore weights.")
    if zeros := np.count_nonzero(weights == 0):
        reading.notes.append(
            f"Left out {counted(zeros, 'edge')} of weight 0; weight=None keeps them."
        )
    if not (below := weights < 0).any():
        return weights
    count = counted(below.sum(), "negative weight")
    if negative is None:
        raise ValueError(
            f"{first(below)}, and weights must not be negative ({count} in all). Pass"
            " negative='absolute' to use their size, negative='drop' to leave those edges out,"
            " or weight=None to ignore weights."
        )
    reading.notes.append(f"{'Dropped' if negative == 'drop' else 'Took the size of'} {count}.")
    return np.maximum(weights, 0) if negative == "drop" else np.abs(weights)
