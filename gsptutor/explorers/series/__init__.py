"""From graphs to time series, and back."""

from collections.abc import Sequence
from typing import Any

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.scene import Scene
from gsptutor.explorers.series.annealing import Annealing
from gsptutor.explorers.series.quantiles import Quantiles
from gsptutor.explorers.series.walking import Walking
from gsptutor.graph.checks import choose
from gsptutor.graph.types import GraphLike, Node
from gsptutor.interactive.controls import Settings

_SCENES = {"walk": Walking, "annealing": Annealing, "quantiles": Quantiles}


class SeriesExplorer(Explorer):
    """Turn a graph into a series, watch an ordering anneal, or turn a series into a graph.

    ``result`` holds the node map or, for ``view="quantiles"``, the quantile graph.

    Parameters
    ----------
    view
        ``"walk"`` (graph to series), ``"annealing"``, or ``"quantiles"`` (series to graph).
    method, alpha, anchors
        A method of ``map_nodes``, or ``"intervals"``. For the poster's map, its α and its high and
        low anchor: by default they are a diameter apart, with an α that spreads the amplitudes.
    moving
        The anchor that a click moves, ``"high"`` or ``"low"``.
    series, noise, quantiles
        A series' name or its samples; the noise of ``"periodic"``; the number of bins.
    step, seed
        The time, the snapshot or the samples read; the seed of the walk and of the annealing.

    Examples
    --------
    >>> gt.SeriesExplorer(nx.path_graph("abc"), anchors=["a", "c"]).result.order
    ['c', 'b', 'a']
    >>> gt.SeriesExplorer(series=[1, 2, 8, 9, 3, 7], quantiles=2).result.edge_count
    2
    """

    opening_graph = "sensor"
    scenes = tuple(_SCENES.values())
    _work_names = ("anchors",)

    def __init__(
        self,
        g: GraphLike = None,
        *,
        view: str = "walk",
        method: str = "ssl",
        alpha: float | None = None,
        anchors: Sequence[Node] | None = None,
        moving: str = "high",
        series: Any = "sunspots",
        noise: float = 0.1,
        quantiles: int = 8,
        step: int | None = None,
        seed: int = 0,
        panels: Sequence[str] | None = None,
        presenter: bool = False,
        graph: GraphLike = None,
    ) -> None:
        super().__init__(locals())

    def _scene_type(self, settings: Settings) -> type[Scene]:
        return choose(settings["view"], "view", _SCENES)

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        follow: Settings = {"step": None} if changes.keys() & {"view", "series"} else {}
        if "graph" in changes:
            follow |= {"anchors": None, "alpha": None}
            if changes["graph"].intervals is not None:
                follow["method"] = "intervals"
            elif before["method"] == "intervals":
                follow["method"] = "ssl"
            if before["view"] == "quantiles":
                follow |= {"view": "walk", "step": None}
        return follow | ({"view": "quantiles"} if "series" in changes else {})
