"""Uploading a file: a button, and a panel that shows and changes how the file is read."""

import ast
import re
import tempfile
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from gsptutor.explorers.upload_form import Menu, form, menus_for

#: Jupyter's server drops the connection on a message of 10 MiB.
MAX_UPLOAD = 10_000_000

_WEB = resources.files(__package__)


class _Part(anywidget.AnyWidget):
    """The button or the panel. The upload of ipywidgets loses the kernel if a file is large."""

    _esm = (_WEB / "upload.js").read_text("utf-8")
    _css = (_WEB / "upload.css").read_text("utf-8")
    #: The button's label. The panel has none, and shows ``form``.
    label = traitlets.Unicode().tag(sync=True)
    form = traitlets.Dict().tag(sync=True)
    limit = traitlets.Int(MAX_UPLOAD).tag(sync=True)


class Upload:
    """A ``button`` that takes a file, and a ``panel`` that is empty until one comes.

    Whenever a file has been read, ``choose`` is given a function that returns the graph or series.
    """

    def __init__(
        self, choose: Callable[[Callable[[], Any]], None], *, series: bool = False
    ) -> None:
        self._choose, self._is_series = choose, series
        #: Each file's name and bytes, under the reader's parameter that takes it.
        self._files: dict[str, tuple[str, bytes]] = {}
        self._chosen: dict[str, Any] = {}
        self._typed = ""
        self._menus: dict[str, Menu] = {}
        #: What was read last, and the call that reads it again.
        self.value: Any = None
        self.code = ""
        self.button, self.panel = _Part(label="Upload…"), _Part()
        for part in (self.button, self.panel):
            part.on_msg(lambda _, message, buffers: self._receive(message, buffers))

    def close(self) -> None:
        """Remove the button and the panel from the page."""
        for part in (self.button, self.panel):
            part.layout.close()
            part.close()

    def _receive(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        match message:
            case {"name": name, "size": size} if size > MAX_UPLOAD:
                self._complain(
                    f"{name} has {size / 1e6:.0f} MB, and an upload is limited to"
                    f" {MAX_UPLOAD / 1e6:.0f} MB. Gzip it, or read it from a cell."
                )
            case {"name": name, "role": "node_table"}:
                self._add_node_table(name, bytes(buffers[0]))
            case {"name": name}:  # What was said of one file does not apply to the next.
                self._files, self._chosen, self._typed = {"path": (name, bytes(buffers[0]))}, {}, ""
                self._read()
            case {"menu": key, "entry": entry} if key in self._menus:
                self._chosen = self._menus[key].applied(entry, self._chosen)
                self._read()
            case {"typed": text}:
                self._typed = text
                self._read()
            case {"remove": "node_table"}:
                self._files.pop("node_table", None)
                self._chosen.pop("truth", None)
                self._read()

    def _add_node_table(self, name: str, data: bytes) -> None:
        """Read the graph with a table of nodes. One that is refused changes nothing."""
        before = self._files, self._chosen, self._menus, self.panel.form
        self._files = self._files | {"node_table": (name, data)}
        self._chosen = {key: value for key, value in self._chosen.items() if key != "truth"}
        if error := self._read():
            self._files, self._chosen, self._menus, self.panel.form = before
            self._complain(f"The node table was not added. {error.partition(': ')[2]}")

    def _complain(self, message: str) -> None:
        self.panel.form = self.panel.form | {"message": message}

    def _read(self) -> str:
        """Read the files, show the outcome, and return the reader's complaint if it has one."""
        from gsptutor.graph.tables.reading import Reading  # The readers are slow to import.
        from gsptutor.io.graphs import graph_from
        from gsptutor.io.series import series_from

        reading, keywords, value, error = Reading(), self._chosen, None, ""
        with tempfile.TemporaryDirectory() as folder:
            paths = []
            for role, (name, data) in self._files.items():
                paths.append(Path(folder, role, re.sub(r'[\\/:*?"<>|]', "_", name)))
                paths[-1].parent.mkdir()
                paths[-1].write_bytes(data)
            try:
                keywords = self._chosen | typed_keywords(self._typed)
                reading = Reading.of(keywords, series=self._is_series)
                read = series_from if self._is_series else graph_from
                value = read(paths[0], reading, *paths[1:])
            except (ValueError, TypeError) as complaint:
                error = str(complaint)
        self._menus = menus_for(reading, self._chosen, error, series=self._is_series)
        names = [name for name, _ in self._files.values()]
        self.panel.form = form(reading, names, self._menus, value, error) | {
            "typed": self._typed,
            "takesNodes": not (self._is_series or error or reading.neighbours or names[1:]),
        }
        if not error:
            keywords = dict(zip(["node_table"], names[1:], strict=False)) | keywords
            arguments = [repr(names[0]), *(f"{key}={item!r}" for key, item in keywords.items())]
            call = "read_series" if self._is_series else "read_graph"
            self.value, self.code = value, f"gt.{call}({', '.join(arguments)})"
            self.panel.form = self.panel.form | {"code": self.code}
            self._choose(lambda: value)
        return error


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
            f"Cannot read the keywords {text!r}. Write them as in a call, with commas between."
        ) from None
    if "node_table" in keywords:
        raise ValueError("Upload the node table with its button.")
    return keywords
