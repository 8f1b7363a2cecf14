"""The numbers that an experiment yields for one rule."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gsptutor.graph.types import Floats
from gsptutor.pickles import versioned

#: The two communities of the Facebook graph.
CLASSES = ("large", "small")


@versioned
class Curve(NamedTuple):
    """One rule's errors on one graph."""

    graph: str
    #: The filter order in words, where a sweep has several.
    order: str
    title: str
    method: str
    nodes: int
    budgets: Sequence[int]
    #: One row for each run, and one column for each budget.
    errors: Floats

    @property
    def band(self) -> Floats:
        """The 10th and the 90th percentile of the runs."""
        return np.percentile(self.errors, [10, 90], axis=0)


@versioned
class Confusion(NamedTuple):
    """One rule's counts of unlabelled nodes, with a row for the large and for the small class."""

    title: str
    method: str
    #: Right, wrong and no class.
    counts: Floats
    #: Right and wrong, as the paper prints them.
    published: Floats
