"""Answers to lesson 1 as students might write them."""

import numpy as np
from numpy.linalg import matrix_power

from gsptutor.course import examples


def eigenvector_of_one(S):
    values, vectors = np.linalg.eig(S)
    vector = vectors[:, np.argmax(values.real)].real
    return vector / vector.sum()


def series(power, first=0, extra=1):
    return lambda S, p, h, K: (1 - h) * sum(h**k * power(S, k) for k in range(first, K + extra)) @ p


MISTAKEN = {
    "walk-matrix": {
        examples.TRANSPOSED_WALK: lambda W: np.diag(1 / W.sum(1)) @ W,
        "a walk against the arrows": lambda W: W @ np.diag(1 / W.sum(0)),
    },
    "walk-landing": {
        examples.ELEMENTWISE_POWER: lambda S, p, k: np.power(S, k).dot(p),
        examples.TRANSPOSED_WALK: lambda S, p, k: p @ matrix_power(S, k),
    },
    "walk-stationary": {
        examples.TRANSPOSED_WALK: lambda W: eigenvector_of_one((W / W.sum(0)).T),
        "neighbours counted without their weights": lambda W: (W > 0).sum(1) / (W > 0).sum(),
    },
    "walk-lazy": {
        "the two chances swapped": lambda S, x: x * S + (1 - x) * np.eye(len(S)),
        "the number 1 for the identity matrix": lambda S, x: S + x * (1 - S),
    },
    "walk-long-run": {
        examples.PARTS_IGNORED: lambda W, start, parts: W.sum(0) / W.sum(),
        "shares of the whole graph": lambda W, i, parts: W[parts == parts[i]].sum(0) / W.sum(),
    },
    "walk-pagerank": {
        examples.MISSING_FIRST_TERM: series(matrix_power, first=1),
        "a missing k = K term": series(matrix_power, extra=0),
        examples.ELEMENTWISE_POWER: series(np.power),
        examples.TRANSPOSED_WALK: series(lambda S, k: matrix_power(S.T, k)),
    },
}
