"""Downloads, each pinned to a commit and checked against its SHA-256."""

import os
from contextlib import suppress
from pathlib import Path

from gsptutor.datasets.sources import FILES
from gsptutor.graph.checks import choose


class DownloadError(OSError, ValueError):
    """A data set could not be fetched. Explorers show it in place, like any ``ValueError``."""


def prefetch(*names: str) -> list[Path]:
    """Download the data sets named, or all of them, so that they load offline later.

    They go to the folder that the environment variable ``GSPTUTOR_DATA`` names, or to the user's
    cache if it is unset or read-only. Returns the paths of the files.
    """
    return [
        _fetch(name, url, sha256)
        for name in names or FILES
        for url, sha256 in choose(name, "download", FILES)
    ]


def _fetch(dataset: str, url: str, sha256: str) -> Path:
    import pooch

    file = url.rpartition("/")[2]
    cache = Path(pooch.os_cache("gsptutor"))
    chosen = Path(os.environ.get("GSPTUTOR_DATA") or cache).expanduser()
    for path in (chosen / file, cache / file):
        if os.access(path, os.R_OK) and path.is_file() and pooch.file_hash(str(path)) == sha256:
            return _shared(path)
    folder = chosen if _is_writable(chosen) else cache
    try:
        # Pooch downloads to a temporary file, and keeps it only if the hash matches.
        downloader = pooch.HTTPDownloader(timeout=20)
        return _shared(Path(pooch.retrieve(url, sha256, file, folder, downloader=downloader)))
    except OSError as error:
        cause = f"could not be downloaded ({type(error).__name__}: {str(error)[:80]})"
    except ValueError:
        cause = "arrived damaged, perhaps through a proxy or a login page, and was discarded"
    raise DownloadError(
        f"The data set {dataset!r} {cause}. Check the connection and try again, or save {url} as"
        f" {folder / file}. The graphs in gt.datasets.OFFLINE need no download."
    )


def _shared(path: Path) -> Path:
    """Let a class read a download. Pooch leaves it readable by its owner alone."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode | 0o044)
    return path


def _is_writable(folder: Path) -> bool:
    """Test the folder or, if it has yet to be made, its nearest parent."""
    return os.access(next((p for p in (folder, *folder.parents) if p.exists()), folder), os.W_OK)
