"""Answers to lesson 6 as students might write them."""

import networkx as nx
import numpy as np

from gsptutor.course import examples

COLUMNS = "columns of H taken for rows"
INNER = "an inner product taken for an outer one"


def log_det(H, picked, eps):
    return np.log(np.linalg.det(sum((np.outer(H[i], H[i]) for i in picked), eps * np.eye(len(H)))))


def by_singular_values(H, picked, eps):
    return np.log1p(np.linalg.svd(H[picked])[1] ** 2 / eps).sum() if picked else 0


def differences(H, picked, eps):
    return [log_det(H, [*picked, i], eps) - log_det(H, picked, eps) for i in range(len(H))]


def picking(best, repeats=False):
    """Break ties towards the last node, unlike the solution."""

    def run(H, M, eps):
        picked = []
        while len(picked) < M:
            free = [i for i in reversed(range(len(H))) if repeats or i not in picked]
            picked.append(best(free, key=lambda i: round(log_det(H, [*picked, i], eps), 9)))
        return picked

    return run


def distances(weight=None, first=0):
    def rule(g, picked):
        if len(picked) == 0:
            return g.adjacency.sum(axis=1)
        table = nx.floyd_warshall_numpy(g.to_networkx(), weight=weight)
        return table[[g.index(node) for node in picked[first:]]].min(axis=0)

    return rule


def frame_distance(H, picked):
    N, M = len(H), len(picked)
    mu, c = ((N - M) / M / (N - 1)) ** 0.5, np.isin(range(N), picked)
    return np.linalg.norm(H.T @ np.diag(c) @ H - mu - (1 - mu) * np.eye(N))


def flat_ridge(H, picked, eps):
    return np.eye(len(H)) + sum(H[i] @ H[i].T for i in picked) / eps


MISTAKEN = {
    "select-information": {
        COLUMNS: lambda H, picked, eps: by_singular_values(H.T, picked, eps),
        INNER: lambda *arguments: np.log(np.linalg.det(flat_ridge(*arguments))),
        "the starting volume not subtracted": log_det,
    },
    "select-gains": {
        COLUMNS: lambda H, picked, eps: differences(H.T, picked, eps),
        INNER: lambda H, picked, eps: [
            np.log(1 + h @ np.linalg.inv(eps * flat_ridge(H, picked, eps)) @ h) for h in H
        ],
        "gains that ignore the earlier picks": lambda H, _, eps: np.log1p((H**2).sum(1) / eps),
    },
    "select-greedy": {
        examples.TOP_SCORES: lambda H, M, eps: np.linalg.norm(H, axis=1).argsort()[::-1][:M],
        "a node picked twice": picking(max, repeats=True),
        "the smallest gain taken": picking(min),
    },
    "select-farthest": {
        "only the latest pick counted": distances(first=-1),
        "weights taken for lengths": distances(weight="weight"),
    },
    "select-frame": {
        COLUMNS: lambda H, picked: frame_distance(H.T, picked) ** 2,
        "columns rescaled to length 1": lambda H, picked: (
            frame_distance(H / np.sqrt((H[picked] ** 2).sum(axis=0)), picked) ** 2
        ),
        "a norm that is not squared": frame_distance,
    },
}
