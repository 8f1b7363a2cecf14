"""The course: its exercises, their checks, and the editions built from the notebooks."""
