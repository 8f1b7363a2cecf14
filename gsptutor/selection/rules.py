"""The rules by name. A line here puts a rule in ``select``, the explorer and the sweeps."""

from gsptutor.selection import baselines, compressed_sensing, coverage, sparse_sensing, variance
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
