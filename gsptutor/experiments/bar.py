"""The progress bar of long experiments."""

from collections.abc import Iterator
from contextlib import contextmanager

from gsptutor.graph.progress import silent
from gsptutor.graph.types import Progress


@contextmanager
def progress_bar(progress: Progress | bool | None, title: str) -> Iterator[Progress]:
    """Give a function to report to: the user's own, one that draws a bar (``True``), or a mute."""
    if callable(progress) or not progress:
        yield progress or silent
        return
    from tqdm.auto import tqdm

    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(total=1000, desc=title, leave=False, bar_format=layout) as bar:

        def show(share: float) -> None:
            bar.update(max(int(1000 * share) - bar.n, 0))

        yield show
