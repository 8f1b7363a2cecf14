"""Pickles hold a version and plain contents, and those of 0.1.0 stay true."""

import io
import pickle
from pkgutil import resolve_name

import networkx as nx
import numpy as np
import pytest

import gsptutor as gt
from gsptutor import pickles
from gsptutor.classification import METHODS
from gsptutor.experiments.results import Confusion, Confusions
from gsptutor.selection import selection_steps
from tests.released.test_released import FACTS, stored

KARATE = gt.datasets.load("karate")
LABELS = {0: "a", 33: "b"}
MAKERS = {
    "Graph": lambda: gt.Graph(KARATE, signals={"s": np.arange(34)}),
    "Spectrum": lambda: gt.spectrum(KARATE),
    "Classification": lambda: gt.classify(KARATE, LABELS, method="heat", time=2),
    "Explanation": lambda: gt.classify(KARATE, LABELS, method="heat").explain(3),
    "Selection": lambda: gt.select(KARATE, 2, method="compressed_sensing"),
    "Steps": lambda: selection_steps(KARATE, 2),
    "NodeMap": lambda: gt.map_nodes(nx.path_graph(5), method="annealing"),
    "Sweep": lambda: gt.experiments.sweep(KARATE, [2], methods=["degree"], progress=False),
    "Confusions": lambda: Confusions((Confusion("A", "a", np.ones((2, 3)), np.ones((2, 2))),)),
}


class OnlyPlain(pickle.Unpickler):
    def find_class(self, module, name):
        assert module.startswith("numpy") or (module, name) == ("gsptutor.pickles", "restore")
        return super().find_class(module, name)


@pytest.mark.parametrize("kind", MAKERS)
def test_a_pickle_names_no_file_of_ours_but_one_and_comes_back_whole(kind):
    value = MAKERS[kind]()
    copy = OnlyPlain(io.BytesIO(pickle.dumps(value))).load()
    assert (type(copy), type(copy).__name__, repr(copy)) == (type(value), kind, repr(value))


def test_a_graph_keeps_everything():
    source = nx.DiGraph([("a", (1, 2), {"weight": 3}), ((1, 2), 7)])
    pairs = np.arange(6).reshape(3, 2)
    extras = {"positions": pairs, "intervals": pairs + 1, "signals": {"s": [4, 5, 6]}}
    g = gt.Graph(source, truth={"a": -1, 7: 0}, name="n", notes="Note.", **extras)
    copy = pickle.loads(pickle.dumps(g))
    assert (copy.nodes, copy.truth, repr(copy)) == (g.nodes, g.truth, repr(g))
    assert copy.adjacency.toarray().tolist() == [[0, 3, 0], [0, 0, 1], [0, 0, 0]]
    assert (copy.intervals - copy.positions == 1).all()
    assert copy.signals["s"].tolist() == [4, 5, 6]


@pytest.mark.parametrize(("kind", "version"), [("Graph", pickles.VERSION + 1), ("Novelty", 1)])
def test_a_pickle_from_a_later_release_says_to_upgrade(kind, version):
    with pytest.raises(pickle.UnpicklingError, match="Upgrade gsptutor"):
        pickles.restore(kind, version, {})


def test_scores_that_the_method_no_longer_gives_are_kept_but_not_explained(monkeypatch):
    result = gt.classify(KARATE, LABELS, method="heat")
    monkeypatch.setitem(METHODS, "heat", METHODS["pagerank"])
    copy = pickle.loads(pickle.dumps(result))
    with pytest.raises(ValueError, match="Classify again"):
        copy.explain(5)
    assert copy.scores.tolist() == result.scores.tolist()


@pytest.mark.parametrize("name", [name for name in FACTS if name.startswith("classification")])
def test_a_released_classification_explains_its_own_scores_or_says_to_classify_again(name):
    for result in (stored(name), pickle.loads(pickle.dumps(stored(name)))):
        again = gt.classify(result.graph, result.labels, method=result.method, **result.options)
        if np.allclose(again.scores, result.scores):
            why = result.explain(8)
            assert list(why.by_label.values()) == pytest.approx(result.scores[8], abs=1e-9)
        else:
            assert result.method == "centroid"
            with pytest.raises(ValueError, match="Classify again"):
                result.explain(8)


@pytest.mark.parametrize(
    "name",
    [
        "graph.core:Graph",
        "graph.spectrum:Spectrum",
        "classification.labels:Labels",
        "classification.filter:hop_filter",
        *(f"classification.result:{kind}" for kind in ("Classification", "Explanation")),
        *(f"classification.{m}:{m}" for m in ("centroid", "pagerank", "heat", "adaptive")),
        *(f"classification.{m}:{m}" for m in ("regularized", "harmonic", "poisson")),
        *(f"selection.results:{kind}" for kind in ("Selection", "Steps")),
        *(f"series.nodemap:{kind}" for kind in ("NodeMap", "Snapshot")),
        *(f"experiments.results:{kind}" for kind in ("Sweep", "Curve", "Confusions", "Confusion")),
    ],
)
def test_each_name_in_a_released_pickle_can_be_imported(name):
    assert callable(resolve_name(f"gsptutor.{name}"))
