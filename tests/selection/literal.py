"""Each rule as its paper writes it: dense, slow and plain."""

import numpy as np
from scipy import optimize

from gsptutor.graph.ties import first_best


def pagerank_matrix(g, damping=0.9, hops=10):
    weights = g.adjacency.toarray()
    weights += np.diag(weights.sum(axis=1) == 0)
    walk = weights.T / weights.sum(axis=1)
    total, power = np.zeros_like(walk), np.eye(len(g))
    for k in range(hops + 1):
        total += (1 - damping) * damping**k * power
        power = walk @ power
    return total


def laplacian(g):
    weights = g.to_undirected().adjacency.toarray()
    return np.diag(weights.sum(axis=1)) - weights


def forward(size, budget, given, gains):
    """Return the picks, and the gains of all nodes before each."""
    picks, table = [], []
    for step in range(budget):
        table.append(np.array(gains(picks), dtype=float))
        table[-1][picks] = -np.inf
        picks.append(given[step] if step < len(given) else first_best(table[-1]))
    return picks, np.array(table).reshape(budget, size)


def sparse_sensing(g, budget, given=(), noise=1.0, **options):
    rows = pagerank_matrix(g, **options) / np.reshape(noise, (-1, 1))

    def log_det(nodes):
        return np.linalg.slogdet(rows[nodes].T @ rows[nodes] + 1e-6 * np.eye(len(g)))[1]

    def gains(picks):
        return [log_det([*picks, i]) - log_det(picks) for i in range(len(g))]

    return forward(len(g), budget, given, gains)


def sparse_sensing_by_updates(g, budget, given=(), noise=1.0, **options):
    """The same from the whole of H Hᵀ, for graphs too large for N determinants a pick."""
    rows = pagerank_matrix(g, **options) / np.reshape(noise, (-1, 1))
    kernel = rows @ rows.T

    def gains(picks):
        seen = kernel[np.ix_(picks, picks)] + 1e-6 * np.eye(len(picks))
        explained = (kernel[picks] * np.linalg.solve(seen, kernel[picks])).sum(axis=0)
        return np.log1p(np.maximum(kernel.diagonal() - explained, 0) / 1e-6)

    return forward(len(g), budget, given, gains)


def variance_rule(g, budget, objective, delta, given=()):
    """Invert the Laplacian of the unlabelled nodes afresh for every candidate."""
    precision = laplacian(g) + delta * np.eye(len(g))

    def risk(picks):
        rest = [i for i in range(len(g)) if i not in picks]
        return objective(np.linalg.inv(precision[np.ix_(rest, rest)]))

    def gains(picks):
        return [risk(picks) - risk([*picks, i]) for i in range(len(g))]

    return forward(len(g), budget, given, gains)


def target_matrix(size, budget, target):
    coherence = np.sqrt((size - budget) / (budget * (size - 1))) if target == "equiangular" else 0
    return coherence + (1 - coherence) * np.eye(size)


def frame_cost(g, budget, target="equiangular", smoothness=0.0, **options):
    h, wanted, roughness = (
        pagerank_matrix(g, **options),
        target_matrix(len(g), budget, target),
        laplacian(g),
    )

    def cost(c):
        misfit = np.linalg.norm(h.T @ np.diag(c) @ h - wanted) ** 2
        return misfit + smoothness * c @ h.T @ roughness @ h @ c

    return cost


def backward(g, budget, given=(), **options):
    cost, kept, removed = frame_cost(g, budget, **options), np.ones(len(g)), []
    while kept.sum() > budget:
        free = [i for i in np.flatnonzero(kept) if i not in given]
        removed.append(int(min(free, key=lambda i: cost(kept - np.eye(len(g))[i]))))
        kept[removed[-1]] = 0
    return removed


def relaxation(g, budget, given=(), **options):
    return optimize.minimize(
        frame_cost(g, budget, **options),
        np.full(len(g), budget / len(g)),
        method="SLSQP",
        bounds=[(int(i in given), 1) for i in range(len(g))],
        constraints={"type": "eq", "fun": lambda c: c.sum() - budget},
        options={"ftol": 1e-14, "maxiter": 500},
    ).x
