"""The nearest-neighbour graph of a set of points."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from gsptutor.graph.checks import check_count, check_size
from gsptutor.graph.convert import is_instance
from gsptutor.graph.core import Graph, counted
from gsptutor.graph.types import Floats, Sparse

#: The most points times neighbours.
MAX_LINKS = 10_000_000
#: The most points once they have over ten coordinates, where the search compares most pairs.
MAX_WIDE_POINTS = 30_000


def neighbour_graph(
    points: Any, neighbours: int = 6, *, truth: Any = None, nodes: Any = None
) -> Graph:
    """Join each point to its nearest neighbours.

    A neighbour at distance d gets the weight exp(-d²/m²), where m is the mean distance to a
    neighbour. The weights are then averaged with their transpose.

    Parameters
    ----------
    points
        An array or DataFrame with one point a row. Coordinates are used as they are, so give them
        one scale. A DataFrame's columns of numbers are the coordinates, except ids and classes;
        longitude and latitude, if it has them, are the only ones.
    neighbours
        How many others each point is joined to.
    truth
        A class per point, or the name of a column. By default, a column with a name such as
        ``class``, or else the only column of text in which values repeat.
    nodes
        A name per point. By default, the DataFrame's index or the row numbers.

    Examples
    --------
    >>> neighbour_graph([[0, 0], [0, 1], [5, 0], [5, 1]], neighbours=1)
    Graph: 4 nodes, 2 edges, undirected, weighted, 2 components
      Each point is joined to its 1 nearest neighbour.
    """
    notes: list[str] = []
    if is_instance(points, "pandas", "DataFrame"):
        from gsptutor.graph.tables import frames  # It brings pandas, which is slow to import.

        index = points.index
        points, truth, rows, notes = frames.frame_points(points, truth)
        nodes = index[rows] if nodes is None else nodes
    coordinates = _coordinates(points)
    count, dimensions = coordinates.shape
    neighbours = check_count(neighbours, "neighbours", 1, count - 1)
    check_size(count * neighbours, MAX_LINKS, "A neighbour graph", "Take fewer.", unit="links")
    if dimensions > 10:
        remedy = "Keep ten principal components, or take a sample."
        check_size(count, MAX_WIDE_POINTS, "A search in over ten dimensions", remedy, unit="points")
    notes.append(f"Each point is joined to its {counted(neighbours, 'nearest neighbour')}.")
    return Graph(
        _gaussian_weights(coordinates, neighbours),
        nodes=nodes,
        directed=False,
        truth=truth,
        positions=coordinates if dimensions == 2 else None,
        notes=notes,
    )


def _gaussian_weights(points: Floats, neighbours: int) -> Sparse:
    """Return the weights from each point to its neighbours."""
    count = len(points)
    tree = KDTree(points)
    # Asked in the tree's own order, successive searches touch the same memory.
    order = tree.indices
    distances, found = tree.query(points[order], neighbours + 1)
    # Among equal points, a point need not find itself first, or at all.
    is_self = found == order[:, None]
    is_self[~is_self.any(axis=1), -1] = True
    distances, found = np.asarray(distances)[~is_self], np.asarray(found)[~is_self]
    # The floor keeps a far outlier joined, where its weights would round to zero.
    weights = np.maximum(np.exp(-((distances / (distances.mean() or 1)) ** 2)), 1e-12)
    return sparse.csr_array((weights, (order.repeat(neighbours), found)), shape=(count, count))


def _coordinates(points: Any) -> Floats:
    try:
        if np.iscomplexobj(points):
            raise TypeError("they are complex")
        array = np.asarray(points, dtype=float)
    except (TypeError, ValueError) as error:
        raise TypeError(f"points must be rows of real numbers: {error}.") from None
    if array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2 or len(array) < 2 or not array.size:
        raise ValueError(f"points needs two or more rows of coordinates, not shape {array.shape}.")
    if (bad := np.flatnonzero(~np.isfinite(array).all(axis=1))).size:
        raise ValueError(
            f"Point {bad[0]}, counting from 0, has a missing or infinite coordinate."
            " Fill it in or drop the row."
        )
    return array
