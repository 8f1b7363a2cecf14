"""Answers to lesson 2 as students might write them."""

import numpy as np
from numpy.linalg import eigh

from gsptutor.course import examples


def over_pairs(W, x):
    return sum(W[i, j] * (x[i] - x[j]) ** 2 for i in range(len(x)) for j in range(len(x)))


def laplacian(W):
    return np.diag(W.sum(0)) - W


def half(W):
    return np.diag(W.sum(0) ** -0.5)


def zeros_in(Ln):
    return len(Ln) - np.linalg.matrix_rank(Ln, tol=1e-8)


def cut(values, count):
    values[count:] = 0
    return values


def wave_by_wave(Ln, x, response):
    values, U = eigh(Ln)
    return sum(gain * (u @ x) * u for gain, u in zip(response(values), U.T, strict=True))


MISTAKEN = {
    "frequency-roughness": {
        examples.VARIANCE_FOR_SMOOTHNESS: lambda W, x: np.mean((x - x.mean()) ** 2),
        "each edge counted twice": over_pairs,
        "edges counted without their weights": lambda W, x: over_pairs(np.triu(W) > 0, x),
    },
    "frequency-laplacian": {
        "the Laplacian without its normalisation": laplacian,
        "an elementwise product for a matrix product": (
            lambda W: np.eye(len(W)) - half(W) * W * half(W)
        ),
        "all the scaling on one side": lambda W: laplacian(W) @ half(W) @ half(W),
    },
    "frequency-slowest": {
        examples.PARTS_IGNORED: lambda Ln: eigh(Ln).eigenvectors.T[1],
        "a row of U for an eigenvector": lambda Ln: eigh(Ln)[1][zeros_in(Ln)],
    },
    "frequency-compress": {
        examples.RESPONSE_ON_NODES: lambda U, x, count: cut(x, count),
        "the transform and its inverse swapped": lambda U, x, count: U.T @ cut(U @ x, count),
        "a missing inverse transform": lambda U, x, count: cut(U.T @ x, count),
    },
    "frequency-filter": {
        examples.RESPONSE_ON_NODES: lambda Ln, x, r: np.diag(r(eigh(Ln)[0])) @ x,
        "the signal passed to the response": lambda Ln, x, r: r(x),
        "the frequency squared again": lambda Ln, x, r: wave_by_wave(Ln @ Ln, x, r),
    },
    "frequency-response": {"a line that goes on below zero": lambda w: 1 - 2.5 * w},
}
