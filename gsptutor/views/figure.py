"""A matplotlib figure that shows itself in a notebook."""

import io

from matplotlib.figure import Figure


class NotebookFigure(Figure):
    """A figure that needs no pyplot, which is unsafe in threads and keeps figures alive."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", metadata={"Software": None})
        return picture.getvalue()
