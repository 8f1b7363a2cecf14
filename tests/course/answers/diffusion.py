"""Answers to lesson 3 as students might write them."""

from math import exp, factorial

import numpy as np
from numpy.linalg import matrix_power

from gsptutor.course import examples


def indicators(N, labels):
    classes = sorted(set(labels.values()))
    return np.array([[labels.get(i) == c for c in classes] for i in range(N)], float)


def series(power, first=0):
    return lambda S, P, h: sum(h[k] * power(S, k) for k in range(first, len(h))) @ P


def counting(is_wrong):
    def error(predicted, truth, labelled):
        tested = [i for i in range(len(truth)) if i not in labelled]
        return sum(is_wrong(predicted[i], truth[i]) for i in tested) / len(tested)

    return error


def poisson(t, hops):
    return [exp(-t) * t**k / factorial(k) for k in hops]


MISTAKEN = {
    "diffusion-starts": {
        "a whole walker for each label": indicators,
        "one walker shared by all the classes": lambda N, y: indicators(N, y) / len(y),
    },
    "diffusion-scores": {
        examples.MISSING_FIRST_TERM: series(matrix_power, first=1),
        "a step too many": series(lambda S, k: matrix_power(S, k + 1)),
        examples.ELEMENTWISE_POWER: series(np.power),
        examples.TRANSPOSED_WALK: series(lambda S, k: matrix_power(S.T, k)),
    },
    "diffusion-decide": {
        "a class for a node with no dye": lambda F: [np.argmax(row) for row in F],
        "a tie given to the first class": lambda F: [r.argmax() if r.max() else -1 for r in F],
    },
    "diffusion-error": {
        examples.LABELLED_COUNTED: lambda p, truth, labelled: 1 - sum(p == truth) / len(p),
        "nodes with no class let off": counting(lambda a, b: a not in (b, -1)),
    },
    "diffusion-heat": {
        examples.MISSING_FIRST_TERM: lambda t, K: poisson(t, range(1, K + 1)),
        "a missing k = K term": lambda t, K: poisson(t, range(K)),
    },
    "diffusion-response": {
        "the Laplacian's eigenvalue for the walk's": lambda h, w: np.polyval(h[::-1], w),
        "the frequency squared again": lambda h, w: np.polyval(h[::-1], 1 - w * w),
        examples.MISSING_FIRST_TERM: lambda h, w: (1 - w) * np.polyval(h[:0:-1], 1 - w),
        "the coefficients in reverse": lambda h, w: np.polyval(h, 1 - w),
    },
}
