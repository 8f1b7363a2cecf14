"""A notebook as one HTML page that reads offline."""

import re
from html import escape
from importlib.resources import files
from string import Template

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from gsptutor.course.cells import blank_source, part_of
from gsptutor.course.exercises import Exercise, Question
from gsptutor.course.feedback import Code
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
    if part_of(cell, "check") or cell.cell_type == "raw":
        return ""
    if item := part_of(cell, "task"):
        # A question's choices follow as things to click, so its list is left out.
        text = re.sub(r"(?m)^- \*\*[a-h]\.\*\* .*", "", cell.source)
        return f'<div class="exercise task">{prose(text)}</div>'
    if item := part_of(cell, "answer"):
        return f'<div class="exercise answer">{_answer(item)}</div>'
    if cell.cell_type == "markdown":
        return prose(cell.source, cell.get("attachments"))
    return _code(cell.source) + "".join(map(_output, cell.outputs))


def _answer(item: Exercise) -> str:
    """Return the blank, with the hints and the solution folded away."""
    if isinstance(item, Question):
        return "".join(
            _folded(f"**{letter}.** {choice}", f"**{mark}** {feedback}", "choice")
            for (letter, feedback), choice in zip(item.feedback.items(), item.choices, strict=True)
            for mark in ["✓ Yes." if letter == item.right else "✗ No."]
        )
    hints = (_folded(f"Hint {n}", hint) for n, hint in enumerate(item.hints, 1))
    solution = _folded("Solution", item.solution().markdown())
    return "".join([_code(blank_source(item)), *hints, solution])


def _folded(summary: str, markdown: str, kind: str = "help") -> str:
    label = prose(summary).strip().removeprefix("<p>").removesuffix("</p>")
    return f'<details class="{kind}"><summary>{label}</summary>{prose(markdown)}</details>'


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
