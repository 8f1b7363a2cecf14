"""Random walks, one step at a time."""

import numpy as np

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.settings import Choice, Setting, Slider, evenly
from gsptutor.explorers.view import Changes, View
from gsptutor.explorers.walk.view import WalkView

_MODES = {"A crowd": "crowd", "One walker": "walker"}
_CHANCES = evenly(0, 0.95, 0.05)


class WalkExplorer(Explorer):
    """Step through a random walk. ``result`` holds the landing probabilities at ``step``.

    >>> explorer = gt.WalkExplorer(nx.path_graph(3), start=0, step=2)
    >>> explorer.result
    array([0.5, 0. , 0.5])
    """

    opening_graph = "karate"
    work = ("start",)
    buttons = {"New walk": lambda view: {"seed": view.settings.seed + 1}}

    start = Setting(help="A node, several nodes, or a weight for each.")
    step = Setting(help="The step on view.")
    horizon = Setting(60, help="The last step.")
    mode = Choice("crowd", _MODES, label="Show", help='"crowd" or "walker".')
    walkers = Slider(200, range(10, 5001, 10), label="Walkers", help="The size of the crowd.")
    laziness = Slider(0.0, _CHANCES, label="Laziness", help="The chance of staying put.")
    restart = Slider(0.0, _CHANCES, label="Restart", help="The chance of starting again.")
    seed = Setting(0, help="The seed of the walkers' choices.")

    def _view_type(self, settings: Changes) -> type[View]:
        return WalkView

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        if "graph" not in changes:
            return {}
        parts = changes["graph"].components
        return {"start": [changes["graph"].nodes[np.argmax(parts == np.bincount(parts).argmax())]]}
