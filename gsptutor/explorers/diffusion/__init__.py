"""Classifying by diffusion."""

import numpy as np

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.diffusion.view import DiffusionView
from gsptutor.explorers.settings import Choice, Setting, Slider, decades, evenly
from gsptutor.explorers.view import Changes, View
from gsptutor.graph.core import Graph
from gsptutor.series.anchors import far_anchors

CLASSIFIERS = {
    "PageRank": "pagerank",
    "Heat": "heat",
    "Adaptive": "adaptive",
    "The σ family": "regularized",
    "By hand": "filter",
    "Harmonic": "harmonic",
    "Poisson": "poisson",
    "Our default": "auto",
}


class DiffusionExplorer(Explorer):
    """Label nodes and watch their classes spread. ``result`` holds the ``Classification``.

    >>> gt.DiffusionExplorer(nx.path_graph(4), labels={0: "a", 3: "b"}).result.predicted
    {0: 'a', 1: 'a', 2: 'b', 3: 'b'}
    """

    opening_graph = "karate"
    work = ("labels", "selected")
    buttons = {"Clear labels": lambda view: {"labels": {}}}

    labels = Setting(help="The known nodes' classes. By default, one node of each true class.")
    method = Choice("pagerank", CLASSIFIERS, label="Method", help="A method of classify.")
    hops = Setting(help="The filter order K. With None, PageRank and heat converge.")
    damping = Slider(0.9, evenly(0.05, 0.99, 0.01), label="Damping", help="PageRank's h.")
    time = Slider(5.0, evenly(0.2, 20, 0.2), label="Time", help="The heat kernel's t.")
    smoothness = Slider(15.0, decades(-2, 3), label="Smoothness", help="Adaptive γ.")
    alpha = Setting(10.0, help="The α of the σ family.")
    sigma = Slider(
        0.5, evenly(0, 1, 0.05), label="σ", help="0 is PageRank, 1 the standard Laplacian."
    )
    coefficients = Setting((0.2, 0.6, 0.4, 0.2, 0.1, 0, 0), help='h_0, h_1, ... for "filter".')
    brush = Choice(
        "truth",
        {},
        label="Click",
        help='A click reveals a class ("truth"), asks why ("explain"), or gives class c ([c]).',
    )
    selected = Setting(help="The node to explain. By default, the one whose class is least sure.")
    scored = Choice(
        0, {}, label="Scores of", help="The number of the class whose scores are shown."
    )

    def _view_type(self, settings: Changes) -> type[View]:
        return DiffusionView

    def _consequences(self, changes: Changes, before: Changes) -> Changes:
        follow: Changes = {"method": "filter"} if "coefficients" in changes else {}
        if "graph" in changes:
            labels = changes["labels"] if "labels" in changes else _opening_labels(changes["graph"])
            follow |= {"labels": labels, "selected": None, "scored": 0, "brush": "truth"}
        return follow


def _opening_labels(graph: Graph) -> dict[object, object]:
    """Label the best-connected node of each true class or, with none, two nodes far apart."""
    if graph.truth:
        rising = (graph.nodes[i] for i in np.argsort(graph.degrees, kind="stable"))
        best = {graph.truth[node]: node for node in rising if node in graph.truth}
        return {node: name for name, node in best.items()}
    far, part = far_anchors(graph.to_undirected()), np.bincount(graph.components).argmax()
    return {graph.nodes[far.high[part]]: "B", graph.nodes[far.low[part]]: "A"}
