"""The ``gsptutor`` command. Each part imports what it needs when it runs, to start quickly."""

import argparse
import sys
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path

from gsptutor import __version__
from gsptutor.course.launch import APP, NOTEBOOKS, START_PAGE, copy_course, own_kernel

DEFAULT_FOLDER = "gsptutor-course"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    try:
        if words[:1] in (["lab"], ["app"]) and not {"-h", "--help"} & set(words):
            (_lab if words[0] == "lab" else _app)(words[1:])
        elif (options := parser.parse_args(words)).command == "copy":
            _copy(options.folder.expanduser())
        elif options.command == "build":
            _build(options.folder.expanduser(), options.source.expanduser())
        else:
            parser.print_help()
    except (OSError, ValueError) as error:
        sys.exit(f"gsptutor: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def split_folder(words: Sequence[str], switches: Collection[str]) -> tuple[Path, list[str]]:
    """Tell the folder from Jupyter's flags. ``switches`` are the flags that take no value.

    >>> folder, flags = split_folder(["--port", "9000", "--no-browser", "work"], {"no-browser"})
    >>> folder.name, flags
    ('work', ['--port', '9000', '--no-browser'])
    """
    folders: list[str] = []
    flags: list[str] = []
    is_value = False
    for word in words:
        (flags if is_value or word.startswith("-") else folders).append(word)
        is_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in switches
    if len(folders) > 1:
        raise ValueError(f"Give one folder, not {folders}. Put a name with spaces in quotes.")
    return Path(folders[0] if folders else DEFAULT_FOLDER).expanduser(), flags


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gsptutor", description="A course on signal processing and learning on graphs."
    )
    parser.add_argument("--version", action="version", version=f"gsptutor {__version__}")
    commands = parser.add_subparsers(dest="command")
    lab, copy, build, _ = (
        commands.add_parser(name, help=text, description=text)
        for name, text in {
            "lab": "Copy the course, and open it in JupyterLab. Other flags go to JupyterLab.",
            "copy": "Only copy the course. Like lab, it never replaces a file.",
            "build": "Write the student, solutions, nbgrader and html editions.",
            "app": "Serve the explorers, without code, in Voilà. Flags go to Voilà.",
        }.items()
    )
    for command in (lab, copy):
        command.add_argument(
            "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s"
        )
    build.add_argument("folder", type=Path, help="files that were changed in it are kept")
    build.add_argument("--source", type=Path, default=NOTEBOOKS, help="your own copy of the course")
    return parser


def _copy(folder: Path) -> None:
    kept = copy_course(folder)
    print(f"The course is in {folder.resolve()}", flush=True)
    if kept:
        print(f"Kept your own {', '.join(kept)}. For a fresh copy, rename yours.", flush=True)


def _lab(words: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    folder, flags = split_folder(words, LabApp.flags)
    _copy(folder)
    defaults = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{START_PAGE}",
    }
    given = {flag.partition("=")[0] for flag in flags}
    flags += [f"--{key}={value}" for key, value in defaults.items() if f"--{key}" not in given]
    with own_kernel():
        LabApp.launch_instance(flags)  # type: ignore[no-untyped-call]


def _app(flags: Sequence[str]) -> None:
    if find_spec("voila") is None:
        raise ValueError(
            'The app needs Voilà. Install it with: python -m pip install "voila>=0.5.13"'
        )
    from voila.app import Voila

    # Other JupyterLab extensions, such as nbgrader's, only fail in Voilà.
    needed = [
        "anywidget",
        "@jupyter-widgets/jupyterlab-manager",
        "@voila-dashboards/widgets-manager8",
    ]
    settings = [f"--VoilaConfiguration.extension_allowlist={name}" for name in needed]
    with own_kernel(APP.parent):
        Voila.launch_instance([str(APP), "--template=gsptutor", *settings, *flags])


def _build(folder: Path, source: Path) -> None:
    from gsptutor.course.build import build

    kept = build(folder, source)
    print(f"Wrote student/, solutions/, nbgrader/ and html/ in {folder.resolve()}")
    if kept:
        print("These files hold someone's changes, so they were kept. Rename one to renew it:")
        print(*(f"  {name}" for name in kept), sep="\n")
