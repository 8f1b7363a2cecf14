"""Choosing which nodes to label."""

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.diffusion import CLASSIFIERS
from gsptutor.explorers.selection.game import GameView
from gsptutor.explorers.selection.greedy import GreedyView
from gsptutor.explorers.selection.removals import RemovalView
from gsptutor.explorers.settings import Choice, Setting, Slider, Switch, same
from gsptutor.explorers.view import Changes, View
from gsptutor.selection import RULES

_RULES = {rule.title: name for name, rule in RULES.items()}
_CLASSIFIERS = {title: name for title, name in CLASSIFIERS.items() if name != "filter"}
_TARGETS = {"Equiangular": "equiangular", "Identity": "identity"}


class SelectionExplorer(Explorer):
    """Step through the choice of nodes to label. ``result`` holds the whole ``Selection``.

    >>> gt.SelectionExplorer(nx.path_graph(5), method="degree", budget=2, given=[4]).result
    Selection of 2 nodes by degree: 4, 1
    """

    opening_graph = "sensor"
    work = ("given", "guesses", "budget")
    buttons = {
        "Clear my picks": lambda view: {"given": []},
        "Play again": lambda view: {"guesses": []},
    }

    method = Choice(
        "sparse_sensing",
        _RULES,
        label="Rule",
        help="A method of select, or a function (g, picked) that scores each node.",
    )
    target = Choice("equiangular", _TARGETS, label="Target", help="For compressed sensing.")
    budget = Slider(12, range(1, 41), label="Budget", help="How many nodes to label.")
    hops = Slider(
        10,
        range(1, 21),
        label="Hops K",
        help="The filter order of the rule and of adaptive diffusion.",
    )
    classifier = Choice("auto", _CLASSIFIERS, label="Classifier", help="A method of classify.")
    game = Switch(False, label="Beat the greedy", help="Spend the budget with the classes hidden.")
    given = Setting((), help="The first picks, which a click sets. The rule goes on from them.")
    guesses = Setting((), help="Your picks in the game.")
    step = Setting(help="The number of picks or removals made; in the game, whose picks to show.")
    seed = Setting(0, help="The seed of the random picks.")

    def _view_type(self, settings: Changes) -> type[View]:
        if settings["game"]:
            return GameView
        return RemovalView if same(settings["method"], "compressed_sensing") else GreedyView

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        view = self._view_type(before | changes)
        # Compressed sensing goes on to its new end, where as many nodes are left as the budget.
        restarts = "guesses" in changes or (view is RemovalView and "budget" in changes)
        follow: Changes = {"step": None} if restarts or view is not self._view_type(before) else {}
        if "graph" in changes:
            budget = min(before["budget"], max(len(changes["graph"]) // 2, 1))
            follow |= {"given": [], "guesses": [], "budget": budget, "step": None}
        return follow
