"""A notebook as one HTML page that reads offline."""

import re
from html import escape
from importlib.resources import files
from string import Template

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from gsptutor.course.feedback import Code
from gsptutor.course.folded import exercise_html
from gsptutor.course.prose import prose


def title_of(notebook: NotebookNode, default: str) -> str:
    """Return the notebook's first top heading."""
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"(?m)^# +(.+)", text)
    return heading[1].strip() if heading else default


def page(notebook: NotebookNode, name: str, contents: dict[str, str]) -> str:
    """Return the page of an executed notebook. ``contents`` gives each page's title by name."""
    body = "\n".join(map(_cell, notebook.cells))
    sections = "".join(
        f'<li><a href="#{id}">{text}</a></li>'
        for id, text in re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', body)
    )
    links = [
        f'<li><a href="#" aria-current="page">{escape(title)}</a><ul>{sections}</ul></li>'
        if other == name
        else f'<li><a href="{escape(other)}.html">{escape(title)}</a></li>'
        for other, title in contents.items()
    ]
    here = files("gsptutor.course")
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".highlight"))
        for style in ("xcode", "github-dark")
    )
    return Template((here / "page.html").read_text("utf-8")).substitute(
        title=escape(contents[name]),
        style=(here / "page.css").read_text("utf-8"),
        light_code=light,
        dark_code=dark,
        contents="\n".join(links),
        body=body,
    )


def _cell(cell: NotebookNode) -> str:
    if (html := exercise_html(cell)) is not None:
        return html
    if cell.cell_type == "raw":
        return ""
    if cell.cell_type == "markdown":
        return prose(cell.source, cell.get("attachments"))
    return _code(cell.source) + "".join(map(_output, cell.outputs))


def _code(source: str) -> str:
    return prose(Code(source, "python").markdown()) if source.strip() else ""


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "text/html" in data:
        kind = "explorer" if "image/png" in data else "output"
        return f'<div class="{kind}">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")
        size = f' width="{int(width)}"' if width else ""
        source = f"data:image/png;base64,{data['image/png']}"
        return f'<figure><img src="{source}" alt="{escape(text)}"{size}></figure>'
    if output.output_type == "error":
        text = f"{output.ename}: {output.evalue}"
    return f'<pre class="output">{escape(strip_ansi(text))}</pre>'
