"""A force-directed drawing of one connected graph.

Points are complex numbers, x + iy, which keeps the formulas short.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy import fft
from numpy.typing import NDArray
from scipy import sparse

from gsptutor.graph.hops import hops_from
from gsptutor.graph.progress import track
from gsptutor.graph.types import Sparse

type Points = NDArray[np.complexfloating[Any, Any]]

#: Up to this many nodes every pair repels exactly; above it, through a mesh.
EXACT_NODES = 250
PIVOTS = 20
#: The pull to the centre, beside that of the edges. It stops loosely tied parts flying apart.
GRAVITY = 0.15


def force_layout(weights: Sparse) -> Points:
    """Let edges pull and all nodes repel, starting from a picture of the hop distances."""
    size = weights.shape[0]
    tails, heads, strengths = _springs(weights)
    # An edge pulls with its length to this power. In graphs with many cycles it is below 1, so
    # that long edges give way and communities part.
    power = float(np.interp(len(tails) - size, [200, 600], [1, 0.4]))
    # Multiplying by this hands each edge's pull to its two ends, with opposite signs.
    incidence = sparse.csr_array(
        (np.r_[strengths, -strengths], (np.r_[tails, heads], np.tile(np.arange(len(tails)), 2)))
    )
    touching = abs(incidence)
    points = _pivot_drawing(weights).astype(np.complex64)
    velocity = np.zeros_like(points)
    if size <= EXACT_NODES:
        repulsion, squeeze, rounds = _exact_repulsion, 0.04, min(130, 4 * size)
    else:
        repulsion, squeeze, rounds = _mesh_repulsion, 0.01, 200
    for limit in track(np.geomspace(0.3, 0.01, rounds).tolist()):
        points = (points - points.mean()) / points.std()
        spans = points[heads] - points[tails]
        lengths = np.abs(spans)
        stiffness = (lengths + 0.3 / size**0.5) ** (power - 1)
        push = repulsion(points)
        tension = (strengths * stiffness) @ lengths**2
        # The charge at which the drawing as a whole neither grows nor shrinks.
        charge = (1 + GRAVITY) * tension / np.vdot(points, push).real
        pulls = (stiffness * spans).view(np.float32).reshape(-1, 2)  # As pairs of real numbers.
        force = (incidence @ pulls).view(np.complex64)[:, 0]
        force += charge * push - GRAVITY * tension / size * points
        velocity = 0.85 * velocity + 0.7 * force / (touching @ stiffness)
        velocity *= limit / np.maximum(np.abs(velocity), limit)
        points += velocity
        # Squeeze a long drawing towards a round one, which fills a panel better.
        points -= squeeze * np.mean(points**2) * points.conj()
    return points.astype(complex)


def _springs(weights: Sparse) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float32]]:
    """List the edges, weakened where both ends have many, so that dense parts do not collapse."""
    edges = sparse.triu(weights, 1, format="coo")
    tails, heads, size = edges.row.astype(np.intp), edges.col.astype(np.intp), weights.shape[0]
    tempered = np.clip(np.sqrt(edges.data) / np.sqrt(np.median(edges.data)), 0.2, 20)
    degrees = np.bincount(tails, tempered, size) + np.bincount(heads, tempered, size)
    return tails, heads, (tempered * (1 / degrees[tails] + 1 / degrees[heads])).astype(np.float32)


def _pivot_drawing(weights: Sparse) -> Points:
    """Draw the hop distances to a few nodes: Brandes and Pich's pivot MDS."""
    size = weights.shape[0]
    rng = np.random.default_rng(0)
    pivots = rng.permutation(size)[:PIVOTS]
    squares = np.column_stack([hops_from(weights, pivot) for pivot in pivots]) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    axes = np.linalg.svd(squares, full_matrices=False)[0][:, :2]
    axes += rng.normal(0, 0.1 / size, axes.shape)  # Separates nodes with the same distances.
    return np.asarray(axes @ [1, 1j])


def _exact_repulsion(points: Points) -> Points:
    """Sum a push of 1 / distance² from every other node."""
    x, y = (part[:, None] - part for part in (points.real.copy(), points.imag.copy()))
    squares = x * x + y * y + 0.1 / len(points)
    weights = 1 / (squares * np.sqrt(squares))
    return np.asarray(np.vecdot(x, weights) + 1j * np.vecdot(y, weights))


def _mesh_repulsion(points: Points) -> Points:
    """Do the same in linear time: share the nodes out on a mesh, and convolve it with the push."""
    cells = 64 if len(points) < 5_000 else 128
    x, y = points.real - points.real.min(), points.imag - points.imag.min()
    scale = (cells - 1.01) / max(x.max(), y.max())
    (right, column), (up, row) = np.modf(x * scale), np.modf(y * scale)
    corners = (row * cells + column).astype(np.intp) + np.array([[0], [1], [cells], [cells + 1]])
    shares = np.array([(1 - up) * (1 - right), (1 - up) * right, up * (1 - right), up * right])
    density = np.bincount(corners.ravel(), shares.ravel(), cells**2).astype(np.float32)
    padded = fft.fft2(density.reshape(cells, cells), (2 * cells, 2 * cells))
    field = fft.ifft2(padded * _push_spectrum(cells))[:cells, :cells]
    return np.asarray(scale**2 * (field.ravel()[corners] * shares).sum(axis=0))


@cache
def _push_spectrum(cells: int) -> Points:
    steps = fft.fftfreq(2 * cells, 1 / (2 * cells))
    offsets = steps + 1j * steps[:, None]
    return np.asarray(fft.fft2(offsets / np.maximum(np.abs(offsets) ** 3, 1)), dtype=np.complex64)
