"""A lecturer's own exercises, whose secret parts lie between nbgrader's marker lines."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from gsptutor.course.cells import BLANK

# Any spelling of a marker counts, because a marker that is missed gives a solution away.
_MARKER = re.compile(r"(?i)(^\W*|.*#\s*)(begin|end)[\s_-]*(solution|hidden.?test|mark.?scheme)")
_KINDS = {"s": "SOLUTION", "h": "HIDDEN TESTS", "m": "MARK SCHEME"}
# Without this, students get an empty cell, and what they type in it is overwritten in grading.
_TESTED = "# Hidden tests will run here. Leave this cell as it is."


def regions(cell: NotebookNode) -> list[tuple[str, int, int]]:
    """Return the kind, first line and last line of each secret part of a cell."""
    found, opened = [], None
    for number, line in enumerate(cell.source.split("\n")):
        if not (marker := _MARKER.match(line)):
            continue
        kind, begins = _KINDS[marker[3][0].lower()], marker[2].lower() == "begin"
        if re.search(r"\w", marker[1]):  # Code on the marker's line would be lost with it.
            raise _unpaired(cell, kind)
        if begins and opened is None:
            opened = kind, number
        elif not begins and opened is not None and opened[0] == kind:
            found.append((*opened, number))
            opened = None
        else:
            raise _unpaired(cell, kind)
    if opened is not None:
        raise _unpaired(cell, opened[0])
    return found


def is_private(cell: NotebookNode) -> bool:
    """Say whether a cell holds something that students must not see."""
    is_answer = cell.metadata.get("nbgrader", {}).get("solution")
    return bool(regions(cell) or (is_answer and "gsptutor" not in cell.metadata))


def without_secrets(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with no outputs, with blanks for private solutions, and no hidden tests."""
    copy = without_outputs(notebook)
    for cell in filter(is_private, copy.cells):
        blank = BLANK if cell.cell_type == "code" else "*Replace this line with your answer.*"
        lines, found = cell.source.split("\n"), regions(cell)
        for kind, first, last in reversed(found):
            left = {"SOLUTION": [blank], "HIDDEN TESTS": [_TESTED], "MARK SCHEME": []}[kind]
            lines[first : last + 1] = [_indent(lines[first]) + line for line in left]
        # As in nbgrader, an answer cell without markers is secret as a whole.
        whole = cell.metadata.get("nbgrader", {}).get("solution") and not any(
            kind == "SOLUTION" for kind, _, _ in found
        )
        cell.source = blank if whole else "\n".join(lines).strip("\n")
        cell.pop("attachments", None)
    return copy


def without_outputs(notebook: NotebookNode) -> NotebookNode:
    """Return a copy that has not been run."""
    copy = deepcopy(notebook)
    for cell in copy.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return copy


def with_exact_markers(cell: NotebookNode) -> str:
    """Return a cell's source with markers as nbgrader spells them, and hidden tests announced."""
    lines = cell.source.split("\n")
    for kind, first, last in regions(cell):
        rule = "===" if kind == "MARK SCHEME" else "###"
        for word, number in (("BEGIN", first), ("END", last)):
            tail = " ===" if kind == "MARK SCHEME" else ""
            lines[number] = f"{_indent(lines[number])}{rule} {word} {kind}{tail}"
        if kind == "HIDDEN TESTS":
            lines[first] = f"{_indent(lines[first])}{_TESTED}\n{lines[first]}"
    return "\n".join(lines)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _unpaired(cell: NotebookNode, kind: str) -> ValueError:
    return ValueError(
        f"In the cell that starts {cell.source[:40]!r}, '### BEGIN {kind}' and '### END {kind}'"
        " do not pair up. Give each part one of each, on lines of their own."
    )
