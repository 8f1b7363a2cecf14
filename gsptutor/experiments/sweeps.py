"""Error against budget, for several selection rules on one labelled graph."""

from collections.abc import Iterable, Mapping
from typing import Any

from gsptutor.classification import METHODS
from gsptutor.classification.methods import AUTO as AUTO_CLASSIFIER
from gsptutor.experiments.curves import draw_seeds, errors_of_runs, labelled
from gsptutor.experiments.records import Curve
from gsptutor.experiments.results import Sweep
from gsptutor.graph.checks import TooLargeError, check_count, check_method, options_of
from gsptutor.graph.core import Graph
from gsptutor.graph.progress import report, track, watched
from gsptutor.graph.types import GraphLike
from gsptutor.selection import AUTO, RULES


@watched
def sweep(
    g: GraphLike,
    budgets: int | Iterable[int],
    *,
    methods: Any = None,
    classifier: str | Mapping[str, Any] = "auto",
    hops: int | None = None,
    truth: Any = None,
    draws: int = 100,
    seed: int = 0,
) -> Sweep:
    """Pick nodes by each rule, reveal their classes, classify the rest and count the errors.

    Only nodes whose true class is known are picked or tested. No class counts as an error.

    Parameters
    ----------
    budgets
        The numbers of labels to try.
    methods
        A list of rules, each a name, a function, or a dict of keywords for ``select``; or a mapping
        from your own titles to those. By default, every rule that can handle the graph's size.
    classifier
        A method of ``classify``, or a dict of keywords for it.
    hops
        The filter order K, for each rule and classifier that has one.
    truth
        The true classes, if the graph does not carry them.
    draws, seed
        Random picks are averaged over this many draws.
    progress
        A function of the share done, or ``False`` to hide the bar that slow work shows.

    Examples
    --------
    >>> sweep(gt.datasets.load("block_model"), [2, 4], methods=["sparse_sensing"], progress=False)
    Error in % by number of labels, classified by ...
    block_model                2     4
      Sparse sensing (SS-AL) 50.5   0.0
    """
    graph = labelled(g, truth)
    listed = budgets if isinstance(budgets, Iterable) else [budgets]
    sizes = sorted({check_count(budget, "budget", 1, len(graph)) for budget in listed})
    rules = _rules(list(RULES) if methods is None else methods, hops)
    if not (sizes and rules):
        raise ValueError(
            "A sweep needs at least one budget and one method, as in sweep(g, [2, 4])."
        )
    classify = _keywords(classifier)
    name = check_method(classify.pop("method"), METHODS, AUTO_CLASSIFIER, classify)
    if hops is not None and "hops" in options_of(METHODS[name]):
        classify.setdefault("hops", hops)
    if hops is not None and not any("hops" in each for each in [classify, *rules.values()]):
        raise TypeError("None of these methods, nor the classifier, uses hops. Leave it out.")
    seeds, notes = draw_seeds(seed, draws), _notes(graph, sizes[-1])
    curves: list[Curve] = []
    for title, rule in track(rules.items()):
        method = _name(rule)
        is_drawn = method in RULES and RULES[method].random and "seed" not in rule
        runs = [{**rule, "seed": draw} for draw in seeds] if is_drawn else [rule]
        try:
            errors = errors_of_runs(graph, runs, sizes, {"method": name, **classify})
        except TooLargeError as refusal:
            if methods is not None or (title == [*rules][-1] and not curves):
                raise
            notes.append(f"{title} was left out. {refusal}")
        else:
            panel = graph.name or "graph"
            curves.append(Curve(panel, "", title, method, len(graph), sizes, errors))
    report(1)
    return Sweep(tuple(curves), name, tuple(notes))


def _notes(g: Graph, largest_budget: int) -> list[str]:
    known, notes = len(g.truth), []
    if known < len(g):
        notes.append(
            f"Only {known:,} of the {len(g):,} nodes have a known class. The rules pick among"
            " those, so that each pick is a label, and the errors are counted on the rest of them."
        )
    if largest_budget >= known:
        notes.append(f"From a budget of {known:,} no node is left to test, so the error is NaN.")
    return notes


def _rules(methods: Any, hops: int | None) -> dict[str, dict[str, Any]]:
    """Return the keywords for ``select`` by title."""
    is_titled = isinstance(methods, Mapping) and "method" not in methods
    if not is_titled and (isinstance(methods, str | Mapping) or callable(methods)):
        methods = [methods]
    rules: dict[str, dict[str, Any]] = {}
    for key, entry in methods.items() if is_titled else enumerate(methods):
        rule = _keywords(entry)
        if callable(rule["method"]):
            title = getattr(rule["method"], "__name__", "function")
        else:
            kind = RULES[check_method(rule["method"], RULES, AUTO, rule.keys() - {"method"})]
            settings = [f"{option}={x!r:.20}" for option, x in rule.items() if option != "method"]
            title = ", ".join([kind.title, *settings])
            if hops is not None and "hops" in options_of(kind):
                rule.setdefault("hops", hops)
        title = str(key) if is_titled else title
        rules[f"{title} ({len(rules) + 1})" if title in rules else title] = rule
    return rules


def _keywords(method: Any) -> dict[str, Any]:
    return {"method": "auto", **method} if isinstance(method, Mapping) else {"method": method}


def _name(rule: dict[str, Any]) -> str:
    """Return the rule's stable name, or "function" for the user's own."""
    if callable(method := rule["method"]):
        return "function"
    return AUTO if method == "auto" else str(method)
