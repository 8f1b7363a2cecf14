"""Markdown as HTML that needs no script: mathematics becomes MathML, which browsers draw."""

import re
from html import escape
from typing import Any

from math_core import LatexError, LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

_MATHS = LatexToMathML(annotation=True, allow_unreliable_rendering=True, fancy_error=False)
#: Browsers may break a line between a formula and the punctuation after it.
_FORMULA_AND_STOP = re.compile(r"<math>(?:(?!</math>).)*</math>[.,:;?!)]+")


def prose(markdown: str, attachments: dict[str, Any] | None = None) -> str:
    r"""Return Markdown, as Jupyter reads it, as HTML. Links to notebooks lead to their pages.

    >>> prose("See [the next lesson](02-frequencies.ipynb).")
    '<p>See <a href="02-frequencies.html">the next lesson</a>.</p>\n'
    """
    renderer = _Renderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=renderer).render(markdown)
    return _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)


def anchor(heading: str) -> str:
    """Return the id that Jupyter gives to a heading, so that the same links work."""
    return escape(heading.strip().replace(" ", "-"))


def _mathml(latex: str, *, display: bool) -> str:
    try:
        mathml = _MATHS.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        return f'<code class="tex" title="{escape(str(error))}">{escape(latex)}</code>'
    return f'<span class="formula">{mathml}</span>' if display else mathml


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, display=False)

    def block_math(self, body: str) -> str:
        return _mathml(body, display=True)

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", display=True)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        words = re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", text)
        return f'<h{level} id="{anchor(words)}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([^:]*)\.ipynb(#|$)", r"\1.html\2", url), title)
