"""The pictures, under the names by which students' notebooks import them."""

from gsptutor.pictures.graphs import draw, draw_classes
from gsptutor.pictures.plots import plot

__all__ = ["draw", "draw_classes", "plot"]
