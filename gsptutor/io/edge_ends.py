"""Which two columns of a table hold the ends of its edges."""

from itertools import combinations

import numpy as np

from gsptutor.graph.neighbours import CLASS_NAMES
from gsptutor.io import words
from gsptutor.io.cells import names_in
from gsptutor.io.edge_columns import arrow_in
from gsptutor.io.table import Table

_OTHER_SHAPES = (
    "Name the ends with source= and target=, or pass format='matrix' for an adjacency table,"
    " format='lists' if a row lists a node's neighbours, or neighbours=6 for a table of points."
)


def find_ends(table: Table) -> tuple[int, int]:
    """Return the columns of the sources and of the targets."""
    options, names = table.file.options, table.names
    source, target = words.end_columns(table.header or [])
    if options.source is None and options.target is None:
        if options.format != "edges" and _lists_nominees(table):
            raise ValueError(
                "A row seems to list several neighbours. Pass format='lists' to join its first name"
                " to all the others, or name two columns with source= and target=."
            )
    else:
        source = None if options.source is None else table.find(options.source, "source")
        target = None if options.target is None else table.find(options.target, "target")
    if source is not None and target is not None and source != target:
        return source, target
    filled = [k for k in range(table.width) if not table.is_blank(k)]
    weight = options.weight
    taken = {source, target, None if weight in ("auto", None) else table.find(weight, "weight")}
    free = [k for k in filled if k not in taken and words.key(names[k]) not in words.WEIGHTS]
    free = [k for k in free if arrow_in(table, k) is None] if table.width > 2 else free
    wanted = (source is None) + (target is None)
    if len(free) > wanted:
        free = [k for k in free if words.key(names[k]) not in words.TIMES] or free
    if len(free) < wanted or not wanted:
        raise ValueError(
            f"An edge needs two ends, but the columns with values are"
            f" {words.listed(names[k] for k in filled)}. Check separator=. {_OTHER_SHAPES}"
        )
    if wanted == 2:
        return _unnamed_ends(table, free)
    named = source if target is None else target
    assert named is not None
    other = max(free, key=lambda k: (overlap(table, k, named), -abs(k - named)))
    return (named, other) if target is None else (other, named)


def _lists_nominees(table: Table) -> bool:
    """Tell a survey's Name, Friend 1, Friend 2, or its Name, Friends with several in a cell."""
    stems = [words.key(name).rstrip("0123456789") for name in table.header or []]
    if len(stems) < 2 or stems[0] in ("", "id", *words.NOMINEES):
        return False
    if stems[1] in words.NOMINEES and stems[2:3] == stems[1:2]:
        return True
    if table.cells[1].dtype.kind != "O" or not table.cells[0].head(200).is_unique:
        return False
    nodes = set(map(str, table.cells[0].head(5000)))
    lists = (names_in(str(cell), nodes) for cell in table.cells[1].head(200))
    return any(len(nodes.intersection(names)) > 1 for names in lists)


def _unnamed_ends(table: Table, free: list[int]) -> tuple[int, int]:
    """Return the first two free columns, unless the values show that they are not the ends."""
    pair, doubt = (free[0], free[1]), ""
    if len(free) > 2:
        shares = {(a, b): overlap(table, a, b) for a, b in combinations(free[:6], 2)}
        best = max(shares, key=shares.__getitem__)
        # In "1 likes 2", a few words stand between the ends.
        few = 2 * table.cells[free[1]].nunique() <= len(table)
        has_verb = best == (free[0], free[2]) and few and not table.is_numeric(free[1])
        if shares[best] and not shares[pair] and (has_verb or not table.is_numeric(best[0])):
            pair = best
        elif len(table) > 10 and (not shares[pair] or table.is_counter(free[0])):
            rivals = [other for other in shares if other != pair and shares[other] > 0.5]
            doubt = (
                f"{words.listed(table.names[k] for k in rivals[0])} share names" if rivals else ""
            )
    doubt = _doubt(table, pair, free) or doubt
    if doubt and table.file.options.format != "edges":
        raise ValueError(f"This may not be a list of edges: {doubt}. {_OTHER_SHAPES}")
    return pair


def _doubt(table: Table, pair: tuple[int, int], free: list[int]) -> str:
    """Return a sign that the table is something else than a list of edges, if there is one."""
    first, second = sample = [table.cells[k].head(200) for k in pair]
    numeric = sum(map(table.is_numeric, free[:10]))
    if any(c.dtype.kind == "f" and (c > np.floor(c)).mean() > 0.2 for c in sample):
        return "its first columns hold fractions, not names"
    if len(table) > 2 and first.equals(second):
        return f"{words.listed(table.names[k] for k in pair)} are the same in every row"
    if table.header is None and len(free) > 2 and table.file.options.weight is not None:
        if table.cells[free[-1]].hasnans:
            return "the rows differ in length (weight=None reads only their first two cells)"
        if len(free[:10]) - numeric > 3:
            return "it has many columns of words, and no header"
    if len(free) > 4 and numeric == len(free[:10]):
        return f"it has {len(free)} columns of numbers"
    if table.width > 2 < len(table) and {*first.tolist(), *second.tolist()} <= {0, 1}:
        return "its first columns of numbers hold only 0 and 1"
    if table.header and len(table) > 2 and first.is_unique:
        if len(free) > 2 and not table.is_numeric(free[2]) and overlap(table, *free[:3:2]) > 0.3:
            return "more than two columns name nodes"
        is_id = second.is_unique or words.key(table.names[pair[0]]) in words.IDS
        if words.key(table.names[pair[1]]) in CLASS_NAMES or (is_id and not overlap(table, *pair)):
            return "each row has a name of its own, as in a table of nodes"
    return ""


def overlap(table: Table, one: int, other: int) -> float:
    """Return the share of their values that two columns have in common, as two ends would."""
    a, b = (set(table.cells[k].head(5000).dropna().tolist()) for k in (one, other))
    if table.cells[one].dtype.kind == "O" or table.cells[other].dtype.kind == "O":
        a, b = ({str(value).strip() for value in values} for values in (a, b))
    return len(a & b) / max(len(a), len(b), 1)
