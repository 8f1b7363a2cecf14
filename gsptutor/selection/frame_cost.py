"""The cost that compressed sensing minimises, and the two ways to minimise it.

With Γ = H Hᵀ and b_i = h_iᵀ G h_i, the cost ‖Hᵀ diag(c) H - G‖² is cᵀ(Γ∘Γ)c - 2 bᵀc + ‖G‖².
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize

from gsptutor.graph.progress import report
from gsptutor.graph.ties import first_best
from gsptutor.graph.types import Bools, Floats, Ints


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

    Each unit of c earns a price. For a fixed price only the bounds are left, and Σc grows with the
    price, so a root finder gives the price that spends the budget.

    >>> cost = FrameCost(np.eye(3), np.array([1.0, 0.0, 1.5]), 0.0)
    >>> relax(cost, 1, [], np.ones(3, dtype=bool))
    array([0.25, 0.  , 0.75])
    """
    size = len(cost.linear)
    least, most = np.zeros(size), free.astype(float)
    least[list(given)] = 1
    if budget in (len(given), most.sum()):
        return least if budget == len(given) else most
    # In the variables x = scale · c the quadratic has a unit diagonal, and the solver is quick.
    scale = np.sqrt(cost.quadratic.diagonal())
    bounds = optimize.Bounds(least * scale, most * scale)
    x, solves = scale * np.clip(budget / size, least, most), 0
    # The latest solutions that spend too little and too much. A mix of them spends it exactly.
    nearest = {"under": least, "over": most}

    def objective(x: Floats, price: float) -> tuple[float, Floats]:
        report(solves / (solves + 10))
        c = x / scale
        overlaps, earned = cost.quadratic @ c, cost.linear + price
        return float(c @ (overlaps - 2 * earned)), 2 * (overlaps - earned) / scale

    def overspent(price: float) -> float:
        nonlocal x, solves
        precise: Any = {"ftol": 0, "gtol": 1e-9 * scale.min()}
        x = optimize.minimize(
            objective, x, (price,), "L-BFGS-B", jac=True, bounds=bounds, options=precise
        ).x
        solves += 1
        excess = float((x / scale).sum() - budget)
        nearest["over" if excess > 0 else "under"] = x / scale
        return excess if abs(excess) > 1e-7 else 0.0

    # Beyond these prices every free node is at 0, or at 1.
    reach = 2 * np.array([np.abs(row).sum() for row in cost.quadratic])
    slack = 1e-6 * cost.linear.max()
    low, high = (-cost.linear - reach).min() - slack, (reach - cost.linear).max() + slack
    optimize.brentq(overspent, low, high, xtol=1e-9 * scale.min() ** 2, disp=False)
    under, over = nearest["under"], nearest["over"]
    mix = (budget - under.sum()) / (over - under).sum()
    return np.asarray(np.clip(under + mix * (over - under), least, most))
