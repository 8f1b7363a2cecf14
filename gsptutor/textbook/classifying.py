"""Classifying by diffusion: section 2 of Das, Isufi and Leus.

Nodes and classes are numbered from 0, and ``labels`` maps each labelled node to its class.
"""

import numpy as np

from gsptutor.textbook.types import Array


def starts(N: int, labels: dict[int, int]) -> Array:
    """Return P0, whose column c shares probability 1 among the nodes labelled c."""
    Y = np.zeros((N, max(labels.values()) + 1))
    for node, c in labels.items():
        Y[node, c] = 1
    counts: Array = Y.sum(axis=0)
    return Y / counts


def class_scores(S: Array, P0: Array, h: Array) -> Array:
    """Return F, the sum over k of h[k] S^k P0."""
    F, P = np.zeros(P0.shape), P0
    for coefficient in h:
        F += coefficient * P
        P = S @ P
    return F


def decide(F: Array) -> Array:
    """Return the column of each row's largest score, or -1 if two columns share it."""
    is_best = np.equal(F, F.max(axis=1, keepdims=True))
    return np.where(is_best.sum(axis=1) == 1, F.argmax(axis=1), -1)


def error_share(predicted: Array, truth: Array, labelled: list[int]) -> float:
    """Return the share of the unlabelled nodes that do not get their true class."""
    is_wrong = predicted != truth
    return float(np.delete(is_wrong, labelled).mean())
