"""Exercises of lesson 7, a project."""

from typing import Any

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import (
    ISLANDS,
    KITE,
    LABELLED_COUNTED,
    PARTS_IGNORED,
    PATH,
    SCATTERED,
    WEIGHTED,
    weights,
)
from gsptutor.course.questions import Question
from gsptutor.graph.types import Floats, Ints

Rows = list[tuple[str, str, float]]


def from_rows(rows: Rows, names: list[str]) -> Floats:
    """Return the symmetric W of (name, name, weight) rows, in the order of `names`."""
    W = np.zeros((len(names), len(names)))
    for one, other, weight in rows:
        W[names.index(one), names.index(other)] += weight
    return W + W.T


def out_of_reach(W: Floats, labelled: list[int]) -> list[int]:
    """Return the nodes from which no path leads to a labelled node."""
    reached = np.isin(np.arange(len(W)), labelled)
    for _ in range(len(W)):
        reached = reached | (W @ reached > 0)
    return [i for i in range(len(W)) if not reached[i]]


def homophily(W: Floats, classes: Ints) -> float:
    """Return the share of the weight that joins two nodes of the same class."""
    same = classes[:, None] == classes[None, :]
    return float(W[same].sum() / W.sum())


def balanced_error(predicted: Ints, truth: Ints, labelled: list[int]) -> float:
    """Return the mean, over the classes, of each one's error on its unlabelled nodes."""
    wrong = np.delete(predicted != truth, labelled)
    classes = np.delete(truth, labelled)
    return float(np.mean([wrong[classes == c].mean() for c in np.unique(classes)]))


def paired(first: Floats, second: Floats) -> tuple[float, float]:
    """Return the mean of first - second, and the standard error of that mean."""
    differences = first - second
    spread = np.std(differences, ddof=1)
    return float(differences.mean()), float(spread / np.sqrt(len(differences)))


def _last_rows(rows: Rows, names: list[str]) -> Floats:
    return from_rows(list({frozenset(row[:2]): row for row in rows}.values()), names)


def _one_way(rows: Rows, names: list[str]) -> Floats:
    ends = np.array([[names.index(name) for name in row[:2]] for row in rows])
    W = np.zeros((len(names), len(names)))
    np.add.at(W, tuple(ends.T), [row[2] for row in rows])
    return W


def _outcome(predicted: list[int], truth: list[int], labelled: list[int]) -> dict[str, Any]:
    return {"predicted": np.array(predicted), "truth": np.array(truth), "labelled": labelled}


_RUNS = (
    ([0.3, 0.5, 0.4], [0.2, 0.3, 0.4]),
    ([0.2, 0.2, 0.7], [0.4, 0.1, 0.3]),
    ([0.1, 0.6, 0.3, 0.2], [0.2, 0.65, 0.45, 0.2]),
    ([0.5, 0.1, 0.9, 0.3, 0.4], [0.1, 0.2, 0.4, 0.3, 0.1]),
)

EXERCISES = [
    coding(
        "project-rows",
        from_rows,
        title="From rows to a matrix",
        task="Each row holds two different names and a weight. Build the undirected $W$, in which"
        " node $i$ is `names[i]`. If a pair is listed more than once, either way round, add up its"
        " weights.",
        why="We first enter each row in the direction in which it was written. Adding the"
        " transpose then gives both directions the pair's total.",
        hints=[
            "`names.index(name)` turns a name into a position.",
            "Each row adds its weight to two entries of $W$. Use `+=`, not `=`.",
        ],
        cases=[
            {"rows": [("a", "b", 2)], "names": ["a", "b"]},
            {"rows": [("a", "b", 1), ("b", "c", 2), ("b", "a", 3)], "names": ["a", "b", "c"]},
            {"rows": [("x", "z", 0.5), ("x", "z", 1), ("w", "x", 4)], "names": list("zyxw")},
        ],
        mistakes=[
            (
                "edges entered in one direction only",
                "The graph is undirected, so a row adds to both `W[i, j]` and `W[j, i]`.",
                _one_way,
            ),
            (
                "a repeated pair overwritten",
                "Only the pair's last row has counted. Add each weight to what is there.",
                _last_rows,
            ),
        ],
    ),
    coding(
        "project-reach",
        out_of_reach,
        title="Out of reach",
        task="List, in any order, the nodes of an undirected graph that no label can reach.",
        why="`W @ reached` is positive at every neighbour of a reached node. No shortest"
        " path has as many as $N$ hops, so $N$ rounds are enough.",
        hints=[
            "Start with the labelled nodes, and keep adding the neighbours of those that you have.",
            "With a true-or-false vector `reached`, one hop is `reached | (W @ reached > 0)`.",
        ],
        cases=[
            {"W": PATH, "labelled": [0]},
            {"W": KITE, "labelled": [4]},
            *({"W": ISLANDS, "labelled": nodes} for nodes in ([0, 1], [4], [2, 3])),
            {"W": weights([(0, 1, 1), (1, 2, 1), (4, 5, 2)]), "labelled": [0]},
            (SCATTERED, [6, 8]),
            (weights((i, i + 1, 0.1) for i in range(14) if i != 12), [0]),
        ],
        same="in any order",
        mistakes=[
            (
                PARTS_IGNORED,
                "A node can have neighbours and still lie in a component that holds no label.",
                lambda W, labelled: np.flatnonzero(W.sum(axis=1) == 0),
            ),
            (
                "a search that stops after one hop",
                "A label reaches its neighbours' neighbours too, and so on.",
                lambda W, labelled: np.setdiff1d(np.flatnonzero(W[labelled].sum(0) == 0), labelled),
            ),
        ],
    ),
    coding(
        "project-homophily",
        homophily,
        title="Homophily",
        task="`classes` is an array with the class of each node. Return the weight of the edges"
        " within classes, over the weight of all edges.",
        why="`same` is true for every two nodes of one class. Both sums count each edge"
        " twice, which cancels.",
        hints=[
            "`classes[:, None] == classes` compares every node with every other.",
            "Use that matrix to pick entries of `W`, add them up, and divide by `W.sum()`.",
        ],
        cases=[
            {"W": PATH, "classes": np.array([0, 0, 1])},
            {"W": KITE, "classes": np.array([0, 0, 0, 1, 1])},
            {"W": WEIGHTED, "classes": np.array([2, 2, 0, 1, 1, 0])},
            (ISLANDS, np.array([0, 1, 0, 1, 1])),
        ],
        mistakes=[
            (
                "edges counted without their weights",
                "A walker takes heavy edges more often, so add up weights.",
                lambda W, classes: homophily(np.sign(W), classes),
            ),
            (
                "edges counted once above and twice below",
                "`W.sum()` counts each edge twice, so the top of the fraction must too.",
                lambda W, classes: homophily(W, classes) / 2,
            ),
        ],
    ),
    coding(
        "project-balanced",
        balanced_error,
        title="The balanced error",
        task="`predicted` and `truth` are arrays of class numbers, and a prediction of -1 means no"
        " class. Leave out the `labelled` nodes. Then find the share of mistakes in each true class"
        " that still has a node, and return the mean of those shares.",
        why="Removing the labelled nodes first also removes a class that is labelled"
        " throughout. No true class is -1, so a node with no class counts as a mistake.",
        hints=[
            "`np.delete(truth, labelled)` drops the labelled nodes. Do that to both arrays.",
            "For each `c` in `np.unique(...)`, take the mean of the mistakes where the truth is c.",
        ],
        cases=[
            _outcome([0, 0, 0, 0, 0], [0, 0, 0, 0, 1], [0]),
            _outcome([0, 1, 0, 0, 1, -1], [0, 0, 0, 0, 1, 1], [0, 4]),
            _outcome([2, 2, -1, 0, 0, 2, 0, 1], [2, 2, 2, 2, 0, 0, 0, 1], [0, 4, 7]),
            _outcome([1, 1, 1, 1, 0], [1, 1, 0, 1, 0], [3]),
        ],
        mistakes=[
            (
                LABELLED_COUNTED,
                "The classifier was told those answers, so they must not count in its favour.",
                lambda predicted, truth, labelled: balanced_error(predicted, truth, []),
            ),
            (
                "a mean over nodes, not over classes",
                "That is the ordinary error, in which a large class drowns out a small one.",
                lambda predicted, truth, labelled: np.delete(predicted != truth, labelled).mean(),
            ),
        ],
    ),
    coding(
        "project-paired",
        paired,
        title="A paired comparison",
        task="Two arrays hold two methods' errors on the same $n$ label sets. Return the mean"
        " difference and its standard error, as a pair. For the standard deviation, use `ddof=1`.",
        why="Subtracting first removes the luck that both methods shared. `ddof=1` divides"
        " by $n - 1$, which makes up for measuring the spread around the sample's own mean.",
        hints=[
            "Subtract first, and then forget that there were two arrays.",
            "The standard error is `np.std(differences, ddof=1)` over $\\sqrt n$.",
        ],
        cases=[{"first": np.array(a), "second": np.array(b)} for a, b in _RUNS],
        mistakes=[
            (
                "the spread of one run taken for that of the mean",
                "A mean of $n$ runs is steadier than one run. Divide by $\\sqrt n$.",
                lambda a, b: (np.mean(a - b), np.std(a - b, ddof=1)),
            ),
            (
                "runs that are not paired",
                "Adding the two variances is right for independent runs. These share their labels,"
                " so take the spread of the *differences*.",
                lambda a, b: (np.mean(a - b), np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))),
            ),
            (
                "a variance divided by n",
                "By default NumPy divides by $n$. Pass `ddof=1`.",
                lambda a, b: (np.mean(a - b), np.std(a - b) / np.sqrt(len(a))),
            ),
        ],
    ),
    Question(
        id="project-peeking",
        title="How many labels did it take?",
        task="A friend labels 12 teams, tries 50 settings of the classifier, and reports the lowest"
        " error on the other 103 teams as 'the error with 12 labels'. What is wrong?",
        choices={
            "Nothing: the classifier saw only 12 labels.": "The classifier did, but your friend"
            " saw all 115, and passed some of that knowledge on by choosing the setting.",
            "The error should count the 12 labelled teams too.": "Those are right by definition."
            " Counting them would flatter the result still more.",
            "Choosing the setting used the classes of all 115 teams.": "Someone who really had 12"
            " labels could not have made that choice. Fix the settings first, or choose them on"
            " other graphs, and report everything that you tried.",
            "Fifty settings are too few to find the best.": "With more, the reported error could"
            " only fall, and it would be even less like what a real user gets.",
        },
        right="c",
        hints=["Could your friend have done this without knowing the other teams' conferences?"],
    ),
    Question(
        id="project-chance",
        title="Which graph suits diffusion?",
        task="Three graphs have classes that you would like to predict. On which can diffusion do"
        " the most, compared with ignoring the edges?",
        choices={
            "Homophily 0.90. Of two classes, one owns 95 % of the edges' ends.": "Chance gives"
            " $0.95^2 + 0.05^2 = 0.905$. These edges could have been tied at random.",
            "Homophily 0.50, with ten classes of equal size and degree.": "Chance gives"
            " $10 \\times 0.1^2 = 0.1$. A node has nine times as many edges to its own class as to"
            " any one other.",
            "Homophily 0.02, with two classes of equal size and degree.": "That is far *below* the"
            " 0.5 of chance, so the edges say a lot. But they say it at the highest frequency,"
            " which a low-pass filter throws away, as in the market of lesson 3.",
        },
        right="b",
        hints=["Work out the homophily by chance, $\\sum_c s_c^2$, for each."],
    ),
]
