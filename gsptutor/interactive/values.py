"""Settings as values: frozen, so that nothing changes behind the picture's back, and as code."""

import ast
import math
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from IPython.core.getipython import get_ipython

from gsptutor.graph.convert import is_instance, plain
from gsptutor.graph.types import Node


def _refuse(*arguments: Any, **keywords: Any) -> NoReturn:
    raise TypeError(
        "A setting cannot be changed in place, because the picture would not follow. Assign a new"
        ' value, as in explorer.labels = explorer.labels | {3: "a"}.'
    )


class FrozenDict(dict[Any, Any]):
    """A dict that cannot be changed. Its copies can."""

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        return self | other

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


class FrozenList(list[Any]):
    """A list that cannot be changed. Its copies can."""

    __setitem__ = __delitem__ = __imul__ = append = clear = extend = insert = _refuse
    pop = remove = reverse = sort = _refuse

    def __iadd__(self, other: Any) -> Any:  # type: ignore[misc]
        return [*self, *other]

    def __reduce__(self) -> Any:
        return list, (list(self),)


def frozen(value: Any) -> Any:
    """Return a copy that cannot be changed.

    >>> frozen({0: "a"})[3] = "b"
    Traceback (most recent call last):
    TypeError: A setting cannot be changed in place, ...
    """
    if isinstance(value, np.ndarray) and value.flags.writeable:
        value = value.copy()
        value.flags.writeable = False
    kinds: dict[type, Any] = {dict: FrozenDict, list: FrozenList, set: frozenset}
    if is_instance(value, "pandas", "Series"):
        return value.copy()
    return kinds[type(value)](value) if type(value) in kinds else value


def thawed(value: Any) -> Any:
    """Return a copy that a student's function may change."""
    return value.copy() if isinstance(value, FrozenDict | FrozenList | np.ndarray) else value


def as_code(value: Any, nodes: Sequence[Node] = (), owner: str = "g") -> str:
    """Write a value as Python. A node that has no literal form is written by its place.

    >>> print(as_code({"it's": np.float64(0.5), frozenset("a"): (1,)}, [7, frozenset("a")]))
    {"it's": 0.5, g.nodes[1]: (1,)}
    """

    def code(part: Any) -> str:
        return as_code(part, nodes, owner)

    if isinstance(value := plain(value), float) and not math.isfinite(value):
        return f"float('{value}')"
    if value is None or type(value) in (bool, int, float, str, bytes):
        return repr(value)
    if isinstance(value, Mapping) or is_instance(value, "pandas", "Series"):
        return "{" + ", ".join(f"{code(key)}: {code(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | np.ndarray | range):
        return f"[{', '.join(map(code, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(code, value))}{',' * (len(value) == 1)})"
    if value in nodes:
        return f"{owner}.nodes[{nodes.index(value)}]"
    if isinstance(value, frozenset):
        return code(sorted(value, key=repr))
    return variable_of(value) or "..."


def from_code(code: str, nodes: Sequence[Node]) -> Any:
    """Read what ``as_code`` wrote. Only plain values pass: nothing is run.

    >>> from_code("{g.nodes[1]: 'a'}", [7, frozenset()])
    {frozenset(): 'a'}
    """

    class Nodes(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.Constant:
            return ast.Constant(nodes[ast.literal_eval(node.slice)])

    return ast.literal_eval(Nodes().visit(ast.parse(code, mode="eval")))


def variable_of(value: Any) -> str | None:
    """Return the name that the notebook has for a value, if it has one."""
    variables = list(getattr(get_ipython(), "user_ns", {}).items())
    return next((name for name, each in variables if each is value and name[0] != "_"), None)
