"""What all explorers share: a graph to choose, settings from a signature, and slow extras."""

import inspect
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, ClassVar

import traitlets

from gsptutor.explorers.scene import Entry, Scene
from gsptutor.explorers.shelf import Shelf, fingerprint
from gsptutor.explorers.upload import Upload
from gsptutor.graph.checks import choose
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Node
from gsptutor.interactive.controls import Control, Menu, Play, Settings
from gsptutor.interactive.figure import LiveFigure
from gsptutor.interactive.values import as_code, frozen, variable_of
from gsptutor.interactive.view import View
from gsptutor.pictures.marks import alike
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.wire import Frame


class Explorer(LiveFigure):
    """A live figure with many panels. Each keyword of its signature is also a trait.

    Every explorer takes ``g`` or ``graph``, a data set's name or anything that ``Graph`` accepts;
    ``panels``, the names of the panels to show; and ``presenter``, for large text.
    """

    #: The data set to open on.
    opening_graph: ClassVar[str]
    scenes: ClassVar[tuple[type[Scene], ...]]
    _defaults: ClassVar[Settings]

    def __init_subclass__(cls) -> None:
        parameters = inspect.signature(cls.__init__).parameters
        if "graph" not in parameters:
            return  # A user's own subclass keeps its parent's settings.
        skipped = "self", "g", "presenter"
        cls._defaults = {name: p.default for name, p in parameters.items() if name not in skipped}
        for name in cls._defaults:
            setattr(cls, name, trait := traitlets.Any())
            trait.class_init(cls, name)

    def setup_instance(self, /, *arguments: Any, **keywords: Any) -> None:
        """Note which keywords were given. Only the others may follow from the graph."""
        self._given = {name for name, value in keywords.items() if value is not None}
        super().setup_instance(*arguments, **keywords)

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        self._title, self._shelf = type(self).__name__, Shelf()
        self._cache: dict[Any, Entry] = {}
        #: The student's work by each graph's fingerprint, and their own entry for each menu.
        self._work_on: dict[str, Settings] = {}
        self._own: Settings = {}
        #: How the notebook, or an upload, names the value of each setting.
        self._variables: dict[str, str | None] = {}
        sources = arguments["graph"], arguments["g"], self.opening_graph
        given = {name: arguments[name] for name in self._defaults if name in self._given}
        given["graph"] = next(source for source in sources if source is not None)
        self._uploads = Upload(self._open_graph), Upload(self._open_series, series=True)
        super().__init__(self._settled(given, self._defaults), presenter=arguments["presenter"])
        if given.keys() & {*self._work_names}:
            self._keep_work(self._drawn)
        self.add_class("gsp-explorer")
        self._arrange()
        self._hear_news()

    @property
    def result(self) -> Any:
        """A copy of the engine's result behind the picture."""
        return deepcopy(self._caught_up().scene.patient().result(), {id(self.graph): self.graph})

    @property
    def caption(self) -> str:
        """The line of plain words under the picture."""
        return str(self._caught_up().scene.patient().caption())

    def as_code(self) -> str:
        """Return the call that opens this state, as the button "Copy as code" does."""
        settings, graph = self._drawn, self._drawn["graph"]
        given = {k: v for k, v in settings.items() if not alike(v, self._defaults[k])}
        # A setting at its default is named too, if the others would change it.
        reopened = self._followed(given, self._defaults)
        names = [k for k in settings if k in given or not alike(reopened[k], settings[k])]
        source = self._shelf.code.get(graph) or variable_of(graph) or "g"
        codes = [
            f"{name}={self._code_for(name, settings[name], source)}"
            for name in names
            if name != "graph"
        ]
        return f"gt.{self._title}({', '.join([source, *codes])})"

    def close(self) -> None:
        """Remove the explorer from the page and free its memory. ``result`` still works."""
        self._stop_extras(everything=True)
        for upload in getattr(self, "_uploads", ()):
            upload.close()
        super().close()

    def __repr__(self) -> str:
        return f"{self._title} on {self.graph!r}".splitlines()[0]

    # What each explorer supplies.

    def _scene_type(self, settings: Settings) -> type[Scene]:
        """Return the kind of scene that shows these settings."""
        raise NotImplementedError

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        """Return the settings that must follow, such as those that name an old graph's nodes."""
        return {}

    # From settings to a view.

    def _settled(self, changes: Settings, before: Settings) -> Settings:
        changes = dict(changes)
        self._variables |= {k: variable_of(v) for k, v in changes.items() if hasattr(v, "__len__")}
        names = dict.fromkeys(name for scene in self.scenes for name in scene.panel_names())
        if isinstance(panels := changes.get("panels"), str):
            panels = changes["panels"] = [panels]
        for name in panels or ():
            choose(name, "panel", names)
        if "graph" in changes:
            changes["graph"] = self._shelf.take(changes["graph"])
            if changes["graph"] is before["graph"]:
                del changes["graph"]
        return self._followed(changes, before, self._work_on)

    def _followed(
        self, changes: Settings, before: Settings, work_on: Mapping[str, Settings] = {}
    ) -> Settings:
        follow = self._consequences(changes, before)
        if "graph" in follow:
            changes = changes | {"graph": self._shelf.take(follow["graph"])}
        if "graph" in changes:
            follow |= work_on.get(fingerprint(changes["graph"]), {})
        return before | follow | changes

    def _draw(self, settings: Settings, before: View | None, *, waits: bool = False) -> View:
        on_news = None if waits else self._hear_news
        scene = self._scene_type(settings)(settings, self._cache, on_news)
        if steps := scene.steps():
            asked = settings["step"]
            is_new = before is None or asked != before.scene.settings.step
            if is_new and asked not in (None, scene.step):
                raise ValueError(f"step must be from {steps[0][0]} to {steps[0][-1]}, not {asked}.")
            settings["step"] = scene.settings.step = scene.step
        last = before.picture if before and before.scene.graph is scene.graph else Picture()
        picture = scene.picture(settings["panels"], last)
        values = settings | scene.shown()
        controls: dict[str, Control] = (
            {"graph": self._shelf.menu(scene.graph)} if scene.shows_graph else {}
        )
        controls |= {
            name: self._with_own(name, control, values.get(name))
            for name, control in scene.controls().items()
            if control
        }
        for name, control in controls.items():
            if getattr(control, "on", None) in (None, *(panel.name for panel in picture.panels)):
                picture = control.attach(name, values.get(name), picture)
        return View(picture, controls, scene.shown(), is_whole=not scene.awaited, scene=scene)

    def _draw_whole(self, settings: Settings, before: View) -> View:
        return self._draw(settings, before, waits=True)

    def _with_own(self, name: str, control: Control, value: Any) -> Control:
        """Keep a function or an array of the user's own in its menu, after they choose another."""
        if not isinstance(control, Menu):
            return control
        if control.find(value) is None and not isinstance(value, str):
            self._own[name] = value
        own = {"Your own": self._own[name]} if name in self._own else {}
        return replace(control, options={**control.options, **own})

    def _is_exported(self, control: Control) -> bool:
        return isinstance(control, Play)

    # Slow values that come after the picture.

    def _hear_news(self) -> None:
        if getattr(self, "comm", None) is None or not hasattr(self, "_canvas"):
            return  # It is closed, or not yet open.
        with self._lock:
            awaited = self._view.scene.awaited.values()
            if any(entry.value.done() for entry in awaited) and not self._is_behind:
                self._redraw()
            self._refresh()

    def _frame(self) -> Frame:
        frame = super()._frame()
        for title, entry in self._view.scene.awaited.items():
            if not (frame["busy"] or entry.job.is_dropped):
                frame["busy"] = title, round(entry.job.share, 2)
        return frame

    def _stop(self) -> None:
        super()._stop()
        self._stop_extras()

    def _stop_extras(self, *, everything: bool = False) -> None:
        for key, entry in list(getattr(self, "_cache", {}).items()):
            if entry.job and not entry.value.done():
                entry.job.drop()
            if everything or not entry.value.done():
                del self._cache[key]

    # The student's work, and their files.

    def _commit(self, settings: Settings, view: View, assigning: str = "") -> None:
        with self._lock:
            before = self._drawn
            super()._commit(settings, view, assigning)
            if self._drawn["graph"] is before["graph"] and self._is_other_work(self._drawn, before):
                self._keep_work(self._drawn)
            self._arrange()
        self._hear_news()

    def _keep_work(self, settings: Settings) -> None:
        work = {name: settings[name] for name in self._work_names}
        self._work_on[fingerprint(settings["graph"])] = work

    def _subject(self, settings: Settings) -> str:
        return f"{self._title} {fingerprint(settings['graph'])}"

    def _reset(self, settings: Settings) -> Settings:
        graph, opening = settings["graph"], self._opening
        if graph is opening["graph"] or not self._scene_type(opening).shows_graph:
            return opening
        return {k: frozen(v) for k, v in self._followed({"graph": graph}, opening).items()}

    @property
    def _nodes(self) -> tuple[Node, ...]:
        return self._drawn["graph"].nodes  # type: ignore[no-any-return]

    def _code_for(self, name: str, value: Any, source: str) -> str:
        """Write a setting as code. Long arrays and functions go by their names."""
        variable = self._variables.get(name)
        if (
            name in ("signal", "series")
            and not isinstance(value, str)
            and (variable or len(value) > 100)
        ):
            return variable or name
        return as_code(self._plain(name, value), self._nodes, f"gt.Graph({source})")

    def _arrange(self) -> None:
        upload = self._uploads[not self._view.scene.shows_graph]
        self.children = [upload.button, upload.panel, self._canvas]

    def _open_graph(self, load: Any) -> None:
        """Show an uploaded graph. If it is the last one read in another way, the work stays."""
        new, old = load(), self._asked["graph"]
        if new.name == old.name and (work := self._work_on.get(fingerprint(old))):
            self._work_on[fingerprint(new)] = {k: _still_in(new, old, v) for k, v in work.items()}
        self._shelf.code[new] = self._uploads[0].code
        self._receive([{"changes": {"graph": new}}])

    def _open_series(self, load: Any) -> None:
        self._receive([{"changes": {"series": load()}}])
        self._variables["series"] = self._uploads[1].code


def _still_in(new: Graph, old: Graph, value: Any) -> Any:
    """Return a setting without the nodes that a graph has lost."""
    if isinstance(value, Mapping):
        return {node: each for node, each in value.items() if node in new}
    if isinstance(value, list):
        return [each for each in value if each in new or each not in old] or None
    return None if value in old and value not in new else value
