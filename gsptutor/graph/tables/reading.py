"""One reading of a file or a DataFrame: what the user said, and what was decided."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from gsptutor.graph.checks import choose, suggestion
from gsptutor.graph.tables import words

if TYPE_CHECKING:
    from gsptutor.graph.tables.table import Table

#: A column's name, in any letter case, or its position, counting from 0.
type Column = str | int


@dataclass
class Reading:
    """The keywords, which ``read_graph`` and ``read_series`` describe, and the decisions made."""

    # For graphs.
    format: str | None = None
    source: Column | None = None
    target: Column | None = None
    weight: Column | None = "auto"
    negative: str | None = None
    directed: bool | None = None
    names: Column | None = None
    truth: Column | None = "auto"
    positions: str | None = "auto"
    neighbours: int | None = None
    project: str | None = None
    # For series.
    column: Column | None = None
    time: Column | None = "auto"
    where: str | None = None
    missing: float | str | None = "auto"
    # For both.
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    comment: str | None = None
    encoding: str | None = None
    sheet: Column | None = None

    #: Whether a series is read, and not a graph.
    is_series: bool = field(default=False, init=False)
    #: Sentences for the summary.
    notes: list[str] = field(default_factory=list, init=False)
    #: For a form to show: the tables, the names that each keyword could take, and the one taken.
    tables: list[Table] = field(default_factory=list, init=False)
    choices: dict[str, Sequence[str]] = field(default_factory=dict, init=False)
    chosen: dict[str, Any] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        for name in ("directed", "header"):
            if not isinstance(value := getattr(self, name), bool | None):
                raise TypeError(f"{name} must be True or False, not {value!r}.")
        for name in ("positions", "where", "separator", "comment", "encoding"):
            if not isinstance(value := getattr(self, name), str | None):
                raise TypeError(f"{name} must be text, not {value!r}.")
        if self.negative is not None:
            choose(self.negative, "negative", dict.fromkeys(["absolute", "drop"]))
        if self.project is not None:
            choose(self.project, "project", dict.fromkeys(["rows", "columns", "source", "target"]))
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"Unknown encoding {self.encoding!r}. Try 'cp1252'.") from None
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.delimiter is not None and not (
            len(self.delimiter) == 1 and self.delimiter.isascii()
        ):
            raise ValueError(f"separator must be one character of ASCII, not {self.separator!r}.")

    @classmethod
    def of(cls, keywords: dict[str, Any], *, series: bool = False) -> Reading:
        """Return the reading for the keywords of a graph, or of a series."""
        every = [item.name for item in fields(cls) if item.init]
        own = every[every.index("column") : every.index("header")]
        known = every[every.index("column") :] if series else [k for k in every if k not in own]
        for keyword in keywords.keys() - known:
            hint = suggestion(keyword, known)
            raise TypeError(f"No keyword {keyword!r}.{hint} The keywords: {', '.join(known)}.")
        return cls(**keywords)

    @property
    def delimiter(self) -> str | None:
        """The separator as a character, since a tab or a space is hard to type in a text box."""
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(self.separator or "", self.separator)

    def asked(self, keyword: str, names: Sequence[str]) -> int | None:
        """Return the position among ``names`` that a keyword asks for, if it asks for one."""
        self.choices.setdefault(keyword, names)
        wanted = getattr(self, keyword)
        if wanted is None or wanted == "auto":
            return None
        return self.find(wanted, names, keyword)

    def assign(self, keyword: str, name: str, role: str) -> None:
        """Record that a column or an attribute has a role."""
        self.chosen[keyword] = name
        self.notes.append(f"{role}: {name!r}.")

    @staticmethod
    def find(wanted: Column, names: Sequence[str], keyword: str) -> int:
        """Return the position of a name in any letter case, or the position given."""
        if (text := str(wanted)) in names and not (isinstance(wanted, int) and wanted < len(names)):
            return names.index(text)
        found = words.first_called(names, [words.key(text)])
        if found is not None and words.key(text) and isinstance(wanted, str):
            return found
        if text.isdecimal() and int(text) < len(names):
            return int(text)
        raise ValueError(
            f"{keyword}={wanted!r} is not there.{suggestion(wanted, names)}"
            f" It has {words.listed(names)}."
        )
