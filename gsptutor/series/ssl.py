"""The node map of Girault et al., "Semi-supervised learning for graph to signal mapping"."""

from typing import Any

import numpy as np

from gsptutor.graph.checks import check_number
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.parts import parts_by_size
from gsptutor.graph.ties import tied_ranks
from gsptutor.graph.types import Floats, Ints
from gsptutor.graph.values import node_indices
from gsptutor.series.anchors import far_anchors
from gsptutor.series.nodemap import NodeMap, inverse
from gsptutor.series.scores import log_score_ratios

#: Outside this range, rounding would decide the order.
MIN_ALPHA, MAX_ALPHA = 1e-6, 1e9


def ssl_map(
    g: Graph, *, anchors: Any = None, alpha: float | None = None, sigma: float = 0.5
) -> NodeMap:
    """Make two anchors u and v one-node classes, and ask to which each node is closer.

    With F the regularised classifier's scores, node i gets the amplitude

        a_i = (F_iu - F_iv) / (F_iu + F_iv) = tanh(½ ln(G_iu / G_iv) + ½ σ ln(d_u / d_v)),

    where G = ((1 + α) D - α W)⁻¹. Since tanh saturates, nodes are ranked by the log ratio.

    Twin: ``gt.textbook.ssl_amplitudes``.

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
    sigma = check_number(sigma, "sigma", 0, 1)
    if alpha is None:
        # Along a path, scores fall by exp(-√(2/α)) a hop, so this α makes them fall e⁴ in all.
        # Bottlenecks make them fall faster: double α until most amplitudes are within ±0.8.
        first = max(far.diameter**2 / 8, 1.0)
        for alpha in np.minimum(first * 2.0 ** np.arange(9), MAX_ALPHA).tolist():
            log_ratios = log_score_ratios(graph, high, low, alpha)
            if np.mean(np.abs(np.tanh(log_ratios[parts == 0] / 2)) <= 0.8) >= 0.75:
                break
    else:
        alpha = check_number(alpha, "alpha", MIN_ALPHA, MAX_ALPHA)
        log_ratios = log_score_ratios(graph, high, low, alpha)
    degrees = walk_weights(graph)[1]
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
