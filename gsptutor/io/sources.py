"""The table in a text file, a workbook or a DataFrame."""

import re
from collections.abc import Collection

from gsptutor.graph.tables import words
from gsptutor.graph.tables.frames import frame_table
from gsptutor.graph.tables.table import Table
from gsptutor.io.files import File
from gsptutor.io.text import text_table

EDGE_SHEETS = ("edges", "edgelist", "links")
NODE_SHEETS = ("nodes", "nodelist", "vertices")

_PROSE_SHEETS = re.compile(r"readme|notes|info|about|metadata.*|instructions|description|contents")


def table_in(file: File, usual: tuple[str, ...] = (), nodes: Collection[str] = ()) -> Table:
    """Return the table in a file. A workbook may have it in a sheet with one of the usual names."""
    if file.frame is not None:
        return frame_table(file.frame, file.reading, nodes)
    if file.is_workbook:
        return text_table(sheet_of(file, usual).text, file.reading, nodes, "\t")
    if file.format != "table" and not file.reading.format:
        raise ValueError(f"This needs a table, in CSV, text or xlsx, not a {file.format} file.")
    return text_table(file.text, file.reading, nodes)


def sheet_of(file: File, usual: tuple[str, ...]) -> File:
    """Return the sheet asked for, else the only one with data, else one with a usual name."""
    names = list(file.sheets)
    if (found := file.reading.asked("sheet", names)) is None:
        tables = [k for k, name in enumerate(names) if not _PROSE_SHEETS.fullmatch(words.key(name))]
        found = tables[0] if len(tables) == 1 else words.first_called(names, usual)
    if found is None:
        raise ValueError(f"Its sheets with data are: {words.listed(names)}. Name one with sheet=.")
    if len(names) > 1:
        file.reading.assign("sheet", names[found], "Sheet")
    sheet = File(names[found], b"", file.reading)
    sheet.text = file.sheets[sheet.name]
    return sheet
