"""Pajek networks. NetworkX loses the edges of list sections, and of all sections but one."""

import re
from typing import Any

from gsptutor.graph.checks import check_size
from gsptutor.graph.tables.cells import is_number
from gsptutor.graph.tables.network import Network, from_records
from gsptutor.io.files import File

#: The most vertices, since each gets a record whether or not the file lists it.
MAX_VERTICES = 1_000_000

_TOKEN = re.compile(r'"[^"]*"|\S+')
_SECTION = re.compile(r"^[ \t]*\*[ \t]*(\w+)(.*)", re.M)

_Edge = tuple[str, str, dict[str, Any]]


def read_pajek(file: File) -> Network:
    """Read a .net file, or a .paj project of one network, whose first partition is the classes."""
    nodes: dict[str, dict[str, Any]] = {}
    edges: list[_Edge] = []
    arrows: list[bool] = []
    previous, first_mode = "", 0
    for kind, sizes, rows in _sections(file.text):
        if kind == "vertices" and previous == "partition":
            for record, row in zip(nodes.values(), rows, strict=False):
                record.setdefault("partition", row[0])
        elif kind == "vertices" and previous not in ("vector", "permutation"):
            if nodes:
                raise ValueError("It holds several networks. Save one to a .net file.")
            nodes, first_mode = _vertices(sizes, rows), int(sizes[1]) if sizes[1:] else 0
        elif kind in ("arcs", "edges", "arcslist", "edgeslist", "matrix"):
            found = (
                _matrix(rows, len(nodes), first_mode) if kind == "matrix" else _listed(rows, kind)
            )
            one_way = kind.startswith("arcs")
            if kind == "matrix" and not first_mode:
                entries = {(a, b, float(record["weight"])) for a, b, record in found}
                one_way = entries != {(b, a, weight) for a, b, weight in entries}
                found = [edge for edge in found if one_way or int(edge[0]) <= int(edge[1])]
            edges += found
            arrows += [one_way] * len(found)
        previous = kind
    return from_records(file.reading, list(nodes.items()), edges, arrows)


def partition_table(text: str) -> str:
    """Return a .clu file, which gives the class of each vertex in turn, as a table of nodes."""
    rows = _sections(text)[-1][2]
    if any(len(row) > 1 for row in rows):
        raise ValueError("A node table from Pajek must be a partition: one class a line.")
    return "id,class\n" + "".join(f"{k},{row[0]}\n" for k, row in enumerate(rows, 1))


def _sections(text: str) -> list[tuple[str, list[str], list[list[str]]]]:
    """Return each section's kind, the numbers in its heading, and the tokens of its lines."""
    parts = _SECTION.split(re.sub(r"(?m)^[ \t]*[%#].*", "", text))[1:]
    return [
        (
            kind.casefold(),
            re.findall(r"\d+", heading),
            list(filter(None, map(_tokens, body.split("\n")))),
        )
        for kind, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def _tokens(line: str) -> list[str]:
    return _TOKEN.findall(line) if '"' in line else line.split()


def _vertices(sizes: list[str], rows: list[list[str]]) -> dict[str, dict[str, Any]]:
    count = int(sizes[0]) if sizes else len(rows)
    check_size(count, MAX_VERTICES, "Reading Pajek", "Save it as a list of edges.")
    first = 0 if rows and rows[0][0] == "0" else 1
    nodes: dict[str, dict[str, Any]] = {str(k + first): {} for k in range(count)}
    for number, *rest in rows:
        if (record := nodes.get(number.lstrip("0") or "0")) is None:
            raise ValueError(f"It declares {count:,} vertices, but lists the vertex {number!r}.")
        if rest:
            record["label"] = rest[0].strip('"')
        if len(rest) > 2 and is_number(rest[1]) and is_number(rest[2]):
            record["x"], record["y"] = rest[1], 1 - float(rest[2])  # Pajek's y runs downwards.
    return nodes


def _listed(rows: list[list[str]], kind: str) -> list[_Edge]:
    edges: list[_Edge] = []
    for row in rows:
        source, *rest = row[1:] if row[0].endswith(":") and row[1:] else row  # After its relation.
        if kind.endswith("list"):
            edges += [(source, target, {}) for target in rest]
        elif not rest:
            raise ValueError(f"The line {source!r} under *{kind} needs two vertices.")
        else:
            weighted = len(rest) > 1 and not rest[1][0].isalpha() and rest[1][0] != "["
            edges.append((source, rest[0], {"weight": rest[1]} if weighted else {}))
    return edges


def _matrix(rows: list[list[str]], count: int, first_mode: int) -> list[_Edge]:
    """Read a square matrix, or one from the first mode's vertices to the second's."""
    cells, width = [cell for row in rows for cell in row], count - first_mode
    if len(cells) != (first_mode or count) * width:
        raise ValueError(f"The *Matrix has {len(cells):,} cells, which does not fit its vertices.")
    return [
        (str(k // width + 1), str(k % width + first_mode + 1), {"weight": cell})
        for k, cell in enumerate(cells)
        if float(cell)
    ]
