"""Names for the types that pass between modules."""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Node: TypeAlias = Hashable
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = csr_array

#: Whatever ``Graph`` accepts: a NetworkX or PyGSP graph, a matrix, an edge table or a ``Graph``.
GraphLike: TypeAlias = Any

#: Long work calls this with the share done, from 0 to 1. It may raise to stop the work.
Progress: TypeAlias = Callable[[float], None]
