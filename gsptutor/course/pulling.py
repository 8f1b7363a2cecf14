"""Getting a lecturer's course, and its later labs and corrections. nbgitpuller does the merging."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from gsptutor.course.launch import HIDDEN, notebooks_in
from gsptutor.store import write_whole

#: nbgitpuller pulls only from git, so a plain folder's history is kept here, in the student's copy.
_MIRROR = ".git/handed-out"
#: Without these, nbgitpuller overlooks a new file that has an accent in its name, or was renamed.
_SETTINGS = {"core.quotePath": "false", "diff.renames": "false"}
_AUTHOR = ["-c", "user.name=gsptutor", "-c", "user.email=", "-c", "commit.gpgsign=false"]


def source_of(folder: Path) -> str | None:
    """Return the folder or git address that a student's copy came from, if ``pull`` made it."""
    if not (folder / ".git").is_dir() or not shutil.which("git"):
        return None
    return _git(folder, "config", "--default=", "gsptutor.source").decode().strip() or None


def pull(folder: Path, source: str) -> list[str]:
    """Make ``folder`` a copy of a course, or bring it up to date. Return what to tell the student.

    ``source`` is a folder of notebooks or a git address. The student's work always wins.
    """
    if not shutil.which("git"):
        raise ValueError("Getting a lecturer's course needs git. Install it from git-scm.com.")
    if (local := Path(source).expanduser()).is_dir():
        source = str(local.resolve())
    if (known := source_of(folder)) is None:
        _clone(folder, source)
        return []
    if known != source:
        raise ValueError(f"{folder} holds the course from {known}. Name another folder.")
    try:
        return list(_update(folder, source))
    except OSError as error:
        return [f"Your copy was not updated. {error}"]


def _clone(folder: Path, source: str) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} already holds other files. Name a new folder for this course.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent.resolve(), prefix=".draft-") as scratch:
        draft, mirror = Path(scratch, "course"), Path(scratch, "mirror")
        if notebooks_in(Path(source)):
            _snapshot(Path(source), mirror)
        _nbgitpuller(draft, str(mirror) if mirror.exists() else source)
        if mirror.exists():
            mirror.rename(draft / _MIRROR)
            _git(draft, "remote", "set-url", "origin", _MIRROR)
        for setting, value in {"gsptutor.source": source, **_SETTINGS}.items():
            _git(draft, "config", setting, value)
        folder.mkdir(exist_ok=True)
        for path in draft.iterdir():
            path.rename(folder / path.name)


def _update(folder: Path, source: str) -> Iterator[str]:
    if (mirror := folder.resolve() / _MIRROR).exists():
        _snapshot(Path(source), mirror)
    mine = {path: path.read_bytes() for path in folder.rglob("*.ipynb") if path.is_file()}
    before = _git(folder, "merge-base", "HEAD", "@{upstream}").decode().strip()
    _nbgitpuller(folder, str(mirror) if mirror.exists() else source)
    changes = _git(folder, "diff", "-z", "--name-status", before, "@{upstream}")
    words = changes.decode().split("\0")
    for change, name in zip(words[:-1:2], words[1::2], strict=True):
        path, old, new = folder / name, f"{before}:{name}", f"@{{upstream}}:{name}"
        # Git carries the student's lines into a renamed lab. Here each stays under its own name.
        if change == "A":
            if path.suffix == ".ipynb" and path not in mine:
                write_whole(path, _git(folder, "show", new))
            yield f"New: {name}"
        elif change == "D" and path in mine and mine[path] != _git(folder, "show", old):
            write_whole(path, mine[path])
        elif change == "M" and path in mine:
            yield _check_merge(
                path, _git(folder, "show", old), _git(folder, "show", new), mine[path]
            )


def _check_merge(path: Path, old: bytes, new: bytes, mine: bytes) -> str:
    """Undo a notebook's merge if it missed either side's change, and set the new one beside it.

    Git merges lines, not cells. Where outputs differ, it can drop a cell or break the file.
    """
    changed = (_cells(new) | _cells(mine)) - _cells(old)
    withdrawn, merged = _cells(old) - _cells(new), _cells(path.read_bytes())
    if merged and changed <= merged and not withdrawn & merged:
        return f"Updated: {path.name}"
    write_whole(path, mine)
    beside, number = path.with_stem(f"{path.stem}-corrected"), 1
    while beside.exists():
        beside = path.with_stem(f"{path.stem}-corrected-{(number := number + 1)}")
    write_whole(beside, new)
    return f"A correction to {path.name} does not fit with your work. Read it in {beside.name}."


def _cells(notebook: bytes) -> set[tuple[str, ...]]:
    """Return the id, kind and text of each cell of a notebook's file. A broken one has none."""
    try:
        cells = json.loads(notebook)["cells"]
        return {(cell.get("id"), cell["cell_type"], "".join(cell["source"])) for cell in cells}
    except ValueError, KeyError, TypeError:
        return set()


def _snapshot(source: Path, mirror: Path) -> None:
    """Commit a folder as it is now to a repository that is kept elsewhere."""
    if not notebooks_in(source):  # As when a shared drive is not connected.
        raise OSError(f"There are no notebooks in {source}.")
    _git(mirror.parent, "init", "--bare", mirror.name)
    write_whole(mirror / "info" / "exclude", HIDDEN.encode())
    places = [f"--git-dir={mirror}", f"--work-tree={source}"]
    _git(source, *places, "add", "--all")
    _git(source, *places, *_AUTHOR, "commit", "--allow-empty", "--no-verify", "-m", "Handed out")


def _nbgitpuller(folder: Path, address: str) -> None:
    from nbgitpuller import GitPuller

    try:
        heads = _git(Path(), "ls-remote", "--symref", "--", address, "HEAD")
    except OSError as error:
        raise OSError(f"{address} is no folder of notebooks, and git says: {error}") from None
    if not heads.startswith(b"ref:"):
        raise OSError(f"Nothing has been pushed to the default branch of {address}.")
    output: list[str] = []
    try:
        output.extend(GitPuller(address, str(folder), depth=0).pull())
    except Exception as error:  # nbgitpuller raises a plain Exception for a locked repository.
        if (folder / ".git" / "MERGE_HEAD").exists():
            _git(folder, "merge", "--abort")
        raise OSError(f"{''.join(output[-3:])}{error}") from None


def _git(folder: Path, *arguments: str) -> bytes:
    run = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    if run.returncode:
        raise OSError(run.stderr.decode(errors="replace").strip().partition("\n")[0])
    return run.stdout
