"""Pictures of graphs: a value or a class on each node."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np

from gsptutor.graph.core import Graph, as_graph
from gsptutor.graph.types import Floats, GraphLike, Ints, Node
from gsptutor.graph.values import (
    distinct_classes,
    is_by_name,
    node_classes,
    node_indices,
    node_values,
)
from gsptutor.pictures import scales
from gsptutor.pictures.drawing import drawing_of
from gsptutor.pictures.marks import Key, Mark, Panel
from gsptutor.pictures.picture import Picture
from gsptutor.pictures.style import GREY, PAPER, RED, class_look
from gsptutor.pictures.words import short

if TYPE_CHECKING:
    from matplotlib.axes import Axes

#: The room for a legend of classes, in characters, of which each key's marker takes four.
_LEGEND_ROOM = 100
_MOST_PANELS = 16


def draw(
    g: GraphLike,
    values: Any = None,
    *,
    marked: Any = (),
    limits: scales.Limits = None,
    log: bool = False,
    title: str = "",
    label: str = "",
    tags: Mapping[Node, Any] | None = None,
    path: Sequence[Node] = (),
    ax: Axes | None = None,
) -> Picture:
    """Draw a graph, with its nodes coloured by a signal.

    Parameters
    ----------
    values
        One value per node, as an array, a mapping or a Series. A node with NaN or with no value
        is hollow. A mapping from titles to such values, or an array with several columns, makes
        several panels on one colour scale.
    marked
        Nodes to ring.
    limits, log
        The colour scale's (low, high), and whether it is logarithmic. By default it fits the
        values, and diverges only if their signs do. In a live figure it then holds still until
        the values leave it; with ``"follow"`` it fits each picture anew.
    title, label
        What to write above a single panel, and beside the colour bar.
    tags, path
        Text to write above some nodes; a walk to trace.
    ax
        Matplotlib axes on which to draw the one panel.

    Examples
    --------
    >>> gt.draw(nx.path_graph(3), {"degree": [1, 2, 1]}, marked=[1])
    degree: A graph of 3 nodes and 2 edges.
    """
    graph = as_graph(g)
    signals: dict[str, Floats] = {}
    for heading, signal in _by_title(graph, values, title).items():
        rows = node_values(
            graph,
            {} if signal is None else signal,
            heading or "values",
            default=np.nan,
            infinite=True,
        )
        columns = (
            {f"{heading} {k}".strip(): x for k, x in enumerate(rows.T)} if rows.ndim > 1 else {}
        )
        signals |= columns or {heading: rows}
    if len(signals) > _MOST_PANELS:
        raise ValueError(
            f"A picture takes {_MOST_PANELS} signals, not {len(signals)}. Choose some."
        )
    scale = scales.colours(label, *signals.values(), limits=limits, log=log)
    panels = [
        _coloured(graph, {"values": signal}, title=heading, scale=scale, bar=False)
        for heading, signal in signals.items()
    ]
    panels[-1] = replace(panels[-1], bar=not np.isnan([*signals.values()]).all())
    return Picture(tuple(panels)).over(*_overlays(graph, marked, tags, path)).on(ax)


def draw_classes(
    g: GraphLike,
    classes: Any,
    *,
    marked: Any = (),
    order: Iterable[Hashable] = (),
    title: str = "",
    tags: Mapping[Node, Any] | None = None,
    ax: Axes | None = None,
) -> Picture:
    """Draw a graph with a colour and a shape for each class, and a key.

    Parameters
    ----------
    classes
        Each node's class, as a mapping, an array or a ``Classification``. A node with no class is
        hollow. A mapping from titles to such classes makes several panels.
    order
        The classes that get the first colours, so that they keep them as others come and go. By
        default, the graph's true classes.
    marked, title, tags, ax
        As for ``draw``.

    Examples
    --------
    >>> picture = gt.draw_classes(nx.path_graph(3), {0: "a", 2: "b"})
    >>> [key.text for key in picture.panels[0].legend]
    ['a', 'b', 'no class']
    """
    graph = as_graph(g)
    known = {
        heading: node_classes(graph, getattr(each, "predicted", each), heading or "classes")
        for heading, each in _by_title(graph, classes, title).items()
        for each in [{} if each is None else each]
    }
    present = distinct_classes(name for each in known.values() for name in each.values())
    first = list(order) or distinct_classes(graph.truth.values())
    # True classes that have nothing to do with those drawn would only crowd the key.
    first = first if order or not present or set(first) & set(present) else []
    place = {name: c for c, name in enumerate(dict.fromkeys([*first, *present]))}
    panels = []
    for heading, each in known.items():
        assigned = np.array([place[each[node]] if node in each else -1 for node in graph.nodes])
        panels.append(class_panel(graph, assigned, list(place), heading))
    return Picture(tuple(panels)).over(*_overlays(graph, marked, tags, ())).on(ax)


def class_panel(
    graph: Graph, assigned: Ints, classes: Sequence[Hashable], title: str, nothing: str = "no class"
) -> Panel:
    """Draw classes that are given by their places in a list, with -1 for none."""
    looks = [class_look(position) for position in range(len(classes))]
    ends = accumulate(len(short(name)) + 4 for name in classes)
    legend = [
        Key(short(name), colour, "dot", shape)
        for name, (colour, shape), end in zip(classes, looks, ends, strict=True)
        if end <= _LEGEND_ROOM
    ]
    if len(classes) > len(legend):
        legend.append(Key(f"and {len(classes) - len(legend)} more", GREY, "dot"))
    if (assigned < 0).any():
        legend.append(Key(nothing, GREY, "ring"))
    colouring = {
        "codes": (assigned + 1).astype(np.min_scalar_type(len(classes))),
        "palette": (PAPER, *(colour for colour, _ in looks)),
        "shapes": (0, *(shape for _, shape in looks)),
        "notes": (nothing, *(f"class {name}" for name in classes)),
    }
    return _coloured(graph, colouring, title=title, legend=tuple(legend))


def _coloured(graph: Graph, colouring: dict[str, Any], **fields: Any) -> Panel:
    blank = drawing_of(graph).blank
    edges, nodes, *others = blank.marks
    return replace(blank, marks=(edges, replace(nodes, **colouring), *others), **fields)


def _by_title(graph: Graph, values: Any, title: str) -> dict[str, Any]:
    """Tell a mapping from titles, which holds arrays or mappings, from one from nodes."""
    if hasattr(values, "columns"):
        values = {column: values[column] for column in values.columns}
    pairs = values.items() if isinstance(values, Mapping) else ()
    if any(_is_whole_signal(each) or (each is None and key not in graph) for key, each in pairs):
        return {str(heading): each for heading, each in values.items()}
    return {str(title): values}


def _is_whole_signal(value: Any) -> bool:
    is_array = isinstance(value, list | range) or getattr(value, "ndim", 0) > 0
    return is_array or is_by_name(value) or hasattr(value, "predicted")


def _overlays(
    graph: Graph, marked: Any, tags: Mapping[Node, Any] | None, path: Sequence[Node]
) -> list[Mark | None]:
    drawing = drawing_of(graph)
    texts = [str(text) for text in (tags or {}).values()]
    return [
        drawing.trail(node_indices(graph, list(path)), RED) if len(path) else None,
        drawing.rings(node_indices(graph, [] if marked is None else marked)),
        drawing.tags(node_indices(graph, tags), texts) if tags else None,
    ]
