"""The node map of Girault et al., "Semi-supervised learning for graph to signal mapping"."""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion import solve
from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.parts import parts_by_size
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, Ints, Progress, Sparse
from gsptutor.graph.values import node_indices
from gsptutor.series.anchors import far_anchors
from gsptutor.series.nodemap import NodeMap, inverse

#: Outside this range, rounding would decide the order.
MIN_ALPHA, MAX_ALPHA = 1e-6, 1e9


def ssl_map(
    g: Graph,
    progress: Progress,
    *,
    anchors: Any = None,
    alpha: float | None = None,
    sigma: float = 0.5,
) -> NodeMap:
    """Make two anchors u and v one-node classes, and ask to which each node is closer.

    With F the regularised classifier's scores, node i gets the amplitude

        a_i = (F_iu - F_iv) / (F_iu + F_iv) = tanh(½ ln(G_iu / G_iv) + ½ σ ln(d_u / d_v)),

    where G = ((1 + α) D - α W)⁻¹. Since tanh saturates, nodes are ranked by the log ratio.

    >>> gt.map_nodes(nx.path_graph(5), method="ssl", alpha=2).amplitudes.round(2)
    array([-0.92, -0.71,  0.  ,  0.71,  0.92])
    """
    graph, parts = g.to_undirected(), parts_by_size(g)
    far = far_anchors(graph)
    high, low, shown = far.high.copy(), far.low.copy(), g.components[parts.argmin()]
    if anchors is not None:
        u, v = _anchor_pair(g, anchors)
        shown = g.components[u]
        high[shown], low[shown] = u, v
    if alpha is None:
        # Scores fall by about exp(-√(2/α)) a hop: by e⁴ from end to end, so amplitudes spread.
        alpha = min(max(far.diameter**2 / 8, 1.0), MAX_ALPHA)
    alpha = check_number(alpha, "alpha", MIN_ALPHA, MAX_ALPHA)
    sigma = check_number(sigma, "sigma", 0, 1)

    weights, degrees = walk_weights(graph)
    system = sparse.csr_array(sparse.diags_array((1 + alpha) * degrees) - alpha * weights)
    sources = np.zeros((len(g), 2))
    sources[high, 0] = sources[low, 1] = 1
    scores = solve(system, sources, progress=progress)
    to_high, to_low = (_log_scores(system, sources[:, k], scores[:, k], progress) for k in (0, 1))
    log_ratios = to_high - to_low
    offsets = sigma * np.log(degrees[high] / degrees[low])[g.components]
    amplitudes = np.tanh((log_ratios + offsets) / 2)

    rounding = 1e-14 + 1e-11 * np.abs(log_ratios).max()
    levels = parts * len(g) + tied_ranks(log_ratios, floor=rounding)
    order = np.argsort(levels, kind="stable")
    ranks = inverse(order)
    amplitudes, intervals = _intervals(amplitudes[order], levels[order], parts[order])
    notes = []
    if anchors is None and not far.exact:
        notes.append("The anchors come from breadth-first sweeps: a diameter apart, or nearly.")
    if len(high) > 1:
        notes.append(f"Each of the {len(high):,} components has its own anchors and range.")
    return NodeMap.of(
        g,
        ranks,
        "ssl",
        amplitudes=amplitudes[ranks],
        intervals=intervals[ranks],
        anchors=(g.nodes[high[shown]], g.nodes[low[shown]]),
        alpha=alpha,
        notes=tuple(notes),
    )


def _anchor_pair(g: Graph, anchors: Any) -> Ints:
    pair = node_indices(g, anchors)
    if len(pair) != 2 or (pair[0] == pair[1] and g.edge_count):
        raise ValueError(f"anchors must be a list of two different nodes, not {anchors!r}.")
    if g.components[pair[0]] != g.components[pair[1]]:
        u, v = (g.nodes[i] for i in pair)
        raise ValueError(
            f"No path joins the anchors {u!r} and {v!r}. Take both from one component."
        )
    return pair


def _log_scores(system: Sparse, source: Floats, scores: Floats, progress: Progress) -> Floats:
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
        progress(1 - len(rest) / len(source))
        rows = system[rest]
        inward = np.flatnonzero(np.isfinite(logs[rows.indices]))
        anchors = np.flatnonzero(source[rest])
        log_flows = np.log(-rows.data[inward]) + logs[rows.indices[inward]]
        log_flows = np.r_[log_flows, np.log(source[rest[anchors]])]
        log_scale = log_flows.max()
        receivers = np.r_[rows.tocoo().row[inward], anchors]
        inflow = np.bincount(receivers, np.exp(log_flows - log_scale), len(rest))
        scores = solve(rows[:, rest], inflow)


def _intervals(amplitudes: Floats, levels: Ints, parts: Ints) -> tuple[Floats, Floats]:
    """Give the nodes, which come from low to high, their final amplitudes and their intervals."""
    _, firsts, group, sizes = np.unique(levels, True, True, True)
    values, part = amplitudes[firsts], parts[firsts]
    # Intervals end halfway between amplitudes, and a component's two outer ones mirror that.
    is_first = np.diff(part, prepend=-1) > 0
    is_last = np.roll(is_first, -1)
    below = (values - np.roll(values, 1)) / 2
    above = np.roll(below, -1)
    below, above = np.where(is_first, above, below), np.where(is_last, below, above)
    below[is_first & is_last] = above[is_first & is_last] = 1
    # The largest component keeps its amplitudes. The others follow, as wide as their sizes.
    bottoms, tops = (values - below)[is_first], (values + above)[is_last]
    widths = (tops - bottoms)[0] * (np.bincount(parts) / np.count_nonzero(parts == 0))
    scales = widths / np.maximum(tops - bottoms, 1e-300)
    shifts = bottoms[0] + (np.cumsum(widths) - widths) - scales * bottoms
    # Tied nodes split one interval.
    share = (np.arange(len(levels)) - firsts[group]) / sizes[group]
    lows = ((values - below)[group] + share * (below + above)[group]) * scales[parts]
    bounds = np.maximum.accumulate(np.append(lows + shifts[parts], bottoms[0] + widths.sum()))
    return values[group] * scales[parts] + shifts[parts], np.column_stack([bounds[:-1], bounds[1:]])
