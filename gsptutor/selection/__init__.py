"""Choosing which nodes to label: one rule a file, on one greedy core."""

from gsptutor.selection.compressed_sensing import relaxed_weights
from gsptutor.selection.removals import Removals, removal_steps
from gsptutor.selection.results import Selection, Steps
from gsptutor.selection.rule import Rule
from gsptutor.selection.selector import AUTO, RULES, Selector, select, selection_steps

__all__ = [
    "AUTO",
    "RULES",
    "Removals",
    "Rule",
    "Selection",
    "Selector",
    "Steps",
    "relaxed_weights",
    "removal_steps",
    "select",
    "selection_steps",
]
