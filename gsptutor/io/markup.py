"""GraphML, GEXF and GML.

The two XML formats are taken straight from ElementTree. NetworkX refuses valid files that mix
directed and undirected edges, and silently loses default weights and edges that share an id.
"""

import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from gsptutor.graph.tables.network import Network, from_records
from gsptutor.io.files import File


def read_graphml(file: File) -> Network:
    """Read GraphML, including the labels and places that yEd draws."""
    root, graph = _parse(file)
    declared = {
        kind: _declared(
            [key for key in root.iter("key") if key.get("for", "all") in (kind, "all")], "attr.name"
        )
        for kind in ("node", "edge")
    }

    def record(element: Element) -> dict[str, Any]:
        names, defaults = declared[element.tag]
        values = dict(defaults)
        for data in element.findall("data"):
            if not len(data):
                values[names.get(data.get("key"), data.get("key", ""))] = data.text
            elif element.tag == "node":
                if (box := data.find(".//Geometry")) is not None:  # yEd's y runs downwards.
                    values |= {"x": box.get("x"), "y": -float(box.get("y", 0))}
                if label := data.findtext(".//NodeLabel", "").strip():
                    values["label"] = label
        return values

    if graph.find(".//hyperedge") is not None:
        raise ValueError("It has hyperedges, and a graph's edges join two nodes each.")
    edges = list(graph.iter("edge"))
    default = {"directed": "true", "undirected": "false"}.get(graph.get("edgedefault", ""))
    arrows = [edge.get("directed", default) for edge in edges]
    ends = [(edge.get("source"), edge.get("target"), record(edge)) for edge in edges]
    # A node that holds a graph is a box around other nodes, unless an edge ends on it.
    used = {end for edge in ends for end in edge[:2]}
    nodes = [n for n in graph.iter("node") if n.get("id") in used or n.find("graph") is None]
    return from_records(
        file.reading,
        [(node.get("id"), record(node)) for node in nodes],
        ends,
        [arrow in ("true", "1") for arrow in arrows] if any(arrows) else None,
    )


def read_gexf(file: File) -> Network:
    """Read any version of Gephi's GEXF. A dynamic graph gives all the edges it ever has."""
    _, graph = _parse(file)
    declared = {
        kind: _declared(graph.findall(f"attributes[@class='{kind}']/attribute"), "title")
        for kind in ("node", "edge")
    }

    def record(element: Element, own: str) -> dict[str, Any]:
        names, defaults = declared[element.tag]
        values = dict(defaults)
        if own in element.attrib:
            values[own] = element.get(own)
        if len(element):
            seen: dict[str, Any] = {}
            for item in element.findall("attvalues/attvalue"):
                key = item.get("for", item.get("id", ""))
                name, value = names.get(key, key), item.get("value")
                if seen.setdefault(name, value) != value:
                    seen[name] = "changing over time"
            values |= seen | _point(element.find("position"))
        return values

    edges, default = list(graph.iter("edge")), graph.get("defaultedgetype", "undirected")
    return from_records(
        file.reading,
        [(node.get("id"), record(node, "label")) for node in graph.iter("node")],
        [(edge.get("source"), edge.get("target"), record(edge, "weight")) for edge in edges],
        [edge.get("type", default).casefold() == "directed" for edge in edges],
    )


def read_gml(file: File) -> Network:
    """Read GML, allowing repeated edges whether or not the file declares them."""
    import networkx as nx

    text = re.sub(r"(?m)^\s*#.*", "", file.text) if "#" in file.text else file.text
    text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    # NetworkX would take 1e-05 for the number 1 and an attribute e, and refuses a leading _.
    text = re.sub(r"(?m)([ \t]-?\d+)([eE][-+]?\d+\s*(\]|$))", r"\1.\2", text)
    # It knows infinity and NaN only in capitals, and igraph writes Inf and NaN.
    text = re.sub(
        r'(?i)"[^"]*"|(?<=\s)([-+]?inf|nan)(?=\s*\]|\s+[a-z_])',
        lambda found: found[0].upper() if found[1] else found[0],
        text,
    )
    text = re.sub(r"(?m)^([ \t]*)_+", r"\1", text) if "_" in text else text
    try:
        graph = nx.parse_gml(text, label="id")
    except (nx.NetworkXError, AttributeError, IndexError, TypeError) as error:
        raise ValueError(f"This breaks the rules of GML: {error}.") from None
    nodes = [
        (node, {**_drawn(record.pop("graphics", None)), **record})
        for node, record in graph.nodes(data=True)
    ]
    return from_records(file.reading, nodes, list(graph.edges(data=True)), graph.is_directed())


def _parse(file: File) -> tuple[Element, Element]:
    """Return the root and the graph, without the namespaces that differ between versions."""
    try:  # XML declares its own encoding, which the parser reads from the bytes.
        root = ElementTree.fromstring((file.text if file.reading.encoding else file.data).lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ValueError(
            f"The XML is broken, cut short, or needs its encoding named with encoding=: {error}."
        ) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if len(graphs := root.findall("graph")) != 1:
        raise ValueError(f"It holds {len(graphs)} graphs. Save one graph to a file.")
    return root, graphs[0]


def _declared(keys: list[Element], title: str) -> tuple[dict[Any, str], dict[str, Any]]:
    """Return the names of the attributes by id, and their default values by name."""
    names = {key.get("id"): key.get(title) or key.get("id", "") for key in keys}
    defaults = {names[key.get("id")]: text for key in keys if (text := key.findtext("default"))}
    return names, defaults


def _point(element: Element | None) -> dict[str, Any]:
    return _drawn(None if element is None else element.attrib)


def _drawn(graphics: Any) -> dict[str, Any]:
    return {axis: graphics.get(axis) for axis in "xy"} if isinstance(graphics, dict) else {}
