"""From the classes of a few nodes to the classes of all: one classifier a file."""

from gsptutor.classification.classifier import classify
from gsptutor.classification.methods import METHODS
from gsptutor.classification.metrics import Outcome, confusion, error_rate, error_rates, outcomes
from gsptutor.classification.result import Classification, Explanation

__all__ = [
    "METHODS",
    "Classification",
    "Explanation",
    "Outcome",
    "classify",
    "confusion",
    "error_rate",
    "error_rates",
    "outcomes",
]
