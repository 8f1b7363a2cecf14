"""Finding the calls of `gt.exercise`, `gt.question` and `gt.predict` in notebooks."""

import ast
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gsptutor.store import notebook_folder


class Call(NamedTuple):
    """The call that ends a cell."""

    kind: str
    id: str
    #: Whether the call writes the thing, or only looks it up.
    is_written: bool
    #: The name of the function or the variable that holds the answer.
    name: str
    #: The call as students see it.
    short: str


def call_in(source: str) -> Call | None:
    """Return the call that ends a cell. A look-up counts only if the cell holds nothing else.

    >>> call_in('gt.exercise("cube", cube, cases=[2, 3])').short
    'gt.exercise("cube").check(cube)'
    """
    try:
        statements = ast.parse(re.sub(r"(?m)^[%!]\w.*", "", source)).body  # Without magics.
    except SyntaxError:
        return None
    match statements:
        case [ast.Expr(ast.Call(ast.Attribute(ast.Call() as call, "check"), [ast.Name(name)]))]:
            pass
        case [*_, ast.Expr(ast.Call() as call)]:
            name = ast.unparse(call.args[1]) if call.args[1:] else ""
        case _:
            return None
    function = ast.unparse(call.func)
    kind, is_written = function.rpartition(".")[2], len(call.args) > 1
    match call.args:
        case [ast.Constant(str(id)), *_] if kind in ("exercise", "question", "predict"):
            name = name if kind == "exercise" else ""
            short = f'{function}("{id}")' + (f".check({name})" if name else "")
            found = Call(kind, id, is_written, name, short)
            return found if is_written or len(statements) == 1 else None
    return None


def own_notebooks() -> list[Path]:
    """Return the running notebook or, if Jupyter does not name it, all in its folder."""
    if (folder := notebook_folder()) is None:
        return []
    named = folder / Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return [named] if named.is_file() else sorted(folder.glob("*.ipynb"))


def cells_in(path: Path) -> list[dict[str, Any]]:
    """Return the cells of a saved notebook, or none if it cannot be read."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(path.read_bytes())["cells"]
        return [cell | {"source": "".join(cell["source"])} for cell in cells]
    return []
