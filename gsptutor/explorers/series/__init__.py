"""From graphs to time series, and back."""

from gsptutor import datasets
from gsptutor.explorers.base import Explorer
from gsptutor.explorers.series.annealing import AnnealingView
from gsptutor.explorers.series.quantiles import QuantileView
from gsptutor.explorers.series.walking import MapView
from gsptutor.explorers.settings import Choice, Setting, Slider, decades, evenly
from gsptutor.explorers.view import Changes, View
from gsptutor.graph.checks import choose

_VIEWS = {"walk": MapView, "annealing": AnnealingView, "quantiles": QuantileView}
_VIEW_TITLES = {"Graph to series": "walk", "Annealing": "annealing", "Series to graph": "quantiles"}
_SERIES = {title: name for name, title in datasets.SERIES.items()}
_ENDS = {"high anchor": "high", "low anchor": "low"}


class SeriesExplorer(Explorer):
    """Turn a graph into a series, watch an ordering anneal, or turn a series into a graph.

    ``result`` holds the node map or, for ``view="quantiles"``, the quantile graph.

    >>> gt.SeriesExplorer(nx.path_graph("abc"), anchors=["a", "c"]).result.order
    ['c', 'b', 'a']
    >>> gt.SeriesExplorer(series=[1, 2, 8, 9, 3, 7], quantiles=2).result.edge_count
    2
    """

    opening_graph = "sensor"
    work = ("anchors",)
    buttons = {
        "New seed": lambda view: {"seed": view.settings.seed + 1},
        "Walk this graph": lambda view: {"graph": view.result(), "view": "walk"},
    }

    view = Choice("walk", _VIEW_TITLES, label="Show", help='"walk", "annealing" or "quantiles".')
    method = Choice("ssl", {}, label="Map", help='A method of map_nodes, or "intervals".')
    alpha = Slider(None, decades(-1, 5), label="α", help="The α of the poster's map.")
    anchors = Setting(help="The high and the low anchor. By default they are a diameter apart.")
    moving = Choice("high", _ENDS, label="Click moves", help="The anchor that a click moves.")
    series = Choice("sunspots", _SERIES, label="Series", help="A name in SERIES, or the samples.")
    noise = Slider(0.1, evenly(0, 1, 0.02), label="Noise", help="From periodic (0) to random (1).")
    quantiles = Slider(8, range(2, 31), label="Quantiles", help="The number of bins.")
    step = Setting(help="The time, the annealing's snapshot, or the samples read.")
    seed = Setting(0, help="The seed of the walk and of the annealing.")

    def _view_type(self, settings: Changes) -> type[View]:
        return choose(settings["view"], "view", _VIEWS)

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        follow: Changes = {"step": None} if changes.keys() & {"view", "series"} else {}
        if "graph" in changes:
            follow |= {"anchors": None, "alpha": None}
            if changes["graph"].intervals is not None:
                follow["method"] = "intervals"
            elif before["method"] == "intervals":
                follow["method"] = "ssl"
            if before["view"] == "quantiles":
                follow |= {"view": "walk", "step": None}
        return follow | ({"view": "quantiles"} if "series" in changes else {})
