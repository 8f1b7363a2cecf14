"""A whole signal from its samples at some of the nodes."""

from typing import Any

import numpy as np
from scipy import sparse

from gsptutor.diffusion.solver import solve, solve_held
from gsptutor.graph import operators
from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.core import Graph, as_graph, counted
from gsptutor.graph.parts import group_means
from gsptutor.graph.progress import watched
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.types import Bools, Floats, GraphLike
from gsptutor.graph.values import node_numbers

#: With a smaller singular value than this, rounding would decide the recovered signal.
MIN_SINGULAR_VALUE = 1e-8


@watched
def recover(
    g: GraphLike, samples: Any, *, bandwidth: int, laplacian: str = "combinatorial"
) -> Floats:
    """Return the signal of the lowest ``bandwidth`` frequencies that best fits the samples.

    With V those eigenvectors, it is V c for the c that minimises Σ ((V c)_i - y_i)² over the
    sampled nodes. ``samples`` maps nodes to values, or is an array with NaN at the other nodes.
    A component with no sample gets NaN. Samples that several such signals fit equally are refused.

    Twin: ``gt.textbook.recover``.

    >>> gt.recover(nx.path_graph(3), {0: 1, 1: 2}, bandwidth=2)
    array([1., 2., 3.])
    """
    graph = as_graph(g)
    y, is_sampled, is_known = _read(graph, samples)
    bandwidth = check_count(bandwidth, "bandwidth", 1, len(graph))
    if bandwidth < (parts := graph.components.max() + 1):
        raise ValueError(
            f"Each of the {parts:,} components has a frequency 0, so bandwidth must be at least"
            f" {parts:,}. Or pass g.largest_component()."
        )
    band = spectrum(graph, count=bandwidth, laplacian=laplacian).eigenvectors
    band = band[:, band[is_known].any(axis=0)]  # Each eigenvector lies on one component.
    amounts, _, _, singular_values = np.linalg.lstsq(band[is_sampled], y[is_sampled])
    if (fixed := np.count_nonzero(singular_values > MIN_SINGULAR_VALUE)) < band.shape[1]:
        raise ValueError(
            f"Many signals fit: {counted(is_sampled.sum(), 'sample')} at these nodes can fix only"
            f" {fixed:,} of the {band.shape[1]:,} frequencies. Sample more nodes, or lower the"
            " bandwidth."
        )
    return np.where(is_known, band @ amounts, np.nan)


@watched
def inpaint(
    g: GraphLike, samples: Any, alpha: float = 0.0, *, laplacian: str = "combinatorial"
) -> Floats:
    """Return (M + α L)⁻¹ M y, where the diagonal M is 1 at sampled nodes and 0 elsewhere.

    It minimises Σ (x_i - y_i)² over the sampled nodes, plus α xᵀ L x. At α = 0 it is the limit: the
    smoothest signal that keeps the samples. ``samples`` maps nodes to values, or is an array with
    NaN at the other nodes. A component with no sample gets NaN.

    Twin: ``gt.textbook.inpaint``.

    >>> gt.inpaint(nx.path_graph(4), {0: 0, 3: 6})
    array([0., 2., 4., 6.])
    """
    graph = as_graph(g)
    y, is_sampled, is_known = _read(graph, samples)
    normalized, alpha = operators.is_normalized(laplacian), check_number(alpha, "alpha", 0)
    matrix = operators.laplacian(graph, normalized=normalized)
    if alpha * float(matrix.diagonal().max()) > 1e12:
        raise ValueError(
            f"alpha={alpha:g} is so large beside these weights that rounding would lose the"
            f" samples. Use at most {1e12 / matrix.diagonal().max():.0e}."
        )
    if alpha:
        # A large α magnifies rounding at frequency 0. So fit that part first.
        flat, parts = operators.flat_signal(graph, normalized=normalized), graph.components
        x = flat * group_means(y / flat, is_sampled * flat**2, parts)[parts]
        mask = sparse.diags_array(1.0 * (is_sampled | ~is_known))
        x += solve(mask + alpha * matrix, is_sampled * (y - x))
    else:
        x = y + solve_held(matrix, is_sampled | ~is_known, -(matrix @ y))
    return np.where(is_known, x, np.nan)


def _read(graph: Graph, samples: Any) -> tuple[Floats, Bools, Bools]:
    """Return y with 0 at the gaps, the sampled nodes, and the nodes of sampled components."""
    y = node_numbers(graph, samples, "samples", default=np.nan)
    is_sampled = ~np.isnan(y)
    if not is_sampled.any():
        raise ValueError(f"samples is empty. Give at least one, as in {{{graph.nodes[0]!r}: 1.5}}.")
    is_known = np.isin(graph.components, graph.components[is_sampled])
    return np.nan_to_num(y), is_sampled, is_known
