"""Writing a build's files without harm to anyone's work."""

import hashlib
import json
import os
from pathlib import Path

from gsptutor.store import write_whole

#: Checksums of the files that a build wrote, by which the next knows that it may renew them.
RECORD = ".gsptutor-build.json"


def store(folder: Path, files: dict[str, bytes]) -> list[str]:
    """Write the files, except over those that someone has made or changed. Return those.

    An earlier build's file that is no longer wanted is removed, unless someone has changed it.
    """
    record = folder / RECORD
    written: dict[str, str] = json.loads(record.read_bytes()) if record.is_file() else {}
    kept = []
    try:
        for name in written.keys() - files.keys():
            is_inside = (folder / name).resolve().is_relative_to(folder.resolve())
            if written.pop(name) == _present(folder / name) and is_inside:
                (folder / name).unlink()
        for name, content in files.items():
            target, checksum = folder / name, hashlib.sha256(content).hexdigest()
            if os.path.lexists(target) and _present(target) not in (written.get(name), checksum):
                kept.append(name)
            else:
                write_whole(target, content)
                written[name] = checksum
    finally:
        write_whole(record, json.dumps(written, indent=1).encode())
    return kept


def _present(path: Path) -> str:
    """Return the checksum of a file as it is now."""
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
