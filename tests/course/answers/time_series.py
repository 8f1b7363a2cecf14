"""Answers to lesson 5 as students might write them."""

from itertools import combinations

import numpy as np

from gsptutor.course import examples


def tally(before, after, Q):
    return np.eye(Q, dtype=int)[before].T @ np.eye(Q, dtype=int)[after]


def fancy_tally(bins, Q):
    W = np.zeros((Q, Q))
    W[bins[:-1], bins[1:]] += 1
    return W


def edge_sum(W, place):
    return sum(W[i, j] * abs(place(i) - place(j)) for i, j in combinations(range(len(W)), 2))


def scores(W, u, v, alpha):
    D = np.diag(W.sum(0))
    return np.linalg.solve(D + alpha * (D - W), np.eye(len(W))[:, [u, v]]).T


def by_log_ratio(W, u, v, alpha):
    return np.tanh(np.log(np.divide(*scores(W, u, v, alpha))) / 2)


def by_reciprocals(W, u, v, alpha):
    G = ((1 + alpha) * np.diag(W.sum(0)) - alpha * W) ** -1
    return (G[u] - G[v]) / (G[u] + G[v])


MISTAKEN = {
    "series-bins": {
        "bins of equal width": lambda x, Q: np.digitize(x, np.histogram_bin_edges(x, Q)[1:-1]),
        "an order taken for ranks": lambda x, Q: x.argsort() // (len(x) // Q),
        "the number of bins taken for their size": lambda x, Q: [sum(x < v) // Q for v in x],
        "the largest sample in a bin of its own": lambda x, Q: (
            np.digitize(x, np.quantile(x, np.linspace(0, 1, Q + 1))) - 1
        ),
    },
    "series-counts": {
        "arrows that point back in time": lambda bins, Q: tally(bins[1:], bins[:-1], Q),
        "a repeated step counted once": fancy_tally,
        "a step from the last sample to the first": lambda b, Q: tally(b, np.roll(b, -1), Q),
    },
    "series-roughness": {
        examples.VARIANCE_FOR_SMOOTHNESS: lambda x: ((x - x.mean()) ** 2).mean(),
        "steps not compared with the variance": lambda x: ((x[1:] - x[:-1]) ** 2).mean(),
        "one step too many": lambda x: sum(np.diff(x) ** 2) / len(x) / x.var(),
        "a mean taken before squaring": lambda x: (np.diff(x).mean() / x.std()) ** 2,
    },
    "series-cost": {
        "each edge counted twice": lambda W, order: edge_sum(W + W.T, order.index),
        "an order taken for ranks": lambda W, order: edge_sum(W, lambda i: order[i]),
        "edges counted without their weights": lambda W, order: edge_sum(W > 0, order.index),
    },
    "series-amplitudes": {
        "the two anchors swapped": lambda *arguments: -by_log_ratio(*arguments),
        "a difference not divided by the sum": lambda *arguments: np.subtract(*scores(*arguments)),
        "a matrix inverted entry by entry": by_reciprocals,
    },
}
