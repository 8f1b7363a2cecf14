"""The ``gsptutor`` command. Each part imports what it needs when it runs, to start quickly."""

import argparse
import sys
from collections.abc import Collection, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from gsptutor import __version__
from gsptutor.course.launch import APP, NOTEBOOKS, copy_course, notebooks_in, own_kernel
from gsptutor.course.pulling import pull, source_of

DEFAULT_FOLDER = Path("gsptutor-course")
_COMMANDS = {
    "lab": "Get the course, and open it in JupyterLab. Other flags go to JupyterLab.",
    "copy": "Get the course, or the notebooks that a folder lacks. Your work is never replaced.",
    "new": "Start a lab of your own, with a live figure, a prediction and an exercise.",
    "build": "Write the student, solutions, nbgrader and html editions.",
    "app": "Serve the explorers or a notebook, without code, in Voilà. Other flags go to Voilà.",
}
_say = partial(print, flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    try:
        # argparse cannot know which of Jupyter's flags take a value, so those are set aside first.
        words, flags = _without_jupyters_flags(words)
        match (options := parser.parse_args(words)).command:
            case "lab":
                _lab(options.folder, options.source, flags)
            case "copy":
                _copy(options.folder, options.source)
            case "new":
                _new(options.folder, options.name)
            case "build":
                _build(options.folder, options.source)
            case "app":
                _app(options.notebook, flags)
            case _:
                parser.print_help()
    except (OSError, ValueError) as error:
        sys.exit(f"gsptutor: {error}")
    except KeyboardInterrupt:
        print("\ngsptutor: Stopped.", file=sys.stderr)
        sys.exit(130)


def split_flags(words: Sequence[str], switches: Collection[str]) -> tuple[list[str], list[str]]:
    """Tell our words from Jupyter's flags. ``switches`` are the flags that take no value.

    >>> split_flags(["--port", "9000", "--no-browser", "work", "--from", "x"], {"no-browser"})
    (['work', '--from', 'x'], ['--port', '9000', '--no-browser'])
    """
    ours: list[str] = []
    flags: list[str] = []
    is_value = False
    for word in words:
        is_flag = word.startswith("-") and word.partition("=")[0] != "--from"
        (flags if is_value or is_flag else ours).append(word)
        is_value = is_flag and "=" not in word and word.lstrip("-") not in switches
    if len(ours) - 2 * ours.count("--from") - sum(w.startswith("--from=") for w in ours) > 1:
        raise ValueError(f"Give one name, not {ours}. Put a name with spaces in quotes.")
    return ours, flags


def _without_jupyters_flags(words: list[str]) -> tuple[list[str], list[str]]:
    if words[:1] not in (["lab"], ["app"]) or {"-h", "--help"} & set(words):
        return words, []
    if words[0] == "lab":
        from jupyterlab.labapp import LabApp as App
    elif find_spec("voila"):
        from voila.app import Voila as App  # type: ignore[no-redef]
    else:
        raise ValueError('The app needs Voilà. Install it with: python -m pip install "voila"')
    ours, flags = split_flags(words[1:], App.flags)
    return [words[0], *ours], flags


def _parser() -> argparse.ArgumentParser:
    def path(word: str) -> Path:
        return Path(word).expanduser()

    parser = argparse.ArgumentParser(
        prog="gsptutor", description="A course on signal processing and learning on graphs."
    )
    parser.add_argument("--version", action="version", version=f"gsptutor {__version__}")
    commands = parser.add_subparsers(dest="command")
    lab, copy, new, build, app = (
        commands.add_parser(name, help=text, description=text) for name, text in _COMMANDS.items()
    )
    for command in (lab, copy):
        command.add_argument(
            "folder", nargs="?", type=path, default=DEFAULT_FOLDER, help="default: %(default)s"
        )
        command.add_argument(
            "--from", dest="source", help="a lecturer's folder or git address; it is remembered"
        )
    new.add_argument("folder", type=path, help="your course; it is made if it is not there")
    new.add_argument("name", help="the notebook's name, such as week-1")
    build.add_argument("folder", type=path, help="files that were changed in it are kept")
    build.add_argument("--source", type=path, default=NOTEBOOKS, help="your own course")
    app.add_argument("notebook", nargs="?", type=path, default=APP, help="default: the explorers")
    return parser


def _copy(folder: Path, source: str | None) -> None:
    if source := source or source_of(folder):
        news = pull(folder, source)
    elif kept := copy_course(folder):
        news = [f"Kept your own {', '.join(kept)}. For a fresh copy, rename yours and copy again."]
    else:
        news = []
    _say(f"The course is in {folder.resolve()}", *news, sep="\n")


def _lab(folder: Path, source: str | None, flags: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    present, ours = ({path.name for path in notebooks_in(f)} for f in (folder, NOTEBOOKS))
    if source or source_of(folder) or not present:
        _copy(folder, source)
    elif present & ours and (missing := ", ".join(sorted(ours - present))):
        _say(f'To add {missing}, run: gsptutor copy "{folder}"')
    first = "".join(path.name for path in notebooks_in(folder)[:1])
    defaults = {
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
    }
    given = {flag.partition("=")[0] for flag in flags}
    flags += [f"--{key}={value}" for key, value in defaults.items() if f"--{key}" not in given]
    with own_kernel():
        LabApp.launch_instance(flags)  # type: ignore[no-untyped-call]


def _new(folder: Path, name: str) -> None:
    from gsptutor.course.starter import new_lab

    _say(f'Wrote {new_lab(folder, name)}. To edit it, run: gsptutor lab "{folder}"')


def _build(folder: Path, source: Path) -> None:
    from gsptutor.course.build import build

    kept = build(folder, source, _say)
    _say(f"Wrote student/, solutions/, nbgrader/ and html/ in {folder.resolve()}")
    if kept:
        _say("These files hold someone's changes, so they were kept. Rename one to renew it:")
        _say(*(f"  {name}" for name in kept), sep="\n")


def _app(notebook: Path, flags: list[str]) -> None:
    from voila.app import Voila

    from gsptutor.course.linked import lost_pictures
    from gsptutor.course.running import read_notebook

    # At a picture that it cannot reach, Voilà leaves the page loading for ever.
    if lost := next(lost_pictures(read_notebook(notebook), notebook.parent), None):
        raise ValueError(f"{notebook.name}: {lost}")
    # Other extensions for JupyterLab, such as nbgrader's, only fail in Voilà.
    needed = "anywidget @jupyter-widgets/jupyterlab-manager @voila-dashboards/widgets-manager8"
    settings = [f"--VoilaConfiguration.extension_allowlist={name}" for name in needed.split()]
    with own_kernel(APP.parent):
        Voila.launch_instance([str(notebook), "--template=gsptutor", *settings, *flags])
