"""Running ordinary notebooks, and storing the course's."""

import pytest

from gsptutor.course import refresh as refreshing
from gsptutor.course.refresh import refresh
from gsptutor.course.running import executed, tidied
from tests.course.support import notebook, read, write

SCRIPT = """\
# %% [markdown]
# # Title

# %%
import matplotlib.pyplot as plt

plt.figure(figsize=(12, 2)).gca().plot([1, 2]);

# %%
print(1)

# %%
print(1)
"""


def test_interact_leaves_its_first_result_and_outputs_keep_their_order():
    source = """\
from ipywidgets import interact
print("before", flush=True)
print("still before")
interact(lambda k: print("square", k * k), k=(0, 6))
print("10 %\\r100 %")"""
    outputs = executed(notebook(source)).cells[0].outputs
    shown = [output.get("text") or output.data["text/markdown"] for output in outputs]
    assert shown[0] == "before\nstill before\nsquare 9\n"
    assert "use its controls" in shown[1]
    assert shown[2:] == ["100 %\n"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [("import os; os._exit(1)", "killed its kernel"), ("open('a' + '.csv')", "its whole path")],
)
def test_a_cell_that_fails_is_named(source, cause):
    with pytest.raises(ValueError, match=rf"Cell 2, which starts .{source[:4]}.*{cause}"):
        executed(notebook("md # Title", source))


def test_cells_keep_their_ids_and_those_without_get_different_ones():
    lab = notebook("1", "2", "2")
    kept = lab.cells[0].id
    del lab.cells[1]["id"], lab.cells[2]["id"]
    ids = [cell.id for cell in tidied(lab).cells]
    assert ids == [cell.id for cell in tidied(lab).cells]
    assert ids[0] == kept
    assert len(set(ids)) == 3


def test_a_refresh_changes_only_what_was_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(refreshing, "NOTEBOOKS", tmp_path / "notebooks")
    script, stored = tmp_path / "lab.py", tmp_path / "notebooks" / "lab.ipynb"
    script.write_text(SCRIPT)
    assert refresh(script) == []
    first, ids = stored.read_bytes(), [cell.id for cell in read(stored).cells]
    assert refresh(stored) == []
    assert stored.read_bytes() == first
    script.write_text(f"# %%\nprint(0)\n\n{SCRIPT}")
    assert refresh(script) == []
    assert [cell.id for cell in read(stored).cells][1:] == ids


def test_refreshing_refuses_warnings_and_local_paths(tmp_path):
    lab = notebook("import sys\nprint('careful', file=sys.stderr)", "print(sys.executable)")
    before = write(tmp_path / "lab.ipynb", lab).read_bytes()
    warning, path = refresh(tmp_path / "lab.ipynb")
    assert "warns: careful" in warning
    assert "path of this machine" in path
    assert (tmp_path / "lab.ipynb").read_bytes() == before


def test_notebooks_run_on_this_python_whatever_kernel_the_user_has(tmp_path, monkeypatch):
    (folder := tmp_path / "kernels" / "python3").mkdir(parents=True)
    (folder / "kernel.json").write_text('{"argv": ["another-python"], "display_name": "Other"}')
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert executed(notebook("print(6 * 7)")).cells[0].outputs[0].text == "42\n"


def test_the_figures_of_a_page_share_its_bytes(monkeypatch):
    monkeypatch.delenv("GSPTUTOR_HTML_BYTES", raising=False)
    lab = notebook("%env GSPTUTOR_HTML_BYTES", *["# gt.live(f)"] * 6, "# gt.WalkExplorer()")
    assert executed(lab, "html").cells[0].outputs[0].data["text/plain"] == "'1000000'"
