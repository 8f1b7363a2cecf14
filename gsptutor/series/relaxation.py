"""The default order: let the edges pull, rank the nodes afresh, and repeat."""

import numpy as np
from scipy import sparse

from gsptutor.diffusion import solve
from gsptutor.graph.checks import check_count
from gsptutor.graph.core import Graph
from gsptutor.graph.operators import laplacian, walk_weights
from gsptutor.graph.parts import parts_by_size
from gsptutor.graph.progress import report, stage
from gsptutor.graph.types import Floats, Ints, Sparse
from gsptutor.series.moves import move_runs
from gsptutor.series.nodemap import Edges, NodeMap, inverse
from gsptutor.series.spectral import spectral_map
from gsptutor.series.ssl import ssl_map

ROUNDS = 400


def relaxed_map(g: Graph, *, seed: int = 0) -> NodeMap:
    """Relax several smooth orders, keep the best, and polish it.

    The poster's map and the spectral order are among the starts and stay in the running, so the
    result never costs more than either. The other starts are smoothed noise.

    >>> gt.map_nodes(nx.hypercube_graph(5)).cost  # The optimum, which counting in binary gives.
    496.0
    """
    rng = np.random.default_rng(check_count(seed, "seed"))
    edges, parts = Edges.of(g), parts_by_size(g)
    if np.bincount(parts).max() <= 2:
        return NodeMap.of(g, _ranked(parts), "relaxation")
    # Large graphs get fewer starts and a shorter polish.
    work = len(g) + len(edges.weights)
    extra_starts, polishes = min(6, 300_000 // work), min(400, 10 * len(g), 40_000_000 // work)

    with stage(0, 0.1):
        starts = [ssl_map(g).ranks]
    with stage(0.1, 0.2):
        starts += [spectral_map(g).ranks]
        starts += [_ranked(parts, noise) for noise in _smooth_noise(g, extra_starts, rng).T]
    with stage(0.2, 0.8):
        relaxed = relax(edges, parts, np.array(starts))
    candidates = np.array([*starts, *relaxed])
    # Every candidate gives a component the same range of ranks, so each can take its own best.
    winners = _part_costs(edges, parts, candidates).argmin(axis=0)
    order = inverse(candidates[winners[parts], np.arange(len(g))])

    for done in range(polishes):
        report(0.8 + 0.2 * done / polishes)
        # So cold that the noise only picks among equally good places.
        order = move_runs(edges, order, 1e-9 * float(edges.weights.min()), rng)
    return NodeMap.of(g, _ranked(parts, inverse(order)), "relaxation")


def relax(edges: Edges, parts: Ints, starts: Ints) -> Ints:
    """Slide each row of ranks down the slope of the cost Σ w_ij |r_i - r_j|.

    The slope says that each edge pulls its two ends together with a force of its weight, however
    long it is. So move each node by the net pull on it, and rank the nodes by where they land.
    The first moves are several edges long and shake the order loose; the last are under one place.
    """
    size, copies = len(parts), np.arange(len(starts))
    difference = _incidence(edges, size)
    # Units: a move of 1 is what a node of average degree makes when all its edges pull one way.
    part_weights = np.bincount(parts[edges.tails], edges.weights, parts.max() + 1).clip(1e-300)
    mean_degrees = 2 * part_weights / np.bincount(parts)
    shares = sparse.diags_array(edges.weights / mean_degrees[parts[edges.tails]])
    net_pull = sparse.csr_array(-difference.T @ shares, dtype=np.float32)
    mean_lengths = _part_costs(edges, parts, starts).min(axis=0) / part_weights
    longest = 6 * mean_lengths.clip(1)

    ranks = starts.T.astype(np.float32, order="C")
    places = np.arange(size, dtype=np.float32)[:, None]
    moves = np.zeros(ranks.shape)
    apart = 100.0 * size * parts[:, None]  # Twice the longest move: components never mix.
    for time in np.linspace(0, 1, ROUNDS).tolist():
        report(time)
        strides = longest ** (1 - time) * 0.5**time
        momentum = 0.8 - 0.5 * time  # The share of its last move that a node repeats.
        pulls = net_pull @ np.sign(difference @ ranks)
        moves = momentum * moves + strides[parts, None] * pulls
        landings = ranks + moves.clip(-50 * size, 50 * size) + apart
        ranks[np.argsort(landings, axis=0), copies] = places
    return ranks.T.astype(np.intp)


def _incidence(edges: Edges, size: int) -> Sparse:
    """Return the matrix that takes a value per node to its difference along each edge."""
    nodes = sparse.eye_array(size, format="csr", dtype=np.float32)
    return sparse.csr_array(nodes[edges.heads] - nodes[edges.tails])


def _part_costs(edges: Edges, parts: Ints, rankings: Ints) -> Floats:
    """Return the cost of each row of ranks within each component."""
    owners, count = parts[edges.tails], parts.max() + 1
    lengths = (np.abs(ranks[edges.tails] - ranks[edges.heads]) for ranks in rankings)
    return np.array([np.bincount(owners, edges.weights * each, count) for each in lengths])


def _smooth_noise(g: Graph, count: int, rng: np.random.Generator) -> Floats:
    """Return columns of white noise that went through a strong low-pass filter."""
    noise = rng.normal(size=(len(g), count))
    degrees = sparse.diags_array(walk_weights(g.to_undirected())[1])
    return solve(degrees + 1e4 * laplacian(g), noise) if count else noise


def _ranked(parts: Ints, *values: Floats | Ints) -> Ints:
    """Rank the nodes by component, and within one by value."""
    return inverse(np.lexsort((*values, parts)))
