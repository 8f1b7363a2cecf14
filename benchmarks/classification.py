"""Classification beside scikit-network, GraphLearning, NetworkX and scikit-learn.

Each peer runs at the loosest tolerance at which it is as accurate as we are: its scores are within
a billionth of the largest, and its classes are ours. Converting the graph for a peer is not timed.
"""

from functools import partial

import networkx as nx
import numpy as np
from scipy import sparse

import gsptutor as gt
from benchmarks.timing import compare

ACCURACY = 1e-9
TOLERANCES = 10.0 ** -np.arange(1, 21)


def labelled(name):
    """Return the largest component without loops, which peers drop, and four labels a class."""
    g = gt.datasets.load(name).largest_component()
    codes = np.unique([g.truth[node] for node in g.nodes], return_inverse=True)[1]
    weights = g.adjacency - sparse.diags_array(g.adjacency.diagonal())
    rng = np.random.default_rng(0)
    members = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    known = np.concatenate([rng.choice(nodes, 4, replace=False) for nodes in members])
    return gt.Graph(weights, truth=codes.tolist()), {i: int(codes[i]) for i in known.tolist()}


def pagerank_peers(g, labels):
    from sknetwork.ranking import PageRank

    matrix, network = sparse.csr_matrix(g.adjacency.copy()), g.to_networkx()
    seeds = [{v: 1 for v in labels if labels[v] == c} for c in sorted(set(labels.values()))]

    # Its PageRankClassifier runs this same loop, but pays for a pool of processes.
    def sknetwork(tolerance):
        ranking = PageRank(0.9, n_iter=1000, tol=tolerance)
        return np.transpose([ranking.fit_predict(matrix, seed) for seed in seeds])

    def networkx(tolerance):
        ranks = [nx.pagerank(network, 0.9, seed, 1000, tolerance) for seed in seeds]
        return np.transpose([list(rank.values()) for rank in ranks])

    return {"scikit-network": sknetwork, "NetworkX": networkx}


def regularized_peers(g, labels):
    from sklearn.semi_supervised import LabelSpreading

    matrix, targets = sparse.csr_matrix(g.adjacency.copy()), np.full(len(g), -1)
    targets[list(labels)] = list(labels.values())

    def sklearn(tolerance):
        model = LabelSpreading(lambda *_: matrix, alpha=0.9, max_iter=1000, tol=tolerance)
        return model.fit(np.zeros((len(g), 1)), targets).label_distributions_

    return {"scikit-learn": sklearn}


def graphlearning_peers(model, g, labels):
    from graphlearning import ssl

    learner = getattr(ssl, model)(sparse.csr_matrix(g.adjacency.copy()))
    nodes, classes = np.array(list(labels)), np.array(list(labels.values()))

    def graphlearning(tolerance):
        learner.tol = tolerance
        learner.fit_predict(nodes, classes)
        return learner.prob

    return {"GraphLearning": graphlearning}


PEERS = {
    "pagerank": pagerank_peers,
    "regularized": regularized_peers,
    "poisson": partial(graphlearning_peers, "poisson"),
    "harmonic": partial(graphlearning_peers, "laplace"),
}


def loosest(peer, result):
    """Return the peer's call at its loosest equal tolerance. It is an error if there is none."""
    wanted = result.scores
    if result.method == "regularized":  # scikit-learn scales each node's scores to sum to 1.
        wanted = wanted / wanted.sum(axis=1, keepdims=True)
    is_compared = result.assigned >= 0
    is_compared[list(result.labels)] = False
    for tolerance in TOLERANCES:
        scores = peer(tolerance)
        is_close = np.abs(scores - wanted).max() <= ACCURACY * np.abs(wanted).max()
        if is_close and (scores.argmax(axis=1) == result.assigned)[is_compared].all():
            return partial(peer, tolerance)
    raise AssertionError(f"{peer.__name__} disagrees with {result.method} at every tolerance")


def beside_peers(name, method):
    g, labels = labelled(name)
    result = gt.classify(gt.Graph(g.adjacency), labels, method=method)
    peers = {title: loosest(peer, result) for title, peer in PEERS[method](g, labels).items()}
    ours = partial(gt.classify, g, labels, method=method)
    goal = None if method == "harmonic" else 2
    return compare(f"classify, {method}, {name}", ours, peers, goal=goal)


def run():
    yield beside_peers("cora", "pagerank")
    for method in PEERS:
        yield beside_peers("pubmed", method)
    g, labels = labelled("pubmed")
    for method in ("centroid", "heat", "adaptive"):
        yield compare(f"classify, {method}, pubmed", partial(gt.classify, g, labels, method=method))
