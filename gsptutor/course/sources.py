"""The source of a solution, and the marker lines round the parts that students must not see."""

import ast
import inspect
import linecache
import re
from collections.abc import Callable
from typing import Any

BLANK = "pass  # Replace this line with your code."

# Any spelling of a marker counts, because a marker that is missed gives a solution away.
_MARKER = re.compile(r"(?i)(^\W*|.*#\s*)(begin|end)[\s_-]*(solution|hidden.?test|mark.?scheme)")
_KINDS = {"s": "SOLUTION", "h": "HIDDEN TESTS", "m": "MARK SCHEME"}


def regions(source: str) -> list[tuple[str, int, int]]:
    r"""Return the kind, first line and last line of each secret part of a cell.

    >>> regions("x = 1\n### BEGIN SOLUTION\ny = 2\n### END SOLUTION")
    [('SOLUTION', 1, 3)]
    """
    found, opened, kind = [], None, ""
    for number, line in enumerate(source.split("\n")):
        if not (marker := _MARKER.match(line)):
            continue
        kind, begins = _KINDS[marker[3][0].lower()], marker[2].lower() == "begin"
        if re.search(r"\w", marker[1]):  # Code on the marker's line would be lost with it.
            break
        if begins and opened is None:
            opened = kind, number
        elif not begins and opened is not None and opened[0] == kind:
            found.append((*opened, number))
            opened = None
        else:
            break
    else:
        if opened is None:
            return found
    raise ValueError(
        f"In the cell that starts {source[:40]!r}, '### BEGIN {kind}' and '### END {kind}'"
        " do not pair up. Give each part one of each, on lines of their own."
    )


def without_markers(source: str) -> str:
    """Return source with its secret parts, but not the lines that mark them."""
    return "\n".join(line for line in source.split("\n") if not _MARKER.match(line))


def cell_of(function: Callable[..., Any]) -> str:
    """Return the source of the cell or the file that defines a function, if Python has kept it."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def solution_of(function: Callable[..., Any], name: str) -> str:
    """Return the cell that defines a function, or a cell made from a module's function.

    That one calls it ``name``, has no types, and has markers round all that follows the docstring.
    """
    if function.__module__ == "__main__" or not cell_of(function):
        return cell_of(function).strip()
    if function.__name__ == "<lambda>":
        return ""
    source = inspect.cleandoc("\n" + inspect.getsource(function))
    tree = ast.parse(source).body[0]
    assert isinstance(tree, ast.FunctionDef)
    for node in ast.walk(tree.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    lines, start = source.splitlines(), tree.body[0].lineno - 1
    end = tree.body[0].end_lineno if function.__doc__ else start
    body = re.sub(r"(?m)^( +\w+): [\w.\[\], |]+ = ", r"\1 = ", "\n".join(lines[end:]))
    given = [f"def {name}({ast.unparse(tree.args)}):", *lines[start:end]]
    return "\n".join([*given, "    ### BEGIN SOLUTION", body, "    ### END SOLUTION"])
