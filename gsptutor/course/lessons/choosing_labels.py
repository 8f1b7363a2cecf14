"""Exercises of lesson 6, choosing what to label, and its picture of confidence ellipses."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

import gsptutor as gt
from gsptutor.course.coding import coding
from gsptutor.course.examples import ISLANDS, KITE, PATH, TOP_SCORES, WEIGHTED
from gsptutor.course.questions import Question
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats, Node
from gsptutor.textbook import gains, information

if TYPE_CHECKING:
    from gsptutor.pictures.picture import Picture

COLUMNS_FOR_ROWS = "columns of H taken for rows"
INNER_FOR_OUTER = "an inner product taken for an outer one"


def ellipses(panels: Mapping[str, Any], eps: float) -> Picture:
    """Draw, for each list of rows h in the plane, the errors e with eᵀ(Σ hhᵀ + εI)e ≤ 1.

    >>> [panel.title for panel in ellipses({"one": [(1, 0)], "none": []}, eps=0.1).panels]
    ['one, area 9.5', 'none, area 31.4']
    """
    reach, pictures = 1.05 / np.sqrt(eps), []
    for name, rows in panels.items():
        A = np.reshape(rows, (-1, 2))
        spread = np.linalg.inv(A.T @ A + eps * np.eye(2))
        title, span = f"{name}, area {np.pi * np.sqrt(np.linalg.det(spread)):.1f}", (-reach, reach)
        pictures.append(gt.plot(ellipses=[spread], arrows=A, xlim=span, ylim=span, title=title))
    return sum(pictures[1:], pictures[0])


def greedy(H: Floats, M: int, eps: float) -> list[int]:
    """Return M different nodes, in the order in which the greedy picks them."""
    picked: list[int] = []
    J = eps * np.eye(len(H))
    for _ in range(M):
        inverse = np.linalg.inv(J)
        scores = np.array([h @ inverse @ h for h in H])
        scores[picked] = -np.inf
        best = int(np.argmax(scores))
        picked.append(best)
        J = J + np.outer(H[best], H[best])
    return picked


def farthest(g: Graph, picked: list[Node]) -> Floats:
    """Return each node's hops to its nearest pick, or the degrees if nothing is picked."""
    if not picked:
        return g.degrees
    hops = nx.multi_source_dijkstra_path_length(g.to_networkx(), picked, weight=None)
    return np.array([hops.get(node, np.inf) for node in g.nodes])


def frame_cost(H: Floats, picked: list[int]) -> float:
    """Return the squared distance from the picks' Gram matrix to the equiangular target."""
    N, M = len(H), len(picked)
    target = np.full((N, N), np.sqrt((N - M) / (M * (N - 1))))
    np.fill_diagonal(target, 1)
    A = H[picked]
    return float(np.sum((A.T @ A - target) ** 2))


def _filter(W: Floats, h: float, K: int) -> Floats:
    S = W.T / W.sum(axis=1)
    return np.asarray(sum((1 - h) * h**k * np.linalg.matrix_power(S, k) for k in range(K + 1)))


def _picks() -> list[dict[str, Any]]:
    picks = (PATH, [1]), (KITE, [3, 0]), (WEIGHTED, [4, 1, 2]), (ISLANDS, [0, 4])
    return [{"H": _filter(W, 0.5, 2), "picked": picked} for W, picked in picks]


def _is_greedy(answer: Any, H: Floats, M: int, eps: float) -> bool:
    """Say whether each pick had the largest gain, however ties were broken."""
    picks = list(answer)
    if len(picks) != M or len(set(picks) & set(range(len(H)))) != M:
        return False
    for step, pick in enumerate(picks):
        scores = gains(H, picks[:step], eps)
        if scores[pick] < np.delete(scores, picks[:step]).max() - 1e-7:
            return False
    return True


def _picking(choose: Callable[[Floats, list[int]], Any]) -> Callable[..., list[int]]:
    """Return a greedy that chooses in its own way from the gains and the earlier picks."""

    def run(H: Floats, M: int, eps: float) -> list[int]:
        picked: list[int] = []
        for _ in range(M):
            picked.append(int(choose(gains(H, picked, eps), picked)))
        return picked

    return run


def _by_length(g: Graph, picked: list[Node]) -> Floats:
    lengths = nx.multi_source_dijkstra_path_length(g.to_networkx(), picked)
    return np.array([lengths.get(node, np.inf) for node in g.nodes])


def _with_inner_products(H: Floats, picked: list[int], eps: float) -> Floats:
    """Return what J becomes if each h hᵀ is computed as one number."""
    return eps * np.eye(len(H)) + float(np.sum(H[picked] ** 2))


_OUTER = (
    "`h @ h.T` is one number, because `.T` does nothing to a one-dimensional array. The matrix"
    " $h h^\\top$ is `np.outer(h, h)`."
)
_ROWS = "Node $i$ reads $h_i^\\top x$, where $h_i$ is *row* $i$ of $H$. Use `H[picked]`."

EXERCISES = [
    Question(
        id="select-ellipse",
        title="The second reading",
        task="There are two unknowns, $\\varepsilon = 0.1$, and you have read the row $(1, 0)$."
        " Which second row leaves the smallest ellipse?",
        choices={
            "$(1.2, 0)$, the longest.": "It measures again what you know best. The determinant"
            " becomes $2.54 \\times 0.1 = 0.254$, and the long axis is as long as before.",
            "$(0, 0.8)$, at right angles to the first.": "It is not the longest, but all of it is"
            " new. The determinant becomes $1.1 \\times 0.74 = 0.814$.",
            "$(0.8, 0.6)$, a compromise.": "Only the 0.6 points along the long axis. The"
            " determinant becomes $1.74 \\times 0.46 - 0.48^2 = 0.57$. Another row does better.",
            "It depends on what the first reading was.": "The readings move the centre of the"
            " ellipse, but $J$, and so its shape, depends only on the rows.",
        },
        right="b",
        hints=["Write down the 2 × 2 matrix $J$ for each choice. You want a large determinant."],
    ),
    coding(
        "select-information",
        information,
        title="What a set of nodes is worth",
        task="Return $f(V)$ for the nodes in the list `picked`. With no picks it is 0.",
        why="With the picked rows stacked as $A$, the sum of their outer products is"
        " $A^\\top A$. `slogdet` returns the sign and the logarithm of the determinant, and does"
        " not overflow where `np.log(np.linalg.det(...))` would.",
        hints=[
            "`A = H[picked]` stacks the rows. Which product of `A` and `A.T` is $N \\times N$?",
            "`np.linalg.slogdet(B)[1]` is $\\log\\det B$. Here `B` is `I + A.T @ A / eps`.",
        ],
        cases=[
            {**case, "eps": eps}
            for eps in (0.01, 0.5)
            for case in (*_picks(), _picks()[0] | {"picked": []})
        ],
        mistakes=[
            (COLUMNS_FOR_ROWS, _ROWS, lambda H, picked, eps: information(H.T, picked, eps)),
            (
                INNER_FOR_OUTER,
                _OUTER,
                lambda H, picked, eps: np.linalg.slogdet(
                    _with_inner_products(H, picked, eps) / eps
                )[1],
            ),
            (
                "the starting volume not subtracted",
                "You return $\\log\\det J$. Subtract its value with no picks,"
                " $N \\log \\varepsilon$, so that $f$ starts from 0.",
                lambda H, picked, eps: information(H, picked, eps) + len(H) * np.log(eps),
            ),
        ],
    ),
    coding(
        "select-gains",
        gains,
        title="Every node's gain",
        task="Return $\\log(1 + h_i^\\top J^{-1} h_i)$ for every node $i$, picked or not, where"
        " $J = \\varepsilon I + \\sum_{j \\in V} h_j h_j^\\top$. One inverse is enough.",
        why="Looping over a matrix gives its rows. All nodes share one $J^{-1}$. A picked"
        " node still has a small gain, because a second noisy reading of it would help a little.",
        hints=[
            "Build $J$ from `A = H[picked]`, and invert it once.",
            "For one row `h`, the quadratic form is `h @ inverse @ h`.",
        ],
        cases=[{**case, "eps": eps} for eps in (0.01, 0.5) for case in _picks()],
        mistakes=[
            (COLUMNS_FOR_ROWS, _ROWS, lambda H, picked, eps: gains(H.T, picked, eps)),
            (
                INNER_FOR_OUTER,
                _OUTER,
                lambda H, picked, eps: np.log1p(
                    np.diag(H @ np.linalg.solve(_with_inner_products(H, picked, eps), H.T))
                ),
            ),
            (
                "gains that ignore the earlier picks",
                "These are the gains of a *first* pick. $J$ must include the picked rows.",
                lambda H, picked, eps: gains(H, [], eps),
            ),
        ],
    ),
    coding(
        "select-greedy",
        greedy,
        title="The greedy",
        task="Pick `M` different nodes, each time the one with the largest gain. You may call your"
        " `gains`, and break ties as you like.",
        why="The logarithm does not change which score is largest, so we leave it out."
        " What matters is that the scores are computed afresh after every pick.",
        hints=[
            "Keep a list of picks. Which line must be *inside* the loop?",
            "Set the gains of the picked nodes to `-np.inf`, and then take `np.argmax`.",
        ],
        cases=[
            {"H": _filter(KITE, 0.5, 1), "M": 2, "eps": 0.001},
            {"H": _filter(WEIGHTED, 0.9, 3), "M": 3, "eps": 0.001},
            {"H": _filter(WEIGHTED, 0.9, 6), "M": 4, "eps": 0.5},
            {"H": _filter(WEIGHTED, 0.5, 2), "M": 5, "eps": 0.001},
        ],
        valid=_is_greedy,
        mistakes=[
            (
                TOP_SCORES,
                "Those are the best nodes *one at a time*, and they may all say the same. Compute"
                " the gains again after each pick.",
                lambda H, M, eps: np.argsort(-gains(H, [], eps))[:M].tolist(),
            ),
            (
                "a node picked twice",
                "A picked node still has a gain. Rule it out before you take the largest.",
                _picking(lambda scores, picked: scores.argmax()),
            ),
            (
                "the smallest gain taken",
                "A small ellipsoid has a *large* $\\det J$, so take the largest gain.",
                _picking(
                    lambda scores, picked: next(i for i in scores.argsort() if i not in picked)
                ),
            ),
        ],
    ),
    Question(
        id="select-guarantee",
        title="What the guarantee says",
        task="The greedy has picked 10 nodes. What does the theorem promise?",
        choices={
            "At least 63 % of the nodes will be classified correctly.": "The proof never mentions"
            " classes. It is about $f$, which we only hope has to do with the error.",
            "At least 6 of the picks belong to the best set of 10.": "The two sets may have no"
            " node in common. It is their *values* that are close.",
            "No 10 nodes have an $f$ more than about 1.58 times as large.": "The greedy's $f$ is"
            " at least $1 - 1/e \\approx 0.632$ of the best, and $1/0.632 \\approx 1.58$.",
            "The ellipsoid's volume is at most 1.58 times the smallest possible.": "$f$ measures"
            " the *logarithm* of the volume, so a modest gap in $f$ can be a huge one in volume.",
        },
        right="c",
        hints=["Which quantity appears in the last line of the proof?"],
    ),
    coding(
        "select-farthest",
        farthest,
        title="A rule of your own",
        task="Return an array that gives each node, in the order of `g.nodes`, the hops to its"
        " nearest pick, or `np.inf` if no pick can reach it. If `picked` is empty, return"
        " `g.degrees`. `g.to_networkx()` gives a graph for NetworkX's shortest paths.",
        why="A search from all the picks at once finds each node's distance to the nearest."
        " `weight=None` counts hops: NetworkX would otherwise read our weights as lengths.",
        hints=[
            "`nx.single_source_shortest_path_length(G, node)` gives the hops from one node, as a"
            " dictionary that leaves out what it cannot reach.",
            "For each node of `g.nodes`, take the least `hops.get(node, np.inf)` over the picks.",
        ],
        cases=[
            {"g": Graph(PATH), "picked": [0]},
            {"g": Graph(KITE), "picked": [4, 0]},
            {"g": Graph(KITE), "picked": []},
            {"g": Graph(ISLANDS), "picked": [1]},
            {"g": Graph(WEIGHTED), "picked": []},
            {"g": Graph(WEIGHTED, nodes="abcdef"), "picked": ["f", "a"]},
        ],
        mistakes=[
            (
                "only the latest pick counted",
                "The rule would swing between two far corners. Use the *nearest* of all the picks.",
                lambda g, picked: farthest(g, picked[-1:]),
            ),
            (
                "weights taken for lengths",
                "A large weight is a strong tie, not a long way. Count hops, with `weight=None`.",
                lambda g, picked: _by_length(g, picked) if picked else g.degrees,
            ),
        ],
    ),
    coding(
        "select-frame",
        frame_cost,
        title="The distance to an equiangular frame",
        task="Return $\\|A^\\top A - G\\|_F^2$, where $A$ holds the picked rows of $H$, and $G$ has"
        " 1 on its diagonal and Welch's $\\mu$ everywhere else.",
        why="$A^\\top A$ holds the inner products of the $N$ columns of $A$. The target"
        " depends on the picks only through their number.",
        hints=[
            "$\\mu = \\sqrt{(N - M) / (M (N - 1))}$, where $M$ is the number of picks.",
            "Make $G$ with `np.full` and `np.fill_diagonal`. Then square the entries of the"
            " difference, and add them up.",
        ],
        cases=_picks(),
        mistakes=[
            (COLUMNS_FOR_ROWS, _ROWS, lambda H, picked: frame_cost(H.T, picked)),
            (
                "columns rescaled to length 1",
                "Welch's bound assumed that, but the method takes `H[picked]` just as it is.",
                lambda H, picked: frame_cost(H / np.linalg.norm(H[picked], axis=0), picked),
            ),
            (
                "a norm that is not squared",
                "`np.linalg.norm` takes the square root of the sum of squares.",
                lambda H, picked: np.sqrt(frame_cost(H, picked)),
            ),
        ],
    ),
]
