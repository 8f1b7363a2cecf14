"""What every reader returns, and the way from there to weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.graph.core import counted
from gsptutor.graph.types import Bools, Floats, Ints, Sparse
from gsptutor.io import words
from gsptutor.io.cells import mostly_numbers, to_numbers
from gsptutor.io.files import File

#: The most nodes that a file may declare.
MAX_NODES = 5_000_000

Record = Mapping[str, Any]


@dataclass
class Network:
    """Nodes and edges as a file lists them."""

    ids: list[Any]
    #: The ends of each edge, as positions in ``ids``.
    sources: Ints
    targets: Ints
    weights: Floats | None = None
    #: Whether all edges, or which of them, are directed. None if the file does not say.
    arrows: bool | Bools | None = None
    #: Whether the edges are the entries of a matrix, whose symmetry gives the direction.
    is_matrix: bool = False
    #: The nodes' attributes by name, each with one value or None per node.
    attributes: dict[str, list[Any]] = field(default_factory=dict)


def from_records(
    file: File,
    nodes: Sequence[tuple[Any, Record]],
    edges: Sequence[tuple[Any, Any, Record]],
    arrows: bool | Sequence[bool] | None,
) -> Network:
    """Gather nodes (id, attributes) and edges (id, id, attributes), and find the weights."""
    position: dict[Any, int] = {}
    for node, _ in nodes:
        if node is None:
            raise ValueError(f"Node {len(position) + 1:,} in the file has no id.")
        if node in position:
            raise ValueError(f"The node {node!r} is listed twice. Ids must differ.")
        position[node] = len(position)
    ends = [position.setdefault(end, len(position)) for edge in edges for end in edge[:2]]
    ids = list(position)
    if (nodes and len(ids) > len(nodes)) or None in position:
        raise ValueError(f"An edge ends at {ids[-1]!r}, which is not among the file's nodes.")
    attributes = {
        name: [record.get(name) for _, record in nodes]
        for name in dict.fromkeys(name for _, record in nodes for name in record)
    }
    sources, targets = np.array(ends, dtype=np.intp).reshape(-1, 2).T
    each = arrows if isinstance(arrows, bool | None) else np.array(arrows, dtype=bool)
    weights = _weight_attribute(file, edges)
    return Network(ids, sources, targets, weights, each, attributes=attributes)


def weight_matrix(network: Network, names: Sequence[Any], file: File) -> tuple[Sparse, bool | None]:
    """Return W and whether it is directed, with notes on each choice made."""
    sources, targets, asked = network.sources, network.targets, file.options.directed
    weights = _checked_weights(network, names, file)
    shape = len(names), len(names)
    if network.is_matrix:
        return sparse.csr_array((weights, (sources, targets)), shape=shape), asked
    arrows = network.arrows if asked is None else asked
    directed = bool(np.any(False if arrows is None else arrows))
    if directed and not np.all(arrows):
        back = ~np.asarray(arrows) & (sources != targets)
        file.notes.append(
            f"Directed, with {counted(back.sum(), 'undirected edge')} going both ways."
        )
        sources, targets = np.r_[sources, targets[back]], np.r_[targets, sources[back]]
        weights = np.r_[weights, weights[back]]
    elif asked is None:
        kind = "Directed" if directed else "Undirected"
        said = (
            "since the file does not say; see directed=" if arrows is None else "as the file says"
        )
        file.notes.append(f"{kind}, {said}.")
    ends = sources.astype(np.int32), targets.astype(np.int32)
    matrix = sparse.csr_array((weights, ends), shape=shape)
    repeats = len(weights) - matrix.nnz
    if not directed:
        matrix, both_ways = _undirected(matrix, file)
        repeats += both_ways
    if repeats:
        file.notes.append(f"Merged {counted(repeats, 'repeated edge')}, adding up the weights.")
    return matrix, directed


def _undirected(listed: Sparse, file: File) -> tuple[Sparse, int]:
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
        file.notes.append("Every edge is listed in both directions, and counts once.")
        return sparse.csr_array(total / 2), 0
    if loops.any():
        total = total - sparse.diags_array(loops)
    if both_ways:
        file.notes.append(f"Listed in both directions: {counted(both_ways, 'pair')} of nodes.")
    return sparse.csr_array(total), int(both_ways)


def _checked_weights(network: Network, names: Sequence[Any], file: File) -> Floats:
    weights, negative = network.weights, file.options.negative
    if weights is None or file.options.weight is None:
        return np.ones(len(network.sources))

    def first(bad: Bools) -> str:
        k = bad.argmax()
        edge = names[network.sources[k]], names[network.targets[k]]
        return f"The edge {edge!r} has weight {weights[k]:g}"

    if not (finite := np.isfinite(weights)).all():
        raise ValueError(f"{first(~finite)}. Correct it, or pass weight=None to ignore weights.")
    if zeros := np.count_nonzero(weights == 0):
        file.notes.append(f"Left out {counted(zeros, 'edge')} of weight 0; weight=None keeps them.")
    if not (below := weights < 0).any():
        return weights
    count = counted(below.sum(), "negative weight")
    if negative is None:
        raise ValueError(
            f"{first(below)}, and weights must not be negative ({count} in all). Pass"
            " negative='absolute' to use their size, negative='drop' to leave those edges out,"
            " or weight=None to ignore weights."
        )
    file.notes.append(f"{'Dropped' if negative == 'drop' else 'Took the size of'} {count}.")
    return np.maximum(weights, 0) if negative == "drop" else np.abs(weights)


def _weight_attribute(file: File, edges: Sequence[tuple[Any, Any, Record]]) -> Floats | None:
    """Return the attribute that is asked for or is named like a weight, with 1 where absent."""
    wanted = file.options.weight
    if wanted is None:
        return None
    names = list(dict.fromkeys(name for _, _, record in edges for name in record))

    def column(name: str) -> list[Any]:
        return [record.get(name) for _, _, record in edges]

    if wanted == "auto":
        numeric = [n for n in names if words.key(n) == "weight" or mostly_numbers(column(n))]
        # Exporters add a weight of 1 to every edge, which should not hide the real one.
        names = [n for n in numeric if set(map(str, column(n))) - {"1", "1.0", "None"}]
        if (found := words.first_called(names, words.WEIGHTS)) is None:
            if names:
                file.notes.append(f"No weights; weight= can name one of {words.listed(names)}.")
            return None
    else:
        found = words.find(wanted, names, "weight")
    name = names[found]
    values = column(name)
    absent = values.count(None)
    file.notes.append(f"Weights: {name!r}{f', and 1 where {absent:,} lack it' if absent else ''}.")
    values = [1 if value is None else value for value in values]
    try:
        return np.array(values, dtype=float).reshape(len(edges))
    except (TypeError, ValueError):
        return to_numbers(values, lambda k: f"{name!r} of {edges[k][:2]}", file.options.decimal)
