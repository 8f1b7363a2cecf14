"""The cost that compressed sensing minimises, and the two ways to minimise it.

With Γ = H Hᵀ and b_i = h_iᵀ G h_i, the cost ‖Hᵀ diag(c) H - G‖² is cᵀ(Γ∘Γ)c - 2 bᵀc + ‖G‖².
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from gsptutor.graph.progress import report
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Bools, Floats, Ints

MAX_STEPS = 20_000


class FrameCost(NamedTuple):
    """The quadratic cᵀQc - 2 bᵀc + constant, where c_i is 1 for a kept node and 0 otherwise."""

    quadratic: Floats
    linear: Floats
    constant: float

    def value(self, kept: Floats) -> float:
        """Return the cost at c = ``kept``."""
        return float(kept @ (self.quadratic @ kept - 2 * self.linear) + self.constant)

    def rises(self, overlaps: Floats) -> Floats:
        """Return how much the cost rises when each kept node goes, given ``overlaps`` = Qc."""
        return self.quadratic.diagonal() + 2 * (self.linear - overlaps)


def backward_greedy(
    cost: FrameCost, budget: int, given: Sequence[int], free: Bools
) -> tuple[Ints, Floats]:
    """From all nodes, remove each time the one that leaves the lowest cost.

    Given nodes stay, and those that are not free go first.
    Return the removed nodes in order, and the cost at the start and after each removal.

    >>> cost = FrameCost(np.eye(3), np.array([1.0, 0.0, 2.0]), 5.0)
    >>> backward_greedy(cost, 1, [], np.ones(3, dtype=bool))
    (array([1, 0]), array([2., 1., 2.]))
    """
    size = len(cost.linear)
    rises = cost.rises(cost.quadratic.sum(axis=1))
    rises[list(given)] = np.inf
    removed, costs = np.empty(size - budget, dtype=np.intp), [cost.value(np.ones(size))]
    barred = np.flatnonzero(~free)
    for step in range(size - budget):
        report(step / (size - budget))
        removed[step] = node = barred[step] if step < len(barred) else first_best(-rises)
        costs.append(costs[-1] + rises[node])
        rises += 2 * cost.quadratic[node]
        rises[node] = np.inf
    return removed, np.array(costs)


def relax(cost: FrameCost, budget: int, given: Sequence[int], free: Bools) -> Floats:
    """Minimise the cost over 0 ≤ c ≤ 1 with Σc = budget, c = 1 if given and c = 0 if not free.

    This is gradient descent with momentum, in which each step is brought back within those limits.

    >>> cost = FrameCost(np.eye(3), np.array([1.0, 0.0, 1.5]), 0.0)
    >>> relax(cost, 1, [], np.ones(3, dtype=bool))
    array([0.25, 0.  , 0.75])
    """
    least, most = np.isin(np.arange(len(free)), given).astype(float), free.astype(float)
    if budget in (len(given), most.sum()):
        return least if budget == len(given) else most
    # Steps of this size cannot overshoot. The second term bounds them if the cost is nearly linear.
    sizes = 1 / (np.array([np.abs(row).sum() for row in cost.quadratic]) + 1e-4 * cost.linear)

    def within_limits(z: Floats) -> Floats:
        """Raise or lower all entries together, until the clipped ones spend the budget."""
        lowest, highest = ((-1 - z) / sizes).min(), ((2 - z) / sizes).max()
        shift = optimize.brentq(
            lambda s: np.clip(z + s * sizes, least, most).sum() - budget,
            *(lowest, highest),
            xtol=1e-13 / sizes.max(),
        )
        return np.asarray(np.clip(z + shift * sizes, least, most))

    c = ahead = least
    streak = 0
    for step in range(MAX_STEPS):
        report(step / (step + 200))
        before, c = c, within_limits(ahead - sizes * (cost.quadratic @ ahead - cost.linear))
        if np.abs(c - ahead).max() < 1e-11:
            break
        # Momentum builds up, and is dropped once it points uphill.
        streak = 0 if (ahead - c) / sizes @ (c - before) > 0 else streak + 1
        ahead = c + streak / (streak + 3) * (c - before)
    return c
