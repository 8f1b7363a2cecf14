"""From a path to bytes, to text, and to the name of a format."""

import bz2
import csv
import gzip
import io
import lzma
import os
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from bs4.dammit import UnicodeDammit

from gsptutor.graph.checks import TooLargeError, check_size, suggestion
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.words import listed

type Source = str | os.PathLike[str] | pd.DataFrame | pd.Series

#: The most megabytes, once unpacked, of a table and of a format with a structure of its own.
MAX_TABLE_MB, MAX_STRUCTURED_MB = 100, 25
#: The most that bzip2 and xz, which are slow, may unpack to.
MAX_SLOWLY_PACKED_MB = 5
#: The most megabytes of a workbook as it is saved, since its cells are slow to read.
MAX_WORKBOOK_MB = 10

_COMPRESSED: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
# A file's first lines say more about its format than its name does.
_OPENINGS = {
    "graphml": r"<(\w+:)?graphml[\s>]",
    "gexf": r"<gexf[\s>]",
    "mtx": r"\A\s*%+ ?MatrixMarket",
    "pajek": r"^[ \t]*\*vertices\s+\d",
    "json": r"""\A\s*(\{\s*["}]|\[\s*[\[{])""",
    "gml": r"(^|\"\s)\s*graph\s*\[\s*(#|\w+\s*[^\s=])",
}
_ENDINGS = {
    **{name: name for name in ("graphml", "gexf", "gml", "json", "sif")},
    "adjlist": "lists",
}
_FOREIGN = {
    "a web page, not the file that it shows: download the raw file": r"<!doctype html|<html[\s>]",
    "a Git LFS pointer: download the file that it stands for": r"\Aversion https://git-lfs",
    "NetworkX's multiline adjacency list": r"^\S+ \d+\n\S+ \{.*\}$",
    "Graphviz DOT": r"^\s*(strict +)?(di)?graph\b[^\n,;]*\s*\{",
    "UCINET DL": r"\A\s*dl\s+n\w*\s*=",
    "GDF or VNA": r"\A\s*(nodedef>|\*node data)",
    "DIMACS": r"^p \w+ \d+ \d+ *$",
}
_FOREIGN_ENDINGS = ("tgf", "lgl", "metis", "nwb", "gw", "tlp", "g6", "s6", "rtf", "yaml", "yml")


class MissingFileError(FileNotFoundError, ValueError):
    """The path leads to no file."""


@dataclass
class File:
    """A user's file, unpacked, or a DataFrame in its place, and how it is being read."""

    name: str
    data: bytes
    reading: Reading
    frame: pd.DataFrame | pd.Series | None = None

    @cached_property
    def text(self) -> str:
        """The text, with one kind of line end and one way to write each accent."""
        encodings = [self.reading.encoding] if self.reading.encoding else ["utf-8", "windows-1252"]
        decoded = UnicodeDammit(self.data, user_encodings=encodings)
        text = decoded.unicode_markup or ""
        if "\0" in text[:2000]:
            raise ValueError(
                "This is not plain text. Save it as CSV, xlsx or GraphML, or name its encoding=."
            )
        if not text.isascii() and not str(decoded.original_encoding).startswith("utf"):
            self.reading.notes.append(
                f"Text read as {decoded.original_encoding}; encoding= changes that."
            )
        return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))

    @property
    def is_workbook(self) -> bool:
        """Whether this is an xlsx file, since any other archive has been unpacked."""
        return self.data.startswith(b"PK\3\4")

    @cached_property
    def sheets(self) -> dict[str, str]:
        """Each sheet of a workbook that is not empty, as text with tabs between the cells."""
        check_megabytes(len(self.data), MAX_WORKBOOK_MB)
        try:
            with warnings.catch_warnings(action="ignore"):  # They are about styles.
                book = pd.read_excel(
                    io.BytesIO(self.data), None, header=None, dtype=object, na_filter=False
                )
        except Exception as error:  # A damaged workbook can raise nearly anything.
            raise ValueError(f"The workbook is damaged ({error}). Save it again.") from None
        return {  # Only errors such as #DIV/0! are read as NaN.
            name: cells.to_csv(
                sep="\t", header=False, index=False, na_rep="#ERROR", lineterminator="\n"
            )
            for name, cells in book.items()
            if cells.size
        }

    @cached_property
    def format(self) -> str:
        """The name of the format. Any text that is nothing else is a ``table``."""
        if self.frame is not None:
            return "table"
        ending = self.name.casefold().rpartition(".")[2]
        if self.data.startswith(b"MATLAB") or (ending == "mat" and b"\0" in self.data[:20]):
            return "mat"
        if self.is_workbook:
            return "xlsx"
        if self.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise ValueError("Excel's old .xls format is not read. Save it as xlsx or CSV.")
        if re.match(rb"\x80[\2-\5]", self.data) or ending in ("pkl", "pickle", "gpickle"):
            raise ValueError(
                "This is a pickle, which can run any code, so it is never opened. If you trust it,"
                " load it yourself and pass the result to gt.Graph."
            )
        opening = self.text[: 100_000 if ending in ("net", "paj") else 2000] if self.data else ""
        if not opening.strip():
            raise ValueError("The file is empty.")
        for name, pattern in _OPENINGS.items():
            if re.search(pattern, opening, re.I | re.M):
                return name
        for what, pattern in _FOREIGN.items():
            if re.search(pattern, opening[:600], re.I | re.M):
                raise ValueError(f"This is {what}. An edge list in CSV, or GraphML, can be read.")
        if ending in _ENDINGS:
            return _ENDINGS[ending]
        if opening.lstrip().startswith("<?xml"):
            raise ValueError("This is XML, but not GraphML or GEXF. Export it as one of those.")
        if ending in _FOREIGN_ENDINGS:
            raise ValueError(f"A .{ending} file is not read. Save it as CSV or GraphML.")
        return "table"


@contextmanager
def opened(path: Source, reading: Reading) -> Iterator[File]:
    """Give the file at a path, and put its name before any complaint about its contents."""
    if isinstance(path, pd.DataFrame | pd.Series):
        yield File("", b"", reading, path)
        return
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Pass the path of a file, not a {type(path).__name__}.")
    path = Path(path).expanduser()
    if not path.is_file():
        nearby = [p.name for p in path.parent.glob("*") if p.is_file()]
        raise MissingFileError(f"There is no file {str(path)!r}.{suggestion(path.name, nearby)}")
    try:
        yield File(*_unpacked(path), reading)
    except (ValueError, csv.Error) as error:
        kind = TooLargeError if isinstance(error, TooLargeError) else ValueError
        raise kind(f"{path.name}: {error}") from None


def check_megabytes(size: int, limit: int) -> None:
    """Refuse a file that would not be read in 2 GB."""
    remedy = "Load it as a sparse matrix yourself, and pass that to gt.Graph."
    check_size(-(-size // 10**6), limit, "Reading this kind of file", remedy, unit="MB")


def _unpacked(path: Path) -> tuple[str, bytes]:
    """Return the name and the bytes of a file, or of the one file that it holds."""
    check_megabytes(path.stat().st_size, MAX_TABLE_MB)
    name, data = path.name, path.read_bytes()
    try:
        for magic, unpack in _COMPRESSED.items():
            if re.match(magic, data):
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
                limit = MAX_TABLE_MB if unpack is gzip.open else MAX_SLOWLY_PACKED_MB
                data = unpack(io.BytesIO(data)).read(limit * 10**6 + 1)
                if len(data) > limit * 10**6:
                    raise TooLargeError(
                        f"It unpacks to over {limit} MB. Unpack it yourself or, past"
                        f" {MAX_TABLE_MB} MB, load it as a sparse matrix and pass that to gt.Graph."
                    )
        if data.startswith(b"PK\3\4"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            check_megabytes(sum(part.file_size for part in archive.infolist()), MAX_TABLE_MB)
            if any(part.endswith(".npy") for part in archive.namelist()):
                call = "scipy.sparse.load_npz(path)"
                if "format.npy" not in archive.namelist():
                    call = f"numpy.load(path)[{archive.namelist()[0].removesuffix('.npy')!r}]"
                raise ValueError(f"This is an archive of arrays. Open it with gt.Graph({call}).")
            if "xl/workbook.xml" not in archive.namelist():
                extras = re.compile(r"__MACOSX|readme|metadata|/$", re.I)
                parts = [part for part in archive.namelist() if not extras.search(part)]
                if len(parts) != 1:
                    raise ValueError(f"The archive holds {listed(parts)}. Unpack the one to read.")
                name, data = parts[0], archive.read(parts[0])
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as why:
        raise ValueError(f"It cannot be unpacked ({why}). Download or save it again.") from None
    if data[257:262] == b"ustar":
        raise ValueError("This is a tar archive. Unpack it, and pass the file to read.")
    return name, data
