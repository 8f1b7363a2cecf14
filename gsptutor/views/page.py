"""Scenes as HTML that needs no kernel and no network."""

import base64
import html
import json
import zlib
from collections.abc import Iterable
from typing import Any

from gsptutor.views.scene import Scene
from gsptutor.views.wire import PICTURE_MODULES, pack, web_source


def fragment(frame: dict[str, Any], scenes: Iterable[Scene]) -> str:
    """Return an element that opens on ``frame``, with a slider through ``scenes``."""
    parts = [pack(None, [frame]), pack(frame["scene"], scenes)]
    # Base64 also keeps users' text from being read as markup.
    data = " ".join(
        base64.b64encode(zlib.compress(part)).decode()
        for patches, buffer in parts
        for part in (json.dumps(patches).encode(), buffer)
    )
    return (
        f'<div class="gsp-export" data-film="{data}"></div>'
        f"<style>{web_source('picture.css')}</style>"
        f'<script type="module">{web_source(*PICTURE_MODULES, "page.js")}</script>'
    )


def page(title: str, body: str) -> str:
    """Return a whole page around a fragment."""
    title = html.escape(title)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title>'
        '<main style="max-width:1100px;margin:2em auto;padding:0 1em;font-family:sans-serif">'
        f'<h1 style="font-size:1.3em">{title}</h1>{body}</main></html>'
    )
