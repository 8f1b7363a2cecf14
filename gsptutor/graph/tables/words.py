"""What people call their columns and attributes."""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

# Each list runs from the likeliest name to the least, in the spelling of ``key``.
SOURCES = (
    *("source", "from", "src", "origin", "sender", "ego", "parent", "citing", "start", "u"),
    *("von", "quelle", "origine", "origen", "origem"),
)
TARGETS = (
    *("target", "to", "dst", "dest", "destination", "tgt", "receiver", "recipient", "alter"),
    *("child", "cited", "end", "v", "nach", "ziel", "cible", "destino", "destinazione"),
)
WEIGHTS = (
    *("weight", "weights", "edgeweight", "value", "strength", "similarity", "combinedscore"),
    *("score", "count", "frequency", "freq", "correlation", "w", "gewicht", "poids", "peso"),
)
CLASSES = (
    *("truth", "class", "gt", "community", "group", "cluster", "category", "club", "faction"),
    *("party", "species", "modularityclass", "partition", "klasse", "gruppe", "classe", "groupe"),
    *("clase", "grupo"),
)
#: What a survey calls the people whom each person names.
NOMINEES = ("friend", "friends", "neighbour", "neighbor", "choice", "nominee", "contact", "alter")
TOTALS = ("total", "totals", "sum", "grandtotal", "mean", "average", "summe", "gesamt", "insgesamt")
IDS = ("id", "node", "nodeid", "vertex", "key", "name", "label", "index")
LABELS = ("name", "label", "names", "labels", "nodesname", "nodenames", "title")
ROW_NUMBERS = ("", "unnamed0", "rownames", "index", "id")
#: The parts of a date, from the largest.
YEARS = ("year", "yr", "yy", "yyyy", "jahr", "année", "annee", "año", "ano", "anno", "jaar", "år")
PERIODS = (
    ("quarter", "qtr", "quartal", "trimestre", "season", "seas"),
    ("month", "mon", "mo", "mm", "monat", "mois", "mes", "period"),
    ("week",),
    ("day", "dy", "dd", "doy", "tag", "jour", "día"),
    ("hour", "hr", "hh", "time"),
    ("minute", "mn"),
    ("second",),
)
TIMES = (
    *("date", "datetime", "timestamp", "timeperiod", "refdate", "decimaldate", "decimal", "datum"),
    *("fecha", "t", "zeit", "temps", "tiempo", "step", "sample", *YEARS, *sum(PERIODS, ())),
)
AXES = (
    *(("x", "y"), ("longitude", "latitude"), ("lon", "lat"), ("long", "lat"), ("lng", "lat")),
    *(("longitud", "latitud"), ("posx", "posy"), ("xcoord", "ycoord"), ("easting", "northing")),
)
_HEADINGS = {
    *(*SOURCES, *TARGETS, *WEIGHTS, *NOMINEES, *IDS, *TIMES, *CLASSES),
    *("head", "tail", "row", "col", "column", "student", "person", "user", "author", "city"),
    *("actor", "character", "employee", "follower", "team", "country", "gene", "protein"),
} - {*"tuvw", "mm", "mo", "mon", "hr", "dd", "tag"}

# Numbers that say something about an edge, but not how alike its ends are.
_NOT_A_WEIGHT = re.compile(
    r".*((?<!pa)id|index|time|timestamp|date|year|type|label|colou?r|cost|length|pvalue|distance.*)"
    r"|dist|km|miles|key|layer|season|episode|book|chapter|sign|directed|lat.*|lon.*"
)
_FILLER = re.compile(r"node|vertex|id|name")


@lru_cache(maxsize=1024, typed=True)
def key(name: Hashable) -> str:
    """Return a name without its letter case, spaces and punctuation.

    >>> key("Modularity Class") == key("modularity_class")
    True
    """
    return re.sub(r"[\W_]", "", str(name).casefold())


def is_heading(name: str) -> bool:
    """Tell whether a name is a common one for a column."""
    return key(name) in _HEADINGS


def first_called(names: Sequence[str], words: Iterable[str]) -> int | None:
    """Return the position of the name that matches the earliest of the words, if any does."""
    keys = [key(name) for name in names]
    return next((keys.index(word) for word in words if word in keys), None)


def end_columns(names: Sequence[str]) -> tuple[int | None, int | None]:
    """Return the columns whose names say that they are the sources and the targets.

    >>> end_columns(["ToNodeId", "FromNodeId"]), end_columns(["score", "gene_A", "gene_B"])
    ((1, 0), (1, 2))
    """
    keys = [key(name) for name in names]
    bare = [_FILLER.sub("", name) for name in keys]
    source, target = (
        first_called(keys if set(words) & set(keys) else bare, words)
        for words in (SOURCES, TARGETS)
    )
    # A start and an end may be times, so numbered twins such as node1 and node2 come first.
    if source is not None and target is not None and bare[source] != "start":
        return source, target
    named = [bare[k] for k in (source, target) if k is not None]
    if named in (["start"], ["end"], ["u"], ["v"]):
        source = target = None  # Alone, these words say too little.
    for i, name in enumerate(keys):
        for one, two, three in ("123", "abc", "ijk", "xyz"):
            stem = name.removesuffix(one)
            has_twin = 1 < len(stem) < len(name) and not stem[-1].isdigit() and stem + two in keys
            if has_twin and stem + three not in keys:
                return i, keys.index(stem + two)
    return source, target


def axis_columns(names: Sequence[str], pairs: Iterable[Sequence[str]] = AXES) -> list[list[int]]:
    """Return the pairs of columns that place things on a plane, the likeliest first."""
    found = ([first_called(names, [axis]) for axis in pair] for pair in pairs)
    return [[x, y] for x, y in found if x is not None and y is not None]


def is_id(name: str) -> bool:
    """Tell whether numbers under this name identify things, and measure nothing.

    >>> is_id("sensorID"), is_id("Station No."), is_id("humid")
    (True, True, False)
    """
    last = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)[-1:]
    endings = ("id", "no", "nr", "code", "zip", "fips", "station", "sensor")
    return key(name) in IDS + ROW_NUMBERS or (key(name) != "no" and key(*last or [""]) in endings)


def may_be_weight(name: str) -> bool:
    """Tell whether numbers under this name could measure how strong an edge is."""
    return key(name) not in TIMES + ROW_NUMBERS and not _NOT_A_WEIGHT.fullmatch(key(name))


def listed(names: Iterable[object]) -> str:
    """Return the first few names, for a message.

    >>> listed("abcdefgh")
    "'a', 'b', 'c', 'd', 'e', 'f' and 2 more"
    """
    shown = [repr(name[:60] if isinstance(name, str) else name) for name in names]
    more = f" and {len(shown) - 6:,} more" if len(shown) > 6 else ""
    return ", ".join(shown[:6]) + more or "none"
