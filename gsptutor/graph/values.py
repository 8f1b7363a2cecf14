"""From the ways in which users name nodes and values to arrays in node order.

A hashable argument is one node; a list or set is several; a mapping or Series is matched by name;
an array holds one value per node.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from numbers import Real
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.graph.convert import is_instance, plain
from gsptutor.graph.types import Floats, Ints, Node

if TYPE_CHECKING:
    from gsptutor.graph.core import Graph

#: An array that also holds text turns -1 into text.
_MINUS_ONE = frozenset({-1, "-1"})
_SERIES_IS_UNCLEAR = (
    "This Series could name nodes by its values or by its index. For its values, pass"
    " series.tolist(). For its index, pass series.to_dict()."
)


def node_indices(g: Graph, nodes: Any) -> Ints:
    """Return the positions of one node or of several. A set comes back in node order.

    A tuple is one node if the graph has that node, or if not all its items are nodes. One boolean
    for each node marks them, and labels name the nodes that have a class. A Series lists nodes in
    its values, unless it holds labels.

    >>> g = gt.Graph(nx.grid_2d_graph(2, 2))
    >>> node_indices(g, (1, 0)), node_indices(g, [(1, 1), (0, 0)])
    (array([2]), array([3, 0]))
    """
    if _is_mask(g, nodes):
        return np.flatnonzero(node_values(g, nodes, "A mask of nodes"))
    if is_instance(nodes, "pandas", "Series") and _lists_nodes(g, nodes):
        nodes = nodes.tolist()
    elif is_by_name(nodes):
        known, keys = node_classes(g, nodes, "A list of nodes"), list(nodes.keys())
        nodes = [node for node in keys if node in known] or keys
    if nodes in g or isinstance(nodes, str) or not isinstance(nodes, Iterable):
        several = False
    else:
        several = not isinstance(nodes, tuple) or all(node in g for node in nodes)
    found = np.array([g.index(node) for node in (nodes if several else [nodes])], dtype=np.intp)
    return np.sort(found) if isinstance(nodes, Set) else found


def node_values(
    g: Graph, values: Any, name: str, *, default: float | None = None, infinite: bool = False
) -> Floats:
    """Return a new array with one finite value, or one row of them, per node.

    A DataFrame's rows are matched by its index. A mapping may leave nodes out only if there is a
    ``default`` for them. If that is NaN, then NaN, None and masked values are allowed, as gaps.
    With ``infinite``, so are infinite ones.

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
    allows_gaps = default != default
    if allows_gaps and (np.ma.isMaskedArray(values) or isinstance(values, list)):
        values = [np.nan if x is np.ma.masked or _is_missing(x) is True else x for x in values]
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
    if (is_bad := (np.isinf(array) & (not infinite)) | (np.isnan(array) & (not allows_gaps))).any():
        where = tuple(np.argwhere(is_bad)[0])
        raise ValueError(
            f"{name} is {array[where]} at node {g.nodes[where[0]]!r}. Values must be finite."
        )
    return array


def node_numbers(g: Graph, values: Any, name: str, *, default: float | None = None) -> Floats:
    """Return ``node_values``, if they are one number per node and not rows."""
    numbers = node_values(g, values, name, default=default)
    if numbers.ndim != 1:
        raise ValueError(f"{name} needs one value per node, not shape {numbers.shape}.")
    return numbers


def node_classes(g: Graph, classes: Any, name: str) -> dict[Node, Hashable]:
    """Return the class of each node that has one, in node order.

    None, NaN and "" mean unknown. So does -1, where it is used as scikit-learn uses it.

    >>> node_classes(gt.Graph(nx.path_graph(3)), ["left", None, "right"], "labels")
    {0: 'left', 2: 'right'}
    >>> node_classes(gt.Graph(nx.path_graph(5)), [0, -1, -1, -1, 1], "labels")
    {0: 0, 4: 1}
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
    known = {g.nodes[i]: plain(value) for i, value in entries if not _is_missing(value)}
    if _minus_one_is_unknown(g, classes, Counter(known.values()), name):
        return {node: value for node, value in known.items() if value not in _MINUS_ONE}
    return known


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
    if is_instance(start, "pandas", "Series") and all(value in g for value in start):
        if start.dtype.kind == "O" or not all(key in g for key in start.index):
            start = start.tolist()
        elif start.dtype.kind in "iu" and len(start) < len(g) and _is_counted(start):
            raise ValueError(_SERIES_IS_UNCLEAR)
    if is_by_name(start) or isinstance(start, np.ndarray):
        weights = node_numbers(g, start, "start", default=0.0)
    else:
        weights, named = np.zeros(len(g)), node_indices(g, start)
        weights[named] = 1
        if len(named) == len(g) and not weights.all():
            raise ValueError(
                "A list names start nodes, but this one looks like a weight for each node."
                " For weights, pass np.array(start)."
            )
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


def _is_mask(g: Graph, nodes: Any) -> bool:
    if isinstance(nodes, np.ndarray):
        return bool(nodes.dtype == bool)
    is_listed = isinstance(nodes, list) or is_instance(nodes, "pandas", "Series")
    return is_listed and len(nodes) == len(g) and all(isinstance(x, bool | np.bool) for x in nodes)


def _lists_nodes(g: Graph, series: Any) -> bool:
    """Tell a column of node names from labels, which have the nodes in their index."""
    keys, values = series.index.tolist(), series.tolist()
    if not all(key in g for key in keys):
        return any(value in g for value in values) or _is_counted(series)
    are_nodes = all(value in g and not isinstance(value, bool) for value in values)
    could_list = are_nodes and len(set(values)) == len(values)
    if _is_counted(series):
        # A short column of numbers is a list even with a wrong name in it, which is then reported.
        return could_list or (len(keys) < len(g) and any(str(x)[:1].isdigit() for x in values))
    if could_list and keys != values:
        raise ValueError(_SERIES_IS_UNCLEAR)
    return False


def _is_counted(series: Any) -> bool:
    """Tell whether the index is 0, 1, 2, ..., which pandas gives a Series that has none."""
    return bool(series.index.tolist() == list(range(len(series))))


def _minus_one_is_unknown(g: Graph, classes: Any, counts: Counter[Hashable], name: str) -> bool:
    """Tell scikit-learn's mark for an unlabelled node from a class that is called -1."""
    marks, others = sum(counts[mark] for mark in _MINUS_ONE), counts.keys() - _MINUS_ONE
    if not marks or isinstance(classes, MappingProxyType):  # A graph's own truth was read before.
        return False
    if others <= {1, "1"}:
        return marks == len(g) and not isinstance(classes, Mapping)
    if any(isinstance(other, Real) and other < 0 for other in others):
        return False
    if marks > len(g) / 2:
        return True
    # These leave unknown nodes out or mark them in another way, so they have no need of -1.
    if isinstance(classes, Mapping) or counts.total() < len(g):
        return False
    raise ValueError(
        f"{name} is -1 at {marks:,} of {len(g):,} nodes. Is that a class, or does it mean unknown?"
        " Write None for each node whose class is unknown. To keep -1 as a class, pass a dict from"
        " node to class."
    )


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or is_instance(value, "pandas.api.typing", "NAType") or value != value
