"""Writing a build's files without harm to anyone's work."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gsptutor.store import write_whole

#: Checksums of the files that a build wrote, by which the next knows that it may renew them.
RECORD = ".gsptutor-build.json"


def read_record(folder: Path) -> dict[str, str]:
    """Return the checksum of each file as the last build left it."""
    if not (record := folder / RECORD).exists():
        return {}
    with suppress(ValueError):
        if isinstance(written := json.loads(record.read_bytes()), dict):
            return written
    raise ValueError(
        f"{record} is damaged, so the build cannot tell its own files from yours. Build into"
        " another folder. Or delete it and build again, which lists the files it dare not renew."
    )


def store(folder: Path, files: dict[str, bytes], written: dict[str, str]) -> list[str]:
    """Write the files, except over those that someone has made or changed. Return those.

    An earlier build's file that is no longer wanted is removed, unless someone has changed it.
    """
    kept, drafts = [], {}
    with TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        # All is drafted first, so that a full disk or an interrupt leaves the last build whole.
        for number, (name, content) in enumerate(files.items()):
            present, checksum = _present(folder / name), hashlib.sha256(content).hexdigest()
            if present == checksum:
                written[name] = checksum
            elif os.path.lexists(folder / name) and present != written.get(name):
                kept.append(name)
            else:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (draft := Path(scratch, str(number))).write_bytes(content)
                drafts[name] = draft, checksum
        try:
            for name in written.keys() - files.keys():
                is_inside = (folder / name).resolve().is_relative_to(folder.resolve())
                if written.pop(name) == _present(folder / name) and is_inside:
                    (folder / name).unlink()
            for name, (draft, checksum) in drafts.items():
                draft.replace(folder / name)
                written[name] = checksum
        finally:
            write_whole(folder / RECORD, json.dumps(written, indent=1).encode())
    return kept


def _present(path: Path) -> str:
    """Return the checksum of a file as it is now."""
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
