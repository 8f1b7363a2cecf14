"""Denoising with the Wiener filter."""

from collections.abc import Callable, Sequence
from typing import Any

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.scene import Scene, same
from gsptutor.explorers.wiener.panels import Wiener
from gsptutor.graph.types import GraphLike
from gsptutor.interactive.controls import Settings


class WienerExplorer(Explorer):
    """Filter a noisy signal with the response 1/(1 + αω²).

    ``result`` has ``clean``, ``noisy``, ``filtered``, ``error``, ``best_alpha`` and
    ``predicted_alpha``.

    Parameters
    ----------
    signal, column
        ``"model"``, ``"classes"``, the name of one of the graph's signals, or a value per node;
        and which column, if it has several.
    alpha, sigma
        The filter's strength, and its degree scaling.
    noise
        The noise's standard deviation: in units of s for the model, and otherwise of the signal's
        own. By default 2 for the model, and otherwise 0.7.
    response
        Your own function of the eigenvalues, or of them and α.
    laplacian
        ``"normalized"``, or ``"combinatorial"``, which has no σ.
    stochastic
        Give each node a loop of the mean weight, then scale to doubly stochastic weights.
    frequency
        The eigenvector on view, from 0. By default, the first above ω² = 0.
    seed
        The seed of the signal and the noise.

    Examples
    --------
    >>> gt.WienerExplorer(nx.path_graph(2), signal=[3, 1], noise=0, alpha=0.5).result.filtered
    array([2.5, 1.5])
    """

    opening_graph = "sensor"
    scenes = (Wiener,)
    _work_names = ("frequency",)

    def __init__(
        self,
        g: GraphLike = None,
        *,
        signal: Any = "model",
        column: int = 0,
        alpha: float = 1.0,
        sigma: float = 0.5,
        noise: float | None = None,
        response: Callable[..., Any] | None = None,
        laplacian: str = "normalized",
        stochastic: bool = False,
        frequency: int | None = None,
        seed: int = 0,
        panels: Sequence[str] | None = None,
        presenter: bool = False,
        graph: GraphLike = None,
    ) -> None:
        super().__init__(locals())

    def _scene_type(self, settings: Settings) -> type[Scene]:
        return Wiener

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        graph, signal = (before | changes)["graph"], (before | changes)["signal"]
        follow: Settings = {"column": 0} if changes.keys() & {"graph", "signal"} else {}
        follow |= {"frequency": None} if "graph" in changes else {}
        if "signal" in changes:
            is_missing = same(signal, "temperature") and signal not in graph.signals
            if is_missing and ("graph" not in changes or graph.name == self.opening_graph):
                follow |= {"graph": "molene", "frequency": None}
        elif "graph" in changes and not (same(signal, "classes") and graph.truth):
            follow["signal"] = next(iter(graph.signals), "model")
        return follow
