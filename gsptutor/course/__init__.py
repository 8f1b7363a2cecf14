"""The course: its exercises, their checks, and the editions built from the notebooks."""

from gsptutor.course.overview import progress
from gsptutor.course.registry import exercise, predict, question

__all__ = ["exercise", "predict", "progress", "question"]
