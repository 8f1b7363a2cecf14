"""Closing the widgets of a cell that is run again. ipywidgets would keep them all for ever."""

import weakref
from typing import Any

from IPython.core.getipython import get_ipython

#: Each open widget's cell, and the request that ran it.
_made_by: weakref.WeakKeyDictionary[Any, tuple[str, str]] = weakref.WeakKeyDictionary()


def close_when_cell_reruns(widget: Any) -> None:
    """Close the widgets that earlier runs of the running cell made, and remember this one."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    run = request["header"]["msg_id"]
    for other, (other_cell, other_run) in list(_made_by.items()):
        if other_cell == cell and other_run != run:
            del _made_by[other]
            other.close()
    _made_by[widget] = cell, run
