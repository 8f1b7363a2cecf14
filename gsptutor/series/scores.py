"""How much closer each node is to one anchor than to another, safe from underflow."""

import numpy as np
from scipy import sparse

from gsptutor.diffusion import solve
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.progress import track
from gsptutor.graph.types import Floats, Ints, Sparse


def log_score_ratios(g: Graph, high: Ints, low: Ints, alpha: float) -> Floats:
    """Return ln(G_iu / G_iv) for G = ((1 + α) D - α W)⁻¹, on an undirected graph.

    ``high`` holds the position of u, and ``low`` that of v, for every component.

    >>> log_score_ratios(gt.Graph(nx.path_graph(2)), [1], [0], 1.0).round(3)
    array([-0.693,  0.693])
    """
    weights, degrees = walk_weights(g)
    system = sparse.csr_array(sparse.diags_array((1 + alpha) * degrees) - alpha * weights)
    sources = np.zeros((len(g), 2))
    sources[high, 0] = sources[low, 1] = 1
    scores = solve(system, sources)
    to_high, to_low = (_log_scores(system, sources[:, k], scores[:, k]) for k in track((0, 1)))
    return to_high - to_low


def _log_scores(system: Sparse, source: Floats, scores: Floats) -> Floats:
    """Return the logarithm of the scores, which solve ``system @ scores = source``.

    Far from an anchor, scores underflow to 0. So keep those that are safely above that, and solve
    again for the rest, scaled up, with what flows in from the kept ones as their source.
    """
    logs = np.full(len(source), -np.inf)
    rest, log_scale = np.arange(len(source)), 0.0
    while True:
        is_safe = scores > 1e-200 * scores.max()
        logs[rest[is_safe]] = np.log(scores[is_safe]) + log_scale
        rest = rest[~is_safe]
        if not len(rest):
            return logs
        rows = system[rest]
        inward = np.flatnonzero(np.isfinite(logs[rows.indices]))
        anchors = np.flatnonzero(source[rest])
        log_flows = np.log(-rows.data[inward]) + logs[rows.indices[inward]]
        log_flows = np.r_[log_flows, np.log(source[rest[anchors]])]
        log_scale = log_flows.max()
        receivers = np.r_[rows.tocoo().row[inward], anchors]
        inflow = np.bincount(receivers, np.exp(log_flows - log_scale), len(rest))
        scores = solve(rows[:, rest], inflow)
