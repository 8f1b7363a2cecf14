"""The rules by name. A line here puts a rule in ``select``, the explorer and the sweeps."""

from gsptutor.selection import baselines, sparse_sensing
from gsptutor.selection.rule import Rule

RULES: dict[str, type[Rule]] = {
    "sparse_sensing": sparse_sensing.SparseSensing,
    "degree": baselines.Degree,
    "random": baselines.Random,
}

#: The rule that ``method="auto"`` runs.
AUTO = "sparse_sensing"
