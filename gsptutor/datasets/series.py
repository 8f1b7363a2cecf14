"""Time series, from clockwork through chaos to measurements."""

from importlib.resources import files

import numpy as np

from gsptutor.graph.checks import check_count, check_number
from gsptutor.graph.types import Floats

#: The most samples of a generated series.
MAX_LENGTH = 10_000_000
#: The most samples of the Lorenz system, each of which takes several steps of integration.
MAX_LORENZ_LENGTH = 200_000


def periodic(*, length: int = 2000, noise: float = 0.0, period: int = 20, seed: int = 0) -> Floats:
    """Return a sawtooth in [0, 1) that, with chance ``noise`` at each step, jumps at random.

    So ``noise=0`` repeats exactly, and ``noise=1`` is uniform white noise.

    >>> periodic(length=6, period=4)
    array([0.  , 0.25, 0.5 , 0.75, 0.  , 0.25])
    """
    time = np.arange(check_count(length, "length", 1, MAX_LENGTH))
    period = check_count(period, "period", 2)
    chances, jumps = np.random.default_rng(seed).random((length, 2)).T
    shift = np.cumsum(jumps * (chances < check_number(noise, "noise", 0, 1)))
    return np.asarray((time % period / period + shift) % 1)


def logistic(*, length: int = 2000, rate: float = 4.0, seed: int = 0) -> Floats:
    """Return x(t+1) = rate x(t) (1 - x(t)) from a random start. At rate 4 it is chaotic."""
    rate = check_number(rate, "rate", 0, 4)
    series = np.empty(check_count(length, "length", 1, MAX_LENGTH))
    x = np.random.default_rng(seed).uniform(0.1, 0.9)
    for t in range(length):
        series[t] = x
        # Rounding can land on 1 exactly, after which the series would stay at 0.
        x = min(rate * x * (1 - x), 1 - 1e-16)
    return series


def lorenz(*, length: int = 2000, seed: int = 0) -> Floats:
    """Return x of the Lorenz system (σ = 10, ρ = 28, β = 8/3), every 0.05 time units.

    Chaos magnifies any difference in rounding. Fixed Runge-Kutta steps in plain arithmetic give
    the same series on every machine, which an adaptive solver would not.
    """

    def slope(x: float, y: float, z: float) -> tuple[float, float, float]:
        return 10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z

    settling, h = 100, 0.025
    series = np.empty(2 * (settling + check_count(length, "length", 1, MAX_LORENZ_LENGTH)))
    x, y, z = np.random.default_rng(seed).uniform(5, 15, 3).tolist()
    for t in range(len(series)):
        series[t] = x
        a = slope(x, y, z)
        b = slope(x + h / 2 * a[0], y + h / 2 * a[1], z + h / 2 * a[2])
        c = slope(x + h / 2 * b[0], y + h / 2 * b[1], z + h / 2 * b[2])
        d = slope(x + h * c[0], y + h * c[1], z + h * c[2])
        x, y, z = (v + h / 6 * (a[i] + 2 * (b[i] + c[i]) + d[i]) for i, v in enumerate((x, y, z)))
    return series[2 * settling :: 2]


def sunspots() -> Floats:
    """Return the yearly sunspot numbers from 1700 to 2008."""
    return _shipped("sunspots.txt")


def el_nino() -> Floats:
    """Return the monthly sea temperature off Peru, in °C, from 1950 to 2010."""
    return _shipped("el_nino.txt")


def _shipped(name: str) -> Floats:
    text = files("gsptutor.datasets").joinpath("data", name).read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
    return np.array([value for row in rows for value in row], dtype=float)
