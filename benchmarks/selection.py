"""Node selection beside dense peers, and the paper's experiments."""

from functools import partial

import numpy as np
from scipy import linalg

import gsptutor as gt
from benchmarks.timing import compare
from gsptutor.experiments import figure_1, prefix_errors
from gsptutor.graph.ties import first_best
from gsptutor.selection import Selector

PICKS = 50


def dense_filter(g):
    walk, h = gt.walk_matrix(g), np.zeros((len(g), len(g)))
    for coefficient in gt.pagerank_filter(0.9, 10)[::-1]:
        h = walk @ h
        h[np.diag_indices(len(g))] += coefficient
    return h


def pivoted_qr(g):
    """The first pivots of a QR factorisation of Hᵀ are the greedy's picks, as ε goes to 0."""
    return linalg.qr(dense_filter(g).T, mode="r", pivoting=True)[1][:PICKS].tolist()


def graphlearning_loop(g, acquisition):
    shifted = gt.laplacian(g).toarray() + 0.01 * np.eye(len(g))
    rule, free, picks = acquisition(np.linalg.inv(shifted), gamma2=0.0), np.arange(len(g)), []
    for _ in range(PICKS):
        picks.append(int(free[first_best(rule.compute(None, free))]))
        rule.update(picks[-1:], None)
        free = free[free != picks[-1]]
    return picks


def dense_backward_greedy(g):
    """Compressed sensing with the identity as its target, from a dense H."""
    h = dense_filter(g)
    products = h @ h.T
    squares, is_kept = products**2, np.ones(len(g), dtype=bool)
    rises = squares.diagonal() + 2 * (products.diagonal() - squares.sum(axis=1))
    for _ in range(len(g) - PICKS):
        node = first_best(np.where(is_kept, -rises, -np.inf))
        is_kept[node] = False
        rises += 2 * squares[node]
    return np.flatnonzero(is_kept).tolist()


def beside(g, method, peer_name, peer, *, goal=None, **options):
    """Time a rule and its peer, and check that they pick the same nodes."""
    answers = {}

    def ours():
        answers["ours"] = gt.select(g, PICKS, method=method, **options)

    row = compare(
        f"select, {method}, {PICKS} picks, {g.name}",
        ours,
        {peer_name: lambda: answers.update(peer=peer(g))},
        goal=goal,
    )
    result, theirs = answers["ours"], [g.nodes[i] for i in answers["peer"]]
    if result.nodes != theirs:  # LAPACK breaks ties by rounding noise, so compare the gains.
        replayed = gt.select(g, PICKS, method=method, given=theirs, **options)
        np.testing.assert_allclose(replayed.gains, result.gains, rtol=1e-8)
    return row


def run():
    from graphlearning.active_learning import sigma_opt, var_opt

    cora, pubmed = map(gt.datasets.load, ["cora", "pubmed"])
    yield beside(cora, "sparse_sensing", "dense H, pivoted QR", pivoted_qr, goal=20)
    for method, acquisition in [("v_optimal", var_opt), ("sigma_optimal", sigma_opt)]:
        loop = partial(graphlearning_loop, acquisition=acquisition)
        yield beside(cora, method, "GraphLearning", loop, goal=2, delta=0.01)
    yield beside(cora, "compressed_sensing", "dense H", dense_backward_greedy, target="identity")
    convex = partial(gt.select, cora, PICKS, method="compressed_sensing", solver="convex")
    yield compare(f"select, convex relaxation, {PICKS} picks, cora", convex)
    for method in ("auto", "sparse_sensing", "sigma_optimal"):
        work = partial(gt.select, pubmed, PICKS, method=method)
        yield compare(f"select, {method}, {PICKS} picks, pubmed", work)
    selector, clicks = Selector(pubmed, method="sparse_sensing"), iter(pubmed.nodes)
    yield compare(
        "Selector.steps from a new node, 20 picks, pubmed",
        lambda: selector.steps(20, given=[next(clicks)]),
        note="later calls reuse the set-up",
    )
    yield compare("prefix_errors, 20 picks, cora", partial(prefix_errors, cora, range(20)))
    yield compare("figure_1", lambda: figure_1(progress=False), note="goal: under 60 s")
