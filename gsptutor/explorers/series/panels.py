"""Charts of time series that several views show."""

from collections.abc import Mapping

import numpy as np

from gsptutor.graph.types import Floats
from gsptutor.series import power_spectrum
from gsptutor.views import charts, scales
from gsptutor.views.scene import Line, Panel
from gsptutor.views.style import BLUE, ORANGE

#: The first of two series that are compared is solid blue, and the second dashed orange.
LOOKS = ((BLUE, False), (ORANGE, True))


def compared(curves: Mapping[str, tuple[Floats, Floats]]) -> list[Line]:
    """Return a line for each of two named curves."""
    pairs = zip(curves.items(), LOOKS, strict=True)
    return [Line(x, y, colour, name, dashed=dashed) for (name, (x, y)), (colour, dashed) in pairs]


def spectra_panel(series: Mapping[str, Floats]) -> Panel:
    """Draw the power spectra of two series, each as a share of its own variance."""
    curves = {}
    for name, samples in series.items():
        frequencies, power = power_spectrum(samples)
        curves[name] = frequencies[1:], power[1:] / (np.nanvar(samples) or 1)
    powers = np.concatenate([power for _, power in curves.values()])
    return charts.chart(
        "Power spectrum",
        scales.linear_axis("cycles a sample", 0, 0.5),
        scales.log_axis("power / variance", powers.min(), powers.max(), decades=6),
        *compared(curves),
    )
