"""Taking the secret parts out of a notebook."""

import re
from collections.abc import Callable
from copy import deepcopy
from urllib.parse import unquote

from nbformat import NotebookNode

from gsptutor.course.cells import mark_of
from gsptutor.course.sources import BLANK, regions

# Without this, students get an empty cell, and what they type in it is overwritten in grading.
_TESTED = "# Hidden tests will run here. Leave this cell as it is."


def has_secrets(cell: NotebookNode) -> bool:
    """Say whether a cell holds something that students must not see."""
    is_answer = cell.metadata.get("nbgrader", {}).get("solution")
    return bool(regions(cell.source) or (is_answer and not mark_of(cell)))


def public_source(cell: NotebookNode) -> str:
    """Return a cell's source with blanks for solutions, and no hidden tests or mark scheme."""
    if not has_secrets(cell):
        return str(cell.source)
    blank = BLANK if cell.cell_type == "code" else "*Replace this line with your answer.*"
    lines, found = cell.source.split("\n"), regions(cell.source)
    for kind, first, last in reversed(found):
        left = {"SOLUTION": [blank], "HIDDEN TESTS": [_TESTED], "MARK SCHEME": []}[kind]
        lines[first : last + 1] = [_indent(lines[first]) + line for line in left]
    # As in nbgrader, an answer cell without markers is secret as a whole.
    is_answer = cell.metadata.get("nbgrader", {}).get("solution")
    whole = is_answer and all(kind != "SOLUTION" for kind, _, _ in found)
    return blank if whole else "\n".join(lines).strip("\n")


def without_secrets(
    notebook: NotebookNode, source_of: Callable[[NotebookNode], str] = public_source
) -> NotebookNode:
    """Return a copy with no outputs, and with only the pasted pictures that students can see."""
    copy = deepcopy(notebook)
    copy.metadata.pop("widgets", None)
    for cell in copy.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        shown = re.findall(r"""attachment:([^"')>\n]+)""", unquote(public_source(cell)))
        pasted = cell.pop("attachments", {})
        if kept := {n: pasted[n] for n in pasted if unquote(n) in map(str.strip, shown)}:
            cell.attachments = kept
        cell.source = source_of(cell)
    return copy


def with_exact_markers(cell: NotebookNode) -> str:
    """Return a cell's source with markers as nbgrader spells them, and hidden tests announced."""
    lines = cell.source.split("\n")
    for kind, first, last in regions(cell.source):
        rule = "===" if kind == "MARK SCHEME" else "###"
        for word, number in (("BEGIN", first), ("END", last)):
            tail = " ===" if kind == "MARK SCHEME" else ""
            lines[number] = f"{_indent(lines[number])}{rule} {word} {kind}{tail}"
        if kind == "HIDDEN TESTS" and mark_of(cell).get("part") != "check":
            lines[first] = f"{_indent(lines[first])}{_TESTED}\n{lines[first]}"
    return "\n".join(lines)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())
