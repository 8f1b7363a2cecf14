"""Run a notebook's cells in this process, so that a test can move its figures."""

import ast
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from types import SimpleNamespace

import numpy as np

from gsptutor.course.cells import solved
from gsptutor.course.launch import NOTEBOOKS
from gsptutor.course.predictions import Prediction
from tests.course.support import read


@cache
def played(name):
    """The solved notebook's variables after Run All, and its ``predictions`` by id."""
    names, predictions = {}, {}
    with np.printoptions(), redirect_stdout(StringIO()):
        for cell in solved(read(NOTEBOOKS / f"{name}.ipynb")).cells:
            for statement in ast.parse(cell.source).body if cell.cell_type == "code" else ():
                if not isinstance(statement, ast.Expr):
                    exec(compile(ast.Module([statement], []), name, "exec"), names)
                    continue
                value = eval(compile(ast.Expression(statement.value), name, "eval"), names)
                if isinstance(value, Prediction):
                    predictions[value.id] = value
    return SimpleNamespace(**names, predictions=predictions)


def caption_at(figure, **settings):
    figure.update(**settings)
    assert not figure.error
    return figure.caption


def result_at(explorer, **settings):
    explorer.update(**settings)
    return explorer.result
