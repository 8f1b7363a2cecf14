"""Choosing which nodes to label."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from gsptutor.explorers.base import Explorer
from gsptutor.explorers.scene import Scene, same
from gsptutor.explorers.selection.game import Game
from gsptutor.explorers.selection.greedy import Greedy
from gsptutor.explorers.selection.oracle import Oracle, as_csv
from gsptutor.explorers.selection.removals import Removing
from gsptutor.graph.types import GraphLike, Node
from gsptutor.interactive.controls import Settings


class SelectionExplorer(Explorer):
    """Step through the choice of nodes to label. ``result`` holds the whole ``Selection``.

    Parameters
    ----------
    method, hops, target
        A method of ``select``, or a function (g, picked) that scores each node; and its options.
    budget, step
        The number of picks, and how many are made.
    given, clicked
        The first picks, from which the rule goes on; and those of them that were your own choice,
        by default all.
    classifier
        The method of ``classify`` that works from the picks.
    game, guesses
        "Beat the greedy", and your picks in it.
    oracle, classes, labels
        "Be the oracle": the rule asks, and you name the class. Then the classes on offer, and your
        answers, with None for "don't know". ``result`` is then a table of labels and predictions.
    seed
        The seed of the random picks.

    Examples
    --------
    >>> gt.SelectionExplorer(nx.path_graph(5), method="degree", budget=2, given=[4]).result
    Selection of 2 nodes by degree: 4, 1
    """

    opening_graph = "sensor"
    scenes = Greedy, Removing, Game, Oracle
    _work_names = "given", "clicked", "guesses", "budget", "classes", "labels"

    def __init__(
        self,
        g: GraphLike = None,
        *,
        method: str | Callable[..., Any] = "sparse_sensing",
        hops: int = 10,
        target: str = "equiangular",
        budget: int = 12,
        step: int | None = None,
        given: Any = (),
        clicked: Sequence[Node] | None = None,
        classifier: str = "auto",
        game: bool = False,
        guesses: Any = (),
        oracle: bool = False,
        classes: Sequence[Hashable] | None = None,
        labels: Mapping[Node, Hashable | None] | None = None,
        seed: int = 0,
        panels: Sequence[str] | None = None,
        presenter: bool = False,
        graph: GraphLike = None,
    ) -> None:
        super().__init__(locals())

    def _scene_type(self, settings: Settings) -> type[Scene]:
        if settings["oracle"] or settings["game"]:
            return Oracle if settings["oracle"] else Game
        return Removing if same(settings["method"], "compressed_sensing") else Greedy

    def _consequences(self, changes: Settings, before: Settings) -> Settings:
        follow: Settings = {"oracle": False} if changes.get("game") else {}
        follow |= {"game": False} if changes.get("oracle") else {}
        follow |= {"clicked": None} if "given" in changes else {}
        scene = self._scene_type(before | follow | changes)
        # Compressed sensing goes on to its new end, where as many nodes are left as the budget.
        restarts = "guesses" in changes or (scene is Removing and "budget" in changes)
        if restarts or scene is not self._scene_type(before):
            follow["step"] = None
        if graph := changes.get("graph"):
            budget = min(before["budget"], max(len(graph.truth or graph) // 2, 1))
            follow |= dict.fromkeys(["step", "clicked", "classes", "labels"])
            follow |= {"given": [], "guesses": [], "budget": budget}
        return follow

    def _files(self) -> dict[str, Callable[[], bytes]]:
        table = {"csv": lambda: as_csv(self.result)} if self._drawn["oracle"] else {}
        return super()._files() | table
