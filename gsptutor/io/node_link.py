"""JSON with a list of nodes and a list of links: NetworkX, D3, vis.js, Cytoscape, Graphology."""

import json
from typing import Any
from unicodedata import normalize

import numpy as np

from gsptutor.graph.tables import words
from gsptutor.graph.tables.network import Network, from_matrix, from_records
from gsptutor.io.files import File

_SHAPE = '{"nodes": [{"id": "a"}, ...], "links": [{"source": "a", "target": "b"}, ...]}'


def read_json(file: File) -> Network:
    """Read node-link JSON, whose links name their ends by id or by place in the list of nodes."""
    try:
        document = _unwrapped(json.loads(file.text))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"The JSON is broken or cut short: {error}.") from None
    links = document.get("links", document.get("edges"))
    if _is_matrix(links) and len(document) == 1:
        return from_matrix(np.array(links, dtype=float), range(len(links or ())))
    listed = document.get("nodes", document.get("vertices", []))
    if isinstance(listed, dict):
        listed = [{**_flat(node), "id": name} for name, node in listed.items()]
    if not isinstance(links, list) or not isinstance(listed, list):
        raise ValueError(f"JSON needs this shape: {_SHAPE}. Its keys are {words.listed(document)}.")
    nodes = [_flat(node) for node in listed]
    edges = _edges(file, [_link(link) for link in links])
    ends = {end for edge in edges for end in edge[:2]}
    named = [key for key in ("id", "key", "name", "label") if all(key in node for node in nodes)]
    choices = [[_name(node[key]) for node in nodes] for key in named]
    places = [str(place) for place in range(len(nodes))]
    ids = next((ids for ids in [*choices, places] if ends <= set(ids)), [*choices, places][0])
    if ids is places:
        file.reading.notes.append("The links give their ends as places in the list of nodes.")
    for node, name in zip(nodes, ids, strict=True):
        if "id" in node and _name(node["id"]) != name:
            node.setdefault("name", node["id"])
    options = _flat(document.get("options"))
    directed = document.get(
        "directed", {"directed": True, "undirected": False}.get(options.get("type", ""))
    )
    arrows = directed if isinstance(directed, bool) else None
    return from_records(file.reading, list(zip(ids, nodes, strict=True)), edges, arrows)


def _unwrapped(document: Any) -> dict[str, Any]:
    """Return the part that holds the nodes and links, with its keys in lower case."""
    if isinstance(document, list):
        items = [_flat(item) for item in document]
        if any("source" in item for item in items) and not all("source" in item for item in items):
            # Cytoscape puts nodes and edges in one list.
            nodes = [item for item in items if "source" not in item]
            return {"nodes": nodes, "links": [item for item in items if "source" in item]}
        return {"links": document}
    parts = (
        {key.casefold(): value for key, value in document.items()}
        if isinstance(document, dict)
        else {}
    )
    for wrapper in ("elements", "graph", "data"):
        if not parts.keys() & {"links", "edges", "nodes"} and wrapper in parts:
            return _unwrapped(parts[wrapper])
    return parts


def _is_matrix(rows: Any) -> bool:
    """Tell a square of numbers from as many links as each has items."""
    if not isinstance(rows, list) or not all(
        isinstance(r, list) and len(r) == len(rows) for r in rows
    ):
        return False
    numeric = all(isinstance(cell, int | float) for row in rows for cell in row)
    return numeric and (len(rows) > 3 or (len(rows) > 1 and not np.diagonal(rows).any()))


def _flat(item: Any) -> dict[str, Any]:
    """Return an item's attributes, wherever its writer nests them. A bare value is an id."""
    if not isinstance(item, dict):
        return {"id": item}
    for nest in ("data", "attributes", "metadata", "position"):
        if isinstance(item.get(nest), dict):
            item = {**item, **item[nest]}
    return dict(item)


def _link(link: Any) -> dict[str, Any]:
    if not isinstance(link, list):
        return _flat(link)
    if len(link) not in (2, 3):
        raise ValueError(f"JSON needs this shape: {_SHAPE}.")
    rest = {"weight": link[2]} if link[2:] and not isinstance(link[2], dict) else dict(*link[2:])
    return {"source": link[0], "target": link[1], **rest}


def _edges(file: File, links: list[dict[str, Any]]) -> list[tuple[str, str, dict[str, Any]]]:
    if not links:
        return []
    keys = list(links[0])
    source, target = (
        guess if (asked := file.reading.asked(role, keys)) is None else asked
        for role, guess in zip(("source", "target"), words.end_columns(keys), strict=True)
    )
    if source is None or target is None:
        raise ValueError(f"The links have {words.listed(keys)}. Name the ends: source=, target=.")
    file.reading.chosen |= {"source": keys[source], "target": keys[target]}
    edges = []
    for number, link in enumerate(links, 1):
        one, other = link.pop(keys[source], None), link.pop(keys[target], None)
        if one is None or other is None:
            raise ValueError(f"Link {number:,} lacks its {keys[source]!r} or {keys[target]!r}.")
        edges.append((_name(one), _name(other), link))
    return edges


def _name(value: Any) -> str:
    """Return an id as text. After a simulation, D3 leaves the whole node in its place."""
    name = value.get("id", value.get("name")) if isinstance(value, dict) else value
    return str(name).removesuffix(".0") if isinstance(name, float) else normalize("NFC", str(name))
