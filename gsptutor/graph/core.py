"""The immutable graph that every function works on."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from gsptutor.graph import convert
from gsptutor.graph.checks import suggestion
from gsptutor.graph.types import Floats, GraphLike, Ints, Node, Sparse
from gsptutor.graph.values import node_classes, node_values
from gsptutor.pickles import versioned

if TYPE_CHECKING:
    import networkx as nx


#: The note on a result whose method is for undirected graphs.
DIRECTIONS_IGNORED = "Directions are ignored: the weights are (W + Wᵀ)/2."


@versioned
class Graph:
    """An immutable weighted graph.

    Parameters
    ----------
    data
        A NetworkX or PyGSP graph, a sparse or dense matrix, a list of edges as tuples, a
        DataFrame (which is read as ``read_graph`` reads it), or a ``Graph``. Parallel edges sum.
    nodes
        The names of a matrix's rows; for other data, the order of the nodes.
    weight
        The edge attribute or column that holds the weights. ``None`` makes every edge weigh 1.
    directed
        By default an asymmetric matrix is directed and an edge table is not. ``False`` turns
        directed weights W into (W + Wᵀ)/2.
    truth, positions
        True classes, and points in the plane: a mapping by node, one value per node, or the name
        of a NetworkX node attribute. The attributes ``truth`` and ``pos`` are read by default.
    signals
        Measurements by name, each with one value or one row per node.
    intervals
        One (low, high) range of amplitudes per node, for ``graph_to_series``.
    name, notes
        A title, and sentences for the summary that say where the graph came from.

    Examples
    --------
    >>> g = gt.Graph([[0, 2, 0], [2, 0, 1], [0, 1, 0]], nodes="abc")
    >>> g
    Graph: 3 nodes, 2 edges, undirected, weighted, connected
    >>> g.degrees
    array([2., 3., 1.])
    """

    #: The user's own names, in their order.
    nodes: tuple[Node, ...]
    directed: bool
    #: An (N, 2) array, or ``None``.
    positions: Floats | None
    #: An (N, 2) array, or ``None``.
    intervals: Floats | None
    name: str
    notes: tuple[str, ...]
    _weights: Sparse
    _truth: dict[Node, Hashable]
    _signals: dict[str, Floats]

    def __init__(
        self,
        data: GraphLike,
        *,
        nodes: Iterable[Node] | None = None,
        weight: str | None = "weight",
        directed: bool | None = None,
        truth: Any = None,
        positions: Any = None,
        signals: Mapping[str, Any] | None = None,
        intervals: Any = None,
        name: str = "",
        notes: Iterable[str] = (),
    ) -> None:
        notes = (notes,) if isinstance(notes, str) else tuple(notes)
        if directed not in (None, True, False):
            raise TypeError(f"directed must be True, False or None, not {directed!r}.")
        if signals is not None and not hasattr(signals, "items"):
            raise TypeError("signals must map names to values, as in signals={'height': values}.")
        if isinstance(data, Graph):
            edges = convert.from_graph(data.adjacency, data.nodes, nodes)
            directed = data.directed if directed is None else directed
            truth = data.truth if truth is None else truth
            positions = _carried(data, data.positions, nodes) if positions is None else positions
            intervals = _carried(data, data.intervals, nodes) if intervals is None else intervals
            if signals is None:
                signals = {key: _carried(data, rows, nodes) for key, rows in data.signals.items()}
            name, notes = name or data.name, notes or data.notes
        elif convert.is_instance(data, "networkx", "Graph"):
            edges = convert.from_networkx(data, nodes, weight)
            directed = data.is_directed() if directed is None else directed
            truth = convert.node_attribute(data, truth, "truth")
            positions = convert.node_positions(data, positions, len(edges.nodes))
        elif convert.is_instance(data, "pandas", "DataFrame"):
            edges, directed, understood = convert.from_table(data, nodes, weight, directed)
            notes = notes or understood
        elif convert.is_instance(data, "pygsp.graphs", "Graph"):
            edges = convert.from_matrix(data.W, nodes)
            if positions is None and np.shape(getattr(data, "coords", ()))[1:] == (2,):
                positions = data.coords
        elif convert.is_edge_list(data):
            edges = convert.from_tuples(data, nodes, directed=bool(directed))
        elif sparse.issparse(data) or isinstance(data, np.ndarray | list | tuple):
            edges = convert.from_matrix(data, nodes)
        else:
            raise TypeError(
                f"Cannot make a graph from a {type(data).__name__}. Pass a NetworkX or PyGSP graph,"
                " a matrix or an edge DataFrame; gt.read_graph opens a file, and gt.datasets.load"
                " a data set."
            )
        if weight is None:
            edges = edges._replace(weights=(edges.weights != 0).astype(float))
        weights = convert.weight_matrix(edges)
        if not (directed or edges.two_way):
            weights, directed = convert.settle_direction(weights, directed)
        vars(self).update(
            nodes=edges.nodes,
            directed=bool(directed),
            name=name,
            notes=notes,
            _weights=weights,
        )
        vars(self).update(
            _truth={} if truth is None else node_classes(self, truth, "truth"),
            positions=self._pairs(positions, "positions"),
            intervals=self._pairs(intervals, "intervals"),
            _signals={
                key: node_values(self, rows, f"signal {key!r}")
                for key, rows in ({} if signals is None else signals).items()
            },
        )
        self._freeze()

    @property
    def adjacency(self) -> Sparse:
        """The weights W, read-only: ``[i, j]`` is the edge from i to j."""
        # A new wrapper on the same arrays, so that adding an entry cannot change the graph.
        matrix = sparse.csr_array(self._weights)
        matrix.has_canonical_format = True
        return matrix

    @property
    def truth(self) -> Mapping[Node, Hashable]:
        """The true class of each node that has one."""
        return MappingProxyType(self._truth)

    @property
    def signals(self) -> Mapping[str, Floats]:
        """Measurements by name, each with one value or one row per node."""
        return MappingProxyType(self._signals)

    @cached_property
    def degrees(self) -> Floats:
        """The total weight that leaves each node: d_i = Σ_j w_ij."""
        return _frozen(np.asarray(self._weights @ np.ones(len(self))))

    @cached_property
    def components(self) -> Ints:
        """Each node's component, ignoring direction, numbered in order of their first nodes."""
        return _frozen(csgraph.connected_components(self._weights, directed=False)[1])

    @property
    def edge_count(self) -> int:
        """The number of edges, not counting loops."""
        links = self._weights.nnz - int(np.count_nonzero(self._weights.diagonal()))
        return links if self.directed else links // 2

    def index(self, node: Node) -> int:
        """Return the position of a node in ``nodes``.

        >>> gt.Graph(nx.path_graph(3)).index("0")
        Traceback (most recent call last):
        ValueError: The graph has no node '0'. Did you mean 0?
        """
        if node in self:
            return self._position[node]
        hint = suggestion(node, self.nodes) or f" Its first nodes are {list(self.nodes[:5])}."
        raise ValueError(f"The graph has no node {convert.plain(node)!r}.{hint}")

    def to_undirected(self) -> Graph:
        """Return the graph with weights (W + Wᵀ)/2, or itself if it is undirected."""
        return self._undirected if self.directed else self

    def largest_component(self) -> Graph:
        """Return the largest connected part, with its classes, positions and signals.

        >>> gt.Graph(nx.Graph([("a", "b"), (1, 2), (2, 3)])).largest_component().nodes
        (1, 2, 3)
        """
        kept = np.flatnonzero(self.components == np.bincount(self.components).argmax())
        if len(kept) == len(self):
            return self
        note = f"This is the largest component of {len(self):,} nodes."
        return with_weights(self, self._weights[kept][:, kept], note, kept)

    def to_networkx(self) -> nx.Graph[Any]:
        """Return a NetworkX copy, with the attributes ``weight``, ``truth`` and ``pos``."""
        import networkx as nx

        copy: nx.Graph[Any] = nx.DiGraph() if self.directed else nx.Graph()
        copy.add_nodes_from(self.nodes)
        entries = self._weights.tocoo()
        copy.add_weighted_edges_from(
            (self.nodes[i], self.nodes[j], weight)
            for i, j, weight in zip(entries.row, entries.col, entries.data.tolist(), strict=True)
        )
        nx.set_node_attributes(copy, self._truth, "truth")
        if self.positions is not None:
            points = map(tuple, self.positions.tolist())
            nx.set_node_attributes(copy, dict(zip(self.nodes, points, strict=True)), "pos")
        return copy

    def __len__(self) -> int:
        return len(self.nodes)

    def __contains__(self, node: object) -> bool:
        try:
            return node in self._position
        except TypeError:  # Unhashable, so no node.
            return False

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A Graph is immutable. Make a new one: gt.Graph(g, {name}=...).")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def _contents(self) -> dict[str, Any]:
        """Return what a pickle holds."""
        w = self._weights
        public = ("nodes", "directed", "positions", "intervals", "name", "notes")
        contents = {name: getattr(self, name) for name in public}
        weights = w.data, w.indices, w.indptr
        return contents | {"weights": weights, "truth": self._truth, "signals": self._signals}

    @classmethod
    def _from_contents(cls, weights: Any, truth: Any, signals: Any, **public: Any) -> Graph:
        graph, size = cls.__new__(cls), len(public["nodes"])
        matrix = sparse.csr_array(weights, shape=(size, size))
        graph.__setstate__(public | {"_weights": matrix, "_truth": truth, "_signals": signals})
        return graph

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Take the attributes as they are. Pickles of 0.1.0 hold them under these names."""
        vars(self).update(state)
        self._freeze()  # NumPy makes copied and unpickled arrays writable.

    def __repr__(self) -> str:
        loops, parts = np.count_nonzero(self._weights.diagonal()), self.components.max() + 1
        classes = len(set(self._truth.values()))
        facts = [
            counted(len(self), "node"),
            counted(self.edge_count, "edge"),
            counted(loops, "loop") if loops else "",
            "directed" if self.directed else "undirected",
            "weighted" if (self._weights.data != 1).any() else "",
            counted(parts, "component") if parts > 1 else "connected",
            counted(classes, "class", "classes") if classes else "",
        ]
        title = f"Graph {self.name!r}" if self.name else "Graph"
        return "\n  ".join([f"{title}: {', '.join(filter(None, facts))}", *self.notes])

    @cached_property
    def _position(self) -> dict[Node, int]:
        return {node: i for i, node in enumerate(self.nodes)}

    @cached_property
    def _undirected(self) -> Graph:
        return Graph(self, directed=False)

    def _freeze(self) -> None:
        for holder in (vars(self), vars(self._weights), self._signals):
            for value in holder.values():
                if isinstance(value, np.ndarray):
                    _frozen(value)

    def _pairs(self, values: Any, name: str) -> Floats | None:
        if values is None:
            return None
        pairs = node_values(self, values, name)
        if pairs.shape != (len(self), 2):
            raise ValueError(f"{name} needs two numbers per node, not shape {pairs.shape}.")
        return pairs


def as_graph(data: GraphLike) -> Graph:
    """Return ``data`` as a ``Graph``, converting it only if it is not one."""
    return data if isinstance(data, Graph) else Graph(data)


def with_weights(g: Graph, weights: Sparse, note: str, kept: Ints | slice = slice(None)) -> Graph:
    """Return a graph with other weights, and all else that ``g`` holds for the nodes kept."""
    nodes = [g.nodes[i] for i in np.arange(len(g))[kept]]
    return Graph(
        weights,
        nodes=nodes,
        directed=g.directed,
        truth=MappingProxyType({v: g._truth[v] for v in nodes if v in g._truth}),
        positions=None if g.positions is None else g.positions[kept],
        intervals=None if g.intervals is None else g.intervals[kept],
        signals={key: rows[kept] for key, rows in g.signals.items()},
        name=g.name,
        notes=(*g.notes, note),
    )


def counted(count: int | np.integer[Any], noun: str, plural: str = "") -> str:
    """Return a count with its noun.

    >>> counted(1, "node"), counted(2708, "node")
    ('1 node', '2,708 nodes')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _frozen[ArrayT: "np.ndarray[Any, Any]"](array: ArrayT) -> ArrayT:
    array.flags.writeable = False
    return array


def _carried(source: Graph, rows: Floats | None, new_order: object) -> Any:
    """Return a graph's per-node rows in a form that survives a new order of the nodes."""
    if rows is None or new_order is None:
        return rows
    return dict(zip(source.nodes, rows, strict=True))
