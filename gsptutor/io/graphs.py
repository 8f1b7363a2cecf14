"""``read_graph``: from a file of any format to a ``Graph``."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from gsptutor.graph.checks import choose, suggestion
from gsptutor.graph.core import Graph
from gsptutor.io import words
from gsptutor.io.adjacency import read_adjacency
from gsptutor.io.attributes import node_points, node_truth
from gsptutor.io.delimited import read_table
from gsptutor.io.edge_lists import read_edges
from gsptutor.io.files import MAX_STRUCTURED_MB, File, FilePath, check_megabytes, opened
from gsptutor.io.markup import read_gexf, read_gml, read_graphml
from gsptutor.io.matrices import read_matlab, read_matrix_market
from gsptutor.io.neighbour_lists import read_lists, read_sif
from gsptutor.io.network import Network
from gsptutor.io.node_link import read_json
from gsptutor.io.nodes import join_table, node_names
from gsptutor.io.options import Options
from gsptutor.io.pajek import partition_table, read_pajek
from gsptutor.io.points import read_points
from gsptutor.io.weights import weight_matrix
from gsptutor.io.workbooks import EDGE_SHEETS, NODE_SHEETS, pick_sheet, read_sheets


def _read_rows(file: File) -> Network:
    table, options = read_table(file), file.options
    lists_edges = options.format == "edges" or (options.source, options.target) != (None, None)
    return (None if lists_edges else read_adjacency(table)) or read_edges(table)


#: The reader of each format, by the name that ``format=`` takes.
READERS: dict[str, Callable[[File], Network]] = {
    **dict.fromkeys(["table", "edges", "matrix"], _read_rows),
    "lists": read_lists,
    "sif": read_sif,
    "graphml": read_graphml,
    "gexf": read_gexf,
    "gml": read_gml,
    "json": read_json,
    "pajek": read_pajek,
    "mtx": read_matrix_market,
    "mat": read_matlab,
}


def read_graph(path: FilePath, *, node_table: FilePath | None = None, **keywords: Any) -> Graph:
    r"""Read a graph from a file. Its summary says how the file was understood.

    The file may be an edge list or an adjacency table (text or xlsx), GraphML, GEXF, GML, Pajek,
    Matrix Market, .mat, node-link JSON or SIF, compressed or not. Where it is ambiguous, the error
    names the keyword that settles it. Columns go by name, or by position counting from 0.

    Parameters
    ----------
    path
        The file.
    node_table
        A table with one node a row, which may give classes, positions and nodes without edges.
    source, target
        The columns that hold the ends of each edge.
    weight
        The column, attribute or MATLAB variable that holds the weights. ``None`` ignores them.
    negative
        ``"absolute"`` or ``"drop"``: what to do with negative weights.
    directed
        By default, what the file says. A list of edges that does not say is undirected.
    names, truth, positions
        The columns or attributes that hold the nodes' names, classes and places (``"x,y"``).
    neighbours
        Read one point a row, and join each to this many of its nearest.
    format
        ``"edges"``, ``"matrix"`` or ``"lists"`` for the shape of a table, or a format's name.
    header, separator, decimal, comment, encoding, sheet
        Whether the first row names the columns; the marks between cells, before decimals and
        before comments; the text's encoding; a workbook's sheet.

    Examples
    --------
    >>> path = getfixture("tmp_path") / "friends.csv"
    >>> _ = path.write_text("From;To;Weight\nAna;007;1,5\n007;NA;2")
    >>> read_graph(path)
    Graph 'friends.csv': 3 nodes, 2 edges, undirected, weighted, connected
      Edges: 'From' to 'To'.
      Weights: 'Weight'.
      Undirected, since the file does not say; see directed=.
    """
    known = [field.name for field in fields(Options)]
    for keyword in keywords.keys() - known:
        hint = suggestion(keyword, known)
        raise TypeError(f"No keyword {keyword!r}.{hint} The keywords: {', '.join(known)}.")
    options = Options(**keywords)
    with opened(path, options) as file:
        if options.neighbours is not None:
            if file.format not in ("table", "xlsx") or node_table is not None:
                raise ValueError("neighbours= needs one table, of points, and no node_table=.")
            return read_points(read_table(file))
        title, node_sheet = file.name, None
        if file.data.startswith(b"PK\3\4"):
            sheets = read_sheets(file)
            file = pick_sheet(sheets, file, EDGE_SHEETS)
            if (found := words.first_called(list(sheets), NODE_SHEETS)) is not None:
                node_sheet = list(sheets.values())[found]
        reader = choose(options.format or file.format, "format", READERS)
        if reader not in (_read_rows, read_matrix_market, read_matlab):
            check_megabytes(len(file.data), MAX_STRUCTURED_MB)
        network = reader(file)
        return _assemble(network, file, title, node_table, node_sheet)


def _assemble(
    network: Network, file: File, title: str, node_table: FilePath | None, node_sheet: File | None
) -> Graph:
    options = file.options
    plain = Options(decimal=options.decimal, encoding=options.encoding)
    has_table = node_table is not None or node_sheet not in (None, file)
    # With a table, names= may be one of its columns, so it applies once that is joined.
    names = node_names(network, replace(file, options=plain) if has_table else file)
    known = {*map(str, names), *map(str, network.ids)} if has_table else set()
    if node_table is not None:
        with opened(node_table, plain) as other:
            if other.format == "pajek":
                other.text = partition_table(other.text)
            join_table(network, names, read_table(other, known), file)
    elif node_sheet is not None and has_table:
        node_sheet.options = replace(plain, separator="tab", encoding=None)
        join_table(network, names, read_table(node_sheet, known), file)
    if has_table and options.names is not None:
        names = node_names(replace(network, ids=names), file)
    weights, directed = weight_matrix(network, names, file)
    is_numbered = isinstance(network.ids, range) and names == list(
        network.ids
    )  # A range is quicker.
    return Graph(
        weights,
        nodes=network.ids if is_numbered else names,
        directed=directed,
        weight=None if options.weight is None else "weight",
        truth=node_truth(network.attributes, file),
        positions=node_points(network.attributes, file),
        name=title,
        notes=file.notes,
    )
