"""A live figure's place in a notebook: its cell, and the still that stays when the kernel goes."""

import base64
import html
import os
import weakref
from typing import Any

from IPython.core.getipython import get_ipython

#: Each open figure's cell, and the request that ran it.
_made_by: weakref.WeakKeyDictionary[Any, tuple[str, str]] = weakref.WeakKeyDictionary()

# The still follows the widget as an output of its own. It shows only if the widget has no picture,
# as on a new kernel, and then also hides JupyterLab's "model not found".
_NO_PICTURE = ".jp-OutputArea-child:not(:has(.gsp-picture))"
_STILL_STYLE = (
    "<style>.gsp-still{display:none}"
    f"{_NO_PICTURE}+.jp-OutputArea-child .gsp-still{{display:block}}"
    f"{_NO_PICTURE}:has(+.jp-OutputArea-child .gsp-still){{display:none}}</style>"
)


def running_request() -> str:
    """Return what tells this run of a cell from any other."""
    return str(_request().get("header", {}).get("msg_id", ""))


def take_place(figure: Any) -> str:
    """Close the figures of this cell's earlier runs, which ipywidgets would keep for ever.

    Return a name for the figure's place that the next run gives too, even on a new kernel. It is
    empty outside a cell, as in Voilà, whose visitors must not be offered each other's work.
    """
    cell, run = _request().get("metadata", {}).get("cellId", ""), running_request()
    for other, (other_cell, other_run) in list(_made_by.items()):
        if cell and other_cell == cell and other_run != run:
            del _made_by[other]
            other.close()
    before = list(_made_by.values()).count((cell, run))
    _made_by[figure] = cell, run
    # Cell ids repeat between notebooks.
    notebook = os.environ.get("JPY_SESSION_NAME", "").replace("\\", "/").rpartition("/")[2]
    return f"{notebook} {cell} {before}" if cell else ""


def still_output(png: bytes, description: str) -> dict[str, Any]:
    """Return the output that stands in for a widget that cannot be shown."""
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    still = (
        f'<div class="gsp-still"><img src="{source}" alt="{html.escape(description)}">'
        "<p><em>Run this cell to bring the figure to life.</em></p></div>"
    )
    return {"text/html": _STILL_STYLE + still, "image/png": png}


def _request() -> dict[str, Any]:
    return getattr(get_ipython(), "parent_header", None) or {}
