"""A matplotlib figure that shows itself in a notebook, in any script that a font here has."""

import io
from functools import cache

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Text


class NotebookFigure(Figure):
    """A figure that needs no pyplot, which is unsafe in threads and keeps figures alive."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", metadata={"Software": None})
        return picture.getvalue()


def find_fonts(artist: Artist) -> None:
    """Give each text a font for the characters that the usual one lacks, such as Chinese."""
    for text in artist.findobj(Text):
        if not (words := text.get_text()).isascii():
            others = dict.fromkeys(filter(None, map(_family_with, words)))
            text.set_fontfamily([*text.get_fontfamily(), *others])


@cache
def _family_with(character: str) -> str | None:
    fonts = [font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name]
    for font in sorted(
        fonts, key=lambda font: (font.name != "DejaVu Sans", "Sans" not in font.name)
    ):
        if font_manager.get_font(font.fname).get_char_index(ord(character)):
            return font.name
    return None
