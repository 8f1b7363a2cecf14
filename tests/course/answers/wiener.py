"""Answers to lesson 4 as students might write them."""

import numpy as np
from numpy.linalg import eigh, inv, norm

from gsptutor.course import examples


def between_scalings(W, alpha, power):
    d = W.sum(0)
    Ln = (np.diag(d) - W) / np.sqrt(np.outer(d, d))
    return np.diag(d**-power) @ inv(np.eye(len(W)) + alpha * Ln) @ np.diag(d**power)


def fitted(x, alpha):
    return np.polyfit(x, 1 / (1 + alpha * (1 - x)), len(x) - 1)


MISTAKEN = {
    "wiener-objective": {
        examples.VARIANCE_FOR_SMOOTHNESS: lambda Ln, y, a, f: norm(f - y) ** 2 + a * np.std(f) ** 2,
        "a length that is not squared": lambda Ln, y, a, f: norm(f - y) + a * f.dot(Ln.dot(f)),
    },
    "wiener-minimiser": {
        "a product where a solve is needed": lambda Ln, y, a: (np.eye(len(y)) + a * Ln) @ y,
        "the number 1 for the identity matrix": lambda Ln, y, a: inv(1 + a * Ln) @ y,
        examples.RESPONSE_ON_NODES: lambda Ln, y, a: 1 / (1 + a * eigh(Ln)[0]) * y,
    },
    "wiener-error": {
        "the lost signal forgotten": lambda r, P, n2: n2 * np.mean(r**2),
        "a sum for a mean": lambda r, P, n2: (1 - r) ** 2 @ P + n2 * r @ r,
        "the noise's power squared again": lambda r, P, n: np.mean((1 - r) ** 2 * P + (r * n) ** 2),
    },
    "wiener-gains": {
        "the signal-to-noise ratio for the gain": np.divide,
        "powers squared again": lambda P, n2: P * P / (P * P + n2 * n2),
        "the noise's power squared again": lambda P, n: 1 / (1 + n * n / P),
    },
    "wiener-kernel": {
        "the two degree scalings swapped": lambda W, a, sigma: between_scalings(W, a, 0.5 - sigma),
        "σ left out": lambda W, a, sigma: between_scalings(W, a, 0),
        "a missing inverse": lambda W, a, s: (
            (1 + a) * np.eye(len(W)) - a * W * np.outer(W.sum(0) ** -s, W.sum(0) ** (s - 1))
        ),
    },
    "wiener-polynomial": {
        "the coefficients in reverse": fitted,
        "the walk's series cut short": lambda x, a: [
            a**k / (1 + a) ** (k + 1) for k in range(len(x))
        ],
    },
}
