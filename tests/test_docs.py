"""Every example in the README and the manual runs, and prints what it shows."""

import doctest
import pkgutil
import re
from pathlib import Path

import pytest

import gsptutor as gt
from docs import tables

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(p.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for kind, code in EXAMPLE.findall(page.read_text("utf-8")):
        if kind == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, page.name, page.name, 0)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs


def test_every_public_name_is_in_the_reference():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in gt.__all__ if f"gsptutor.{name}\n" not in reference] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .* pytest.*$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()


def test_the_code_that_the_mathematics_points_to_exists():
    names = re.findall(r"`gt\.([\w.]+)`", (ROOT / "docs" / "mathematics.md").read_text("utf-8"))
    assert len(names) > 20
    assert all(pkgutil.resolve_name(f"gsptutor.{name}") for name in names)


def test_the_tables_of_controls_are_those_of_the_widgets():
    text = tables.PAGE.read_text("utf-8")
    assert text == tables.renewed(text), "Run python -m docs.tables"
