"""Every data set by name. A new one is a function and a line here."""

from collections.abc import Callable
from typing import Any

from gsptutor.datasets import downloads, generators, series, shapes, social
from gsptutor.graph.checks import check_options, choose
from gsptutor.graph.core import Graph
from gsptutor.graph.types import Floats

type _Catalogue[T] = dict[str, tuple[str, Callable[..., T]]]

_OFFLINE: _Catalogue[Graph] = {
    "karate": ("Karate club", social.karate),
    "les_miserables": ("Les Misérables", social.les_miserables),
    "block_model": ("Block model", generators.block_model),
    "sensor": ("Sensor network", generators.sensor),
    "two_moons": ("Two moons", generators.two_moons),
    "ring": ("Ring", shapes.ring),
    "path": ("Path", shapes.path),
    "grid": ("Grid", shapes.grid),
    "barbell": ("Barbell", shapes.barbell),
    "star": ("Star", shapes.star),
}
_DOWNLOADS: _Catalogue[Graph] = {
    "facebook": ("Facebook friends", downloads.facebook),
    "football": ("College football", downloads.football),
    "polbooks": ("Political books", downloads.polbooks),
    "polblogs": ("Political blogs", downloads.polblogs),
    "molene": ("Molène weather stations", downloads.molene),
    "minnesota": ("Minnesota roads", downloads.minnesota),
    "cora": ("Cora citations", downloads.cora),
    "citeseer": ("CiteSeer citations", downloads.citeseer),
    "pubmed": ("PubMed citations", downloads.pubmed),
}
_SERIES: _Catalogue[Floats] = {
    "periodic": ("Periodic to random", series.periodic),
    "logistic": ("Logistic map", series.logistic),
    "lorenz": ("Lorenz system", series.lorenz),
    "sunspots": ("Sunspots", series.sunspots),
    "el_nino": ("El Niño", series.el_nino),
}

#: The titles, by name, of the graphs that need no network.
OFFLINE = {name: title for name, (title, _) in _OFFLINE.items()}
#: The titles, by name, of the graphs that are downloaded on first use.
DOWNLOADS = {name: title for name, (title, _) in _DOWNLOADS.items()}
#: The titles, by name, of the series. None needs the network.
SERIES = {name: title for name, (title, _) in _SERIES.items()}


def load(name: str, **options: Any) -> Graph:
    """Return a graph of ``OFFLINE`` or ``DOWNLOADS``.

    Generated graphs take their sizes as options, and random ones a ``seed``.

    >>> load("ring", size=5)
    Graph 'ring': 5 nodes, 5 edges, undirected, connected
    """
    return _make(_OFFLINE | _DOWNLOADS, "data set", name, options)


def load_series(name: str, **options: Any) -> Floats:
    """Return a series of ``SERIES``. Generated ones take a ``length`` and a ``seed``.

    >>> load_series("sunspots")[:4]
    array([ 5., 11., 16., 23.])
    """
    return _make(_SERIES, "series", name, options)


def _make[T](catalogue: _Catalogue[T], kind: str, name: str, options: dict[str, Any]) -> T:
    _, make = choose(name, kind, catalogue)
    check_options(name, make, options)
    return make(**options)
