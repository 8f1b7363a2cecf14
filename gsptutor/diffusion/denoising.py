"""One trial of denoising, for many filters and any level of noise at once."""

import numpy as np

from gsptutor.diffusion.expansion import filter_signal, lowest_gains
from gsptutor.diffusion.response import Response
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.types import Floats


def degree_scaling(g: Graph, sigma: float) -> Floats:
    """Return the diagonal of D^(σ-1/2), which is applied before a filter and undone after it."""
    return np.asarray(walk_weights(g.to_undirected())[1] ** (sigma - 0.5))


class Trial:
    """A clean signal and a draw of noise, each put through the same R filters.

    Filters are linear, so the result for ``clean + n · white`` is a sum of the two. With
    ``centred``, the mean is taken out first and counts as frequency zero, since only σ = 1 would
    keep a constant.

    >>> g = gt.Graph(nx.path_graph(2))
    >>> trial = Trial(g, np.ones(2), np.array([1, -1]), lambda x: gt.wiener_response(x, [0, 0.5]))
    >>> trial.errors(noise=2)
    array([4., 1.])
    """

    def __init__(
        self,
        g: Graph,
        clean: Floats,
        white: Floats,
        responses: Response,
        *,
        sigma: float = 0.5,
        centred: bool = False,
        laplacian: str = "normalized",
    ) -> None:
        both, scale = np.column_stack([clean, white]), degree_scaling(g, sigma)[:, None]
        means = both.mean(axis=0) * centred
        parts = filter_signal(g, scale * (both - means), responses, laplacian=laplacian)
        parts /= scale[:, :, None]
        if centred:
            parts += np.outer(means, lowest_gains(g, responses, np.zeros(1), laplacian)[0])
        self._clean, self._white = parts[:, 0], parts[:, 1]
        lost = self._clean - clean[:, None]
        pairs = (lost, lost), (lost, self._white), (self._white, self._white)
        self._terms = np.array([np.einsum("nr,nr->r", a, b) for a, b in pairs]) / len(g)

    def filtered(self, noise: float, which: int) -> Floats:
        """Return the noisy signal after one of the filters."""
        return np.asarray(self._clean[:, which] + noise * self._white[:, which])

    def errors(self, noise: float) -> Floats:
        """Return each filter's mean squared error."""
        return np.asarray((np.array([1, 2 * noise, noise**2]) @ self._terms).clip(0))
