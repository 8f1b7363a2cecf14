"""Where a table begins below its titles, and whether its first row names the columns."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from statistics import mode

from gsptutor.io import words
from gsptutor.io.cells import is_number, is_word, mostly_numbers
from gsptutor.io.files import File
from gsptutor.io.lines import Row


def count_titles(rows: list[Row], separator: str, after_blanks: list[int]) -> int:
    """Return how many of these rows, none of them blank, stand above the table."""
    body = rows[len(rows) // 2 :]
    width, widest = mode(map(len, body)), max(map(len, body))
    # With spaces between the cells, a title such as "links from A to B" has cells too.
    loose = separator == " "
    for i, row in enumerate(rows[:20]):
        if not (loose and len(row) > widest) and _names_the_ends(row, rows[i + 1 :]):
            return i
    numeric = _numeric_columns(body)
    fits = [len(row) >= width and not _clashes(row, numeric) for row in rows]
    for i in after_blanks:
        # Details of an export, then a blank line, then a header.
        if (
            len(rows[i]) == width
            and not fits[i]
            and any(fits[i + 1 : i + 2])
            and 3 * sum(fits[:i]) <= i
        ):
            return i
    counts = Counter(cell for row in rows for cell in set(row))
    for i, row in enumerate(rows[:-1]):
        clashes, below = _clashes(row, numeric), rows[i + 1]
        filled, recurring = sum(map(bool, row)), sum(counts[cell] > 1 for cell in row if cell)
        if not row[0] and filled == len(row) - 1 == width - 1 > 1 and below[0]:
            is_title = False  # A header with a blank corner.
        elif len(row) > widest and loose:
            is_title = clashes or not (recurring or all(map(is_number, row)))
        elif filled >= width:
            # Of two rows of words above numbers, the first is a title if it reads like one.
            reads_so = loose or width == 1 or ":" in row[0] or words.is_heading(below[0])
            is_title = clashes and _clashes(below, numeric) and reads_so
        elif filled >= (width / 2 if len(row) == width else width - 1) and not _clashes(
            below, numeric
        ):
            # A header may leave the row names unnamed, and a row may lack its last cell.
            is_title = width == 2 and len(row) == 1 and not (recurring or row[0][0].isdigit())
            is_title |= width == 2 and len(row) == 1 and row[0].isdigit() and i == 0
        else:
            is_title = clashes or filled < 2 or not (recurring or all(map(is_number, row)))
        if not is_title:
            return i
    return len(rows) - 1


def has_header(
    rows: list[Row], recurs: Callable[[str], bool], names: Collection[str], file: File
) -> bool:
    """Tell whether the first row names the columns, or ask if nothing shows it.

    ``recurs`` tells whether a cell comes again further down, and ``names`` are known to be nodes.
    """
    answer = file.options.header
    if answer is None and (answer := _is_header(rows[0], rows[1:], recurs, names)) is None:
        raise ValueError(
            f"The row {words.listed(rows[0])} could name the columns or be data."
            " Pass header=True or header=False."
        )
    return answer


def _is_header(
    row: Row, body: list[Row], recurs: Callable[[str], bool], names: Collection[str]
) -> bool | None:
    numeric, numbers = _numeric_columns(body), sum(map(is_number, row))
    known = any(words.is_heading(cell) for cell in row)
    if _names_the_ends(row, body):
        return True
    if not row[0] and all(row[1:]):  # A blank corner, unless a weighted edge lacks its first end.
        is_edge = len(row) == 3 and is_number(row[2])
        return not is_edge or row[1:] in (["0", "1"], [r[0] for r in body])
    if len(row) > 2 and [(r[0], len(r) - 1) for r in body[:2]] == [(c, len(row)) for c in row[:2]]:
        return True  # A matrix from R, which leaves out the corner.
    counts_from = [n for n in (0, 1) if row == [str(k + n) for k in range(len(row))]]
    if counts_from and len(row) > 4 and {len(r) for r in body} == {len(row)}:
        return True  # A matrix under the numbers of its columns.
    if counts_from == [0] and len(row) > 1 and body:  # How pandas heads unnamed columns.
        if not {0, 1} & numeric:
            return True
        fractions = len(row) == 3 and all("." in r[-1] for r in body)
        if len(body) > 3 and (fractions or not any(map(recurs, row[:2]))):
            return None
    if row[0][:1].isdigit() or row[0] in names or not any(map(is_word, row)):
        return False
    if _clashes(row, numeric) and known:
        return True
    if is_word(row[0]) and recurs(row[0]):
        return False
    if _clashes(row, numeric):
        return not numbers or len(row) > 3
    if numbers or not body or any(recurs(cell) for cell in row if cell):
        return False
    if known or names:
        return True
    below = {cell for r in body for cell in r}
    stem = re.escape(row[0][:-1])
    if re.match(f"{stem}1,{stem}2", ",".join(row)):  # V1, V2 are R's columns, or two of V1 ... V9.
        return not any(re.fullmatch(rf"{stem}\d+", cell) for cell in below)
    # Codes such as A or n7 are data if those below are spelled alike.
    are_codes = all(len(cell) < 2 or re.search(r"\d", cell) for cell in row)
    if are_codes and set(map(_spelling, row)) & set(map(_spelling, below)):
        return False
    return True if max(map(len, row)) == 1 else None


def _spelling(cell: str) -> str:
    """Return the pattern of a name: ``Aa`` for Ana, ``a9`` for node12, and ``A`` for B."""
    return re.sub(r"\d+", "9", re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", cell)))


def is_units(body: list[Row]) -> bool:
    """Tell whether the first row below a header holds units, such as ``(s), (m)``."""
    if len(body) < 2 or re.search(r"\b\d", " ".join(body[0])) or not _numeric_columns(body[1:]):
        return False
    return (not body[0][0] and bool(body[1][0])) or all(cell[:1] in "([" for cell in body[0])


def _names_the_ends(row: Row, body: list[Row]) -> bool:
    """Tell a header such as ``gene1, gene2`` from an edge between two of gene1, gene2, gene3."""
    if not 1 < len(row) < 100 or not any(map(is_word, row)):
        return False
    source, target = words.end_columns(row)
    if source is None or target is None:
        return False
    one, other = row[source], row[target]
    if one[:-1].casefold() != other[:-1].casefold():
        return True
    stem = one[:-1] or "?"
    kin = any(cell.startswith(stem) for below in body if below != row for cell in below)
    return _clashes(row, _numeric_columns(body)) or not (kin or len(one) < 2 or not body)


def _numeric_columns(rows: list[Row]) -> set[int]:
    width = min(max(map(len, rows), default=0), 12)
    return {k for k in range(width) if mostly_numbers([r[k] for r in rows[:12] if k < len(r)])}


def _clashes(row: Row, numeric: set[int]) -> bool:
    """Tell whether a row has a word where the others have numbers."""
    return any(is_word(row[k]) for k in numeric if k < len(row))
