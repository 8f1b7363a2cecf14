"""From the classes of a few nodes to the classes of all: one classifier a file."""

from gsptutor.classification.methods import METHODS, classify
from gsptutor.classification.metrics import confusion, error_rate, error_rates
from gsptutor.classification.result import Classification, Explanation

__all__ = [
    "METHODS",
    "Classification",
    "Explanation",
    "classify",
    "confusion",
    "error_rate",
    "error_rates",
]
