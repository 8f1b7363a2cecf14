"""Names for the types that pass between modules."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Node = Hashable
type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]
type Sparse = csr_array

#: Whatever ``Graph`` accepts: a NetworkX or PyGSP graph, a matrix, an edge table or a ``Graph``.
type GraphLike = Any

#: Long work calls this with the share done, from 0 to 1. It may raise to stop the work.
type Progress = Callable[[float], None]
