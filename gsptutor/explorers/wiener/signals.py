"""The signals that the Wiener explorer offers, and the responses that it accepts."""

import inspect
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from gsptutor.diffusion import wiener_response, wiener_signal
from gsptutor.diffusion.response import Response, gains_at
from gsptutor.graph.checks import check_count, choose
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats
from gsptutor.graph.values import node_values


def signal_menu(graph: Graph) -> dict[str, str]:
    """Return the signals on offer, by title. Choosing the temperatures brings their graph."""
    menu = {"From the model": "model"} | ({"Class labels": "classes"} if graph.truth else {})
    menu |= {name.capitalize(): name for name in graph.signals}
    return menu if "temperature" in graph.signals else menu | {"Molène weather ↓": "temperature"}


def signal_rows(graph: Graph, signal: Any) -> Floats:
    """Return the columns of a signal or of its name. In "classes" the largest is 1, the rest -1."""
    if isinstance(signal, str):
        choose(signal, "signal", dict.fromkeys(["model", "classes", *graph.signals]))
        signal = graph.signals[signal] if signal in graph.signals else _class_signal(graph)
    return node_values(graph, signal, "signal").reshape(len(graph), -1)


def clean_signal(
    graph: Graph, table: Floats | None, column: int, seed: int, laplacian: str
) -> Floats:
    """Return a column of the table or, if there is none, a draw from the model."""
    if table is None:
        return wiener_signal(graph, seed, laplacian=laplacian)
    return table[:, check_count(column, "column", 0, table.shape[1] - 1)]


def responses_for(response: Callable[..., Any] | None, alphas: Sequence[float]) -> Response:
    """Return a function from eigenvalues to their gains, with a column for each α."""
    if response is None:
        return lambda x: wiener_response(x, alphas)
    if not callable(response):
        raise TypeError(f"response must be a function of the eigenvalues, not {response!r}.")
    if takes_alpha(response):
        if isinstance(response, np.vectorize):
            response = np.vectorize(response.pyfunc, otypes=[float])
        at_each = [partial(lambda alpha, x: response(x, alpha), alpha) for alpha in alphas]
        return lambda x: np.column_stack([gains_at(each, x) for each in at_each])
    return lambda x: np.repeat(gains_at(response, x)[:, None], len(alphas), axis=1)


def takes_alpha(response: Callable[..., Any]) -> bool:
    """Tell whether a response has a second parameter that is required or is named alpha.

    >>> takes_alpha(lambda x, a: 1), takes_alpha(lambda x, cutoff=1: 1), takes_alpha(np.exp)
    (True, False, False)
    """
    if isinstance(response, np.ufunc):
        return False
    function = response.pyfunc if isinstance(response, np.vectorize) else response
    try:
        second = list(inspect.signature(function).parameters.values())[1:2]
    except ValueError:  # Some built-in functions have no signature.
        return False
    positional = [p for p in second if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return any(p.default is p.empty or p.name == "alpha" for p in positional)


def _class_signal(graph: Graph) -> Floats:
    if not graph.truth:
        raise ValueError("This graph has no true classes to use as a signal.")
    largest = Counter(graph.truth.values()).most_common(1)[0][0]
    signs = {node: 1 if name == largest else -1 for node, name in graph.truth.items()}
    return node_values(graph, signs, "signal", default=0)
