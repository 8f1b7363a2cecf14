"""Pickles that outlive the code that wrote them.

A graph or result is pickled as ``restore(kind, version, contents)``, where the contents are a dict
of plain values, arrays and other such pickles. So this is the only function of ours that a pickle
names, and classes are free to move. To change what a kind holds, raise ``VERSION`` and convert the
older contents in ``restore``.

Pickles of 0.1.0 have no version, and name classes and classifiers by their modules. Those names
must stay importable; ``tests/test_pickles.py`` lists them.
"""

import copyreg
import pickle
from importlib import import_module
from typing import Any

VERSION = 1

#: The module of each kind.
HOMES = {
    "Graph": "graph.core",
    "Spectrum": "graph.spectrum",
    "Classification": "classification.result",
    "Explanation": "classification.result",
    "Selection": "selection.results",
    "Steps": "selection.results",
    "NodeMap": "series.nodemap",
    "Snapshot": "series.nodemap",
    "Sweep": "experiments.results",
    "Curve": "experiments.records",
    "Confusions": "experiments.results",
    "Confusion": "experiments.records",
}


def versioned[T: type](kind: T) -> T:
    """Pickle a class of ``HOMES`` by its contents.

    Those of a dataclass or named tuple are its fields. Any other class defines ``_contents()``,
    and a class method ``_from_contents(**contents)``.
    """
    copyreg.pickle(kind, _reduce)
    return kind


def restore(kind: str, version: int, contents: dict[str, Any]) -> Any:
    """Rebuild what was pickled.

    >>> restore("Selection", 1, {"nodes": [3, 1], "gains": None, "method": "degree"})
    Selection of 2 nodes by degree: 3, 1
    """
    if version > VERSION or kind not in HOMES:
        raise pickle.UnpicklingError(
            f"This {kind} was saved by a newer gsptutor. Upgrade gsptutor to open it."
        )
    cls = getattr(import_module(f"gsptutor.{HOMES[kind]}"), kind)
    return getattr(cls, "_from_contents", cls)(**contents)


def _reduce(value: Any) -> Any:
    if hasattr(value, "_contents"):
        contents = value._contents()
    else:
        contents = {field: getattr(value, field) for field in value.__match_args__}
    return restore, (type(value).__name__, VERSION, contents)
