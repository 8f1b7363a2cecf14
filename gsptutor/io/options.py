"""The keywords that override what the readers would decide."""

import codecs
from dataclasses import dataclass

from gsptutor.graph.checks import choose

#: A column's name, in any letter case, or its position, counting from 0.
type Column = str | int


@dataclass(frozen=True)
class Options:
    """What the user said about a file. ``read_graph`` describes each field."""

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
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    comment: str | None = None
    encoding: str | None = None
    sheet: Column | None = None

    def __post_init__(self) -> None:
        for name in ("directed", "header"):
            if not isinstance(value := getattr(self, name), bool | None):
                raise TypeError(f"{name} must be True or False, not {value!r}.")
        for name in ("positions", "separator", "comment", "encoding"):
            if not isinstance(value := getattr(self, name), str | None):
                raise TypeError(f"{name} must be text, not {value!r}.")
        if self.negative is not None:
            choose(self.negative, "negative", dict.fromkeys(["absolute", "drop"]))
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"Unknown encoding {self.encoding!r}. Try 'cp1252'.") from None
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if self.delimiter is not None and len(self.delimiter) != 1:
            raise ValueError(f"separator must be one character, not {self.separator!r}.")

    @property
    def delimiter(self) -> str | None:
        """The separator as a character, since a tab or a space is hard to type in a text box."""
        return {"tab": "\t", "\\t": "\t", "space": " "}.get(self.separator or "", self.separator)
