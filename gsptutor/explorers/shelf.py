"""The graphs on offer in an explorer's menu, and the student's work on each."""

import hashlib
from typing import Any
from weakref import WeakKeyDictionary

from gsptutor import datasets
from gsptutor.graph.checks import check_size
from gsptutor.graph.core import Graph, as_graph
from gsptutor.interactive.controls import Menu
from gsptutor.interactive.values import variable_of
from gsptutor.pictures.words import short

MAX_NODES, MAX_EDGES = 50_000, 500_000

_TITLES = {**datasets.OFFLINE, **{name: f"{text} ↓" for name, text in datasets.DOWNLOADS.items()}}
_fingerprints: WeakKeyDictionary[Graph, str] = WeakKeyDictionary()


class Shelf:
    """Data sets by title, and the user's own graphs, which stay once they have been shown."""

    def __init__(self) -> None:
        self._entries: dict[str, Graph | str] = {title: name for name, title in _TITLES.items()}
        #: How code would name each graph.
        self.code: WeakKeyDictionary[Graph, str] = WeakKeyDictionary()

    def take(self, source: Any) -> Graph:
        """Return the graph for a data set's name, or for anything that ``Graph`` accepts."""
        if isinstance(source, str):
            graph = self._entries.get(_TITLES.get(source, ""))
            if not isinstance(graph, Graph):
                graph = self._entries[_TITLES.get(source, "")] = datasets.load(source)
            self.code[graph] = repr(source)
            return graph
        graph = as_graph(source)
        remedy = "The functions, such as gt.classify and gt.select, go much further."
        check_size(len(graph), MAX_NODES, "An explorer", remedy)
        check_size(graph.edge_count, MAX_EDGES, "An explorer", remedy, unit="edges")
        self.code.setdefault(graph, variable_of(source) or "")
        return graph

    def menu(self, graph: Graph) -> Menu:
        """Return the menu. A new graph goes first, in place of any earlier one of its name."""
        if not any(entry is graph for entry in self._entries.values()):
            title = f"Yours: {short(graph.name, 20)}" if graph.name else "Your graph"
            self._entries = {title: graph} | self._entries | {title: graph}
        return Menu(
            self._entries, label="Graph", help="Those marked ↓ are downloaded on first use."
        )


def fingerprint(graph: Graph) -> str:
    """Return a name that graphs share if they have the same nodes, joined in the same way.

    >>> path = gt.Graph(nx.path_graph(3))
    >>> fingerprint(path) == fingerprint(gt.Graph(2 * path.adjacency, truth=[*"abb"]))
    True
    """
    if graph not in _fingerprints:
        W = graph.to_undirected().adjacency
        parts = repr(graph.nodes).encode(), W.indptr.astype(int), W.indices.astype(int)
        _fingerprints[graph] = hashlib.sha256(b"".join(map(bytes, parts))).hexdigest()
    return _fingerprints[graph]
