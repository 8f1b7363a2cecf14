"""The classifiers by name. A new one is one file, and one line here."""

from collections.abc import Callable

from gsptutor.classification.adaptive import adaptive
from gsptutor.classification.centroid import centroid
from gsptutor.classification.filter import hop_filter
from gsptutor.classification.fit import Fit
from gsptutor.classification.harmonic import harmonic
from gsptutor.classification.heat import heat
from gsptutor.classification.pagerank import pagerank
from gsptutor.classification.poisson import poisson
from gsptutor.classification.regularized import regularized
from gsptutor.graph.core import Graph

METHODS: dict[str, Callable[..., Fit]] = {
    "centroid": centroid,
    "pagerank": pagerank,
    "heat": heat,
    "filter": hop_filter,
    "adaptive": adaptive,
    "regularized": regularized,
    "harmonic": harmonic,
    "poisson": poisson,
}
#: What ``method="auto"`` runs.
AUTO = "centroid"
FOLLOW_ARROWS = {"pagerank", "heat", "filter"}


def graph_for(method: str, g: Graph) -> Graph:
    """Return the graph that a method works on. Most ignore directions, and get (W + Wᵀ)/2."""
    return g if method in FOLLOW_ARROWS else g.to_undirected()
