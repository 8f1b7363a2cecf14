"""Matrix Market and MATLAB files."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np
import scipy.io
from scipy import sparse

from gsptutor.graph.checks import TooLargeError, check_size
from gsptutor.graph.tables import words
from gsptutor.graph.tables.network import Network, from_matrix
from gsptutor.io.files import File

#: The most entries of a MATLAB matrix that is not sparse.
MAX_FULL_ENTRIES = 100_000_000

_MATRIX_NAMES = ("w", "a", "adjacency", "adj", "network", "weights", "cij")


def read_matrix_market(file: File) -> Network:
    """Read a Matrix Market file. Nodes are numbered from 1, as they are there."""
    top = re.match(r"\s*%+ ?MatrixMarket(.*)\n((?:[ \t]*(?:%.*)?\n)*)", file.text, re.I)
    if not top:
        raise ValueError("Matrix Market needs a line with %%MatrixMarket, and then its sizes.")
    banner, body = top[1].casefold(), file.text[top.end() :]
    # Network Repository hides the line of sizes in a comment.
    sizes = re.search(r"% *(\d+) +(\1) +(\d+)\s*\Z", top[2])
    if sizes and body.strip().count("\n") + 1 == int(sizes[3]):
        body = " ".join(sizes.groups()) + "\n" + body
    if "," in body:
        raise ValueError("Matrix Market has no commas: use spaces, and points before decimals.")
    # SciPy trusts the banner: it would drop weights and fractions that the banner does not
    # announce, and double a symmetric matrix that lists both triangles.
    has_weights = re.match(r".*\n\s*\S+[ \t]+\S+[ \t]+\S", body)
    banner = re.sub("(unsigned-)?integer" + "|pattern" * bool(has_weights), "real", banner)
    banner, is_undirected = re.subn(r"(coordinate +\w+ +)symmetric", r"\1general", banner)
    data = f"%%MatrixMarket{banner}\n{body}\n".encode()
    try:
        if (entries := scipy.io.mminfo(io.BytesIO(data))[2]) > len(body):
            raise ValueError(f"it declares {entries:,} entries, and holds fewer.")
        matrix = scipy.io.mmread(io.BytesIO(data), spmatrix=False)
    except (ValueError, OverflowError, RuntimeError) as error:
        raise ValueError(f"This breaks the rules of Matrix Market: {error}") from None
    network = from_matrix(matrix, range(1, matrix.shape[0] + 1))
    if not is_undirected:
        return network
    rows, columns = network.sources, network.targets
    if (rows < columns).any():
        return replace(network, arrows=False, is_matrix=False)
    weights, back = np.asarray(network.weights), rows != columns
    ends = np.r_[rows, columns[back]], np.r_[columns, rows[back]]
    return Network(network.ids, *ends, np.r_[weights, weights[back]], is_matrix=True)


def read_matlab(file: File) -> Network:
    """Read the square matrix in a .mat file, with the names, classes and points beside it."""
    try:
        stream: Any = io.BytesIO(file.data)
        for name, shape, kind in scipy.io.whosmat(stream):  # A small file can unpack to gigabytes.
            if kind not in ("sparse", "logical"):  # A logical matrix may be sparse too.
                remedy = f"Save it as sparse({name})."
                check_size(prod(shape), MAX_FULL_ENTRIES, "A full matrix", remedy, unit="entries")
        variables = dict(_arrays(scipy.io.loadmat(stream, simplify_cells=True, spmatrix=False)))
    except TooLargeError:
        raise
    except NotImplementedError:
        raise ValueError("MATLAB's version 7.3 is not read. Save it with the flag -v7.") from None
    except Exception as error:  # A damaged file can raise nearly anything.
        raise ValueError(f"The MATLAB file is damaged ({error}). Save it again.") from None
    square = [
        name
        for name, value in variables.items()
        if value.ndim == 2 and value.shape[0] == value.shape[1] and value.dtype.kind in "biufc"
    ]
    if not square:
        raise ValueError(f"None of its variables, {words.listed(variables)}, is a square matrix.")
    if (found := file.reading.asked("weight", square)) is not None:
        square = [square[found]]
    usual = [name for name in square if words.key(name.split(".")[-1]) in _MATRIX_NAMES]
    if len(usual or square) != 1:
        raise ValueError(f"It has the matrices {words.listed(square)}. Name one with weight=.")
    (name,) = usual or square
    file.reading.assign("weight", name, "Weights")
    count = variables[name].shape[0]
    network = from_matrix(variables[name], range(count))
    for path, value in variables.items():
        short = path.split(".")[-1]
        if path in square or value.shape[:1] != (count,) or prod(value.shape[1:]) > 1000:
            continue
        value = value if isinstance(value, np.ndarray) else value.toarray()
        if value.size == count:
            network.attributes[short] = value.ravel().tolist()
        elif (
            value.dtype.kind in "biuf"
            and np.isin(value, (0, 1)).all()
            and (value.sum(1) == 1).all()
        ):
            network.attributes[short] = value.argmax(axis=1).tolist()
        elif value.shape[1] < 4 and re.match(r"xy|coord|pos", short.casefold()):
            network.attributes["x"], network.attributes["y"] = value[:, :2].T.tolist()
    return network


def _arrays(struct: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif _holds_matrices(value):
            cells = value.flat if isinstance(value, np.ndarray) else value
            yield from _arrays({f"{name}{{{k}}}": cell for k, cell in enumerate(cells, 1)}, prefix)
        elif isinstance(value, np.ndarray) or sparse.issparse(value):
            yield prefix + name, value


def _holds_matrices(value: Any) -> bool:
    """Tell a cell array of matrices or structs from one of names."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        return any(np.ndim(cell) == 2 or isinstance(cell, dict) for cell in value.flat)
    return isinstance(value, list)
