"""Random walks."""

from gsptutor.textbook.types import Array


def walk_matrix(W: Array) -> Array:
    """S = Wᵀ D⁻¹: entry [j, i] is the chance of stepping from i to j."""
    return W.T / W.sum(axis=1)
