"""What a selection returns."""

from dataclasses import dataclass

from gsptutor.graph.core import counted
from gsptutor.graph.types import Floats, Ints, Node
from gsptutor.pickles import versioned

#: A summary names at most this many nodes.
SHOWN = 12


@versioned
@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    """The nodes to label."""

    #: The given nodes, then the others in the order picked.
    nodes: list[Node]
    #: What each node added to the rule's objective, or ``None`` if it has none.
    gains: Floats | None
    #: The name of the rule that ran.
    method: str
    #: For the backward greedy, the other nodes in the order dropped.
    removed: list[Node] | None = None
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        names = [*map(repr, self.nodes[:SHOWN]), *["..."] * (len(self.nodes) > SHOWN)]
        head = f"Selection of {counted(len(self.nodes), 'node')} by {self.method}"
        return "\n  ".join([f"{head}: {', '.join(names)}", *self.notes])


@versioned
@dataclass(frozen=True, eq=False, repr=False)
class Steps:
    """A greedy run, with every node's score at every step."""

    #: Positions in ``g.nodes``, in the order picked.
    picks: Ints
    #: (budget + 1, N): the scores before each pick and after the last; -inf once picked.
    scores: Floats
    gains: Floats | None
    #: False if the scores of nodes far from winning are estimates. Picks and gains never are.
    exact: bool
    score_name: str
    method: str
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        head = f"Steps of {self.method}: {counted(len(self.picks), 'pick')}"
        return "\n  ".join([f"{head}, scored by {self.score_name}", *self.notes])
