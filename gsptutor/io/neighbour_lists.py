"""Files in which a line gives a node and its neighbours: adjacency lists and Cytoscape's SIF."""

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import names_in
from gsptutor.graph.tables.headers import is_header, unsure_header
from gsptutor.graph.tables.network import Network, Record, from_records
from gsptutor.graph.tables.pattern import Pattern
from gsptutor.io.files import File
from gsptutor.io.text import find_separator, split, without_comments


def read_lists(file: File) -> Network:
    """Read lines such as ``a b c`` or ``a: b, c``, which join a to b and to c."""
    lines = _lines(file)
    has_colons = all(line.split()[0].endswith(":") for line in lines)
    sample = [max(lines, key=len).partition(":")[2].strip()] if has_colons else lines[:50]
    separator = file.reading.delimiter or find_separator(sample)
    if has_colons:
        lines = [line.replace(":", separator, 1) for line in lines]
    rows = list(filter(None, (list(filter(None, split(line, separator))) for line in lines)))
    heads = {row[0] for row in rows}
    rows = [row[:1] + [name for cell in row[1:] for name in names_in(cell, heads)] for row in rows]
    below = {name for row in rows[1:] for name in row}
    if (header := file.reading.header) is None:
        header = is_header(
            rows[0], rows[1:50], Pattern(rows[:50], file.reading), below.__contains__
        )
    if header is None:
        raise unsure_header(rows[0])
    return _joined(file, rows[header:])


def read_sif(file: File) -> Network:
    """Read lines of a node, a kind of interaction, and the nodes that it interacts with."""
    lines = _lines(file)[bool(file.reading.header) :]
    # The format's rule: names may hold spaces only if the file has tabs.
    separator = "\t" if any("\t" in line.strip() for line in lines) else None
    cells = [list(filter(None, map(str.strip, line.split(separator)))) for line in lines]
    for row in cells:
        if len(row) == 2:
            raise ValueError(f"The line {row} needs a node, an interaction and another node.")
    if cells and "interaction" in words.key("".join(cells[0][1:2])) and file.reading.header is None:
        has_header = sum(row[1:2] == cells[0][1:2] for row in cells) == 1 < len(cells)
        cells = cells[has_header:]
    return _joined(file, [row[:1] + row[2:] for row in cells])


def _lines(file: File) -> list[str]:
    text, _ = without_comments(
        file.text, "#" if file.reading.comment is None else file.reading.comment
    )
    if not (lines := [line for line in text.split("\n") if line.strip()]):
        raise ValueError("The file has no rows of data.")
    return lines


def _joined(file: File, cells: list[list[str]]) -> Network:
    file.reading.notes.append("Each line joins its first node to those that follow.")
    nodes = dict.fromkeys(name for row in cells for name in row)
    edges: list[tuple[str, str, Record]] = [(row[0], end, {}) for row in cells for end in row[1:]]
    return from_records(file.reading, [(name, {}) for name in nodes], edges, None)
