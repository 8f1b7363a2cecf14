"""The menus that stand for a reader's keywords, and all else that the upload panel shows."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gsptutor.graph.tables.reading import Reading

type Keywords = dict[str, Any]

#: The most entries of a menu, and the most rows and columns of a table, that are shown.
MAX_ENTRIES, MAX_ROWS, MAX_COLUMNS = 500, 4, 14

# The menus of columns: each keyword's label, and what its None is called.
_ROLES = {
    "sheet": ("Sheet", ""),
    "source": ("From", ""),
    "target": ("To", ""),
    "weight": ("Weight", "none"),
    "truth": ("Class", "none"),
    "where": ("Rows of", ""),
    "column": ("Series", ""),
    "time": ("Time", "the rows' order"),
}
_SHAPES: dict[str, Keywords] = {
    "an edge a row": {"format": "edges"},
    "an adjacency table": {"format": "matrix"},
    "two kinds of node": {"format": "two-mode"},
    "lists of neighbours": {"format": "lists"},
    "points, joined to their nearest": {"neighbours": 6},
}
# The other menus, which are shown once the reader has asked about their keyword.
_QUESTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "directed": ("Edges", {"undirected": False, "directed": True}),
    "project": ("Keep", {"both kinds": None, "the rows": "rows", "the columns": "columns"}),
    "header": ("First row", {"names the columns": True, "is data": False}),
    "negative": ("Negative weights", {"take their size": "absolute", "leave out": "drop"}),
    "decimal": ("Decimal mark", {"point": ".", "comma": ","}),
    "separator": ("Separator", {"comma": ",", "semicolon": ";", "tab": "tab", "space": "space"}),
    "comment": ("Comments", {"start with #": "#", "start with %": "%", "none": ""}),
}


@dataclass
class Menu:
    """Entries that each stand for some keywords."""

    label: str
    entries: dict[str, Keywords]
    #: The keywords in force, as the user or the reader chose them.
    current: Keywords
    #: Whether the reader's question is about this menu.
    is_asked: bool

    @property
    def shown(self) -> str | None:
        """The entry that is in force, if any is."""
        return next(
            (e for e, own in self.entries.items() if own.items() <= self.current.items()), None
        )

    def applied(self, entry: str, chosen: Keywords) -> Keywords:
        """Return the user's keywords once an entry is picked."""
        picked = self.entries.get(entry, {})
        if picked.keys() & {"format", "neighbours", "sheet"}:  # The columns' roles start afresh.
            chosen = {key: value for key, value in chosen.items() if key in ("sheet", "header")}
        if picked.keys() & {"source", "target"}:  # The other end stays, or the two change places.
            ((end, name),) = picked.items()
            other = "target" if end == "source" else "source"
            kept = self.current.get(end if self.current.get(other) == name else other)
            picked = picked | ({} if kept is None else {other: kept})
        return chosen | picked


def menus_for(reading: Reading, chosen: Keywords, error: str, *, series: bool) -> dict[str, Menu]:
    """Return the menus that suit a file, filled with the reader's guesses."""
    asked = set(re.findall(r"(\w+)=", error))
    current = {} if error else {"weight": None, "truth": None, "time": None, "project": None}
    current = current | reading.chosen | chosen
    menus = {}

    def add(key: str, label: str, values: dict[str, Any]) -> None:
        menus[key] = Menu(label, {e: {key: v} for e, v in values.items()}, current, key in asked)

    if not series and ("format" in current or "neighbours" in current or "format" in asked):
        menus["format"] = Menu("The file holds", _SHAPES, current, "format" in asked)
    for key, (label, none) in _ROLES.items():
        names = list(reading.choices.get(key, ()))[:MAX_ENTRIES]
        if len(names) > (key == "sheet"):
            # The entry for None comes in brackets, since a column may have any name.
            values: dict[str, Any] = {f"({none})": None} if none else {}
            add(key, label, values | {name or "(unnamed)": name for name in names})
    usual = {
        "directed": "source" in menus and not error,
        "project": current.get("format") == "two-mode",
    }
    for key, (label, values) in _QUESTIONS.items():
        if key in asked or key in chosen or usual.get(key):
            add(key, label, values)
    code = re.search(r"missing=(-?[\d.]+\d|-?\d)", error)
    if code or "missing" in chosen:
        number = float(code[1]) if code else chosen["missing"]
        gap = {} if number is None else {f"{number:g}": number}
        add("missing", "A gap is marked by", gap | {"no number": None})
    return menus


def form(
    reading: Reading, names: list[str], menus: dict[str, Menu], value: Any, error: str
) -> dict[str, Any]:
    """Return what the panel shows, as plain data."""
    roles = {name: _ROLES[key][0] for key, name in reading.chosen.items() if key in _ROLES}
    titles = names[-len(reading.tables) :]  # A graph in GraphML, say, has only its node table.
    tables = [
        {
            "name": name,
            "header": table.names[:MAX_COLUMNS],
            "roles": [roles.get(heading, "") for heading in table.names[:MAX_COLUMNS]],
            "rows": [[c[:40] for c in row[:MAX_COLUMNS]] for row in table[:MAX_ROWS].text_rows()],
            "size": f"{len(table):,} × {len(table.columns):,}",
        }
        for name, table in zip(titles, reading.tables, strict=False)
    ]
    if any(menu.is_asked for menu in menus.values()):  # The menus stand in for the keywords.
        sentences = [part for part in re.split(r"(?<=\.) (?=[A-Z])", error) if "=" not in part]
        error = " ".join([*(sentences or [error]), "Choose in the marked menus."])
    return {
        "tables": tables,
        "nodeTable": "".join(names[1:]),
        "menus": [
            {"key": key, "entries": list(m.entries), "shown": m.shown}
            | {"label": m.label, "asked": m.is_asked}
            for key, m in menus.items()
        ],
        "message": error,
        "summary": "" if value is None else repr(value),
    }
