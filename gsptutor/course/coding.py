"""The exercise in which a student writes a function."""

import ast
import inspect
import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gsptutor.course.compare import close, dense
from gsptutor.course.exercises import Exercise
from gsptutor.course.feedback import Code, Note, Verdict, verdict
from gsptutor.graph.core import Graph

#: The arguments of one call, by name and in order.
type Case = Mapping[str, Any]


class Mistake(NamedTuple):
    """A known mistake. An answer that errs just as ``example`` does is told its name."""

    #: Completes "This looks like ...".
    name: str
    advice: str
    example: Callable[..., Any]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Coding(Exercise):
    """An exercise that is checked by calling the student's function on small cases."""

    #: The solution. Its signature and docstring are the blank; its source is what is shown.
    solved: Callable[..., Any]
    #: Why the solution works, in Markdown.
    explanation: str
    #: Makes the cases, smallest first: the first that fails is the counterexample.
    cases: Callable[[], Iterable[Case]]
    mistakes: Sequence[Mistake] = ()
    #: ``same(answer, expected)`` compares two results.
    same: Callable[[Any, Any], bool] = close
    #: ``valid(answer, *arguments)`` accepts other right results, such as other tie-breaks.
    valid: Callable[..., bool] | None = None
    points: int = 2

    @property
    def name(self) -> str:
        """The name of the function that the student writes."""
        return self.solved.__name__

    def check(self, answer: Any) -> Verdict:
        """Call the student's function on every case, and report the first that fails."""
        if answer is None or answer is ...:
            return self._not_attempted()
        if not callable(answer):
            return verdict("wrong", f"Pass the function itself, uncalled: `check({self.name})`.")
        results = []
        for case in self.cases():
            try:
                results.append((case, _call(answer, case)))
            except NotImplementedError:
                return self._not_attempted()
            except Exception as error:
                return verdict("error", _traceback(error), "It was called with:", _listing(case))
        if all(result is None or result is ... for _, result in results):
            return self._not_attempted()
        if failures := [(case, result) for case, result in results if not self._fits(result, case)]:
            return self._explain(failures, len(results))
        return verdict("correct", f"Your function is right on all {len(results)} cases.")

    def solution(self) -> Note:
        """Show the worked solution."""
        return Note("Solution.", (Code("\n".join(self.cell()), "python"), self.explanation))

    def cell(self) -> tuple[str, str]:
        """Return the solution's signature and docstring, and then its body, both without types."""
        source = inspect.getsource(self.solved)
        function = ast.parse(source).body[0]
        assert isinstance(function, ast.FunctionDef)
        for node in ast.walk(function.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        lines, docstring = source.splitlines(), function.body[0]
        signature = f"def {self.name}({ast.unparse(function.args)}):"
        given = [signature, *lines[docstring.lineno - 1 : docstring.end_lineno]]
        body = "\n".join(lines[docstring.end_lineno :])
        return "\n".join(given), re.sub(r"(?m)^( +\w+): [\w.\[\], |]+ = ", r"\1 = ", body)

    def _fits(self, result: Any, case: Case) -> bool:
        return _holds(self.same, result, _call(self.solved, case)) or (
            self.valid is not None and _holds(self.valid, result, *case.values())
        )

    def _errs_like(self, mistake: Mistake, failures: list[tuple[Case, Any]]) -> bool:
        with np.errstate(all="ignore"):
            return all(
                _holds(self.same, result, _call(mistake.example, case)) for case, result in failures
            )

    def _explain(self, failures: list[tuple[Case, Any]], count: int) -> Verdict:
        case, result = failures[0]
        expected = _call(self.solved, case)
        mistake = next((m for m in self.mistakes if self._errs_like(m, failures)), None)
        label = "expected" if self.valid is None else "one right answer"
        return verdict(
            "wrong",
            mistake.advice if mistake else _symptom(dense(result), expected),
            f"Your function fails on {len(failures)} of {count} cases. Here is the first:",
            _listing({**case, "your result": result, label: expected}),
            mistake=mistake.name if mistake else None,
        )

    def _not_attempted(self) -> Verdict:
        return verdict(
            "not attempted",
            f"Make `{self.name}` return a result, run its cell, then run this one."
            f' If you are stuck, run `gt.exercise("{self.id}").hint()`.',
        )


def _call(function: Callable[..., Any], case: Case) -> Any:
    """Call by position, so that parameters may be renamed, and on copies, which may be changed."""
    return function(*(v if isinstance(v, Graph) else deepcopy(v) for v in case.values()))


def _holds(test: Callable[..., bool], *arguments: Any) -> bool:
    """Apply a test to a student's result, which fails it if it is the wrong kind of thing."""
    try:
        return bool(test(*arguments))
    except ArithmeticError, AttributeError, LookupError, TypeError, ValueError:
        return False


def _symptom(result: Any, expected: Any) -> str:
    """Say what can be seen to be wrong with a result that matches no known mistake."""
    if isinstance(result, Mapping) and isinstance(expected, np.ndarray):
        return "Your result is a dictionary. Return an array, with the values in order."
    if isinstance(result, np.ndarray | float) and isinstance(expected, np.ndarray | float):
        if np.shape(result) != np.shape(expected):
            return f"Your result has shape {np.shape(result)}, not {np.shape(expected)}."
        if _holds(lambda: bool(np.isnan(result).any())):
            return "Your result holds NaN. Is something divided by zero?"
    return "Work through the case below by hand, and see where your code parts from you."


def _traceback(error: Exception) -> Code:
    """Return the traceback from the student's function on, without the checker's own frames."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename != __file__]
    return Code("".join(summary.format()).rstrip())


def _listing(values: Case) -> Code:
    """Return named values, one under another."""
    lines = []
    with np.printoptions(precision=4, suppress=True, legacy="1.25"):  # 4, not np.int64(4).
        for name, value in values.items():
            if isinstance(value, Graph):
                text = (
                    f"the graph on {list(value.nodes)}, with weights\n{value.adjacency.toarray()}"
                )
            elif inspect.isfunction(value):
                text = inspect.getdoc(value) or value.__name__
            else:
                text = f"{value:.6g}" if isinstance(value, float) else str(dense(value))
            lines.append(f"{name} = " + text.replace("\n", "\n" + " " * (len(name) + 3)))
    return Code("\n".join(lines))
