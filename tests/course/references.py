"""What checks each solution that is not the textbook's own: the textbook, or an outside library."""

import networkx as nx
import numpy as np
from scipy import linalg, stats
from sklearn.metrics import recall_score

from gsptutor import textbook as tb


def from_walk(S):
    """A weight matrix whose walk matrix is S."""
    return S.T


def multigraph(rows, names):
    g = nx.MultiGraph()
    g.add_nodes_from(names)
    g.add_weighted_edges_from(rows)
    return nx.to_numpy_array(g)


def unreached(W, labelled):
    parts = nx.connected_components(nx.from_numpy_array(W))
    return [node for part in parts if part.isdisjoint(labelled) for node in part]


def balanced_error(predicted, truth, labelled):
    predicted, truth = np.delete(predicted, labelled), np.delete(truth, labelled)
    return 1 - recall_score(truth, predicted, labels=np.unique(truth), average="macro")


def hops_to_picks(g, picked):
    table = nx.floyd_warshall_numpy(g.to_networkx(), weight=None)
    return table[list(map(g.index, picked))].min(axis=0) if picked else g.adjacency.sum(axis=1)


def long_run(W, start, parts):
    lazy = tb.lazy_walk_matrix(tb.walk_matrix(W), 0.5)
    return np.linalg.matrix_power(lazy, 4096)[:, start]


def inside(W, classes):
    return sum(W[np.ix_(classes == c, classes == c)].sum() for c in set(classes)) / W.sum()


REFERENCES = {
    "walk-landing": lambda S, p0, k: tb.landing_probabilities(from_walk(S), p0, k)[k],
    "walk-long-run": long_run,
    "walk-pagerank": lambda S, p0, h, K: tb.diffuse(from_walk(S), p0, tb.pagerank_filter(h, K)),
    "frequency-slowest": lambda Ln: tb.spectrum(Ln)[1][:, linalg.null_space(Ln, 1e-9).shape[1]],
    "frequency-compress": lambda U, x, count: U @ np.diag(np.arange(len(x)) < count) @ U.T @ x,
    "frequency-filter": tb.filter_signal,
    "frequency-response": lambda omega2: np.interp(omega2, [0, 0.4], [1, 0]),
    "wiener-objective": lambda Ln, y, a, f: f @ (f + a * Ln @ f) - 2 * f @ y + y @ y,
    "wiener-minimiser": lambda Ln, y, a: tb.filter_signal(
        Ln, y, lambda w: tb.wiener_response(w, a)
    ),
    "wiener-error": lambda r, P, n2: np.mean(P - 2 * r * P + r**2 * (P + n2)),
    "series-bins": tb.quantile_bins,
    "series-counts": tb.transition_counts,
    "series-roughness": lambda x: tb.mean_squared_step(x) / x.var(),
    "series-amplitudes": lambda W, u, v, alpha: tb.ssl_amplitudes(W, u, v, alpha, 0),
    "select-greedy": tb.sparse_sensing,
    "select-farthest": hops_to_picks,
    "select-frame": tb.frame_cost,
    "project-rows": multigraph,
    "project-reach": unreached,
    "project-homophily": inside,
    "project-balanced": balanced_error,
    "project-paired": lambda first, second: (
        first.mean() - second.mean(),
        stats.sem(first - second),
    ),
}
