"""Answers to lesson 7 as students might write them."""

import networkx as nx
import numpy as np
from scipy import stats

from gsptutor.course import examples


def through(kind):
    def matrix(rows, names):
        g = kind()
        g.add_nodes_from(names)
        g.add_weighted_edges_from(rows)
        return nx.to_numpy_array(g)

    return matrix


def inside(W, classes):
    return sum(w for i, j, w in nx.Graph(W).edges(data="weight") if classes[i] == classes[j])


def by_class(predicted, truth, labelled):
    mistakes = {}
    for i in set(range(len(truth))) - set(labelled):
        mistakes.setdefault(truth[i], []).append(predicted[i] != truth[i])
    return list(mistakes.values())


def mean_of_means(*arguments):
    return np.mean([np.mean(row) for row in by_class(*arguments)])


MISTAKEN = {
    "project-rows": {
        "edges entered in one direction only": through(nx.MultiDiGraph),
        "a repeated pair overwritten": through(nx.Graph),
    },
    "project-reach": {
        examples.PARTS_IGNORED: lambda W, labelled: list(nx.isolates(nx.Graph(W))),
        "a search that stops after one hop": lambda W, labelled: [
            i for i in range(len(W)) if i not in labelled and not W[i, labelled].any()
        ],
    },
    "project-homophily": {
        "edges counted without their weights": lambda W, c: 2 * inside(W > 0, c) / (W > 0).sum(),
        "edges counted once above and twice below": lambda W, c: inside(W, c) / W.sum(),
    },
    "project-balanced": {
        examples.LABELLED_COUNTED: lambda predicted, truth, _: mean_of_means(predicted, truth, ()),
        "a mean over nodes, not over classes": lambda *case: np.hstack(by_class(*case)).mean(),
    },
    "project-paired": {
        "the spread of one run taken for that of the mean": lambda a, b: (
            (a - b).mean(),
            stats.tstd(a - b),
        ),
        "runs that are not paired": lambda a, b: ((a - b).mean(), np.hypot(*stats.sem([a, b], 1))),
        "a variance divided by n": lambda a, b: ((a - b).mean(), stats.sem(a - b, ddof=0)),
    },
}
