"""From the ways in which users name nodes and values to arrays in node order.

A hashable argument is one node; a list or set is several; a mapping or Series is matched by name;
an array holds one value per node.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.graph.convert import is_instance, plain
from gsptutor.graph.types import Floats, Ints, Node

if TYPE_CHECKING:
    from gsptutor.graph.core import Graph


def node_indices(g: Graph, nodes: Any) -> Ints:
    """Return the positions of one node or of several. A set comes back in node order.

    A tuple is one node if the graph has that node, or if not all its items are nodes. A mapping or
    Series names the nodes in its keys, and an array of booleans marks them.

    >>> g = gt.Graph(nx.grid_2d_graph(2, 2))
    >>> node_indices(g, (1, 0)), node_indices(g, [(1, 1), (0, 0)])
    (array([2]), array([3, 0]))
    """
    if is_by_name(nodes):
        nodes = list(nodes.keys())
    elif isinstance(nodes, np.ndarray) and nodes.dtype == bool:
        return np.flatnonzero(node_values(g, nodes, "A mask of nodes"))
    if nodes in g or isinstance(nodes, str) or not isinstance(nodes, Iterable):
        several = False
    else:
        several = not isinstance(nodes, tuple) or all(node in g for node in nodes)
    found = np.array([g.index(node) for node in (nodes if several else [nodes])], dtype=np.intp)
    return np.sort(found) if isinstance(nodes, Set) else found


def node_values(g: Graph, values: Any, name: str, *, default: float | None = None) -> Floats:
    """Return a new array with one finite value, or one row of them, per node.

    A DataFrame's rows are matched by its index. A mapping may leave nodes out only if there is a
    ``default`` for them.

    >>> node_values(gt.Graph(nx.path_graph("abc")), {"c": 2}, "signal", default=0)
    array([0., 0., 2.])
    """
    pairs: Iterable[tuple[Node, Any]] | None
    if is_instance(values, "pandas", "DataFrame"):
        pairs = zip(values.index, values.to_numpy(), strict=True)
    else:
        pairs = values.items() if is_by_name(values) else None
    if pairs is not None:
        found = dict(_entries(g, pairs, name))
        if default is None and len(found) < len(g):
            absent = next(node for i, node in enumerate(g.nodes) if i not in found)
            raise ValueError(f"{name} has no value for node {absent!r}.")
        values = [found.get(i, default) for i in range(len(g))]
    try:
        if np.iscomplexobj(values):
            raise TypeError("it is complex")
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} must hold real numbers, one per node: {error}.") from None
    if array.ndim not in (1, 2) or len(array) != len(g):
        raise ValueError(
            f"{name} needs one value for each of the {len(g):,} nodes, not shape {array.shape}."
            " To go by name, pass a mapping from node to value."
        )
    if not np.isfinite(array).all():
        where = tuple(np.argwhere(~np.isfinite(array))[0])
        raise ValueError(
            f"{name} is {array[where]} at node {g.nodes[where[0]]!r}. Values must be finite."
        )
    return array


def node_classes(g: Graph, classes: Any, name: str) -> dict[Node, Hashable]:
    """Return the class of each node that has one, in node order. None and NaN mean unknown.

    >>> node_classes(gt.Graph(nx.path_graph(3)), ["left", None, "right"], "labels")
    {0: 'left', 2: 'right'}
    """
    if is_by_name(classes):
        entries = sorted(_entries(g, classes.items(), name), key=lambda entry: entry[0])
    elif isinstance(classes, list | tuple) or np.ndim(classes) == 1:
        if len(classes) != len(g):
            raise ValueError(
                f"{name} has {len(classes):,} entries for {len(g):,} nodes."
                " To name only some nodes, pass a mapping from node to class."
            )
        entries = list(enumerate(classes))
    else:
        raise TypeError(f"{name} must map nodes to classes, but is a {type(classes).__name__}.")
    for i, value in entries:
        if not isinstance(value, Hashable):
            raise TypeError(f"{name} gives node {g.nodes[i]!r} the unhashable class {value!r}.")
    return {g.nodes[i]: plain(value) for i, value in entries if not _is_missing(value)}


def distinct_classes(classes: Iterable[Hashable]) -> list[Hashable]:
    """Return each class once: sorted if they can be compared, else in order of appearance.

    >>> distinct_classes([7, 3, 7])
    [3, 7]
    """
    distinct: list[Any] = list(dict.fromkeys(classes))
    with suppress(TypeError):
        distinct = sorted(distinct)
    return distinct


def start_distribution(g: Graph, start: Any) -> Floats:
    """Return p(0): uniform on the nodes named, or the given weights scaled to sum to 1.

    >>> start_distribution(gt.Graph(nx.path_graph(4)), [0, 3])
    array([0.5, 0. , 0. , 0.5])
    """
    if is_by_name(start) or isinstance(start, np.ndarray):
        weights = node_values(g, start, "start", default=0.0)
    else:
        weights, named = np.zeros(len(g)), node_indices(g, start)
        weights[named] = 1
        if len(named) == len(g) and not weights.all():
            raise ValueError(
                "A list names start nodes, but this one looks like a weight for each node."
                " For weights, pass np.array(start)."
            )
    if weights.ndim != 1:
        raise ValueError(f"start needs one weight per node, not shape {weights.shape}.")
    if weights.min() < 0:
        i = weights.argmin()
        raise ValueError(f"start gives node {g.nodes[i]!r} the negative weight {weights[i]:g}.")
    if not weights.any():
        raise ValueError(f"start is empty. Name at least one node, such as {g.nodes[0]!r}.")
    weights /= weights.max()  # Or the sum could overflow.
    weights /= weights.sum()
    return weights


def is_by_name(values: object) -> bool:
    """Tell whether the values come with the names of their nodes."""
    return isinstance(values, Mapping) or is_instance(values, "pandas", "Series")


def _entries(g: Graph, pairs: Iterable[tuple[Node, Any]], name: str) -> Iterator[tuple[int, Any]]:
    """Turn (node, value) into (position, value). A pandas index may repeat a node."""
    seen = set()
    for node, value in pairs:
        if (i := g.index(node)) in seen:
            raise ValueError(f"{name} names node {node!r} twice.")
        seen.add(i)
        yield i, value


def _is_missing(value: Any) -> bool:
    return value is None or is_instance(value, "pandas.api.typing", "NAType") or value != value
