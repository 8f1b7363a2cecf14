"""Choosing which nodes to label: one rule a file, on one greedy core."""

from gsptutor.selection.results import Selection, Steps
from gsptutor.selection.rule import Rule
from gsptutor.selection.rules import AUTO, RULES
from gsptutor.selection.selector import Selector, select, selection_steps

__all__ = ["AUTO", "RULES", "Rule", "Selection", "Selector", "Steps", "select", "selection_steps"]
