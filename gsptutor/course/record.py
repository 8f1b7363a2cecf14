"""What the student has done about each exercise, question and prediction, kept in the store."""

from collections.abc import Mapping
from typing import Any

from gsptutor.store import recall, remember


def record(id: str, status: str, choice: str = "") -> None:
    """Keep the status of the latest answer, and what was chosen."""
    remember(f"exercise/{id}", [status, choice])


def recorded(id: str) -> tuple[str, str]:
    """Return the status of the latest answer, and what was chosen.

    >>> recorded("never-seen")
    ('not attempted', '')
    """
    match recall(f"exercise/{id}"):
        case [str(status), str(choice)]:
            return status, choice
    return "not attempted", ""


def receipts_in(cell: Mapping[str, Any]) -> dict[str, str]:
    """Return the choices that are recorded in a saved cell's outputs, by question."""
    notes = (output.get("metadata", {}).get("gsptutor", {}) for output in cell.get("outputs", ()))
    return {id: letter for note in notes for id, letter in note.items()}


def clicked(id: str, choice: str) -> None:
    """Keep a choice that was read from a submission, unless its store was handed in too."""
    if not recorded(id)[1]:
        record(id, "answered", choice)
