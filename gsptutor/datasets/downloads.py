"""Published graphs, read from the files that ``prefetch`` has checked."""

import pickle
from typing import Any

import numpy as np
from scipy import linalg

from gsptutor.datasets.fetching import prefetch
from gsptutor.datasets.shapes import from_pairs
from gsptutor.graph.core import Graph
from gsptutor.graph.neighbours import neighbour_graph

# The file gives these papers class 0, which is also a real class, for want of a known one.
_CITESEER_UNKNOWN = (
    *(2408, 2490, 2554, 2683, 2782, 2954, 3043, 3064),
    *(3213, 3215, 3251, 3293, 3306, 3307, 3310),
)


def facebook() -> Graph:
    """Return one user's friends, in the two groups of Das, Isufi and Leus."""
    (path,) = prefetch("facebook")
    with path.open("rb") as file:
        weights = _ArrayUnpickler(file).load()["adjacencyMatrix"].astype(float)
    laplacian = np.diag(weights.sum(axis=1)) - weights
    fiedler = linalg.eigh(laplacian, subset_by_index=(1, 1))[1][:, 0]
    ordered = np.sort(fiedler)
    above = fiedler > ordered[np.diff(ordered).argmax()]
    truth = np.where(above == (above.mean() > 0.5), "large", "small")
    note = "The classes are derived, by cutting the Fiedler vector at its largest gap."
    return Graph(weights, truth=truth, name="facebook", notes=[note])


def cora() -> Graph:
    """Return citations among papers on machine learning, in seven subjects."""
    return _citations("cora")


def citeseer() -> Graph:
    """Return citations among papers on computer science, in six subjects."""
    return _citations("citeseer", _CITESEER_UNKNOWN)


def pubmed() -> Graph:
    """Return citations among papers on diabetes, in three subjects."""
    return _citations("pubmed")


def football() -> Graph:
    """Return the games among college teams in 2000. The classes are the conferences."""
    return _newman("football", {})


def polbooks() -> Graph:
    """Return books on US politics that were bought together. The classes are their leanings."""
    return _newman("polbooks", {"l": "liberal", "n": "neutral", "c": "conservative"})


def polblogs() -> Graph:
    """Return links among blogs on US politics, undirected. The classes are their leanings."""
    return _newman("polblogs", {0: "liberal", 1: "conservative"})


def molene() -> Graph:
    """Return weather stations in Brittany, with the hourly temperatures of January 2014."""
    stations = _matlab("molene")["gsp_molene_graphs"][1]
    return Graph(
        neighbour_graph(stations["coordinates"][:, :2], 5, nodes=stations["grasp_node_names"]),
        signals={"temperature": stations["data"][0]},
        name="molene",
        notes=["Each station is joined to its 5 nearest. Temperatures are hourly, in kelvin."],
    )


def minnesota() -> Graph:
    """Return the roads of Minnesota, placed by longitude and latitude."""
    roads = _matlab("minnesota")
    return Graph(roads["A"], positions=roads["xy"], name="minnesota")


def _citations(name: str, unknown: tuple[int, ...] = ()) -> Graph:
    links, subjects = (np.loadtxt(path, dtype=np.int32) for path in prefetch(name))
    truth = {paper: subject for paper, subject in subjects.tolist() if paper not in unknown}
    sources, targets = links.T - 1
    size = len(subjects)
    return from_pairs(size, sources, targets, nodes=range(1, size + 1), truth=truth, name=name)


def _newman(name: str, class_names: dict[Any, str]) -> Graph:
    import networkx as nx

    (path,) = prefetch(name)
    text = path.read_text(encoding="utf-8").replace("directed", "multigraph 1 directed", 1)
    graph = nx.parse_gml(text)
    sources, targets = nx.to_scipy_sparse_array(graph, weight=None).nonzero()
    truth = [class_names.get(node["value"], node["value"]) for node in graph.nodes.values()]
    return from_pairs(len(graph), sources, targets, nodes=graph, truth=truth, name=name)


def _matlab(name: str) -> Any:
    from scipy.io import loadmat

    return loadmat(prefetch(name)[0], simplify_cells=True, spmatrix=False)


class _ArrayUnpickler(pickle.Unpickler):
    """Builds NumPy arrays and nothing else, since a pickle can otherwise run any code."""

    def find_class(self, module: str, name: str) -> Any:
        allowed = {
            ("numpy", "ndarray"): np.ndarray,
            ("numpy", "dtype"): np.dtype,
            ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
        }
        if (module, name) not in allowed:
            raise pickle.UnpicklingError(f"The file asks for {module}.{name}, which is no array.")
        return allowed[module, name]
