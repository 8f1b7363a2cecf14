"""Finding the course, copying it for a student, and giving Jupyter the right kernel."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gsptutor.store import write_whole

_PACKAGE = Path(__file__).parents[1]
#: The wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
START_PAGE = "00-start.ipynb"
APP = _PACKAGE / "course" / "app" / "explorers.ipynb"
#: What git must not hand out, such as checkpoints and the lecturer's own clicks and progress.
HIDDEN = ".*\n!.gitignore\n__pycache__/\n"


def notebooks_in(folder: Path) -> list[Path]:
    """Return a folder's notebooks in the order of their names, with week-2 before week-10."""
    paths = folder.glob("[!.]*.ipynb")
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name))


def copy_course(folder: Path) -> list[str]:
    """Copy the notebooks that ``folder`` lacks. Return those that it holds in another version."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for source in notebooks_in(NOTEBOOKS):
        target, content = folder / source.name, source.read_bytes()
        if not os.path.lexists(target):
            write_whole(target, content)
        elif not target.is_file() or target.read_bytes() != content:
            kept.append(source.name)
    return kept


@contextmanager
def own_kernel(*data_folders: Path) -> Iterator[None]:
    """Make the kernel "python3" this Python, even if the user has installed another of the name.

    Jupyter also looks in ``data_folders`` for its templates.
    """
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python 3 (gsptutor)",
        "language": "python",
        "metadata": {"debugger": True},
    }
    before = os.environ.get("JUPYTER_PATH")
    with TemporaryDirectory(prefix="gsptutor-") as folder:
        write_whole(Path(folder, "kernels", "python3", "kernel.json"), json.dumps(spec).encode())
        os.environ["JUPYTER_PATH"] = os.pathsep.join(
            filter(None, [folder, *map(str, data_folders), before])
        )
        try:
            yield
        finally:
            del os.environ["JUPYTER_PATH"]
            if before is not None:
                os.environ["JUPYTER_PATH"] = before
