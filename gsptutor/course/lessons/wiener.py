"""Exercises of lesson 4, semi-supervised learning as a Wiener filter."""

from typing import Any

import numpy as np

from gsptutor.course.coding import coding
from gsptutor.course.examples import (
    CONNECTED,
    ISLANDS,
    RESPONSE_ON_NODES,
    VARIANCE_FOR_SMOOTHNESS,
)
from gsptutor.course.questions import Question
from gsptutor.graph.types import Floats
from gsptutor.textbook import interpolating_polynomial, kernel, normalized_laplacian, wiener_gains


def objective(Ln: Floats, y: Floats, alpha: float, f: Floats) -> float:
    """Return J(f): the misfit of f to y, plus alpha times the roughness of f."""
    misfit = np.sum((f - y) ** 2)
    return float(misfit + alpha * (f @ Ln @ f))


def minimiser(Ln: Floats, y: Floats, alpha: float) -> Floats:
    """Return the f with the least J(f)."""
    return np.linalg.solve(np.eye(len(y)) + alpha * Ln, y)


def mean_error(gains: Floats, signal_power: Floats, noise_power: float) -> float:
    """Return the expected squared error, averaged over the frequencies."""
    lost = (1 - gains) ** 2 * signal_power
    let_in = gains**2 * noise_power
    return float(np.mean(lost + let_in))


def _problems() -> list[dict[str, Any]]:
    """Return Laplacians, each with readings and a strength."""
    readings = np.array([4.0, 0, 2, -1, 3, 1])
    return [
        {"Ln": normalized_laplacian(W), "y": np.roll(readings, shift)[: len(W)], "alpha": alpha}
        for W in (*CONNECTED, ISLANDS)
        for shift, alpha in enumerate((2.0, 0.5))
    ]


_POWERS = ([4.0, 1.0], [2.0, 6.0], [9.0, 3.0, 0.5], [20.0, 5.0, 1.0, 0.0])

EXERCISES = [
    coding(
        "wiener-objective",
        objective,
        title="The objective",
        task="Return $J(f) = \\|f - y\\|^2 + \\alpha\\, f^\\top L_n f$.",
        why="The first term ties $f$ to the readings, and the second ties each node to its"
        " neighbours. The readings enter only the first, and the graph only the second.",
        hints=[
            "$\\|v\\|^2$ is the sum of the squares of the entries, with no square root.",
            "For a vector `f`, the number $f^\\top L_n f$ is `f @ Ln @ f`.",
        ],
        cases=[
            {**p, "f": np.roll([3.0, 1, 2, 0, 1, 2], n)[: len(p["y"])]}
            for n, p in enumerate(_problems())
        ],
        mistakes=[
            (
                VARIANCE_FOR_SMOOTHNESS,
                "The variance pulls every node towards the overall mean. We want each pulled"
                " towards its neighbours, so the penalty must use `Ln`.",
                lambda Ln, y, alpha, f: np.sum((f - y) ** 2) + alpha * f.var(),
            ),
            (
                "a length that is not squared",
                "`np.linalg.norm` takes a square root. Square it, or add up the squares yourself.",
                lambda Ln, y, alpha, f: np.linalg.norm(f - y) + alpha * (f @ Ln @ f),
            ),
        ],
    ),
    coding(
        "wiener-minimiser",
        minimiser,
        title="The minimiser",
        task="Return the $f$ that solves $(I + \\alpha L_n)\\, f = y$.",
        why="`solve` is quicker and more accurate than forming the inverse. On a large"
        " graph, `gt.regularize` solves the same system with sparse matrices.",
        hints=[
            "Build the matrix first. The identity is `np.eye(len(y))`, not the number 1.",
            "`np.linalg.solve(M, y)` returns the `f` for which `M @ f` is `y`.",
        ],
        cases=_problems(),
        mistakes=[
            (
                "a product where a solve is needed",
                "Multiplying by $I + \\alpha L_n$ makes a signal *rougher*. We need its inverse.",
                lambda Ln, y, alpha: y + alpha * Ln @ y,
            ),
            (
                "the number 1 for the identity matrix",
                "`1 + alpha * Ln` adds 1 to *every* entry. Use `np.eye(len(y))`.",
                lambda Ln, y, alpha: np.linalg.solve(1 + alpha * Ln, y),
            ),
            (
                RESPONSE_ON_NODES,
                "The gains $1/(1 + \\alpha\\omega^2)$ belong to frequencies. They multiply"
                " $U^\\top y$, and not $y$.",
                lambda Ln, y, alpha: y / (1 + alpha * np.linalg.eigvalsh(Ln)),
            ),
        ],
    ),
    coding(
        "wiener-error",
        mean_error,
        title="The expected error",
        task="`gains` and `signal_power` hold $r$ and $P$ for each frequency, and `noise_power` is"
        " the number $n^2$. Return the mean over the frequencies of the expected squared error.",
        why="A gain below 1 loses some signal, and a gain above 0 lets in some noise. The"
        " transform keeps lengths, so the mean over frequencies is also the mean over nodes.",
        hints=[
            "The error has two parts. One vanishes at $r = 1$, and the other at $r = 0$.",
            "Both powers are squares already. Square only $1 - r$ and $r$, and take `np.mean`.",
        ],
        cases=[
            {
                "gains": np.linspace(0.8, n2 / 20, len(P)),
                "signal_power": np.array(P),
                "noise_power": n2,
            }
            for P, n2 in zip(_POWERS, (2.0, 3.0, 0.5, 4.0), strict=True)
        ],
        mistakes=[
            (
                "the lost signal forgotten",
                "By this measure the best filter would output zero. Add $(1 - r)^2 P$.",
                lambda gains, P, n2: mean_error(gains, 0 * P, n2),
            ),
            (
                "a sum for a mean",
                "Divide by the number of frequencies, to get the error for each node.",
                lambda gains, P, n2: len(P) * mean_error(gains, P, n2),
            ),
            (
                "the noise's power squared again",
                "`noise_power` is $n^2$ already. Use it as it is.",
                lambda gains, P, n2: mean_error(gains, P, n2**2),
            ),
        ],
    ),
    coding(
        "wiener-gains",
        wiener_gains,
        name="best_gains",
        title="The Wiener gains",
        task="Return the best gain at each frequency. Both arguments are arrays of powers, with an"
        " entry for each frequency.",
        why="The gain is the share of the measured power that is signal. Only the ratio of"
        " the two powers matters, so you may scale both by the same number.",
        hints=[
            "The gain should be 1 where there is no noise, and 0 where there is no signal.",
            "Set the derivative of $(1 - r)^2 P + r^2 n^2$ to zero, and solve for $r$.",
        ],
        cases=[
            {"signal_power": np.array(P), "noise_power": np.linspace(1, P[0] - 0.5, len(P))}
            for P in _POWERS
        ],
        mistakes=[
            (
                "the signal-to-noise ratio for the gain",
                "That can be far above 1, and would amplify. Divide by the *total* power.",
                lambda P, n2: P / n2,
            ),
            (
                "powers squared again",
                "A power is a variance, so it is a square already.",
                lambda P, n2: wiener_gains(P**2, n2**2),
            ),
            (
                "the noise's power squared again",
                "`noise_power` is $n^2$ already. Use it as it is.",
                lambda P, n2: wiener_gains(P, n2**2),
            ),
        ],
    ),
    Question(
        id="wiener-noisier",
        title="Cheaper thermometers",
        task="The best $\\alpha$ for your thermometers is 3. You replace them with cheaper ones,"
        " whose errors are twice as large. The weather is the same. What is the best $\\alpha$"
        " now?",
        choices={
            "1.5": "A smaller $\\alpha$ trusts each reading *more*, and these deserve less.",
            "3": "The graph and the weather set the *shape* of the response. How hard to apply it"
            " depends on the noise too.",
            "6": "The direction is right. But $\\alpha$ is a ratio of powers, and a power is a"
            " square.",
            "12": "Twice the standard deviation is four times the power, and $\\alpha = n^2/s^2$.",
        },
        right="d",
        hints=["Is it $n$ that has doubled, or $n^2$?"],
    ),
    coding(
        "wiener-kernel",
        kernel,
        title="The kernel",
        task="Return the matrix $C$ for an undirected graph in which every node has an edge. Either"
        " formula above will do.",
        why="`step` is $S$ at $\\sigma = 0$, the symmetric $A$ at $\\sigma = 1/2$, and"
        " $S^\\top$ at $\\sigma = 1$. Column $j$ of $C$ holds the scores that a label on node $j$"
        " gives to every node.",
        hints=[
            "With the degrees in `d`, the matrix $D^p$ is `np.diag(d**p)`. Take the power *before*"
            " `np.diag`, or you will divide by the zeros.",
            "Build $D^{-\\sigma} W D^{\\sigma - 1}$ first. At $\\sigma = 0$ its columns should add"
            " up to 1.",
            "Finish with `np.linalg.inv`, and remember `np.eye` for $I$.",
        ],
        cases=[
            {"W": W, "alpha": alpha, "sigma": sigma}
            for W in (*CONNECTED, ISLANDS)
            for alpha, sigma in ((1.0, 0.0), (2.0, 0.5), (9.0, 1.0), (2.0, 0.25))
        ],
        mistakes=[
            (
                "the two degree scalings swapped",
                "You have the kernel for $1 - \\sigma$, which is the transpose. $D^{-\\sigma}$ goes"
                " on the left of $W$.",
                lambda W, alpha, sigma: kernel(W, alpha, 1 - sigma),
            ),
            (
                "σ left out",
                "This is $(I + \\alpha L_n)^{-1}$, which is right only at $\\sigma = 1/2$.",
                lambda W, alpha, sigma: kernel(W, alpha, 0.5),
            ),
            (
                "a missing inverse",
                "This is the matrix inside the brackets. Finish with `np.linalg.inv`.",
                lambda W, alpha, sigma: np.linalg.inv(kernel(W, alpha, sigma)),
            ),
        ],
    ),
    coding(
        "wiener-polynomial",
        interpolating_polynomial,
        name="polynomial",
        title="The interpolating polynomial",
        task="`lambdas` holds the $K + 1$ distinct eigenvalues of $W$. Return $h_0, \\dots, h_K$"
        " such that $\\sum_k h_k \\lambda^k = 1/(1 + \\alpha - \\alpha\\lambda)$ at each of"
        " them. That is $K + 1$ linear equations in $K + 1$ unknowns.",
        why="Each eigenvalue gives one linear equation in the $h_k$, whose row is"
        " $1, \\lambda, \\lambda^2, \\dots$. This *Vandermonde* matrix is invertible when the"
        " eigenvalues differ. It soon becomes nearly singular, so `gt.interpolating_polynomial`"
        " writes the same polynomial in another basis.",
        hints=[
            "The unknowns are the $h_k$, and the equations are linear in them.",
            "`np.vander(lambdas, increasing=True)` has the rows $1, \\lambda, \\lambda^2, \\dots$.",
        ],
        cases=[
            {"lambdas": np.array(lambdas), "alpha": alpha}
            for lambdas, alpha in (
                ([1, -0.5], 2.0),
                ([1.0, 0], 3.0),
                ([1.0, 0, -1], 1.0),
                ([1, 0.5, -0.5, -1], 2.0),
            )
        ],
        mistakes=[
            (
                "the coefficients in reverse",
                "`np.polyfit` and `np.vander` put the highest power first. We start with $h_0$.",
                lambda lambdas, alpha: interpolating_polynomial(lambdas, alpha)[::-1],
            ),
            (
                "the walk's series cut short",
                "PageRank's coefficients are exact only if you sum them all. Solve for ones that"
                " are exact at these eigenvalues.",
                lambda x, alpha: (alpha / (1 + alpha)) ** np.arange(len(x)) / (1 + alpha),
            ),
        ],
    ),
    Question(
        id="wiener-invariant",
        title="Which filter is shift-invariant?",
        task="On a connected graph with weights $W$, which of these is sure to be shift-invariant?",
        choices={
            "Set the value on node 0 to zero, and keep the others.": "Shift first, and the value"
            " of node 0 escapes to its neighbours. Filter first, and it is lost.",
            "Multiply each node's value by its degree.": "$DW$ has the entries $d_i w_{ij}$, and"
            " $WD$ has $w_{ij} d_j$. They agree only if all the degrees are equal.",
            "Subtract from each value the weighted sum of its neighbours' values.": "This is"
            " $I - W$, a polynomial in $W$. Every node follows the same rule.",
        },
        right="c",
        hints=["Write each as a matrix $H$. Is it a polynomial in $W$?"],
    ),
]
