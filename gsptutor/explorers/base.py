"""What all explorers share: settings as keywords and traits, controls, display and export."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

import ipywidgets as widgets
import numpy as np
from traitlets.utils.bunch import Bunch

from gsptutor.explorers.cells import close_when_cell_reruns
from gsptutor.explorers.picker import GraphPicker, Shelf
from gsptutor.explorers.session import Session
from gsptutor.explorers.settings import Control, Menu, Setting, close_all, same
from gsptutor.explorers.view import Changes, View
from gsptutor.graph.checks import check_size, choose, suggestion
from gsptutor.graph.convert import is_instance, plain
from gsptutor.graph.core import Graph
from gsptutor.views import page
from gsptutor.views.figure import NotebookFigure
from gsptutor.views.still import panel_figure, scene_figure

MAX_NODES = 50_000
MAX_EDGES = 500_000


class Explorer(widgets.VBox):  # type: ignore[misc]
    """Controls above a live picture. Every setting is a keyword and a trait."""

    #: The data set to open on.
    opening_graph: ClassVar[str]
    #: The settings that hold the student's work on a graph, which comes back with that graph.
    work: ClassVar[tuple[str, ...]] = ()
    #: Buttons by label: each gives the changes that a press makes.
    buttons: ClassVar[Mapping[str, Callable[[Any], Changes]]] = {}

    graph = Setting(help="The graph. Set it to a data set's name or anything that Graph accepts.")

    def __init__(self, g: Any = None, **settings: Any) -> None:
        self._shelf = Shelf()
        self._work_on: WeakKeyDictionary[Graph, Changes] = WeakKeyDictionary()
        source = settings.pop("graph", g)
        source = self.opening_graph if source is None else source
        self._opening = self._defaults() | self._checked({"graph": source, **settings}, {})
        self._session = Session(self._opening, self._view_type, self._show)
        self._announced = dict(vars(self._view.settings))
        self._picker = GraphPicker(self._shelf, self._choose_graph)
        self._controls: dict[str, Control] = {
            name: control
            for name, setting in self._settings().items()
            if (control := setting.control(partial(self._moved, name)))
        }
        self._widgets = {name: control.widget for name, control in self._controls.items()}
        for label, changes in {**self.buttons, "Reset": self._reset}.items():
            self._widgets[label] = widgets.Button(description=label)
            self._widgets[label].on_click(lambda _, f=changes: self._act(lambda: f(self._view)))
        self._row = widgets.HBox(_dom_classes=["gsp-controls"])
        self._show(self._view)
        super().__init__([self._row, self._picker.details, self._session.canvas])
        self.add_class("gsp-explorer")
        self._session.follow_jobs()
        close_when_cell_reruns(self)

    def update(self, **settings: Any) -> None:
        """Change several settings at once. If any is refused, none changes."""
        with self._session.errors_shown(swallow=False):
            changes = self._checked(settings, vars(self._view.settings))
            self._session.change(changes, may_defer=False)

    @property
    def result(self) -> Any:
        """The engine's result behind the picture."""
        return self._session.finished().result()

    @property
    def caption(self) -> str:
        """The line of plain words under the picture."""
        return str(self._finished_scene().caption)

    @property
    def error(self) -> str:
        """The message on show, if the last change was refused."""
        return self._session.canvas.error

    def figure(self, panel: str | None = None) -> NotebookFigure:
        """Return the picture, or the panel of this name, as a matplotlib figure."""
        scene = self._finished_scene()
        if panel is None:
            return scene_figure(scene)
        return panel_figure(choose(panel, "panel", scene.panels))

    def html(self) -> str:
        """Return an HTML fragment whose main slider and playback need no kernel or network."""
        view = self._session.finished()
        track = view.track()
        opening = self._session.frame(view.scene(track.current))
        return page.fragment(opening, map(view.scene, track.values))

    def to_html(self, path: str | os.PathLike[str]) -> None:
        """Write the picture as one HTML file that needs no kernel or network."""
        subject = self.graph.name if self._view.shows_graph else ""
        title = " · ".join(filter(None, [type(self).__name__, subject]))
        Path(path).write_text(page.page(title, self.html()), encoding="utf-8")

    def close(self) -> None:
        """Remove the explorer from the page and free its memory. ``result`` still works."""
        if self.comm is not None:
            self._session.close()
            picker = self._picker.menu.widget, self._picker.upload
            for widget in [*picker, *self._widgets.values(), *self.children, self.layout]:
                close_all(widget)
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__} on {self.graph!r}".splitlines()[0]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # GSPTUTOR_DISPLAY is for notebooks that are run to be read later, without a kernel.
        kind = os.environ.get("GSPTUTOR_DISPLAY")
        bundle: dict[str, Any] = {} if kind else super()._repr_mimebundle_(**options)
        if kind == "html":
            bundle["text/html"] = self.html()
        still = self.figure() if kind else scene_figure(self._session.scene)
        return bundle | {"text/plain": repr(self), "image/png": still._repr_png_()}

    def _view_type(self, settings: Changes) -> type[View]:
        """Return the kind of view that shows these settings."""
        raise NotImplementedError

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        """Return the settings that must follow, such as those that name an old graph's nodes."""
        return {}

    @property
    def _view(self) -> View:
        return self._session.view

    @classmethod
    def _settings(cls) -> dict[str, Setting]:
        members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
        return {name: member for name, member in members if isinstance(member, Setting)}

    def _defaults(self) -> Changes:
        return {name: setting.opening for name, setting in self._settings().items()}

    def _checked(self, asked: Changes, before: Changes) -> Changes:
        """Return private copies of the settings asked for, and their consequences."""
        known = self._defaults()
        for name in asked.keys() - known.keys():
            raise TypeError(
                f"{type(self).__name__} has no setting {name!r}.{suggestion(name, known)}"
                f" Its settings: {', '.join(known)}."
            )
        changes = {name: _private(value) for name, value in asked.items()}
        if "graph" in changes:
            changes["graph"] = _drawable(self._shelf.take(asked["graph"]))
        followed = self._consequences(changes, known | before)
        if "graph" in followed:
            followed["graph"] = changes["graph"] = self._shelf.take(followed["graph"])
        if before and changes.get("graph", before["graph"]) is not before["graph"]:
            self._session.zoom_resets += 1
            followed |= self._work_on.get(changes["graph"], {})
        return followed | changes

    def _act(self, changes: Callable[[], Changes]) -> None:
        with self._session.errors_shown(swallow=True):
            checked = self._checked(changes(), vars(self._view.settings))
            self._session.change(checked, may_defer=True)

    def _moved(self, name: str, value: Any) -> None:
        self._act(lambda: {name: value})

    def _choose_graph(self, load: Callable[[], Any]) -> None:
        self._session.canvas.busy = ["Opening the graph"]
        self._act(lambda: {"graph": load()})
        self._session.follow_jobs()

    def _reset(self, view: View) -> Changes:
        self._session.zoom_resets += 1
        opening, kept = self._opening, {"graph": self.graph}
        if self.graph is opening["graph"] or not self._view_type(opening).shows_graph:
            return opening
        return opening | self._consequences(kept, opening) | kept

    def _show(self, view: View) -> None:
        """Bring the controls into line with a view, and tell those who observe the traits."""
        settings = dict(vars(view.settings))
        self._picker.show(view.settings.graph)
        values = settings
        if view is self._session.drawn:
            self._work_on[view.settings.graph] = {name: settings[name] for name in self.work}
            values = settings | view.shown_values()
            for name, entries in view.menus().items():
                if isinstance(menu := self._controls[name], Menu):
                    menu.offer(entries)
        names = [*view.controls(), "Reset"]
        for name in self._controls.keys() & names:
            self._controls[name].show(values[name])
        picker = [self._picker.menu.widget, self._picker.upload] * view.shows_graph
        self._row.children = [*picker, *(self._widgets[name] for name in names)]
        before, self._announced = self._announced, settings
        for name, new in settings.items():
            if not same(old := before[name], new):
                self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _finished_scene(self) -> Any:
        view = self._session.finished()
        return view.scene(view.track().current)


def _private(value: Any) -> Any:
    """Copy a container, so that changing it afterwards cannot change the explorer."""
    is_container = isinstance(value, list | set | dict | np.ndarray)
    return value.copy() if is_container or is_instance(value, "pandas", "Series") else plain(value)


def _drawable(graph: Graph) -> Graph:
    remedy = "The functions, such as gt.classify and gt.select, go much further."
    check_size(len(graph), MAX_NODES, "An explorer", remedy)
    check_size(graph.edge_count, MAX_EDGES, "An explorer", remedy, unit="edges")
    return graph
