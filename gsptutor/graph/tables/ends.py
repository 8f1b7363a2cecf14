"""Which two columns of a table hold the ends of its edges."""

from itertools import combinations

from gsptutor.graph.tables import words
from gsptutor.graph.tables.cells import is_date, names_in
from gsptutor.graph.tables.table import Table

#: Whether the mark between two names, as in ``a -> b``, gives the edge a direction.
ARROWS = {"->": True, "-->": True, "→": True, "-": False, "--": False, "<->": False}

_OTHER_SHAPES = (
    "Name the ends with source= and target=, or pass format='matrix' for an adjacency table,"
    " format='two-mode' if the rows and the columns are two kinds of node, format='lists' if a row"
    " lists a node's neighbours, or neighbours=6 for a table of points."
)


def find_ends(table: Table) -> tuple[int, int]:
    """Return the columns of the sources and of the targets."""
    reading, names = table.reading, table.names
    source, target, weight = (reading.asked(role, names) for role in ("source", "target", "weight"))
    if source is None and target is None:
        if reading.format != "edges" and _lists_nominees(table):
            raise ValueError(
                "A row seems to list several neighbours. Pass format='lists' to join its first name"
                " to all the others, or name two columns with source= and target=."
            )
        source, target = words.end_columns(table.header or [])
    if source is not None and target is not None and source != target:
        return source, target
    free = [
        k
        for k in table.filled
        if k not in (source, target, weight)
        and words.key(names[k]) not in words.WEIGHTS
        and not ARROWS.keys() >= set(table.text(k, 20))
    ]
    wanted = (source is None) + (target is None)
    if len(free) > wanted:
        times = [k for k in free if words.key(names[k]) in words.TIMES + words.ROW_NUMBERS]
        free = [
            k for k in free if k not in times and not all(map(is_date, table.text(k, 200)))
        ] or free
    if len(free) < wanted or not wanted:
        raise ValueError(
            f"An edge needs two ends, but the columns with values are"
            f" {words.listed(names[k] for k in table.filled)}. Check separator=. {_OTHER_SHAPES}"
        )
    if (named := target if source is None else source) is None:
        return _unnamed_ends(table, free)
    other = max(free, key=lambda k: (table.overlap(k, named), -abs(k - named)))
    return (named, other) if target is None else (other, named)


def _lists_nominees(table: Table) -> bool:
    """Tell a survey's Name, Friend 1, Friend 2, or its Name, Friends with several in a cell."""
    stems = [words.key(name).rstrip("0123456789") for name in table.header or []]
    if len(stems) < 2 or stems[0] in ("", "id", *words.NOMINEES):
        return False
    if stems[1] in words.NOMINEES and stems[2:3] == stems[1:2]:
        return True
    nodes = set(table.text(0, 5000))
    lists = (names_in(cell, nodes) for cell in table.text(1, 200))
    return any(len(nodes.intersection(names)) > 1 for names in lists) and table.is_distinct(0)


def _unnamed_ends(table: Table, free: list[int]) -> tuple[int, int]:
    """Return the first two free columns, unless the values show that they are not the ends."""
    pair = free[0], free[1]
    shares = {(a, b): table.overlap(a, b) for a, b in combinations(free[:6], 2)}
    best, doubt = next(p for p in shares if 2 * shares[p] >= max(shares.values())), ""
    # In "1 likes 2", a few words stand between the ends.
    has_verb = best[0] == free[0] and table.is_numeric(best[1]) and not table.is_numeric(free[1])
    has_verb = has_verb and 2 * len(set(table.text(free[1]))) <= len(table)
    if shares[best] and not shares[pair] and (has_verb or not table.is_numeric(best[0])):
        pair = best
    elif len(table) > 10 and (not shares[pair] or table.is_counter(free[0])):
        for rival in (other for other in shares if other != pair and shares[other] > 0.5):
            doubt = f"{words.listed(table.names[k] for k in rival)} share names"
    # Whoever passes a DataFrame of two columns as a graph means them as the ends.
    is_meant = table.reading.format == "edges" or (not table.separator and len(free) == 2)
    if not is_meant and (doubt := _doubt(table, pair, free) or doubt):
        raise ValueError(f"This may not be a list of edges: {doubt}. {_OTHER_SHAPES}")
    return pair


def _doubt(table: Table, pair: tuple[int, int], free: list[int]) -> str:
    """Return a sign that the table is something else than a list of edges, if there is one."""
    first, second = (table.text(k, 200) for k in pair)
    numeric = sum(map(table.is_numeric, free[:10]))
    if any(map(table.has_fractions, pair)):
        return "its first columns hold fractions, not names"
    if words.axis_columns(table.names) and table.is_distinct(table.filled[0]):
        return "its rows have coordinates"
    if len(table) > 2 and first == second:
        return f"{words.listed(table.names[k] for k in pair)} are the same in every row"
    if table.header is None and len(free) > 2 and table.reading.weight is not None:
        if table.blanks(free[-1]).any():
            return "the rows differ in length. With weight=None, only two cells of each are read"
        if len(free[:10]) - numeric > 3:
            return "it has many columns of words, and no header"
    if len(free) > 4 and numeric >= len(free[:10]) - (not table.is_numeric(free[0])):
        return f"it has {sum(map(table.is_numeric, free))} columns of numbers"
    if len(table.filled) > 2 < len(table) and {*first, *second} <= {"0", "1"}:
        return "its first columns of numbers hold only 0 and 1"
    if table.header and len(table) > 2 and len(set(first)) == len(first):
        if len(free) > 2 and not table.is_numeric(free[2]) and table.overlap(*free[:3:2]) > 0.3:
            return "more than two columns name nodes"
        is_id = len(set(second)) == len(second) or words.is_id(table.names[pair[0]])
        is_id = is_id or table.is_numeric(pair[0]) < table.is_numeric(pair[1])
        is_id = is_id and table.overlap(*pair) < 0.1
        if is_id or words.key(table.names[pair[1]]) in words.CLASSES:
            return "each row has a name of its own, as in a table of nodes"
    return ""
