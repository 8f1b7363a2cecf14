"""Readers for users' own files.

Libraries parse the files. The code here decides what their columns and attributes mean, says so in
the graph's notes, and asks for a keyword where a file could be read in two ways.
"""

from gsptutor.io.graphs import read_graph
from gsptutor.io.series import read_series

__all__ = ["read_graph", "read_series"]
