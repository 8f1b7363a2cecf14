"""What nbgrader must do besides its usual work. The build's nbgrader_config.py sets it up."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.converters import Autograde, GenerateAssignment

from gsptutor.course.cells import mark_of
from gsptutor.course.record import receipts_in
from gsptutor.course.sources import BLANK


def configure(c: Any) -> None:
    """Put the steps below among nbgrader's own."""
    ours = {preprocessors.ClearSolutions: KeepQuestions, preprocessors.Execute: RunWithHiddenFiles}

    def steps(trait: Any) -> list[Any]:
        return [ours.get(step, step) for step in trait.default()]

    c.CourseDirectory.course_id = "gsptutor"
    c.ClearSolutions.code_stub = {"python": BLANK}
    c.Execute.timeout = 300
    c.GenerateAssignment.preprocessors = steps(GenerateAssignment.preprocessors)
    c.Autograde.sanitize_preprocessors = [ReadClicks, *steps(Autograde.sanitize_preprocessors)]
    c.Autograde.autograde_preprocessors = steps(Autograde.autograde_preprocessors)


class KeepQuestions(preprocessors.ClearSolutions):  # type: ignore[misc]
    """Blanks the answers, but not a question's cell, which holds no solution."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:  # noqa: D102
        if mark_of(cell).get("part") == "question":
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class ReadClicks(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Turns each clicked choice into a line of code, before the outputs are cleared."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:  # noqa: D102
        if mark_of(cell).get("part") == "question" and not cell.get("outputs"):
            student, id = resources["nbgrader"]["student"], mark_of(cell)["exercise"]
            self.log.warning("%s handed in %s with no output, so with no click.", student, id)
        for id, letter in receipts_in(cell).items():
            click = f"from gsptutor.course.record import clicked\nclicked({id!r}, {letter!r})"
            cell.source = f"{click}\n{cell.source}"
        return cell, resources


class RunWithHiddenFiles(preprocessors.Execute):  # type: ignore[misc]
    """Runs a submission beside the files that only hidden tests name, and forgives warnings."""

    def preprocess(self, notebook: NotebookNode, resources: Any = None, km: Any = None) -> Any:  # noqa: D102
        # A scratch folder keeps those files out of the feedback, and choices out of the next run.
        home, course = resources["metadata"], Path(self.parent.parent.coursedir.root)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for folder in (
                Path(home["path"]),
                course / "hidden" / resources["nbgrader"]["assignment"],
            ):
                if folder.is_dir():
                    shutil.copytree(folder, scratch, dirs_exist_ok=True)
            resources["metadata"] = {"path": scratch}
            super().preprocess(notebook, resources, km)
        resources["metadata"] = home
        for cell in notebook.cells:
            for output in cell.get("outputs", ()):
                if output.get("name") == "stderr":  # For which nbgrader would give no points.
                    output.name = "stdout"
        return notebook, resources
