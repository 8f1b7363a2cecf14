"""A notebook as one HTML page that reads offline."""

import re
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from gsptutor.course.folded import exercise_html
from gsptutor.course.launch import START_PAGE
from gsptutor.course.prose import image_address, maths, prose

COURSE = "Signals and learning on graphs"
_IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_SET_UP = re.compile(r"$|import |from |np\.set_printoptions")
#: A script or style that every live figure brings, and that a page needs only once.
_SHARED = re.compile(r"(?s)<(script|style)\b[^>]*\bdata-gsp-shared\b.*?</\1>")


def title_of(notebook: NotebookNode, default: str) -> str:
    """Return the notebook's first top heading."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^# +(.+)", re.sub(r"(?s)```.*?```", "", text))
    return heading[1].strip() if heading else default


def page(notebook: NotebookNode, name: str, contents: dict[str, str]) -> str:
    """Return the page of an executed notebook. ``contents`` gives each page's title by name."""
    maths.cache_clear()
    body = "\n".join(map(_cell, notebook.cells))
    shared = dict.fromkeys(element[0] for element in _SHARED.finditer(body))
    body = _SHARED.sub("", body)
    title = re.search(r"(?s)<h1\b.*?</h1>", body)
    sections = "".join(
        f'<li><a href="#{id}">{re.sub(r"</?a\b[^>]*>", "", text)}</a></li>'
        for id, text in re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    )

    def link(other: str, attributes: str) -> str:
        return f'<a href="{quote(other)}.html" {attributes}>{escape(contents[other])}</a>'

    names = list(contents)
    here = names.index(name)
    neighbours = [(names[:here][-1:], "prev"), (names[here + 1 : here + 2], "next")]
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        for style in ("xcode", "github-dark")
    )
    folder = files("gsptutor.course")
    return Template((folder / "page.html").read_text("utf-8")).substitute(
        title=escape(contents[name]),
        style=(folder / "page.css").read_text("utf-8"),
        light_code=light,
        dark_code=dark,
        course=COURSE if Path(START_PAGE).stem in contents else "Home",
        lessons="\n".join(link(other, 'aria-current="page"' * (other == name)) for other in names),
        heading=title[0] if title else f"<h1>{escape(contents[name])}</h1>",
        sections=sections and f'<nav aria-label="Contents"><ul>{sections}</ul></nav>',
        body=body.replace(title[0], "", 1) if title else body,
        neighbours="".join(link(n, f'rel="{side}"') for near, side in neighbours for n in near),
        shared="\n".join(shared),
    )


def _cell(cell: NotebookNode) -> str:
    if (html := exercise_html(cell)) is not None:
        return html
    if cell.cell_type == "markdown":
        return prose(cell.source, cell.get("attachments"))
    if cell.cell_type == "raw" or not cell.source.strip():
        return ""
    code: str = highlight(cell.source, PythonLexer(), HtmlFormatter())
    is_set_up = all(map(_SET_UP.match, cell.source.splitlines()))
    if is_set_up or cell.metadata.get("jupyter", {}).get("source_hidden"):
        summary = "Imports" if is_set_up else "Code"
        code = f'<details class="help"><summary>{summary}</summary>{code}</details>'
    return code + "".join(map(_output, cell.outputs))


def _output(output: NotebookNode) -> str:
    """Return the richest form of an output, in JupyterLab's order."""
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "text/html" in data:
        kind = "live" if "image/png" in data else "output"
        return f'<div class="{kind}">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/latex" in data:
        return prose(re.sub(r"(?<!\\)\\[][()]", "$$", data["text/latex"]))
    if image := next((kind for kind in _IMAGES if kind in data), None):
        details = output.metadata.get(image, {})
        size = f' width="{escape(str(details["width"]))}"' if "width" in details else ""
        source, alt = image_address(image, data[image]), escape(details.get("alt", text))
        return f'<figure><img src="{source}" alt="{alt}"{size}></figure>'
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    return f'<pre class="output">{escape(strip_ansi(text))}</pre>'
