"""Classifying by diffusion."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.diffusion.panels import Spreading, Unlabelled
from gsptutor.explorers.scene import Scene
from gsptutor.graph.core import Graph
from gsptutor.graph.types import GraphLike, Node
from gsptutor.graph.values import node_classes
from gsptutor.interactive.controls import Settings
from gsptutor.series.anchors import far_anchors


class DiffusionExplorer(Explorer):
    """Label nodes and watch their classes spread. ``result`` holds the ``Classification``.

    Parameters
    ----------
    labels
        The known nodes' classes. By default, one node of each true class.
    method, hops, damping, time, smoothness, alpha, sigma
        A method of ``classify``, and its options. With no ``hops``, PageRank and heat converge.
    coefficients
        Your own filter h_0, h_1, ..., for the method ``"filter"``.
    selected
        The node whose class is explained. By default, the one that is least sure.
    brush
        What a click does: ``"truth"``, ``"explain"``, or ``[name]`` to give that class.
    scored
        The number of the class whose scores are shown.

    Examples
    --------
    >>> gt.DiffusionExplorer(nx.path_graph(4), labels={0: "a", 3: "b"}).result.predicted
    {0: 'a', 1: 'a', 2: 'b', 3: 'b'}
    """

    opening_graph = "karate"
    scenes = (Spreading,)
    _work_names = "labels", "selected", "coefficients"

    def __init__(
        self,
        g: GraphLike = None,
        *,
        labels: Any = None,
        method: str = "pagerank",
        hops: int | None = None,
        damping: float = 0.9,
        time: float = 5.0,
        smoothness: float = 15.0,
        alpha: float = 10.0,
        sigma: float = 0.5,
        coefficients: Sequence[float] = (0.2, 0.6, 0.4, 0.2, 0.1, 0, 0),
        selected: Node | None = None,
        brush: str | list[Hashable] = "truth",
        scored: int = 0,
        panels: Sequence[str] | None = None,
        presenter: bool = False,
        graph: GraphLike = None,
    ) -> None:
        super().__init__(locals())

    def _scene_type(self, settings: Settings) -> type[Scene]:
        labels = settings["labels"]
        is_empty = not (
            labels
            if isinstance(labels, Mapping)
            else node_classes(settings["graph"], labels, "labels")
        )
        return Unlabelled if is_empty else Spreading

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        follow: Settings = {"method": "filter"} if "coefficients" in changes else {}
        if "graph" in changes:
            labels = changes["labels"] if "labels" in changes else _opening_labels(changes["graph"])
            follow |= {"labels": labels, "selected": None, "scored": 0, "brush": "truth"}
        return follow


def _opening_labels(graph: Graph) -> dict[Node, Hashable]:
    """Label the best-connected node of each true class or, with none, two nodes far apart."""
    if graph.truth:
        rising = (graph.nodes[i] for i in np.argsort(graph.degrees, kind="stable"))
        best = {graph.truth[node]: node for node in rising if node in graph.truth}
        return {node: name for name, node in best.items()}
    far, part = far_anchors(graph.to_undirected()), np.bincount(graph.components).argmax()
    return {graph.nodes[far.high[part]]: "B", graph.nodes[far.low[part]]: "A"}
