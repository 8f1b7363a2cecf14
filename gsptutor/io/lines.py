"""The lines of a text file: their comments and their separator."""

import csv
import re

import clevercsv

from gsptutor.io.cells import FORMULA_ERROR

type Row = list[str]

# A comment, or a rule such as |---|---| under a header.
_COMMENT = re.compile(
    r"""^[ \t]*(?:(?:"?[#%](?![\w/])|//\s|```|"?sep=).*|(?=.*[-=]{3})[-=|+: ]{5,}$)""", re.M
)
_TRAILING_COMMENT = re.compile(r"[ \t]# [^\d\n\"][^\n\",;\t]*$", re.M)
_TAGGED = re.compile(rf"^(?!{FORMULA_ERROR.pattern})[#%].*", re.M)


def find_separator(lines: list[str]) -> str:
    """Return the mark between the cells of these lines, or a tab if each is one cell."""
    sample = "\n".join(_without_prose(line[:1000])[:200] for line in lines[-20:])
    dialect = clevercsv.Detector().detect(sample, delimiters="\t;|, ")
    if dialect is None:
        raise ValueError("Several marks could separate the cells. Name one with separator=.")
    return dialect.delimiter or "\t"


def _without_prose(line: str) -> str:
    """Drop the punctuation inside cells, which would pass for separators.

    >>> _without_prose('Li, Wu;New York;"a; b"')
    'LiWu;NewYork;a'
    """
    line = re.sub(r'"[^"]*"?', "a", line)
    if re.search(r"\w\t+\w", line):
        return re.sub("[;|, ]", "", line)
    if ";" in line:
        line = re.sub(r", |\|", "", line)
    return line.replace(" ", "") if re.search("[\t;|,]", line) else line


def split(line: str, separator: str, *, trim: bool = True) -> Row:
    """Return the cells of a line, by default only up to the last that is filled."""
    if separator == " ":
        line = line.replace("\t", " ").strip()
    cells = [
        c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]
    while trim and cells and not cells[-1]:
        cells.pop()
    return cells


def without_dialects(text: str) -> str:
    r"""Return the rows of KONECT and of ``networkx.write_edgelist`` as plain rows.

    >>> without_dialects("0 1\t2"), without_dialects("0 1 {'weight': 2}")
    ('0 1 2', '0 1 2')
    """
    top = text[:2000]
    if re.search(r"^% *(a?sym|bip) |^\d+ +\d+\t[\d\s.]*$", top, re.M):
        return text.replace("\t", " ")
    if not re.search(r"[ ,;\t]\{('.*)?\}$", top, re.M):
        return text
    if "'weight'" not in text:
        return re.sub(r"(?m)[ ,;\t]\{.*\}$", "", text)
    text = re.sub(r"(?m)\{.*'weight': (?:np\.\w+\()?([^,)}]+).*$", r"\1", text)
    return re.sub(r"(?m)\{.*\}$", "1", text)


def without_comments(text: str, mark: str | None) -> tuple[str, list[str]]:
    """Return the text with its comments blanked, and the comments.

    By default they start with # or %. But ``#python`` may be a hashtag, and so a name.
    """
    if mark is not None:
        pattern = re.compile(rf"^[ \t]*{re.escape(mark)}.*" if mark else "(?!)", re.M)
        return pattern.sub("", text), pattern.findall(text)
    # Comments mostly stand at the top: spare the rest of a long file the search.
    end = text.find("\n", max(1000, *map(text.rfind, "#%`=/")))
    top, rest = (text, "") if end < 0 else (text[:end], text[end:])
    comments = _COMMENT.findall(top)
    top = _TRAILING_COMMENT.sub("", _COMMENT.sub("", top))
    if (tagged := _TAGGED.findall(top)) and not re.search(r'[\t;|, ]"?#\w', top):
        others = (_TAGGED.sub("", top) + rest[:5000]).strip().splitlines()[:200]
        others = [line for line in others if line.strip()]
        if len(others) > 1 or len(others) >= len(tagged):
            separator = find_separator(others)
            width = len(split(others[-1], separator))
            first = (top + rest[:5000]).find(others[0])
            for line in _TAGGED.findall(top, max(first, 0)):
                if len(split(line, separator)) == width:
                    raise ValueError(
                        f"The line {line[:60]!r} could be a comment or a row."
                        f" Pass comment={line[0]!r} to skip such lines, or comment='' to read them."
                    )
            top, comments = _TAGGED.sub("", top), comments + tagged
    return text if len(top) + len(rest) == len(text) else top + rest, comments
