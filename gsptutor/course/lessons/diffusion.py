"""Exercises of lesson 3, classifying by diffusion."""

from typing import Any

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import (
    CONNECTED,
    ELEMENTWISE_POWER,
    LABELLED_COUNTED,
    LOOPED,
    MISSING_FIRST_TERM,
    ONE_WAY,
    TRANSPOSED_WALK,
)
from gsptutor.course.questions import Question
from gsptutor.graph.types import Floats
from gsptutor.textbook import (
    class_scores,
    decide,
    error_share,
    heat_filter,
    hop_response,
    starts,
    walk_matrix,
)


def _diffusions() -> list[dict[str, Floats]]:
    """Return walk matrices, each with two or three classes' starts and some coefficients."""
    return [
        {"S": walk_matrix(W), "P0": starts(len(W), labels), "h": np.array(h)}
        for W in (*CONNECTED, ONE_WAY, LOOPED)
        for labels, h in (
            ({0: 0, len(W) - 1: 1}, [0.5, 0.3, 0.2]),
            ({0: 1, 1: 0, 2: 1}, [0.1, 0, 0.4, 0.3, 0.2]),
            ({0: 2, 1: 0, 2: 1}, [0.2, 0.2, 0.6]),
        )
    ]


def _outcome(predicted: list[int], truth: list[int], labelled: list[int]) -> dict[str, Any]:
    return {"predicted": np.array(predicted), "truth": np.array(truth), "labelled": labelled}


_FREE_MARKS = (
    "A labelled node is always right, so it flatters the result. Leave those nodes out, both when"
    " you count the mistakes and when you divide."
)

EXERCISES = [
    coding(
        "diffusion-starts",
        starts,
        title="Where the walkers start",
        task="`labels` maps each labelled node to its class, such as `{0: 0, 3: 1, 4: 1}`. Nodes"
        " and classes are numbered from 0, and every class has a label. Return $P_0$, with a row"
        " for each of the `N` nodes and a column for each class.",
        why="$Y$ has a 1 for each label. Its column sums count each class's labels, and"
        " dividing by them makes each column a distribution.",
        hints=[
            "There are `max(labels.values()) + 1` classes. Start from an array of zeros.",
            "Loop over `labels.items()`, and put a 1 in row `node` and column `c`.",
            "Each *column* must add up to 1. `Y.sum(axis=0)` gives the column sums.",
        ],
        cases=[
            {"N": 3, "labels": {0: 0, 2: 1}},
            {"N": 5, "labels": {0: 0, 3: 1, 4: 1}},
            {"N": 6, "labels": {5: 0, 0: 2, 1: 1, 2: 2, 4: 2}},
            {"N": 6, "labels": {1: 1, 2: 0}},
        ],
        mistakes=[
            (
                "a whole walker for each label",
                "Then a class with more labels is louder everywhere. Each *class* gets probability"
                " 1, which its labels share.",
                lambda N, labels: np.sign(starts(N, labels)),
            ),
            (
                "one walker shared by all the classes",
                "Divide each column by the number of labels of *its* class, not of all classes.",
                lambda N, labels: np.sign(starts(N, labels)) / len(labels),
            ),
        ],
    ),
    coding(
        "diffusion-scores",
        class_scores,
        title="The scores",
        task="Return $F = \\sum_k h_k S^k P_0$, where `h` is the array $h_0, \\dots, h_K$. You need"
        " no loop over the classes.",
        why="`S @ P` moves every column one step at once. We add before we step, so that"
        " $h_0$ meets $P_0$ itself. The matrix $H$ is never formed.",
        hints=[
            "This is lesson 1's PageRank, with other coefficients and several columns.",
            "Keep the total `F` and the current `P`. For each coefficient, add and then step.",
        ],
        cases=_diffusions(),
        mistakes=[
            (
                MISSING_FIRST_TERM,
                "`h[0]` multiplies $S^0 P_0 = P_0$, the walkers who have not moved.",
                lambda S, P0, h: class_scores(S, P0, h) - h[0] * P0,
            ),
            (
                "a step too many",
                "You step before you add, so `h[k]` meets $S^{k+1}$. Add first.",
                lambda S, P0, h: S @ class_scores(S, P0, h),
            ),
            (
                ELEMENTWISE_POWER,
                "`S**k` raises each entry to the power k. Multiply by `S` k times, with `@`.",
                lambda S, P0, h: sum(h[k] * S**k @ P0 for k in range(len(h))),
            ),
            (
                TRANSPOSED_WALK,
                "Our distributions are columns, so a step is `S @ P`, with no transpose.",
                lambda S, P0, h: class_scores(S.T, P0, h),
            ),
        ],
    ),
    coding(
        "diffusion-decide",
        decide,
        title="From scores to classes",
        task="`F` has a row for each node, and two or more columns. Return each node's class, as"
        " the number of a column. If a row's largest score occurs twice or more, the node has no"
        " class: give it `-1`. Ties in the checks are exact.",
        why="`is_best` marks every column that holds its row's maximum, and a node has a"
        " class if just one does. A row of zeros is a tie like any other, so it needs no code of"
        " its own. `gt.classify` also counts scores as tied if they differ only by rounding.",
        hints=[
            "`F.argmax(axis=1)` is a start. What does it say for a row of zeros?",
            "Count how many entries of each row equal that row's maximum.",
            "`np.where(count == 1, F.argmax(axis=1), -1)` finishes the job.",
        ],
        cases=[
            {"F": np.array(rows)}
            for rows in (
                [[0.5, 0.1], [0.2, 0.3], [0, 0.6]],
                [[0.5, 0.1], [0.1, 0.5], [0, 0], [0, 0]],
                [[0.5, 0], [0.25, 0.25], [0, 0.5]],
                [[0.1, 0.1, 0.4], [0.3, 0.1, 0.3], [0, 2e-12, 1e-12], [0, 0, 0]],
            )
        ],
        mistakes=[
            (
                "a class for a node with no dye",
                "A node that no walker reaches has a row of zeros, and `argmax` quietly gives it"
                " class 0. It should get -1, as should any other tie.",
                lambda F: F.argmax(axis=1),
            ),
            (
                "a tie given to the first class",
                "You catch the rows of zeros. But a node halfway between two classes has no reason"
                " to prefer class 0 either.",
                lambda F: np.where(F.any(axis=1), F.argmax(axis=1), -1),
            ),
        ],
    ),
    coding(
        "diffusion-error",
        error_share,
        title="The error",
        task="`predicted` and `truth` hold a class for each node, with `-1` for no class."
        " `labelled` lists the nodes whose class was given. Return the error, between 0 and 1.",
        why="`-1` never equals a true class, so a node with no class is wrong without more"
        " ado. `np.delete` drops the labelled nodes, and the mean of a Boolean array is the share"
        " that is true.",
        hints=[
            "`predicted != truth` marks the mistakes. Which nodes should be in the exam?",
            "`np.delete(array, labelled)` returns the array without those entries.",
        ],
        cases=[
            _outcome([0, 0, 0, 1], [0, 0, 1, 1], [0, 3]),
            _outcome([0, 0, -1, 1, 1], [0, 0, 0, 1, 1], [0, 4]),
            _outcome([2, 1, 1, -1, 0, 0, 2], [2, 2, 1, 1, 0, 0, 2], [4, 0, 2]),
            _outcome([1, 1, 0, 1], [1, 1, 0, 0], [2]),
        ],
        mistakes=[
            (LABELLED_COUNTED, _FREE_MARKS, lambda p, truth, _: np.mean(p != truth)),
            (
                "nodes with no class let off",
                "A method that refused to answer would then be perfect. Count -1 as wrong.",
                lambda p, truth, given: error_share(p + (p < 0) * (truth - p), truth, given),
            ),
        ],
    ),
    coding(
        "diffusion-heat",
        heat_filter,
        name="heat_coefficients",
        title="The heat filter",
        task="Return the $K + 1$ coefficients $h_k = e^{-t}\\, t^k / k!$, as a list or an array."
        " For $k!$ you may `import math`, and use `math.factorial`.",
        why="Each coefficient is the one before it times $t/k$. That needs no factorial,"
        " and never forms the huge numbers $t^k$ and $k!$.",
        hints=[
            "What is $h_0$? Remember that $0! = 1$.",
            "Divide $h_k$ by $h_{k-1}$, and see how little is left. That needs no factorial.",
        ],
        cases=[{"t": t, "K": K} for t, K in ((1.0, 2), (3.0, 4), (0.5, 1), (5.0, 12))],
        mistakes=[
            (
                MISSING_FIRST_TERM,
                "The list starts with $h_0 = e^{-t}$, the chance of taking no step.",
                lambda t, K: heat_filter(t, K)[1:],
            ),
            (
                "a missing k = K term",
                "`range(K)` stops at K - 1. There are K + 1 coefficients.",
                lambda t, K: heat_filter(t, K)[:-1],
            ),
        ],
    ),
    coding(
        "diffusion-response",
        hop_response,
        name="hop_gains",
        title="The response of a diffusion",
        task="Return $r(\\omega^2) = \\sum_k h_k (1 - \\omega^2)^k$ for each entry of the array"
        " `omega2`.",
        why="This is the loop of the scores, with the number $1 - \\omega^2$ in place of"
        " the matrix $S$. Here `**` is right, because each frequency is on its own.",
        hints=[
            "The result has one entry for each frequency, and the sum is over the hops.",
            "`for k, coefficient in enumerate(h)` gives you each $k$ with its $h_k$.",
        ],
        cases=[
            {"h": np.array(h), "omega2": np.array(omega2)}
            for h in ([0.5, 0.5], [0.9, 0.1], [0.5, 0.3, 0.2], [0.1, 0, 0.4, 0.3, 0.2])
            for omega2 in ([0, 0.3, 1, 2], [0, 0, 0.7, 1.5])
        ],
        mistakes=[
            (
                "the Laplacian's eigenvalue for the walk's",
                "A step multiplies a pattern by $\\lambda = 1 - \\omega^2$, not by $\\omega^2$.",
                lambda h, omega2: hop_response(h, 1 - omega2),
            ),
            (
                "the frequency squared again",
                "`omega2` is $\\omega^2$ already, so $1 - \\omega^2$ is `1 - omega2`.",
                lambda h, omega2: hop_response(h, omega2**2),
            ),
            (
                MISSING_FIRST_TERM,
                "$h_0$ adds the same gain at every frequency.",
                lambda h, omega2: hop_response(h, omega2) - h[0],
            ),
            (
                "the coefficients in reverse",
                "`np.polyval` wants the *highest* power first, and `h` starts with the lowest.",
                lambda h, omega2: hop_response(h[::-1], omega2),
            ),
        ],
    ),
    Question(
        id="diffusion-stay",
        title="The walkers who stay at home",
        task="You double $h_0$ for every class, and leave the other coefficients alone. What"
        " happens to the classes of the unlabelled nodes?",
        choices={
            "More of them follow the nearest label.": "That is what a larger $h_1$ or $h_2$ would"
            " do. Where are the walkers after no steps?",
            "Nothing.": "$h_0 P_0$ is zero on every unlabelled node, so their scores do not move."
            " Only the labelled nodes score higher, and they keep their classes anyway.",
            "More of them have no class.": "Every walker who reached them before still does, and"
            " counts for as much.",
        },
        right="b",
        hints=["On which nodes is $p_c(0)$ not zero?"],
    ),
    Question(
        id="diffusion-opposites",
        title="When opposites attract",
        task="In a network of buyers and sellers, nearly every edge joins a buyer to a seller. You"
        " have one label of each kind. Which coefficients $(h_0, h_1, h_2, h_3, h_4)$ will"
        " classify best?",
        choices={
            "$(0, 1, 0, 0, 0)$": "One hop from a buyer is a seller, so this calls the sellers"
            " buyers, and reaches nobody else.",
            "$(0, 0, 1, 0, 1)$": "An even number of hops leads back to the same side. The response"
            " is high at both ends, and so it passes the frequencies near 2, where these classes"
            " live.",
            "$(1, 1, 1, 1, 1)$": "The even hops vote for the right class and the odd hops for the"
            " wrong one, so they largely cancel.",
            "$(1, 0, 0, 0, 0)$": "These walkers never leave the labels, so no other node gets a"
            " class.",
        },
        right="b",
        hints=["A walker starts on a buyer. On what is it after one step? After two?"],
    ),
]
