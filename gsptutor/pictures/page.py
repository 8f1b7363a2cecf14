"""Pictures as HTML that needs no kernel and no network."""

import base64
import html
import json
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gsptutor.pictures.wire import Frame, patch, script
from gsptutor.store import write_whole


class Film(NamedTuple):
    """The frame that a page opens on, and one for each choice of its controls."""

    opening: Frame
    frames: Sequence[Frame] = ()
    #: For each control, from the one that changes slowest in ``frames``: its name, its stops'
    #: keys, and the stop that it opens at.
    dials: Sequence[tuple[str, Sequence[Any], int]] = ()


def encoded(film: Film) -> str:
    """Return a film as text. Base64 also keeps users' words from being read as markup."""
    places: dict[bytes, tuple[int, int]] = {}
    arrays = bytearray()

    def place(content: bytes) -> tuple[int, int]:
        if content not in places:  # An array that many frames share is stored once.
            places[content] = len(arrays), len(arrays) + len(content)
            arrays.extend(content)
        return places[content]

    patches = [patch(None, film.opening), *(patch(film.opening, frame) for frame in film.frames)]
    text = json.dumps({"patches": patches, "dials": film.dials}, default=place).encode()
    return " ".join(base64.b64encode(zlib.compress(part)).decode() for part in (text, arrays))


def fragment(film: Film) -> str:
    """Return the elements that show a film. A page of several needs the script only once."""
    return (
        f'<gsp-figure class="gsp-export" data-film="{encoded(film)}"></gsp-figure>'
        f'<script data-gsp-shared type="module">{script("page.js")}</script>'
    )


def document(title: str, body: str) -> bytes:
    """Return a whole page around a fragment."""
    title = html.escape(title)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title>'
        '<main style="max-width:1100px;margin:2em auto;padding:0 .5em;font-family:sans-serif">'
        f'<h1 style="font-size:1.3em">{title}</h1>{body}</main></html>'
    ).encode()


def write(path: str | os.PathLike[str], title: str, body: str) -> None:
    """Write a whole page around a fragment."""
    write_whole(Path(path).expanduser(), document(title, body))
