"""Exercises of lesson 1, random walks."""

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import (
    CONNECTED,
    ELEMENTWISE_POWER,
    ISLANDS,
    LOOPED,
    MISSING_FIRST_TERM,
    ONE_WAY,
    PARTS_IGNORED,
    SCATTERED,
    TRANSPOSED_WALK,
)
from gsptutor.course.questions import Question
from gsptutor.graph.types import Floats, Ints
from gsptutor.textbook import lazy_walk_matrix, stationary_distribution, walk_matrix


def landing(S: Floats, p0: Floats, k: int) -> Floats:
    """Return p(k), the chance of standing on each node after k steps."""
    p = p0
    for _ in range(k):
        p = S @ p
    return p


def long_run(W: Floats, start: int, parts: Ints) -> Floats:
    """Return the share of its time that a walker from `start` spends on each node."""
    reachable = parts == parts[start]
    degrees: Floats = W.sum(axis=1) * reachable
    return degrees / float(degrees.sum())


def pagerank(S: Floats, p0: Floats, h: float, K: int) -> Floats:
    """Return the sum over k = 0, ..., K of (1 - h) h^k p(k)."""
    total, p = np.zeros(len(p0)), p0
    for k in range(K + 1):
        total += (1 - h) * h**k * p
        p = S @ p
    return total


def _walks() -> list[dict[str, Floats]]:
    """Return walk matrices, each with a start on one node, and with one spread over three."""
    return [
        {"S": walk_matrix(W), "p0": np.pad(start, (0, len(W) - 3))}
        for W in (*CONNECTED, ONE_WAY, LOOPED)
        for start in ([1.0, 0, 0], [0.2, 0.3, 0.5])
    ]


_ROW_VECTOR = "`p @ S` is $S^\\top p$. Our distributions are columns, so a step is `S @ p`."
_STARS = "`S**k` raises each entry to the power k. Multiply by `S` k times, with `@`."

EXERCISES = [
    coding(
        "walk-matrix",
        walk_matrix,
        title="The walk matrix",
        task="Write $S = W^\\top D^{-1}$ for any weight matrix. `W[i, j]` is the weight of the edge"
        " from $i$ to $j$, and every node has a way out. One of the checks has one-way edges.",
        why="Row $i$ of $W$ holds the edges that leave $i$, so it becomes column $i$ of"
        " $W^\\top$. Dividing a matrix by a vector divides column $i$ by entry $i$, which is what"
        " $D^{-1}$ does from the right.",
        hints=[
            "Column $i$ of $S$ describes a walker on node $i$. What must that column add up to?",
            "The degrees are `W.sum(axis=1)`. Column $i$ of $S$ is row $i$ of $W$ over $d_i$.",
            "`M / degrees` divides column $i$ of `M` by `degrees[i]`. Which `M` do you need?",
        ],
        cases=[{"W": W} for W in (*CONNECTED, ONE_WAY, LOOPED)],
        mistakes=[
            (
                TRANSPOSED_WALK,
                "Your rows add up to 1. Many books do that, but here the *columns* do, so that a"
                " step is `S @ p`.",
                lambda W: walk_matrix(W).T,
            ),
            (
                "a walk against the arrows",
                "This is right when $W$ is symmetric. With one-way edges, the edges that leave $i$"
                " are in *row* $i$ of $W$, and must end up in *column* $i$ of $S$.",
                lambda W: W / W.sum(axis=0),
            ),
        ],
    ),
    coding(
        "walk-landing",
        landing,
        title="Landing probabilities",
        task="Write $p(k) = S^k p(0)$. It should work for $k = 0$ too.",
        why="Each pass of the loop is one step. `np.linalg.matrix_power(S, k) @ p0` gives"
        " the same result, but forms an $N \\times N$ matrix, which a large graph cannot afford.",
        hints=[
            "You know how to take one step. How many do you need?",
            "Start from `p = p0`, and repeat `p = S @ p` in a loop.",
        ],
        cases=[{**walk, "k": k} for walk in _walks() for k in (2, 0, 5)],
        mistakes=[
            (ELEMENTWISE_POWER, _STARS, lambda S, p0, k: S**k @ p0),
            (TRANSPOSED_WALK, _ROW_VECTOR, lambda S, p0, k: landing(S.T, p0, k)),
        ],
    ),
    Question(
        id="walk-busiest",
        title="Where the walker spends its time",
        task="A walker has wandered for a very long time on a connected, undirected graph without"
        " weights. On which node has it spent the most time?",
        choices={
            "The node where it started.": "The start matters for a while, but its share of a long"
            " walk is the same as from any other start. Look at the formula for $\\pi$.",
            "The node nearest, on average, to all the others.": "A central node is often busy, but"
            " only because it often has many edges. A bridge with two edges is visited as rarely"
            " as any other node with two.",
            "The node with the most neighbours.": "In the long run every edge is crossed equally"
            " often, so a node is visited in proportion to its degree, wherever it lies.",
            "None: all nodes get the same share.": "It is the *edges* that all get the same"
            " share. Nodes do only if they all have the same degree.",
        },
        right="c",
        hints=["Which properties of node $i$ appear in $\\pi_i$, and which do not?"],
    ),
    coding(
        "walk-stationary",
        stationary_distribution,
        name="stationary",
        title="The stationary distribution",
        task="Return $\\pi$ for a connected, undirected graph, which may have weights. You need no"
        " loop and no eigenvector.",
        why="$Sd = W^\\top D^{-1} d = W^\\top \\mathbf{1} = d$ when $W$ is symmetric, so"
        " the degrees are stationary. Dividing by their sum makes them probabilities.",
        hints=[
            "Which vector did we show that $S$ leaves unchanged?",
            "Take the row sums of `W`, and scale them so that they add up to 1.",
        ],
        cases=[{"W": W} for W in (*CONNECTED, LOOPED)],
        mistakes=[
            (
                TRANSPOSED_WALK,
                "The constant vector is stationary for $S^\\top$, not for $S$. Walkers gather"
                " where the degree is large.",
                lambda W: np.ones(len(W)) / len(W),
            ),
            (
                "neighbours counted without their weights",
                "The degree is the total *weight* of a node's edges.",
                lambda W: stationary_distribution(np.sign(W)),
            ),
        ],
    ),
    coding(
        "walk-lazy",
        lazy_walk_matrix,
        title="The lazy walk",
        task="Return the walk matrix of a walker who stays where it is with chance `laziness`, and"
        " otherwise steps according to `S`.",
        why="Staying put has the walk matrix $I$. The walker does one thing or the other,"
        " so the two matrices are mixed with weights that add up to 1.",
        hints=[
            "What is the walk matrix of a walker who never moves?",
            "Mix `np.eye(len(S))` and `S`. The columns of the result must still add up to 1.",
        ],
        cases=[{"S": w["S"], "laziness": x} for w in _walks()[::2] for x in (0.2, 0.5, 0)],
        mistakes=[
            (
                "the two chances swapped",
                "`laziness` is the chance of *staying*, so it multiplies $I$.",
                lambda S, laziness: lazy_walk_matrix(S, 1 - laziness),
            ),
            (
                "the number 1 for the identity matrix",
                "Adding a number to a matrix adds it to *every* entry. Staying put belongs on the"
                " diagonal: use `np.eye(len(S))`.",
                lambda S, laziness: laziness + (1 - laziness) * S,
            ),
        ],
    ),
    coding(
        "walk-long-run",
        long_run,
        title="The long run, on any undirected graph",
        task="Return the share of a very long walk from node `start` that is spent on each node."
        " `parts[i]` is the number of the component that holds node $i$, as in `g.components`.",
        why="The walker's component is a connected graph in its own right, so the formula"
        " for $\\pi$ holds there, with the sum of *its* degrees. Every other node gets 0.",
        hints=[
            "Which nodes can the walker ever reach? What do the others get?",
            "`parts == parts[start]` is true on the walker's component.",
            "Set the other nodes' degrees to 0 *before* you divide by the sum.",
        ],
        cases=[
            {"W": CONNECTED[0], "start": 0, "parts": np.array([0, 0, 0])},
            *({"W": ISLANDS, "start": i, "parts": np.array([0, 0, 0, 1, 1])} for i in (0, 2, 4)),
            (CONNECTED[1], 3, np.zeros(5, int)),
            *((SCATTERED, i, np.array([0, 1, 2, 0, 2, 1, 0, 2, 2])) for i in (5, 4)),
        ],
        mistakes=[
            (
                PARTS_IGNORED,
                "You give time to nodes that the walker can never reach.",
                lambda W, start, parts: stationary_distribution(W),
            ),
            (
                "shares of the whole graph",
                "You have the right nodes, but their shares add up to less than 1. Divide by the"
                " sum of the degrees in the walker's *own* component.",
                lambda W, start, parts: stationary_distribution(W) * (parts == parts[start]),
            ),
        ],
    ),
    coding(
        "walk-pagerank",
        pagerank,
        title="PageRank",
        task="Return $\\sum_{k=0}^{K} (1-h)\\, h^k\\, S^k p(0)$. The weights add up to less than 1;"
        " leave them so. Try to multiply by `S` only once for each $k$.",
        why="The loop carries $p(k)$ along, adds it in with its weight, and only then takes"
        " a step, so the first term is $p(0)$. The whole sum costs about as much as its last term.",
        hints=[
            "Keep two vectors: the running total, and the current $p(k)$.",
            "`range(K + 1)` runs from 0 to K. Add `p` to the total first, and then step.",
        ],
        cases=[{**w, "h": h, "K": K} for w in _walks() for h, K in ((0.5, 2), (0.9, 6), (0.9, 1))],
        mistakes=[
            (
                MISSING_FIRST_TERM,
                "A walker that has just restarted stands on the start, so the sum begins with"
                " $(1-h)\\,p(0)$.",
                lambda S, p0, h, K: pagerank(S, p0, h, K) - (1 - h) * p0,
            ),
            (
                "a missing k = K term",
                "`range(K)` stops at K - 1. The sum has K + 1 terms.",
                lambda S, p0, h, K: pagerank(S, p0, h, K - 1),
            ),
            (
                ELEMENTWISE_POWER,
                _STARS,
                lambda S, p0, h, K: sum((1 - h) * h**k * S**k @ p0 for k in range(K + 1)),
            ),
            (TRANSPOSED_WALK, _ROW_VECTOR, lambda S, p0, h, K: pagerank(S.T, p0, h, K)),
        ],
    ),
    Question(
        id="walk-settling",
        title="Which walk never settles?",
        task="A walker starts on one node, and is not lazy. On which graph does $p(k)$ never"
        " settle?",
        choices={
            "A ring of 7 nodes.": "A walker can return in 2 steps or in 7, so even and odd times"
            " mix, and $p(k)$ settles.",
            "A chessboard, where a step goes to a square that shares a side.": "Every step changes"
            " the colour of the square, so all the probability is on one colour at even times and"
            " on the other at odd times. The graph is bipartite.",
            "Two large cliques joined by a single edge.": "This is slow, because few walkers find"
            " the bridge, but it does settle: the cliques are full of triangles.",
            "Two separate triangles.": "The walker never leaves its own triangle, but there it"
            " settles on 1/3 for each node.",
        },
        right="b",
        hints=["Try to colour each graph in two colours, so that every edge joins both."],
    ),
]
