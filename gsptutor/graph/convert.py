"""From other libraries' graphs, matrices and tables to nodes and a sparse weight matrix."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from gsptutor.graph.checks import suggestion
from gsptutor.graph.types import Floats, Ints, Node, Sparse

_EDGE_LIST = "For edges, pass a list of tuples: (source, target) or (source, target, weight)."
#: The range of the largest weight. Outside it, degrees or their inverses overflow in the formulas.
WEIGHT_RANGE = (1e-250, 1e250)
_SCALARS = (np.number, np.bool_, np.str_)


class Edges(NamedTuple):
    """Edges by the positions of their ends in ``nodes``. Repeats are allowed."""

    nodes: tuple[Node, ...]
    sources: Ints
    targets: Ints
    weights: Floats
    #: Whether each entry stands for an edge in both directions.
    two_way: bool


def is_instance(value: object, library: str, class_name: str) -> bool:
    """Test for a library's class without importing the library.

    >>> is_instance(nx.path_graph(2), "networkx", "Graph")
    True
    """
    return isinstance(value, getattr(sys.modules.get(library), class_name, ()))


def plain(value: Any) -> Any:
    """Return a NumPy scalar as the Python value that prints as the user typed it.

    >>> plain(np.int64(3))
    3
    """
    return value.item() if isinstance(value, _SCALARS) else value


def node_names(names: Iterable[Node]) -> tuple[Node, ...]:
    """Return the names as a tuple, refusing repeats."""
    if isinstance(names, range):
        return tuple(names)
    try:
        nodes = tuple(map(plain, names))
        distinct = set(nodes)
    except TypeError as error:
        raise TypeError(
            f"nodes must list names, such as numbers, text or tuples: {error}."
        ) from None
    if len(distinct) < len(nodes):
        repeated, _ = Counter(nodes).most_common(1)[0]
        raise ValueError(f"The node name {repeated!r} is given twice. Names must differ.")
    return nodes


def from_matrix(matrix: Any, nodes: Iterable[Node] | None) -> Edges:
    """Read a dense or sparse square matrix, whose entry [i, j] is the edge from i to j."""
    if not sparse.issparse(matrix):
        try:
            matrix = np.asarray(matrix)
            matrix = matrix.astype(complex if np.iscomplexobj(matrix) else float, copy=False)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"A weight matrix must hold rows of numbers: {error}. {_EDGE_LIST}"
            ) from None
    if 0 in matrix.shape:
        matrix = np.zeros((0, 0))
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"A weight matrix must be square, not of shape {matrix.shape}. {_EDGE_LIST}"
        )
    if np.iscomplexobj(matrix):
        raise TypeError("Weights must be real numbers, but the matrix is complex.")
    names = node_names(range(matrix.shape[0]) if nodes is None else nodes)
    if len(names) != matrix.shape[0]:
        raise ValueError(f"nodes has {len(names)} names for a matrix of {matrix.shape[0]} rows.")
    entries = sparse.coo_array(matrix)
    return Edges(names, entries.row, entries.col, entries.data.astype(float), two_way=False)


def is_edge_list(data: object) -> bool:
    """Tell a list of edges, which are tuples, from the rows of a matrix.

    >>> is_edge_list([(0, 1, 2), (1, 2, 1), (2, 0, 1)]), is_edge_list([[0, 1], [1, 0]])
    (True, False)
    """
    if not isinstance(data, list | tuple) or not data:
        return False
    if not all(isinstance(row, tuple) and len(row) in (2, 3) for row in data):
        return False
    if all(len(row) == len(data) and all(isinstance(x, Real) for x in row) for row in data):
        square = np.array(data, dtype=float)
        ends = square[:, :2]
        are_names = not (ends % 1).any() and ends.max() > 1
        if not (are_names and square.diagonal().any()) or (square == square.T).all():
            raise ValueError(
                "These tuples could be edges or the rows of a matrix. Pass numpy.array(rows) for a"
                " matrix, or networkx.Graph(edges) for edges, with each weight as {'weight': w}."
            )
    return True


def from_tuples(rows: Any, nodes: Iterable[Node] | None, *, directed: bool) -> Edges:
    """Read edges given as (source, target), with a weight or a dict of attributes as a third."""
    thirds = [row[2] if row[2:] else 1 for row in rows]
    return _from_ends(
        _ordered(dict.fromkeys(end for row in rows for end in row[:2]), nodes),
        [row[0] for row in rows],
        [row[1] for row in rows],
        [third.get("weight", 1) if isinstance(third, dict) else third for third in thirds],
        two_way=not directed,
    )


def from_graph(matrix: Sparse, present: tuple[Node, ...], nodes: Iterable[Node] | None) -> Edges:
    """Read the weights of a ``Graph``, putting its nodes in a new order if one is given."""
    entries = matrix.tocoo()
    edges = Edges(present, entries.row, entries.col, entries.data, two_way=False)
    if nodes is None:
        return edges
    names = _ordered(present, nodes)
    position = {node: i for i, node in enumerate(names)}
    moved = np.array([position[node] for node in present])
    return edges._replace(nodes=names, sources=moved[entries.row], targets=moved[entries.col])


def node_attribute(graph: Any, given: Any, default: str) -> Any:
    """Return ``given``, or the NetworkX node attribute that it names, or the default one."""
    if given is not None and not isinstance(given, str):
        return given
    key = given or default
    values = {node: data[key] for node, data in graph.nodes(data=True) if key in data}
    if given and not values and len(graph):
        known = {key for _, data in graph.nodes(data=True) for key in data}
        raise ValueError(f"No node has the attribute {given!r}.{suggestion(given, known)}")
    return values


def node_positions(graph: Any, given: Any, count: int) -> Any:
    """Return the positions asked for, or the attribute ``pos`` if it puts every node in a plane."""
    points = node_attribute(graph, given, "pos")
    if given is None and sum(np.shape(point) == (2,) for point in points.values()) < count:
        return None
    return points


def from_networkx(graph: Any, nodes: Iterable[Node] | None, weight: str | None) -> Edges:
    """Read a NetworkX graph. An edge without the attribute ``weight`` weighs 1."""
    rows = list(graph.edges(data=True))
    if weight not in ("weight", None) and rows and not any(weight in row[2] for row in rows):
        raise ValueError(f"No edge has the attribute {weight!r}.{suggestion(weight, rows[0][2])}")
    return _from_ends(
        _ordered(graph, nodes),
        [row[0] for row in rows],
        [row[1] for row in rows],
        [row[2].get(weight, 1.0) for row in rows],
        two_way=not graph.is_directed(),
    )


def from_table(
    table: Any, nodes: Iterable[Node] | None, weight: str | None, directed: bool | None
) -> tuple[Edges, bool | None, tuple[str, ...]]:
    """Read a DataFrame as ``read_graph`` would its file. Also return its direction, and notes."""
    from gsptutor.graph.tables import frames  # It brings pandas, which is slow to import.

    if table.empty:
        return from_tuples([], nodes, directed=bool(directed)), directed, ()
    matrix, directed, names, notes = frames.frame_graph(table, weight, directed)
    return from_graph(sparse.csr_array(matrix), node_names(names), nodes), directed, tuple(notes)


def weight_matrix(edges: Edges) -> Sparse:
    """Return W, with parallel edges summed, after checking each weight."""
    nodes, sources, targets, weights, two_way = edges
    if not nodes:
        raise ValueError("The graph is empty: it needs at least one node.")
    if (bad := np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))).size:
        k = bad[0]
        weight = "NaN" if np.isnan(weights[k]) else f"{weights[k]:g}"
        raise ValueError(
            f"The edge ({nodes[sources[k]]!r}, {nodes[targets[k]]!r}) has weight {weight}."
            " Weights are similarities: they must be finite and not negative."
        )
    if (top := weights.max(initial=0)) and not WEIGHT_RANGE[0] <= top <= WEIGHT_RANGE[1]:
        raise ValueError(
            f"The largest weight, {top:g}, would overflow the formulas. Divide all weights by it."
        )
    if two_way:
        back = sources != targets
        sources, targets = np.r_[sources, targets[back]], np.r_[targets, sources[back]]
        weights = np.r_[weights, weights[back]]
    ends = sources.astype(np.int32, copy=False), targets.astype(np.int32, copy=False)
    matrix = sparse.csr_array((weights, ends), shape=(len(nodes), len(nodes)))
    matrix.data[matrix.data < np.finfo(float).tiny] = 0  # Underflow: 1/w would be infinite.
    matrix.eliminate_zeros()
    return matrix


def settle_direction(matrix: Sparse, directed: bool | None) -> tuple[Sparse, bool]:
    """Return W and True if it is asymmetric beyond rounding, else (W + Wᵀ)/2 and False."""
    reverse = matrix.T.tocsr()
    if not (gap := abs(matrix - reverse)).nnz:
        return matrix, False
    if directed is None and (gap > 1e-12 * matrix).nnz:
        return matrix, True
    return sparse.csr_array((matrix + reverse) / 2), False


def _ordered(present: Iterable[Node], wanted: Iterable[Node] | None) -> tuple[Node, ...]:
    """Return the nodes present, or the user's list of them, which may add lone nodes."""
    if wanted is None:
        return node_names(present)
    nodes = node_names(wanted)
    listed = set(nodes)
    for node in present:
        if node not in listed:
            raise ValueError(f"nodes= leaves out the node {node!r}.{suggestion(node, nodes)}")
    return nodes


def _from_ends(
    nodes: tuple[Node, ...],
    sources: Sequence[Node],
    targets: Sequence[Node],
    weights: Sequence[Any],
    *,
    two_way: bool,
) -> Edges:
    position = {node: i for i, node in enumerate(nodes)}
    numbers: list[float] = []
    try:
        for weight in weights:
            numbers.append(float(weight))
    except TypeError, ValueError:
        k = len(numbers)
        raise TypeError(
            f"The edge ({sources[k]!r}, {targets[k]!r}) has weight {weights[k]!r}, not a number."
        ) from None
    rows, columns = (
        np.fromiter(map(position.__getitem__, ends), np.int32, len(ends))
        for ends in (sources, targets)
    )
    return Edges(nodes, rows, columns, np.array(numbers), two_way)
