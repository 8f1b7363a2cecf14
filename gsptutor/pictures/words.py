"""Numbers and users' names, written to fit a label or a sentence."""

from collections.abc import Hashable


def number(value: float, figures: int = 3) -> str:
    """Write a number to a few figures, or whole if it is large.

    >>> number(0.012345), number(40934.2), number(-2)
    ('0.0123', '40,934', '−2')
    """
    is_large = 10**figures - 0.5 <= abs(value) < 1e9
    return (f"{value:,.0f}" if is_large else f"{value:z.{figures}g}").replace("-", "−")


def short(name: Hashable, length: int = 12) -> str:
    """Write a user's name for a node or class so that it fits a label.

    >>> short("Mademoiselle Baptistine")
    'Mademoisell…'
    """
    text = str(name)
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(name: Hashable) -> str:
    """Write a user's name for a node or class so that it stands apart in a sentence.

    >>> quoted("Mr. Hi"), quoted(7)
    ('“Mr. Hi”', '7')
    """
    return f"“{short(name, 30)}”" if isinstance(name, str) else short(name, 30)
