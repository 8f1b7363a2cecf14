"""Reporting the progress of work that comes in parts."""

from gsptutor.graph.types import Progress


def silent(share: float) -> None:
    """Report to nobody."""


def part(progress: Progress | None, index: int, count: int) -> Progress:
    """Return the progress of part number ``index``, from 0, among ``count`` equal parts.

    >>> part(print, 1, 4)(0.5)
    0.375
    """
    return (lambda share: progress((index + share) / count)) if progress else silent
