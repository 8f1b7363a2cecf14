"""Exercises of lesson 2, graph frequencies."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import (
    CONNECTED,
    ISLANDS,
    KITE,
    PARTS_IGNORED,
    PATH,
    RESPONSE_ON_NODES,
    SCATTERED,
    VARIANCE_FOR_SMOOTHNESS,
    WEIGHTED,
    weights,
)
from gsptutor.course.questions import Question
from gsptutor.graph.types import Floats
from gsptutor.textbook import normalized_laplacian, roughness


def slowest_wave(Ln: Floats) -> Floats:
    """Return the unit eigenvector of the lowest frequency above zero."""
    omega2, U = np.linalg.eigh(Ln)
    return U[:, np.argmax(omega2 > 1e-9)]


def keep_lowest(U: Floats, x: Floats, count: int) -> Floats:
    """Return the part of x that lies in the lowest `count` frequencies."""
    low = U[:, :count]
    return low @ (low.T @ x)


def apply_filter(Ln: Floats, x: Floats, response: Callable[[Floats], Floats]) -> Floats:
    """Return x with each Fourier coefficient multiplied by the response at its frequency."""
    omega2, U = np.linalg.eigh(Ln)
    filtered: Floats = U @ (response(omega2) * (U.T @ x))
    return filtered


def soft_cutoff(omega2: Floats) -> Floats:
    """Return the gains: 1 at frequency 0, falling in a straight line to 0 at 0.4, and then 0."""
    return np.maximum(1 - omega2 / 0.4, 0)


def _signal(W: Floats) -> Floats:
    """Return small whole numbers, which differ from graph to graph."""
    return np.roll([1.0, 3, -2, 0, 4, 2], int(W[0].sum() + W[1].sum()) - 3)[: len(W)]


def _fading(omega2: Floats) -> Floats:
    """exp(-omega2)"""  # noqa: D400 - a counterexample shows this text.
    return np.exp(-omega2)


def _rising(omega2: Floats) -> Floats:
    """omega2 / 2"""  # noqa: D400
    return omega2 / 2


def _bases() -> list[dict[str, Any]]:
    """Return the eigenvectors of some graphs, each with a signal."""
    return [
        {"U": np.linalg.eigh(normalized_laplacian(W))[1], "x": _signal(W)}
        for W in (*CONNECTED, _PATH_OF_THREE)
    ]


def _gains(Ln: Floats, response: Callable[[Floats], Floats]) -> Floats:
    return response(np.linalg.eigvalsh(Ln))


_PATH_OF_THREE = weights([(0, 1, 1), (1, 2, 3)])
#: In two parts, and with no repeated frequency but zero.
_APART = weights([(0, 1, 1), (1, 2, 2), (2, 3, 1), (4, 5, 1)])
_NO_EDGES = (
    "You compare each value with the mean, so shuffling the values would change nothing. Compare"
    " each value with its *neighbours*."
)

EXERCISES = [
    coding(
        "frequency-roughness",
        roughness,
        title="Roughness",
        task="Return the roughness of the signal `x` on the undirected graph with weights `W`."
        " Count each edge once. Loops in Python are fine.",
        why="`differences[i, j]` is $x_i - x_j$. Multiplying by `W` keeps the pairs that"
        " are edges, and weights them. Each edge occurs as $(i, j)$ and as $(j, i)$, so we halve.",
        hints=[
            "Each pair $i, j$ adds $w_{ij} (x_i - x_j)^2$. Pairs with no edge add 0 by themselves.",
            "Loop over `i` and over `j`. How many times do you then meet each edge?",
            "Either halve the double sum, or let `j` run over `range(i)`.",
        ],
        cases=[{"W": W, "x": _signal(W)} for W in (*CONNECTED, ISLANDS)],
        mistakes=[
            (VARIANCE_FOR_SMOOTHNESS, _NO_EDGES, lambda W, x: x.var()),
            (VARIANCE_FOR_SMOOTHNESS, _NO_EDGES, lambda W, x: len(x) * x.var()),
            (
                "each edge counted twice",
                "A sum over all $i$ and $j$ meets each edge from both ends. Halve it.",
                lambda W, x: 2 * roughness(W, x),
            ),
            (
                "edges counted without their weights",
                "A difference across a strong edge counts for more: multiply it by $w_{ij}$.",
                lambda W, x: roughness(np.sign(W), x),
            ),
        ],
    ),
    Question(
        id="frequency-smoothest",
        title="Which signal is smoothest?",
        task="Two cliques of ten nodes are joined by one edge, and every weight is 1. Which of"
        " these signals has the least roughness?",
        choices={
            "1 on one node far from the bridge, and 0 elsewhere.": "This has the least variance,"
            " but the node differs from its nine neighbours, so the roughness is 9.",
            "+1 on one clique, and −1 on the other.": "Only the bridge sees a difference, so the"
            " roughness is $2^2 = 4$. Large values are fine, as long as neighbours agree.",
            "1 on half the nodes of each clique, and 0 on the rest.": "In each clique,"
            " $5 \\times 5$ edges join a 1 to a 0, so the roughness is at least 50.",
        },
        right="b",
        hints=["For each signal, count the edges whose two ends differ."],
    ),
    coding(
        "frequency-laplacian",
        normalized_laplacian,
        name="normalised_laplacian",
        title="The normalised Laplacian",
        task="Return $L_n = I - D^{-1/2} W D^{-1/2}$. The graph is undirected, and every node has"
        " an edge.",
        why="A diagonal matrix scales rows from the left and columns from the right, so"
        " entry $(i, j)$ of $D^{-1/2} W D^{-1/2}$ is $w_{ij} / \\sqrt{d_i d_j}$.",
        hints=[
            "What is entry $(i, j)$ of $D^{-1/2} W D^{-1/2}$, in terms of $w_{ij}$, $d_i$, $d_j$?",
            "`np.diag(degrees**-0.5)` is $D^{-1/2}$. Take the power *before* `np.diag`, or you will"
            " divide by the zeros. Multiply matrices with `@`.",
        ],
        cases=[{"W": W} for W in (*CONNECTED, ISLANDS)],
        mistakes=[
            (
                "the Laplacian without its normalisation",
                "This is $L = D - W$. Multiply it by $D^{-1/2}$ on both sides.",
                lambda W: np.diag(W.sum(axis=1)) - W,
            ),
            (
                "an elementwise product for a matrix product",
                "`A * B` multiplies entry by entry, which here wipes out every edge. Use `A @ B`.",
                lambda W: np.eye(len(W)),
            ),
            (
                "all the scaling on one side",
                "This is $I - S$, which is not symmetric. Rows *and* columns are each divided by"
                " the square root of their degree.",
                lambda W: np.eye(len(W)) - W / W.sum(axis=1),
            ),
        ],
    ),
    coding(
        "frequency-slowest",
        slowest_wave,
        title="The slowest wave",
        task="Given $L_n$, return the eigenvector of length 1 whose frequency is the lowest above"
        " zero. Either sign will do. `np.linalg.eigh` finds eigenvectors, and gives zero as"
        " something like `1e-16`. Some of the graphs are in several parts.",
        why="`eigh` sorts the eigenvalues upwards and puts the eigenvectors in *columns*."
        " There is one zero for each component, so we look for the first eigenvalue that is"
        " clearly above zero: `argmax` of a Boolean array finds the first `True`.",
        hints=[
            "`omega2, U = np.linalg.eigh(Ln)` gives rising eigenvalues. Where is eigenvector `m`?",
            "On a connected graph the answer is `U[:, 1]`. How many zeros do two parts give?",
            "`np.sum(omega2 < 1e-9)` counts the zeros, which is the number of the column you want.",
        ],
        cases=[{"Ln": normalized_laplacian(W)} for W in (*CONNECTED, _APART, SCATTERED)],
        same="up to sign",
        mistakes=[
            (
                PARTS_IGNORED,
                "Column 1 is right on a connected graph. But there is one zero frequency for each"
                " component, and you must skip them all.",
                lambda Ln: np.linalg.eigh(Ln)[1][:, 1],
            ),
            (
                "a row of U for an eigenvector",
                "The eigenvectors are the *columns*: `U[:, m]`, not `U[m]`.",
                lambda Ln: np.linalg.eigh(Ln)[1][np.argmax(np.linalg.eigvalsh(Ln) > 1e-9)],
            ),
            (
                "a row of U for an eigenvector",
                "The eigenvectors are the *columns*: `U[:, m]`, not `U[m]`.",
                lambda Ln: np.linalg.eigh(Ln)[1][1],
            ),
        ],
    ),
    coding(
        "frequency-compress",
        keep_lowest,
        title="Keep the lowest frequencies",
        task="Transform `x`, keep only its first `count` coefficients, and transform back. The"
        " columns of `U` are the eigenvectors, lowest frequency first.",
        why="`low.T @ x` is the first `count` Fourier coefficients, and `low @` adds up"
        " their waves. This is the orthogonal projection onto those waves, so no other mix of them"
        " comes closer to $x$.",
        hints=[
            "There are three steps: $\\hat x = U^\\top x$, set some entries to 0, and multiply by"
            " $U$.",
            "`xhat[count:] = 0` drops the high frequencies.",
        ],
        cases=[{**basis, "count": count} for basis in _bases() for count in (2, 1, 3)],
        mistakes=[
            (
                RESPONSE_ON_NODES,
                "You kept the first few *nodes*. Keep the first few entries of $U^\\top x$.",
                lambda U, x, count: x * (np.arange(len(x)) < count),
            ),
            (
                "the transform and its inverse swapped",
                "The coefficients are `U.T @ x`, and the way back is `U @ xhat`.",
                lambda U, x, count: keep_lowest(U.T, x, count),
            ),
            (
                "a missing inverse transform",
                "These are the coefficients. Multiply by `U` to get a value for each node.",
                lambda U, x, count: (U.T @ x) * (np.arange(len(x)) < count),
            ),
            (
                "a missing inverse transform",
                "These are the coefficients. Multiply by their waves, `U[:, :count]`, to get a"
                " value for each node.",
                lambda U, x, count: (U.T @ x)[:count],
            ),
        ],
    ),
    coding(
        "frequency-filter",
        apply_filter,
        title="Any filter",
        task="Return $U\\,\\mathrm{diag}\\big(r(\\omega^2)\\big)\\,U^\\top x$. `response` is the"
        " function $r$: give it the array of frequencies, and it returns the array of gains.",
        why="Read the product from the inside out: transform, scale, transform back."
        " Multiplying by a diagonal matrix is the same as `*` with its diagonal. The sign of an"
        " eigenvector does not matter, since each is used twice.",
        hints=[
            "Start with `omega2, U = np.linalg.eigh(Ln)`.",
            "`response(omega2)` has one gain for each *frequency*. Which vector has one entry for"
            " each frequency?",
            "Multiply `U.T @ x` by the gains with `*`, and the result by `U` with `@`.",
        ],
        cases=[
            {"Ln": normalized_laplacian(W), "x": _signal(W), "response": response}
            for W in (PATH, KITE, WEIGHTED, ISLANDS)
            for response in (_fading, _rising)
        ],
        mistakes=[
            (
                RESPONSE_ON_NODES,
                "Gain number $m$ belongs to frequency $m$, not to node $m$. Multiply $U^\\top x$"
                " by the gains, and then transform back.",
                lambda Ln, x, response: _gains(Ln, response) * x,
            ),
            (
                "the signal passed to the response",
                "The response takes the *frequencies*. It never sees the signal's values.",
                lambda Ln, x, response: response(x),
            ),
            (
                "the frequency squared again",
                "The eigenvalues of $L_n$ are $\\omega^2$ already. Pass them on as they are.",
                lambda Ln, x, response: apply_filter(Ln, x, lambda omega2: response(omega2**2)),
            ),
        ],
    ),
    coding(
        "frequency-response",
        soft_cutoff,
        title="A response of your own",
        task="Write a response with no cliff. Its gain is 1 at $\\omega^2 = 0$, falls in a straight"
        " line to 0 at $\\omega^2 = 0.4$, and stays 0 from there on. `omega2` is an array.",
        why="The line through $(0, 1)$ and $(0.4, 0)$ is $1 - \\omega^2/0.4$."
        " `np.maximum` works entry by entry, and stops the line from going below zero.",
        hints=[
            "Which straight line is 1 at 0, and 0 at 0.4?",
            "Python's `max` and `if` do not work on arrays. Use `np.maximum` or `np.clip`.",
        ],
        cases=[
            {"omega2": np.array(values)}
            for values in (
                [0, 0.2, 1],
                [0.3, 0, 0.5],
                [0, 0.1, 0.4, 2],
                [0, 0, 0.03, 0.35, 0.5, 1.5],
            )
        ],
        mistakes=[
            (
                "a line that goes on below zero",
                "A negative gain turns a wave upside down, and a large one makes it stronger."
                " Past 0.4 the gain must stay at 0.",
                lambda omega2: 1 - omega2 / 0.4,
            ),
        ],
    ),
    Question(
        id="frequency-renumbering",
        title="Numbering the nodes again",
        task="You number the nodes of a graph in another order, and each keeps its edges and its"
        " value of the signal. No two frequencies are equal. What happens to the Fourier"
        " coefficients?",
        choices={
            "They are shuffled in the same way as the nodes.": "Coefficients belong to frequencies,"
            " not to nodes. It is the *entries of each eigenvector* that are shuffled.",
            "They change completely, as the ordinary Fourier transform of a shuffled list does.": (
                "The ordinary transform takes the order of the list to say who is next to whom."
                " Here the edges say that, and they have not changed."
            ),
            "Nothing, except that some may change sign.": "The entries of $u_m$ and of $x$ are"
            " shuffled alike, so $u_m^\\top x$ stays. Only the sign of $u_m$ is the eigensolver's"
            " choice.",
        },
        right="c",
        hints=["Coefficient $m$ is a sum over all the nodes. Does the order of a sum matter?"],
    ),
]
