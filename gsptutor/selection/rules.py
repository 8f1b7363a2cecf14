"""The rules by name. A line here puts a rule in ``select``, the explorer and the sweeps."""

from typing import Any

from gsptutor.graph.checks import check_method, check_options
from gsptutor.graph.core import Graph
from gsptutor.selection import baselines, compressed_sensing, coverage, sparse_sensing, variance
from gsptutor.selection.custom import Custom, ScoreFunction
from gsptutor.selection.rule import Rule

RULES: dict[str, type[Rule]] = {
    "coverage": coverage.Coverage,
    "sparse_sensing": sparse_sensing.SparseSensing,
    "compressed_sensing": compressed_sensing.CompressedSensing,
    "v_optimal": variance.VOptimal,
    "sigma_optimal": variance.SigmaOptimal,
    "degree": baselines.Degree,
    "random": baselines.Random,
}

#: The rule that ``method="auto"`` runs.
AUTO = "coverage"


def make_rule(g: Graph, method: str | ScoreFunction, options: dict[str, Any]) -> tuple[Rule, str]:
    """Return the rule that a name or a function stands for, and its stable name."""
    if callable(method):
        name = getattr(method, "__name__", "function")
        check_options(name, Custom, options)
        return Custom(g, method), name
    name = check_method(method, RULES, AUTO, options)
    return RULES[name](g, **options), name
