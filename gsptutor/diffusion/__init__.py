"""Walks, polynomial filters, spectral filters, the regularised kernel and the Wiener model."""

from gsptutor.diffusion.agreement import FourWays, four_ways
from gsptutor.diffusion.converged import heat_scores, pagerank_scores, regularize
from gsptutor.diffusion.expansion import Expansion, expand, filter_signal
from gsptutor.diffusion.filters import (
    diffuse,
    heat_filter,
    hop_response,
    hop_terms,
    pagerank_filter,
)
from gsptutor.diffusion.landing import landing_probabilities, stationary_distribution
from gsptutor.diffusion.polynomial import Polynomial, interpolating_polynomial
from gsptutor.diffusion.sampling import inpaint, recover
from gsptutor.diffusion.scaling import sinkhorn
from gsptutor.diffusion.solver import solve
from gsptutor.diffusion.transform import fourier, inverse_fourier
from gsptutor.diffusion.walks import random_walk, walk_positions
from gsptutor.diffusion.wiener import expected_error, wiener_response, wiener_signal

__all__ = [
    "Expansion",
    "FourWays",
    "Polynomial",
    "diffuse",
    "expand",
    "expected_error",
    "filter_signal",
    "four_ways",
    "fourier",
    "heat_filter",
    "heat_scores",
    "hop_response",
    "hop_terms",
    "inpaint",
    "interpolating_polynomial",
    "inverse_fourier",
    "landing_probabilities",
    "pagerank_filter",
    "pagerank_scores",
    "random_walk",
    "recover",
    "regularize",
    "sinkhorn",
    "solve",
    "stationary_distribution",
    "walk_positions",
    "wiener_response",
    "wiener_signal",
]
