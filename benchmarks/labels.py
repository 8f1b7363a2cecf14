"""Print the defaults' errors beside two published pipelines: ``python -m benchmarks.labels``.

With C classes the budgets are C, 2C, 4C and 8C, up to half the nodes, and M is all but the last.
``--folder`` adds GML files to the real graphs, and ``--generated`` measures generated ones instead.
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

import gsptutor as gt
from benchmarks.labelled_graphs import from_folder, generated, large, public, tables

#: Each pipeline's rule for ``select`` and method for ``classify``.
PIPELINES = {
    "paper": ("sparse_sensing", "adaptive"),
    "Σ + Poisson": ("sigma_optimal", "poisson"),
    "defaults": ("auto", "auto"),
}
#: The real graphs that the rule was chosen on. The others are for reporting only.
TUNED = {
    "cora", "football", "polblogs", "facebook", "wine", "news_2cl3_0.1", "news_5cl1_0.1",
    "Artificial_Intelligence__Machine_Learning", "Data_Structures__Algorithms_and_Theory",
}  # fmt: skip
#: Nothing was tuned on the graphs that these seeds generate.
SEEDS = (101, 102, 103)


def mean_error(g, rule, classifier):
    """Return a pipeline's mean error over the budgets M, in per cent."""
    classes = len(set(g.truth.values()))
    budgets = [k * classes for k in (1, 2, 4, 8) if k * classes <= len(g) / 2]
    picks = gt.select(g, budgets[-1], method=rule).nodes
    known = [{v: g.truth[v] for v in picks[:size] if v in g.truth} for size in budgets[:-1]]
    results = [gt.classify(g, labels, method=classifier) for labels in known]
    return 100 * np.mean([gt.error_rate(result, g.truth) for result in results])


def row(title, errors):
    cells = [f"{error:.1f}" for error in errors] + [f"{errors[-1] - min(errors[:-1]):+.1f}"]
    return f"| {' | '.join([title, *cells])} |"


def section(title, draws):
    """Yield a table for a list of draws, each a dict from the same names to graphs."""
    yield f"| {' | '.join([title, *PIPELINES, 'against the better rival'])} |"
    yield "|---" + "|--:" * (len(PIPELINES) + 1) + "|"
    means = []
    for name in draws[0]:
        each = [[mean_error(draw[name], *pair) for pair in PIPELINES.values()] for draw in draws]
        means.append(np.mean(each, axis=0))
        yield row(name, means[-1])
    yield row("*mean*", np.mean(means, axis=0))
    yield ""


def lines(folder=None):
    real = public() | tables() | (from_folder(folder) if folder else {})
    yield from section("not tuned on", [{k: g for k, g in real.items() if k not in TUNED}])
    yield from section("tuned on", [{k: g for k, g in real.items() if k in TUNED}])


def generated_lines():
    yield from section("generated graph", [generated(seed) for seed in SEEDS])
    yield from section("larger graph", [large(SEEDS[0])])


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--generated", action="store_true")
    options = parser.parse_args()
    for line in generated_lines() if options.generated else lines(options.folder):
        print(line, flush=True)
