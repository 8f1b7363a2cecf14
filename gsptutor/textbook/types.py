"""Short names for the types of arrays."""

from typing import Any

from numpy.typing import NDArray

#: A vector or a dense matrix.
type Array = NDArray[Any]
