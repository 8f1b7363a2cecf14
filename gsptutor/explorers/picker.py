"""The controls that choose a graph: a menu of data sets, and uploads."""

import ast
import html
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from gsptutor import datasets
from gsptutor.explorers.settings import Menu, close_all
from gsptutor.graph.core import Graph, as_graph
from gsptutor.views.scales import short
from gsptutor.views.wire import web_source

#: Jupyter's server drops the connection on a message of 10 MiB.
MAX_UPLOAD = 10_000_000


class Upload(anywidget.AnyWidget):
    """A button that sends a file. That of ipywidgets loses the kernel if the file is large."""

    _esm = web_source("upload.js")
    label = traitlets.Unicode().tag(sync=True)
    help = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(MAX_UPLOAD).tag(sync=True)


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
    """A menu and an upload button; after an upload, a second row on how to read the file.

    ``choose`` is given a function that returns the graph, so that it can show what goes wrong.
    """

    def __init__(self, shelf: Shelf, choose: Callable[[Callable[[], Any]], None]) -> None:
        self._shelf, self._choose = shelf, choose
        self._files: dict[str, tuple[str, bytes]] = {}
        tip = "Those marked ↓ are downloaded on first use."
        self.menu = Menu("Graph", shelf.entries, lambda entry: choose(lambda: entry), tip)
        self.upload = self._button("graph", "Upload…", "Open a graph file of your own")
        self.details = widgets.HBox(_dom_classes=["gsp-controls"])

    def show(self, graph: Graph) -> None:
        """Make the menu show a graph."""
        self._shelf.keep(graph)
        self.menu.offer(self._shelf.entries)
        self.menu.show(graph)

    def _button(self, role: str, label: str, help: str) -> Upload:
        button = Upload(label=label, help=help)
        button.on_msg(lambda _, file, data: self._choose(lambda: self._receive(role, file, data)))
        return button

    def _receive(self, role: str, file: dict[str, Any], data: list[bytes]) -> Graph:
        if file["size"] > MAX_UPLOAD:
            raise ValueError(
                f"{file['name']} has {file['size'] / 1e6:.0f} MB, and an upload is limited to"
                f" {MAX_UPLOAD / 1e6:.0f} MB. Gzip it, or open it with gt.read_graph."
            )
        if role == "graph":
            self._files.clear()
            self._renew_details()
        self._files[role] = re.sub(r'[\\/:*?"<>|]', "_", file["name"]), bytes(data[0])
        return self._read()

    def _renew_details(self) -> None:
        """Start afresh, so that what was said of one file is not applied to the next."""
        for control in self.details.children:
            close_all(control)
        kinds = {"a graph": {}, "points, joined to their nearest": {"neighbours": 6}}
        self._kind = widgets.Dropdown(description="The file holds", options=kinds)
        self._keywords = widgets.Text(
            description="Keywords", placeholder="such as directed=False", continuous_update=False
        )
        for control in (self._kind, self._keywords):
            control.observe(lambda _: self._choose(self._read), "value")
        self._summary = widgets.HTML(_dom_classes=["gsp-summary"])
        table = self._button("node_table", "Add a node table…", "Classes and positions, by node")
        self.details.children = [self._kind, table, self._keywords, self._summary]

    def _read(self) -> Graph:
        from gsptutor.io import read_graph  # It brings pandas, which is slow to import.

        self._summary.value = ""
        with tempfile.TemporaryDirectory() as folder:
            paths = {role: Path(folder, role, name) for role, (name, _) in self._files.items()}
            for role, path in paths.items():
                path.parent.mkdir()
                path.write_bytes(self._files[role][1])
            keywords = self._kind.value | typed_keywords(self._keywords.value)
            graph = read_graph(paths.pop("graph"), **keywords, **paths)
        # MathJax leaves code alone, so dollar signs in the user's text stay as they are.
        self._summary.value = f"<code>{html.escape(repr(graph))}</code>"
        return graph


def typed_keywords(text: str) -> dict[str, Any]:
    """Read keywords as in a call, with quotes optional. Only plain values pass: no code runs.

    >>> typed_keywords("directed=False, weight=count")
    {'directed': False, 'weight': 'count'}
    """
    try:
        call = ast.parse(f"f({text})", mode="eval").body
        if not isinstance(call, ast.Call) or call.args:
            raise SyntaxError
        keywords = {
            str(word.arg): getattr(word.value, "id", None) or ast.literal_eval(word.value)
            for word in call.keywords
        }
    except SyntaxError, ValueError:
        raise ValueError(
            f"Cannot read the keywords {text!r}. Write them as directed=False, weight='count'."
        ) from None
    if "node_table" in keywords:
        raise ValueError("Upload the node table with its button.")
    return keywords
