"""The controls that choose a graph: a menu of data sets, and uploads."""

from collections.abc import Callable
from typing import Any

from gsptutor import datasets
from gsptutor.explorers.settings import Menu
from gsptutor.explorers.upload import Upload
from gsptutor.graph.core import Graph, as_graph
from gsptutor.views.scales import short


class Shelf:
    """The graphs on offer, by title. Those that were shown stay, so the user's own is not lost."""

    def __init__(self) -> None:
        downloads = {name: f"{title} ↓" for name, title in datasets.DOWNLOADS.items()}
        self._titles = {**datasets.OFFLINE, **downloads}
        self.entries: dict[str, Graph | str] = {title: name for name, title in self._titles.items()}

    def take(self, source: Any) -> Graph:
        """Return the graph for a data set's name, or for anything that ``Graph`` accepts."""
        if not isinstance(source, str):
            return as_graph(source)
        entry = self.entries.get(self._titles.get(source, ""))
        if not isinstance(entry, Graph):
            entry = datasets.load(source)
            self.entries[self._titles[source]] = entry
        return entry

    def keep(self, graph: Graph) -> None:
        """Put a graph first, in place of any earlier one of the same name."""
        if not any(entry is graph for entry in self.entries.values()):
            title = f"Yours: {short(graph.name, 20)}" if graph.name else "Your graph"
            others = {key: entry for key, entry in self.entries.items() if key != title}
            self.entries = {title: graph, **others}


class GraphPicker:
    """A menu and an upload button; after an upload, a panel on how to read the file.

    ``choose`` is given a function that returns the graph, so that it can show what goes wrong.
    """

    def __init__(self, shelf: Shelf, choose: Callable[[Callable[[], Any]], None]) -> None:
        self._shelf = shelf
        tip = "Those marked ↓ are downloaded on first use."
        self.menu = Menu("Graph", shelf.entries, lambda entry: choose(lambda: entry), tip)
        uploads = Upload(choose)
        self.upload, self.details = uploads.button, uploads.panel

    def show(self, graph: Graph) -> None:
        """Make the menu show a graph."""
        self._shelf.keep(graph)
        self.menu.offer(self._shelf.entries)
        self.menu.show(graph)
