"""The exercise in which a student writes a function."""

import inspect
import os
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from gsptutor.course.compare import COMPARISONS, dense, holds, listing, symptom
from gsptutor.course.exercises import Exercise
from gsptutor.course.feedback import Code, Verdict, verdict
from gsptutor.course.record import record
from gsptutor.course.sources import solution_of, without_markers
from gsptutor.graph.checks import choose
from gsptutor.graph.core import Graph

#: The arguments of one call, by name and in order.
type Case = Mapping[str, Any]
type Function = Callable[..., Any]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Coding(Exercise):
    """An exercise that compares the student's function with stored results. See `coding`."""

    #: The name of the function that the student writes.
    name: str
    cases: Sequence[Case]
    expected: Sequence[Any]
    #: How many of the cases, at the end, are for grading only.
    hidden: int
    #: Each known mistake's name, its advice, and the result that it gives on each case.
    mistakes: Sequence[tuple[str, str, Sequence[Any]]]
    same: str | Function
    valid: Function | None
    #: The solution, its source with markers round the answer, and the reason for it.
    solved: Function | None
    source: str
    why: str

    def check(self, answer: Any) -> Verdict:
        """Call the student's function on every case, and report the first that fails."""
        outcome = super().check(answer)
        # A wrong function of another name is an experiment, and does not undo progress.
        if outcome or getattr(answer, "__name__", None) == self.name:
            record(self.id, outcome.status)
        return outcome

    def beside(self, answer: Function, *arguments: Any) -> dict[str, Any]:
        """Return the results of the student's function and the right one, by title, to be drawn.

        There are two while they differ. There is one if they agree, if the student's function
        gives nothing that can be drawn, or if the solution is private; and none if both hold.

        >>> lazy, S = gt.exercise("walk-lazy"), np.array([[0, 1], [1, 0]])
        >>> list(lazy.beside(lambda S, laziness: S, S, 0.5))
        ['yours', 'right']
        >>> list(lazy.beside(lambda S, laziness: None, S, 0.5))
        ['right (yours is blank)']
        >>> lazy.beside(lambda S, laziness: [[0.5, 0.5], [0.5, 0.5]], S, 0.5).popitem()[1].shape
        (2, 2)
        """
        case = dict(enumerate(arguments))
        yours, trouble = None, "is blank"
        try:
            with np.errstate(all="ignore"):
                yours = dense(_call(answer, case))
        except Exception as error:
            trouble = f"raises {type(error).__name__}"
        if self.solved is None:
            return {} if _is_blank(yours) else {"yours": yours}
        right = _call(self.solved, case)
        if os.environ.get("GSPTUTOR_DISPLAY") == "html":  # A page's reader has written nothing.
            return {self.name: right}
        if _is_blank(yours):
            return {f"right (yours {trouble})": right}
        if isinstance(right, np.ndarray) and holds(lambda: np.asarray(yours).shape == right.shape):
            yours = np.asarray(yours)  # A list passes the check, so a figure must take it too.
        elif isinstance(right, np.ndarray) and not self._fits(yours, right, case):
            return {"right (yours has another shape)": right}
        if self._fits(yours, right, case):
            return {"yours, which is right": yours}
        return {"yours": yours, "right": right}

    def judge(self, answer: Any) -> Verdict:  # noqa: D102
        if not (callable(answer) or _is_blank(answer)):
            return verdict("wrong", f"Pass the function itself, uncalled: `check({self.name})`.")
        results = []
        for case in self.cases if callable(answer) else ():
            try:
                results.append(_call(answer, case))
            except NotImplementedError:
                results.append(None)
            except KeyboardInterrupt:
                advice = "It was interrupted. Does a loop never end? It was working on this case:"
                stopped = verdict("error", advice, Code(listing(case)))
                return replace(stopped, heading="✗ Your function did not return.")
            except Exception as error:
                return verdict(
                    "error", _traceback(error), "It was called with:", Code(listing(case))
                )
        if all(map(_is_blank, results)):
            advice = f"Make `{self.name}` return a result, run its cell, then run this one."
            return verdict("not attempted", advice)
        failed = [
            n
            for n, got in enumerate(results)
            if not self._fits(got, self.expected[n], self.cases[n])
        ]
        if failed:
            return self._explain(results, failed)
        return verdict("correct", f"Your function is right on all {len(results)} cases.")

    def worked(self) -> tuple[str, ...]:  # noqa: D102
        return (Code(without_markers(self.source), "python"), self.why) if self.source else ()

    def handed_out(self, *, for_grading: bool = False) -> Self:  # noqa: D102
        kept = len(self.cases) - (0 if for_grading else self.hidden)
        copy = replace(
            self,
            cases=self.cases[:kept],
            expected=self.expected[:kept],
            hidden=0,
            mistakes=[(name, advice, results[:kept]) for name, advice, results in self.mistakes],
        )
        shown = self.release and not for_grading
        return copy if shown else replace(copy, solved=None, source="", why="")

    def _is_same(self, result: Any, expected: Any) -> bool:
        same = COMPARISONS[self.same] if isinstance(self.same, str) else self.same
        return holds(same, result, expected)

    def _fits(self, result: Any, expected: Any, case: Mapping[Any, Any]) -> bool:
        return self._is_same(result, expected) or (
            self.valid is not None and holds(self.valid, result, *case.values())
        )

    def _explain(self, results: list[Any], failed: list[int]) -> Verdict:
        result, expected = results[failed[0]], self.expected[failed[0]]
        known = (
            (name, advice)
            for name, advice, wrong in self.mistakes
            if all(wrong[n] is not None and self._is_same(results[n], wrong[n]) for n in failed)
        )
        mistake, advice = next(known, (None, symptom(dense(result), expected)))
        label = "expected" if self.valid is None else "one right answer"
        return verdict(
            "wrong",
            advice,
            f"Your function fails on {len(failed)} of {len(results)} cases. Here is the first:",
            Code(listing({**self.cases[failed[0]], "your result": result, label: expected})),
            mistake=mistake,
        )

    def _repr_markdown_(self) -> str:
        if self.task:
            return f"**{self.title}**\n\n{self.task}"
        count = f"{len(self.cases) - self.hidden} cases and {self.hidden} hidden"
        return f"`{self.name}` has {count}. Points: {self.points:g}.\n\n{self.buttons()}"


def coding(
    id: str,
    solved: Function,
    *,
    cases: Iterable[Any],
    hidden: Iterable[Any] = (),
    mistakes: Iterable[tuple[str, str, Function]] = (),
    same: str | Function = "close",
    valid: Function | None = None,
    why: str = "",
    points: float = 2,
    name: str | None = None,
    **common: Any,
) -> Coding:
    """Run a solution and the known mistakes on the cases. `gsptutor.exercise` has the options."""
    if isinstance(same, str):
        choose(same, "comparison", COMPARISONS)
    shown, kept_back = ([_named(case, solved) for case in listed] for listed in (cases, hidden))
    if not shown:
        raise ValueError(f"Exercise {id!r} needs at least one case that is not hidden.")
    every = shown + kept_back
    return Coding(
        id=id,
        name=name or solved.__name__,
        cases=every,
        expected=[_call(solved, case) for case in every],
        hidden=len(kept_back),
        mistakes=[(title, advice, [_try(f, c) for c in every]) for title, advice, f in mistakes],
        same=same,
        valid=valid,
        solved=solved,
        source=solution_of(solved, name or solved.__name__),
        why=why,
        points=points,
        **common,
    )


def _named(case: Any, function: Function) -> Case:
    """Name the arguments in a case, which is a mapping, a tuple or the only argument."""
    signature = inspect.signature(function)
    if any(p.kind > p.POSITIONAL_OR_KEYWORD for p in signature.parameters.values()):
        raise ValueError(f"Answers are called by position, so {signature} cannot have * or **.")
    by_name = isinstance(case, Mapping) and case and case.keys() <= signature.parameters.keys()
    try:
        arguments = case if isinstance(case, tuple) else (case,)
        bound = signature.bind(**case) if by_name else signature.bind(*arguments)
    except TypeError as error:
        raise ValueError(
            f"A case does not fit {function.__name__}{signature}: {error}."
            " Give each case as a tuple of arguments."
        ) from None
    bound.apply_defaults()
    return _copied(bound.arguments)


def _copied(case: Mapping[Any, Any]) -> Case:
    return {name: v if isinstance(v, Graph) else deepcopy(v) for name, v in case.items()}


def _call(function: Function, case: Mapping[Any, Any]) -> Any:
    """Call by position, so that parameters may be renamed, and on copies, which may be changed."""
    return function(*_copied(case).values())


def _try(mistake: Function, case: Case) -> Any:
    """Return a mistake's result, or None on a case where its mathematics breaks down."""
    with suppress(ArithmeticError, LookupError, ValueError), np.errstate(all="ignore"):
        return _call(mistake, case)


def _is_blank(value: Any) -> bool:
    return value is None or value is ...


def _traceback(error: Exception) -> Code:
    """Return the traceback from the student's function on, without the checker's own frames."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename != __file__]
    return Code("".join(summary.format()).rstrip())
