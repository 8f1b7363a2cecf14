"""The course: its exercises, their checks, and the editions built from the notebooks."""

from gsptutor.course.registry import exercise

__all__ = ["exercise"]
