"""Sweeps of error against budget, and the figure and table of Das, Isufi and Leus.

Importing this loads neither pandas nor matplotlib: a result's ``table`` and ``figure()`` do.
"""

from gsptutor.experiments.curves import prefix_errors, random_errors
from gsptutor.experiments.paper import figure_1, table_1
from gsptutor.experiments.results import Confusions, Sweep
from gsptutor.experiments.sweeps import sweep

__all__ = ["Confusions", "Sweep", "figure_1", "prefix_errors", "random_errors", "sweep", "table_1"]
