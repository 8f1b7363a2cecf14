"""The manual shows every textbook function, and the engine names only twins that exist."""

import re
from pathlib import Path

import gsptutor as gt

ROOT = Path(__file__).parents[2]


def test_the_mathematics_page_includes_each_textbook_function_once():
    page = (ROOT / "docs" / "mathematics.md").read_text("utf-8")
    shown = re.findall(r"literalinclude} \.\./gsptutor/textbook/(\w+)\.py\n:pyobject: (\w+)", page)
    functions = [getattr(gt.textbook, name) for name in gt.textbook.__all__]
    assert sorted(shown) == sorted((f.__module__.split(".")[-1], f.__name__) for f in functions)


def test_each_twin_that_a_docstring_names_exists():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "gsptutor").rglob("*.py"))
    twins = set(re.findall(r"``gt\.textbook\.(\w+)``", source))
    assert len(twins) > 20
    assert twins <= set(gt.textbook.__all__)
