"""Exercises of lesson 5, graphs and time series, and its opening puzzle."""

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import ISLANDS, KITE, LOOPED, PATH, VARIANCE_FOR_SMOOTHNESS, WEIGHTED
from gsptutor.course.questions import Question
from gsptutor.datasets import load_series
from gsptutor.graph.types import Floats, Ints
from gsptutor.series import graph_to_series, series_to_graph
from gsptutor.textbook import ordering_cost

ORDER_FOR_RANKS = "an order taken for ranks"


def suspects() -> tuple[Floats, Floats]:
    """Return the sunspot record and a forgery of it, without saying which is which.

    >>> [len(series) for series in suspects()]
    [309, 309]
    """
    record = load_series("sunspots")
    return graph_to_series(series_to_graph(record, quantiles=8), len(record), seed=3), record


def bin_numbers(x: Floats, Q: int) -> Ints:
    """Return each sample's bin, from 0 for the lowest to Q - 1 for the highest."""
    ranks = np.argsort(np.argsort(x))
    return ranks * Q // len(x)


def count_steps(bins: Ints, Q: int) -> Floats:
    """Return W, where W[i, j] counts how often bin i is followed by bin j."""
    W = np.zeros((Q, Q))
    for t in range(len(bins) - 1):
        W[bins[t], bins[t + 1]] += 1
    return W


def roughness(x: Floats) -> float:
    """Return the mean squared step of a series, divided by its variance."""
    return float(np.mean(np.diff(x) ** 2) / np.var(x))


def amplitudes(W: Floats, u: int, v: int, alpha: float) -> Floats:
    """Return each node's amplitude: near 1 at anchor u, and near -1 at anchor v."""
    D = np.diag(W.sum(axis=1))
    G: Floats = np.linalg.inv((1 + alpha) * D - alpha * W)
    return (G[:, u] - G[:, v]) / (G[:, u] + G[:, v])


def _difference(W: Floats, u: int, v: int, alpha: float) -> Floats:
    G: Floats = np.linalg.inv((1 + alpha) * np.diag(W.sum(axis=1)) - alpha * W)
    return G[:, u] - G[:, v]


def _entry_by_entry(W: Floats, u: int, v: int, alpha: float) -> Floats:
    G: Floats = 1 / ((1 + alpha) * np.diag(W.sum(axis=1)) - alpha * W)
    return (G[:, u] - G[:, v]) / (G[:, u] + G[:, v])


_SERIES = (
    [3, 9, 1, 4],
    [8, 2, 5, 3],
    [2, 50, 1, 7, 4, 3],
    [5, -1, 0.5, 8, 30, 2, 9, 3, 4, -6, 12, 7],
)
_BINS = ([0, 1, 1], [1, 0, 1], [0, 1, 2, 0, 1], [2, 2, 2, 0, 3, 1, 0, 3])

EXERCISES = [
    coding(
        "series-bins",
        bin_numbers,
        title="Quantile bins",
        task="Give each sample the number of its bin, so that all `Q` bins hold equally many. You"
        " may assume that no two samples are equal, and that `Q` divides their number.",
        why="One `argsort` gives the *order*: which sample is lowest, which is next. A"
        " second turns that into *ranks*: the place of each sample. Each bin takes `len(x) / Q`"
        " consecutive ranks. Comparing with `np.quantile(x, ...)` works too.",
        hints=[
            "A sample's bin depends only on how many samples lie below it: its rank.",
            "`np.argsort(np.argsort(x))` gives the ranks, from 0 to `len(x) - 1`.",
            "With 3 samples a bin, ranks 0, 1, 2 go to bin 0 and 3, 4, 5 to bin 1. Use `//`.",
        ],
        cases=[
            {"x": np.array(x, dtype=float), "Q": Q}
            for x, Q in zip(_SERIES, (2, 4, 3, 4), strict=True)
        ],
        mistakes=[
            (
                "bins of equal width",
                "The bins should hold equally many samples, however wide that makes them.",
                lambda x, Q: np.minimum((x - x.min()) / np.ptp(x) * Q, Q - 1).astype(int),
            ),
            (
                ORDER_FOR_RANKS,
                "`np.argsort(x)[k]` is the sample in place k. You need the place of sample k:"
                " apply `np.argsort` once more.",
                lambda x, Q: np.argsort(x) * Q // len(x),
            ),
            (
                "the number of bins taken for their size",
                "There are `Q` bins, so each holds `len(x) // Q` samples. Divide ranks by that.",
                lambda x, Q: np.argsort(np.argsort(x)) // Q,
            ),
            (
                "the largest sample in a bin of its own",
                "It lies exactly on the top edge, and so falls beyond the last bin. Compare with"
                " the `Q - 1` inner edges only.",
                lambda x, Q: bin_numbers(x, Q) + (x == x.max()),
            ),
        ],
    ),
    coding(
        "series-counts",
        count_steps,
        title="The quantile graph",
        task="From the bin of each sample, build the $Q \\times Q$ matrix of counts. A step that"
        " stays in its bin counts too, on the diagonal.",
        why="Each pair of consecutive samples adds 1 to the edge from the earlier bin, the"
        " row, to the later one, the column. The entries add up to one less than the length.",
        hints=[
            "Start from `np.zeros((Q, Q))`. How many steps does a series of 15 samples take?",
            "Loop over `t`, and add 1 in row `bins[t]` and column `bins[t + 1]`.",
        ],
        cases=[
            {"bins": np.array(bins), "Q": max(bins) + more} for more in (1, 2) for bins in _BINS
        ],
        mistakes=[
            (
                "arrows that point back in time",
                "The row is the earlier bin, and the column the later one.",
                lambda bins, Q: count_steps(bins, Q).T,
            ),
            (
                "a repeated step counted once",
                "`W[rows, columns] += 1` adds 1 only once to an entry that is listed twice, and so"
                " does `= 1`. Use a loop, or `np.add.at`.",
                lambda bins, Q: np.sign(count_steps(bins, Q)),
            ),
            (
                "a step from the last sample to the first",
                "`bins[-1]` and `np.roll` wrap round, but the series does not.",
                lambda bins, Q: count_steps(np.append(bins, bins[0]), Q),
            ),
        ],
    ),
    Question(
        id="series-unchanged",
        title="What the graph cannot see",
        task="A series has positive values, all different. Which change is sure to leave the"
        " weights of its quantile graph as they are?",
        choices={
            "Playing it backwards.": "Every arrow turns round, so $W$ becomes $W^\\top$. A series"
            " that rises fast and falls slowly would show the difference.",
            "Shuffling the samples.": "Each sample keeps its bin, but the edges record which bin"
            " *follows* which, and shuffling destroys that.",
            "Taking the logarithm of each sample.": "An increasing function keeps every rank, and"
            " so every bin and every edge. Only the bins' intervals change.",
            "Keeping every second sample.": "An edge now spans two of the old steps, so the"
            " series gets further in one, and there are half as many.",
        },
        right="c",
        hints=["The bins depend on the ranks alone, and the edges on the sequence of bins."],
    ),
    coding(
        "series-roughness",
        roughness,
        title="Roughness",
        task="Return the mean of $(x_{t+1} - x_t)^2$, divided by `np.var(x)`.",
        why="`np.diff` gives the steps. Scaling the series by 10 multiplies both their mean"
        " square and the variance by 100, so the ratio has no unit.",
        hints=[
            "A series of n samples has n - 1 steps. `np.diff(x)` gives them.",
            "Square first, and then take the mean.",
        ],
        cases=[{"x": np.array(x, dtype=float)} for x in (*_SERIES, range(6))],
        mistakes=[
            (
                VARIANCE_FOR_SMOOTHNESS,
                "Shuffle a smooth series, and its variance stays the same. Roughness must compare"
                " each sample with the *next* one.",
                np.var,
            ),
            (
                "steps not compared with the variance",
                "Without that division, any series looks smooth if you measure it in large units.",
                lambda x: np.mean(np.diff(x) ** 2),
            ),
            (
                "one step too many",
                "A series of n samples takes only n - 1 steps, so divide their sum by that.",
                lambda x: roughness(x) * (len(x) - 1) / len(x),
            ),
            (
                "a mean taken before squaring",
                "Steps up and steps down then cancel. Square each step first.",
                lambda x: np.mean(np.diff(x)) ** 2 / np.var(x),
            ),
        ],
    ),
    coding(
        "series-cost",
        ordering_cost,
        name="order_cost",
        title="The cost of an order",
        task="`order` lists the nodes of an undirected graph from low to high, so `order[0]` is the"
        " node of rank 0. Return $\\sum w_{ij}\\,|r_i - r_j|$ over the edges.",
        why="`np.argsort(order)` finds where each node stands in the list, which is its"
        " rank. $W$ holds every edge twice, as $w_{ij}$ and $w_{ji}$, so we halve the sum.",
        hints=[
            "First find each node's rank. If `order` is `[2, 0, 1]`, what is the rank of node 0?",
            "`ranks = np.argsort(order)`. Then `ranks[:, None] - ranks` holds every difference.",
            "Multiply by `W` entry by entry, and add up. How often is each edge in that sum?",
        ],
        cases=[
            {"W": PATH, "order": [0, 2, 1]},
            {"W": KITE, "order": [2, 0, 4, 1, 3]},
            {"W": KITE, "order": [4, 3, 2, 0, 1]},
            {"W": ISLANDS, "order": [1, 3, 0, 4, 2]},
            {"W": WEIGHTED, "order": [3, 0, 5, 1, 2, 4]},
        ],
        mistakes=[
            (
                "each edge counted twice",
                "An undirected edge appears in $W$ both above and below the diagonal.",
                lambda W, order: 2 * ordering_cost(W, order),
            ),
            (
                ORDER_FOR_RANKS,
                "`order[i]` is the node in place i. The rank of node i is its place in `order`.",
                lambda W, order: ordering_cost(W, np.argsort(order).tolist()),
            ),
            (
                "edges counted without their weights",
                "A heavy edge is crossed more often, so its length costs more.",
                lambda W, order: ordering_cost(np.sign(W), order),
            ),
        ],
    ),
    coding(
        "series-amplitudes",
        amplitudes,
        title="The poster's map",
        task="Return $a_i = (G_{iu} - G_{iv}) / (G_{iu} + G_{iv})$ for every node, where"
        " $G = ((1+\\alpha) D - \\alpha W)^{-1}$. The graph is connected and undirected.",
        why="Columns $u$ and $v$ of $G$ are the two anchors' scores. On a large graph you"
        " would solve for just those two columns, and never form the inverse.",
        hints=[
            "`D = np.diag(W.sum(axis=1))`. Which two columns of $G$ do you need?",
            "`np.linalg.inv` inverts a matrix; `** -1` inverts each entry. Column u is `G[:, u]`.",
        ],
        cases=[
            {"W": W, "u": u, "v": v, "alpha": alpha}
            for W in (PATH, KITE, WEIGHTED, LOOPED)
            for u, v, alpha in ((len(W) - 1, 0, 1.0), (1, 2, 5.0))
        ],
        mistakes=[
            (
                "the two anchors swapped",
                "Anchor `u` is the high one, so its score comes first in the difference.",
                lambda W, u, v, alpha: amplitudes(W, v, u, alpha),
            ),
            (
                "a difference not divided by the sum",
                "Far from both anchors both scores are tiny, and so is their difference. Dividing"
                " by the sum asks which is larger *in proportion*.",
                _difference,
            ),
            (
                "a matrix inverted entry by entry",
                "`** -1` and `1 /` work on each entry. `np.linalg.inv` inverts the matrix.",
                _entry_by_entry,
            ),
        ],
    ),
    Question(
        id="series-ring",
        title="A ring on a line",
        task="On a ring of 100 nodes the anchors are opposite each other. What does the poster's"
        " map do with the two halves of the ring between them?",
        choices={
            "It puts one half above 0 and the other below.": "Each half runs all the way from one"
            " anchor to the other, so each has amplitudes of both signs.",
            "It gives each node the same amplitude as its mirror image in the other half.": "A node"
            " and its mirror image have the same two scores. The ring is squashed flat, and no edge"
            " is long, but the amplitude no longer says on which half the walker is.",
            "It goes once round the ring, and leaves one very long edge.": "That is a good order"
            " too, but this map sees only nearness to the anchors. Neighbours are about equally"
            " near, so none of them can end up far apart.",
        },
        right="b",
        hints=["Reflect the ring in the line through the anchors. Does any score change?"],
    ),
]
