"""The sheets of an Excel workbook, each as if it were a file of text."""

import io
import re
import warnings
from dataclasses import replace

import pandas as pd

from gsptutor.io import words
from gsptutor.io.files import File, check_megabytes

#: The most megabytes of a workbook as it is saved, since its cells are slow to read.
MAX_WORKBOOK_MB = 10

EDGE_SHEETS = ("edges", "edgelist", "links")
NODE_SHEETS = ("nodes", "nodelist", "vertices")

_PROSE_SHEETS = ("readme", "notes", "info", "about", "metadata", "instructions", "description")


def read_sheets(file: File) -> dict[str, File]:
    """Return each sheet of a workbook that is not empty, as if it were a CSV file."""
    check_megabytes(len(file.data), MAX_WORKBOOK_MB)
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
            book = pd.read_excel(
                io.BytesIO(file.data), None, header=None, dtype=object, na_filter=False
            )
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise ValueError(f"The workbook is damaged ({error}). Save it again.") from None
    options = replace(file.options, separator="tab", encoding=None)
    sheets = {}
    for name, cells in book.items():
        # Only errors such as #DIV/0! are read as NaN.
        lines = ["\t".join(map(_quoted, row)) for row in cells.to_numpy(na_value="#ERROR").tolist()]
        if any(line.strip() for line in lines):
            sheets[name] = File(name, "\n".join(lines).encode(), options, file.notes)
    return sheets


def pick_sheet(sheets: dict[str, File], file: File, usual: tuple[str, ...] = ()) -> File:
    """Return the sheet asked for, else the only one, else one with a usual name."""
    names = list(sheets)
    if file.options.sheet is not None:
        found: int | None = words.find(file.options.sheet, names, "sheet")
    else:
        tables = [k for k, name in enumerate(names) if words.key(name) not in _PROSE_SHEETS]
        found = tables[0] if len(tables) == 1 else words.first_called(names, usual)
    if found is None:
        raise ValueError(f"Its sheets with data are: {words.listed(names)}. Name one with sheet=.")
    if len(names) > 1:
        file.notes.append(f"Read the sheet {names[found]!r}.")
    return sheets[names[found]]


def _quoted(cell: object) -> str:
    text = str(cell)
    return '"' + text.replace('"', '""') + '"' if re.search(r'["\t\n]', text) else text
