"""An exercise as one string, its key, which a notebook carries in place of the written cell.

A key is a compressed pickle of plain fields. A notebook's functions are in it as source, because
bytecode fits only one version of Python.
"""

import ast
import builtins
import importlib
import inspect
import pickle
import zlib
from base64 import b64decode, b64encode
from io import BytesIO
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gsptutor.course.coding import Coding
from gsptutor.course.exercises import Exercise
from gsptutor.course.questions import Question
from gsptutor.course.sources import cell_of, regions

VERSION = "1"
_KINDS: dict[str, type[Exercise]] = {"Coding": Coding, "Question": Question}


def key_of(item: Exercise, *, for_grading: bool = False) -> str:
    """Return the key of what students may have of an exercise, or of what grading needs."""
    pickler = _Pickler(file := BytesIO(), protocol=5)
    pickler.may_hold_solutions = item.release or for_grading
    pickler.dump((type(item).__name__, vars(item.handed_out(for_grading=for_grading))))
    return f"{VERSION}:{b64encode(zlib.compress(file.getvalue())).decode()}"


def from_key(key: str) -> Exercise:
    """Return the exercise in a key. That can run code, like any other part of a notebook."""
    version, _, packed = key.partition(":")
    if version != VERSION:
        raise ValueError("This notebook was built by a later gsptutor. Upgrade yours.")
    kind, fields = pickle.loads(zlib.decompress(b64decode(packed)))
    return _KINDS[kind](**fields)


class _Pickler(pickle.Pickler):
    may_hold_solutions: bool

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, type) and value.__module__ == "__main__":
            raise ValueError(f"Students' checks cannot use the notebook's class {value.__name__}.")
        if not (isinstance(value, FunctionType) and value.__module__ == "__main__"):
            return NotImplemented
        cell, tree = cell_of(value), _tree_of(value)
        marked = any(a < (tree.end_lineno or 0) and tree.lineno <= b for _, a, b in regions(cell))
        if marked and not self.may_hold_solutions:
            raise ValueError(
                f"The cases or the validator use {value.__name__}, so its solution would be handed"
                " out. Do without it, or pass release=True."
            )
        known = {**value.__globals__, **inspect.getclosurevars(value).nonlocals}
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        local = {*value.__code__.co_varnames, *value.__code__.co_cellvars}
        scope = {name: known[name] for name in sorted((used - local) & known.keys())}
        return _function, (ast.unparse(tree), value.__defaults__), scope, None, None, _give_scope


def _tree_of(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    """Find a function in its cell. One line may hold several lambdas, so columns count too."""
    code = function.__code__
    last = max((line, column) for _, line, _, column in code.co_positions() if line and column)
    around = [
        node
        for node in ast.walk(ast.parse(cell_of(function)))
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and (node.lineno, node.col_offset) < last <= (node.end_lineno, node.end_col_offset)
    ]
    if not around:
        raise ValueError(f"The source of {function.__name__} is in no cell of the notebook.")
    return around[0]


# Stored keys name these two functions, so they must stay here.
def _function(source: str, defaults: tuple[Any, ...] | None) -> FunctionType:
    constants = compile(source, "<exercise>", "exec").co_consts
    *_, code = (constant for constant in constants if isinstance(constant, CodeType))
    # Compiled libraries import through their caller's builtins, and NumPy crashes without them.
    function = FunctionType(code, {"__builtins__": builtins}, argdefs=defaults)
    function.__doc__ = function.__doc__ or source  # A counterexample shows this.
    return function


def _give_scope(function: FunctionType, scope: dict[str, Any]) -> None:
    function.__globals__.update(scope)
