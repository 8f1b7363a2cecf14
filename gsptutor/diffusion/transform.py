"""The graph Fourier transform."""

from typing import Any

from gsptutor.diffusion.arguments import real_array
from gsptutor.graph.core import as_graph
from gsptutor.graph.progress import watched
from gsptutor.graph.spectrum import spectrum
from gsptutor.graph.types import Floats, GraphLike
from gsptutor.graph.values import node_values


@watched
def fourier(
    g: GraphLike, signal: Any, *, count: int | None = None, laplacian: str = "normalized"
) -> Floats:
    """Return Uᵀ x: how much of each eigenvector the signal holds, lowest frequency first.

    ``count`` keeps the lowest few, which also works on graphs too large for a full spectrum.

    Twin: ``gt.textbook.fourier``.

    >>> gt.fourier(nx.cycle_graph(4), [1, 1, 1, 1]).round(9) + 0
    array([2., 0., 0., 0.])
    """
    graph = as_graph(g)
    values = node_values(graph, signal, "signal")
    return spectrum(graph, count=count, laplacian=laplacian).eigenvectors.T @ values


@watched
def inverse_fourier(
    g: GraphLike, coefficients: Any, *, count: int | None = None, laplacian: str = "normalized"
) -> Floats:
    """Return U c: the signal with these Fourier coefficients.

    Twin: ``gt.textbook.inverse_fourier``.

    >>> gt.inverse_fourier(nx.cycle_graph(4), [2, 0, 0, 0])
    array([1., 1., 1., 1.])
    """
    amounts = real_array(coefficients, "coefficients")
    vectors = spectrum(g, count=count, laplacian=laplacian).eigenvectors
    if amounts.ndim not in (1, 2) or len(amounts) != vectors.shape[1]:
        raise ValueError(
            f"coefficients needs one value for each of the {vectors.shape[1]:,} frequencies,"
            f" not shape {amounts.shape}. To give only the lowest few, pass their count."
        )
    return vectors @ amounts
