"""The box in which a question or a prediction is answered: a widget, a page's part or a still."""

import os
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import mistune
from anywidget import AnyWidget
from IPython.display import publish_display_data
from math_core import LatexToMathML
from traitlets import Bool, Unicode

_SCRIPT, _STYLE = (Path(__file__).with_name(f"card.{e}").read_text("utf-8") for e in ("js", "css"))
_MATHS = LatexToMathML(continue_on_error=True, allow_unreliable_rendering=True)


class Card(AnyWidget):
    """Shows HTML made of `choice` and `after`, and reports the choice."""

    _esm, _css = _SCRIPT, _STYLE
    html = Unicode().tag(sync=True)
    choice = Unicode().tag(sync=True)
    #: Whether the choice must also appear in the cell's saved output.
    receipt = Bool().tag(sync=True)


def is_live() -> bool:
    """Say whether a kernel will be there when the output is read."""
    return not os.environ.get("GSPTUTOR_DISPLAY")


def show(still: str, html: Callable[[], str] = str, widget: Any = None) -> None:
    """Display a widget or a page's card. Readers that run neither get the still, in Markdown."""
    bundle = widget._repr_mimebundle_() if widget else {}
    bundle = dict(bundle[0] if isinstance(bundle, tuple) else bundle)
    if os.environ.get("GSPTUTOR_DISPLAY") == "html":
        start = 'document.querySelectorAll(".gsp-card:not([data-choice])").forEach((c) => wire(c));'
        bundle["text/html"] = (
            f'<style data-gsp-shared>{_STYLE}</style><div class="gsp-card">{html()}</div>'
            f'<script type="module" data-gsp-shared>{_SCRIPT}{start}</script>'
        )
    still += "\n\n*Run this cell to answer.*"
    publish_display_data(bundle | {"text/plain": still, "text/markdown": still})


def choice(value: str, markdown: str) -> str:
    """Return a button that makes a choice."""
    label = rendered(markdown).strip().removeprefix("<p>").removesuffix("</p>")
    return f'<button type="button" class="gsp-choice" value="{escape(value)}">{label}</button>'


def after(value: str, html: str) -> str:
    """Return HTML that shows only while a value is chosen. "*" stands for any, and "" for none."""
    return f'<div data-after="{escape(value)}"{" hidden" * bool(value)}>{html}</div>'


def rendered(markdown: str) -> str:
    """Return Markdown as HTML. The pages' renderer is too slow to import in a student's kernel."""
    return str(
        mistune.create_markdown(renderer=_Renderer(escape=False), plugins=["math"])(markdown)
    )


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return _MATHS.convert_with_local_state(text, displaystyle=False)

    def block_math(self, text: str) -> str:
        return _MATHS.convert_with_local_state(text, displaystyle=True)
