"""Markdown as HTML that needs no script: mathematics becomes MathML, which browsers draw."""

import re
from base64 import b64encode
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

from math_core import LatexError, LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

#: Browsers may break a line between a formula and the punctuation after it.
_FORMULA_AND_STOP = re.compile(r"<math>(?:(?!</math>).)*</math>[.,:;?!)]+")


def prose(markdown: str, attachments: dict[str, Any] | None = None) -> str:
    r"""Return Markdown, as Jupyter reads it, as HTML. Links to notebooks lead to their pages.

    >>> prose("See [the next lesson](02-frequencies.ipynb).")
    '<p>See <a href="02-frequencies.html">the next lesson</a>.</p>\n'
    """

    def embedded(link: re.Match[str]) -> str:
        for kind, data in (attachments or {}).get(unquote(unescape(link[2])), {}).items():
            return f'src="{image_address(kind, data)}"'
        return link[0]

    html = MarkdownWithMath(renderer=_Renderer(escape=False)).render(markdown)
    html = re.sub(r"""src=(["'])attachment:(.*?)\1""", embedded, html)
    html = re.sub(
        r"(?s)<table\b.*?</table>", r'<div class="scrolls" tabindex="0">\g<0></div>', html
    )
    return _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)


def anchor(heading: str) -> str:
    """Return the id that Jupyter gives to a heading, so that the same links work."""
    return escape(heading.strip().replace(" ", "-"))


def image_address(kind: str, data: str) -> str:
    """Return the address that holds a notebook's image, which is in base64 unless it is SVG."""
    data = b64encode(data.encode()).decode() if "<" in data else data
    return escape(f"data:{kind};base64,{data.strip()}")


@cache
def maths() -> LatexToMathML:
    """Return the converter. It keeps macros and equation numbers until ``maths.cache_clear()``."""
    return LatexToMathML(
        macros={"mbox": r"\text"},
        annotation=True,
        allow_unreliable_rendering=True,
        global_group=True,
        fancy_error=False,
    )


def _mathml(latex: str, *, display: bool) -> str:
    # In Jupyter, unlike LaTeX, \newcommand may redefine a command.
    source = re.sub(r"\\newcommand(\{?\\\w+\}?)", r"\\providecommand\1{}\\renewcommand\1", latex)
    try:
        mathml = maths().convert_with_global_state(source, displaystyle=display)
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

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # `prose` embeds attachments, so as to reach those in HTML too.

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        words = re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", text)
        return f'<h{level} id="{anchor(unescape(words))}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([^:]*)\.ipynb(#|$)", r"\1.html\2", url), title)
