"""``read_graph``: from a file of any format to a ``Graph``."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gsptutor.graph.checks import choose
from gsptutor.graph.core import Graph
from gsptutor.graph.neighbours import neighbour_graph
from gsptutor.graph.tables import words
from gsptutor.graph.tables.attributes import node_points, node_truth
from gsptutor.graph.tables.edges import read_network
from gsptutor.graph.tables.network import Network
from gsptutor.graph.tables.points import read_points
from gsptutor.graph.tables.reading import Reading
from gsptutor.graph.tables.weights import projection, weight_matrix
from gsptutor.io.files import MAX_STRUCTURED_MB, File, Source, check_megabytes, opened
from gsptutor.io.markup import read_gexf, read_gml, read_graphml
from gsptutor.io.matrices import read_matlab, read_matrix_market
from gsptutor.io.neighbour_lists import read_lists, read_sif
from gsptutor.io.node_link import read_json
from gsptutor.io.nodes import join_table, node_names
from gsptutor.io.pajek import partition_table, read_pajek
from gsptutor.io.sources import EDGE_SHEETS, NODE_SHEETS, sheet_of, table_in
from gsptutor.io.text import text_table

#: The reader of each format, by the name that ``format=`` takes. Tables need none of their own.
READERS: dict[str, Callable[[File], Network] | None] = {
    **dict.fromkeys(["table", "xlsx", "edges", "matrix", "two-mode"]),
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


def read_graph(path: Source, *, node_table: Source | None = None, **keywords: Any) -> Graph:
    r"""Read a graph from a file or a DataFrame. Its summary says how that was understood.

    The file may be an edge list or an adjacency table (text or xlsx), GraphML, GEXF, GML, Pajek,
    Matrix Market, .mat, node-link JSON or SIF, compressed or not. Where it is ambiguous, the error
    names the keyword that settles it. Columns go by name, or by position counting from 0.

    Parameters
    ----------
    path
        The file, or a DataFrame.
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
    project
        ``"rows"`` or ``"columns"`` of a two-mode table, or ``"source"`` or ``"target"`` of its
        edges: keep that kind of node, joined by what they share.
    format
        A table's shape (``"edges"``, ``"matrix"``, ``"two-mode"``, ``"lists"``) or a format's name.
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
    return graph_from(path, Reading.of(keywords), node_table)


def graph_from(source: Source, reading: Reading, node_table: Source | None = None) -> Graph:
    """Do the work of ``read_graph``, and leave the decisions in ``reading``."""
    with opened(source, reading) as file:
        if reading.neighbours is not None:
            if node_table is not None:
                raise ValueError("neighbours= needs one table, of points, and no node_table=.")
            points, truth, nodes = read_points(table_in(file))
            g = neighbour_graph(points, reading.neighbours, truth=truth, nodes=nodes)
            return Graph(g, name=file.name, notes=[*reading.notes, *g.notes])
        network = _network_in(file)
        names = _named(network, file, node_table)
        weights, directed = weight_matrix(network, names, reading)
        reading.chosen["directed"] = directed
        if reading.project:
            (weights, kept), directed = projection(network, weights, reading), False
            names = [names[i] for i in kept]
            network.attributes = {k: [v[i] for i in kept] for k, v in network.attributes.items()}
        return Graph(
            weights,
            nodes=names,
            directed=directed,
            weight=None if reading.weight is None else "weight",
            truth=node_truth(network.attributes, reading),
            positions=node_points(network.attributes, reading),
            name=file.name,
            notes=reading.notes,
        )


def _network_in(file: File) -> Network:
    kind = file.reading.format or file.format
    if (reader := choose(kind, "format", READERS)) is None:
        return read_network(table_in(file, EDGE_SHEETS))
    if file.frame is not None:
        raise ValueError(f"format={kind!r} is for files. Save the DataFrame as one.")
    if reader not in (read_matrix_market, read_matlab):
        check_megabytes(len(file.data), MAX_STRUCTURED_MB)
    return reader(sheet_of(file, EDGE_SHEETS) if file.is_workbook else file)


def _named(network: Network, file: File, table: Source | None) -> list[Any]:
    """Return the nodes' names, once any table of nodes is joined to the network."""
    reading = file.reading
    sheets = list(file.sheets) if file.is_workbook else []
    sheet = words.first_called(sheets, NODE_SHEETS)
    if table is None and (sheet is None or reading.chosen.get("sheet") in (None, sheets[sheet])):
        return node_names(network, reading) if file.frame is None else list(network.ids)
    # The keywords are about the graph's own file. But names= may be a column of the table.
    plain = Reading(decimal=reading.decimal, encoding=reading.encoding)
    plain.notes, plain.tables = reading.notes, reading.tables
    names = node_names(network, plain)
    known = {*map(str, names), *map(str, network.ids)}
    if table is not None:
        with opened(table, plain) as other:
            if other.format == "pajek":
                other = File(other.name, partition_table(other.text).encode(), plain)
            join_table(network, names, table_in(other, NODE_SHEETS, known))
    elif sheet is not None:
        join_table(network, names, text_table(file.sheets[sheets[sheet]], plain, known, "\t"))
    return names if reading.names is None else node_names(replace(network, ids=names), reading)
