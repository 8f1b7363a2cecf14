"""What several scenes of the series explorer show."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gsptutor.graph.types import Floats
from gsptutor.interactive.controls import Menu
from gsptutor.pictures.marks import Panel
from gsptutor.pictures.plots import plot
from gsptutor.series import power_spectrum

SHOW = Menu(
    {"Graph to series": "walk", "Annealing": "annealing", "Series to graph": "quantiles"},
    label="Show",
    help="What to watch.",
)


def compared(title: str, curves: Mapping[str, tuple[Floats, Floats]], **axes: Any) -> Panel:
    """Plot two curves, the second dashed."""
    return plot(curves, kind={[*curves][1]: "dashed"}, title=title, **axes)[0]


def spectra_panel(series: Mapping[str, Floats]) -> Panel:
    """Draw the power spectra of two series, each as a share of its own variance."""
    curves = {}
    for name, samples in series.items():
        frequencies, power = power_spectrum(samples)
        curves[name] = frequencies[1:], power[1:] / (np.nanvar(samples) or 1)
    return compared(
        "Power spectrum", curves, xlabel="cycles a sample", ylabel="power / variance", log="y"
    )
