"""Denoising with the Wiener filter."""

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.settings import Choice, Setting, Slider, Switch, evenly, same
from gsptutor.explorers.view import Changes, View
from gsptutor.explorers.wiener.view import WienerView


class WienerExplorer(Explorer):
    """Filter a noisy signal with the response 1/(1 + αω²). ``result`` holds the three signals.

    >>> explorer = gt.WienerExplorer(nx.path_graph(2), signal=[3, 1], noise=0, alpha=0.5)
    >>> explorer.result.filtered
    array([2.5, 1.5])
    """

    opening_graph = "sensor"
    buttons = {"Resample": lambda view: {"seed": view.settings.seed + 1}}

    signal = Choice(
        "model",
        {},
        label="Signal",
        help='"model", "classes", the name of one of the graph\'s signals, or a value per node.',
    )
    column = Slider(0, range(744), label="Column", help="Which, if a signal has several a node.")
    alpha = Setting(1.0, help="The strength α of the filter.")
    noise = Slider(
        None,
        evenly(0, 5, 0.05),
        label="Noise",
        help="The noise's standard deviation, in units of s for the model and of the signal's own"
        " standard deviation otherwise. By default 2 for the model and 0.7 otherwise.",
    )
    sigma = Slider(
        0.5, evenly(0, 1, 0.05), label="σ", help="0 is PageRank, 1 the standard Laplacian."
    )
    stochastic = Switch(
        False,
        label="Doubly stochastic",
        help="Add a loop to each node, and scale the weights to make every degree 1.",
    )
    response = Setting(help="Your own response: a function of the eigenvalues, or of them and α.")
    frequency = Setting(help="The eigenvector on view, from 0. By default, the first above ω² = 0.")
    seed = Setting(0, help="The seed of the signal and the noise.")

    def _view_type(self, settings: Changes) -> type[View]:
        return WienerView

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        graph, signal = (before | changes)["graph"], (before | changes)["signal"]
        follow: Changes = {"frequency": None} if "graph" in changes else {}
        is_missing = same(signal, "temperature") and signal not in graph.signals
        if "signal" in changes:
            if is_missing and ("graph" not in changes or graph.name == self.opening_graph):
                follow |= {"graph": "molene", "frequency": None}
        elif "graph" in changes and (graph.signals or not same(signal, "model")):
            is_kept = same(signal, "classes") and graph.truth
            follow["signal"] = signal if is_kept else next(iter(graph.signals), "model")
        else:
            return follow
        return follow | {"column": 0, "noise": None}
