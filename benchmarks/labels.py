"""Print the defaults' errors beside two published pipelines: ``python -m benchmarks.labels``.

With C classes the budgets are C, 2C, 4C and 8C, up to half the nodes. "M" averages all but the
last, and "2M" all but the first.
"""

import numpy as np

import gsptutor as gt
from benchmarks.labelled_graphs import generated, large, public, tables
from gsptutor.classification.metrics import error_rates

#: Each pipeline's rule for ``select`` and method for ``classify``.
PIPELINES = {
    "paper": ("sparse_sensing", "adaptive"),
    "Σ + Poisson": ("sigma_optimal", "poisson"),
    "defaults": ("auto", "auto"),
}
#: No constant was tuned on the graphs that these seeds generate.
SEEDS = (101, 102, 103)


def budgets(g):
    classes = len(set(g.truth.values()))
    return [k * classes for k in (1, 2, 4, 8) if k * classes <= len(g) / 2]


def errors(g, rule, classifier):
    """Return a pipeline's errors at M and at 2M, in per cent."""
    sizes = budgets(g)
    picks = np.array([g.index(node) for node in gt.select(g, sizes[-1], method=rule).nodes])
    rates = 100 * error_rates(g, [picks[:size] for size in sizes], g.truth, method=classifier)
    return np.array([rates[:-1].mean(), rates[1:].mean()])


def row(title, table):
    """Format one line from a (pipelines, 2) table. The lowest errors at M and at 2M are bold."""
    table = table.round(1)
    cells = [
        f"**{error}**" if error == lowest else f"{error}"
        for pair in table
        for error, lowest in zip(pair, table.min(axis=0), strict=True)
    ]
    return f"| {' | '.join([title, *cells])} |"


def section(title, draws):
    """Yield a table for a list of draws, each a dict from the same names to graphs."""
    titles = [f"{name}, {at}" for name in PIPELINES for at in ("M", "2M")]
    yield f"| {' | '.join([title, *titles])} |"
    yield "|---" + "|--:" * len(titles) + "|"
    means = []
    for name in draws[0]:
        each = [[errors(draw[name], *methods) for methods in PIPELINES.values()] for draw in draws]
        means.append(np.mean(each, axis=0))
        yield row(name, means[-1])
    yield row("*mean*", np.mean(means, axis=0))
    yield ""


def lines():
    yield from section("public graph", [public()])
    yield from section("nearest neighbours", [tables()])
    yield from section("generated graph", [generated(seed) for seed in SEEDS])
    yield from section("larger graph", [{"pubmed": gt.datasets.load("pubmed")} | large(SEEDS[0])])


if __name__ == "__main__":
    for line in lines():
        print(line, flush=True)
