"""The lines of a text file: their comments and their separator."""

import csv
import re
from statistics import mode
from typing import TypeAlias

Row: TypeAlias = list[str]

_SEPARATORS = "\t;|, "
# Quoted text, plain text, and KONECT's rows, which mix spaces and tabs.
_NOT_A_MARK = re.compile(r'^\d+ +\d+\t[\d\s.]*$|"[^"]*"|[^\t;|,"]+|"')
_COMMENT = re.compile(r"""^[ \t]*(?:"?[#%](?![\w/])|//\s|```|"?sep=).*""", re.M)
_TRAILING_COMMENT = re.compile(r"[ \t]# [^\d\n\"][^\n\",;\t]*$", re.M)
_TAGGED = re.compile(r"^[#%](?!N/A|ERROR|NAME\?|[A-Z/0]+!).*", re.M)


def find_separator(lines: list[str]) -> str:
    """Return the separator of the plainest typical line, so that titles and names have no say."""
    shapes = [_NOT_A_MARK.sub("", line.rstrip("\t ")) for line in reversed(lines)]
    typical = mode(shapes)
    alike = [s for s in shapes if s and s == "".join(mark for mark in typical if mark in s)]
    plainest = min(alike, key=lambda shape: (len(set(shape)), -len(shape)), default="")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    return sniffer.sniff(f"a{plainest} b", _SEPARATORS).delimiter


def split(line: str, separator: str) -> Row:
    """Return the cells of a line, up to the last that is filled."""
    if separator == " ":
        line = line.replace("\t", " ").strip()
    cells = [
        c.strip() for c in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def without_comments(text: str, mark: str | None) -> tuple[str, list[str]]:
    """Return the text with its comments blanked, and the comments.

    By default they start with # or %. But ``#python`` may be a hashtag, and so a name.
    """
    if mark is not None:
        pattern = re.compile(rf"^[ \t]*{re.escape(mark)}.*" if mark else "(?!)", re.M)
        return pattern.sub("", text), pattern.findall(text)
    # Comments mostly stand at the top: spare the rest of a long file the search.
    end = text.find("\n", max(map(text.rfind, "#%`=/")) + 1)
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
    return top + rest, comments
