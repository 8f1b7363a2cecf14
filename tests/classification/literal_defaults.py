"""The defaults of select and classify as docs/defaults.md states them, with dense matrices."""

import numpy as np


def indicator(g, labels):
    classes = sorted(set(labels.values()))
    return np.array([[labels.get(node) == c for c in classes] for node in g.nodes], dtype=float)


def fingerprint_filter(g, t):
    scale, identity = np.diag(g.degrees**-0.5), np.eye(len(g))
    laplacian = identity - scale @ g.adjacency.toarray() @ scale
    lazy_step = identity - laplacian / 2
    return np.linalg.inv(laplacian + t * identity) @ lazy_step @ lazy_step


def likeness(g, t, probes):
    """Return Φ², with the constant mode at 1.5 times the level of the modes in the probes."""
    constant = np.sqrt(np.outer(g.degrees, g.degrees)) / g.degrees.sum()
    rest = fingerprint_filter(g, t) @ (np.eye(len(g)) - constant)
    kernel = rest @ rest.T
    level = np.trace(probes.T @ kernel @ kernel @ probes) / np.trace(probes.T @ kernel @ probes)
    return kernel + 1.5 * level * constant


def cosines(g, t=0.03):
    kernel = likeness(g, t, np.eye(len(g)))
    return kernel / np.sqrt(np.outer(kernel.diagonal(), kernel.diagonal()))


def coverage(g, budget):
    """Return the picks and their scores, conditioning afresh on all picks at each step."""
    kernel, neighbours = cosines(g), (g.adjacency.toarray() > 0).sum(axis=1)
    picks, gains = [], []
    for _ in range(budget):
        among = kernel[np.ix_(picks, picks)] + 0.02 * np.eye(len(picks))
        left = kernel - kernel[:, picks] @ np.linalg.inv(among) @ kernel[picks]
        scores = neighbours / (neighbours + 4) * (left**2).sum(axis=0) / (left.diagonal() + 0.02)
        scores[picks] = -1
        picks.append(int(scores.argmax()))
        gains.append(scores.max())
    return picks, gains


def centroid(g, labels, t=0.03):
    known = indicator(g, labels)
    is_labelled = known.any(axis=1)
    weighted = known / np.where(known, fingerprint_filter(g, t) @ known, 1)
    kernel = likeness(g, t, weighted)
    pulls = kernel @ weighted / np.sqrt(np.diag(weighted.T @ kernel @ weighted))
    backers = np.eye(known.shape[1])[pulls.argmax(axis=1)]
    backers[is_labelled] = known[is_labelled]
    step = (np.eye(len(g)) + g.adjacency.toarray() / g.degrees[:, None]) / 2
    step[is_labelled] = np.eye(len(g))[is_labelled]
    return step @ step @ step @ backers
