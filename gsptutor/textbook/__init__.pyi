# Walks and filters.
from .filters import diffuse as diffuse
from .filters import heat_filter as heat_filter
from .filters import heat_scores as heat_scores
from .filters import hop_response as hop_response
from .filters import pagerank_filter as pagerank_filter
from .filters import pagerank_scores as pagerank_scores
from .frequencies import filter_signal as filter_signal
from .frequencies import fourier as fourier
from .frequencies import inverse_fourier as inverse_fourier
from .frequencies import laplacian as laplacian
from .frequencies import normalized_laplacian as normalized_laplacian
from .frequencies import roughness as roughness
from .frequencies import spectrum as spectrum
from .sampling import inpaint as inpaint
from .sampling import recover as recover
from .walks import landing_probabilities as landing_probabilities
from .walks import lazy_walk_matrix as lazy_walk_matrix
from .walks import random_walk as random_walk
from .walks import stationary_distribution as stationary_distribution
from .walks import walk_matrix as walk_matrix
from .wiener import expected_error as expected_error
from .wiener import interpolating_polynomial as interpolating_polynomial
from .wiener import kernel as kernel
from .wiener import regularize as regularize
from .wiener import sinkhorn as sinkhorn
from .wiener import wiener_covariance as wiener_covariance
from .wiener import wiener_gains as wiener_gains
from .wiener import wiener_response as wiener_response

# isort: split
# Time series.
from .series import autocorrelation as autocorrelation
from .series import graph_to_series as graph_to_series
from .series import mean_squared_step as mean_squared_step
from .series import ordering_cost as ordering_cost
from .series import quantile_bins as quantile_bins
from .series import series_to_graph as series_to_graph
from .series import spectral_order as spectral_order
from .series import ssl_amplitudes as ssl_amplitudes
from .series import transition_counts as transition_counts

# isort: split
# Classifying and selecting.
from .adaptive import adaptive_cost as adaptive_cost
from .adaptive import adaptive_filter as adaptive_filter
from .classifying import class_scores as class_scores
from .classifying import decide as decide
from .classifying import error_share as error_share
from .classifying import starts as starts
from .frames import compressed_sensing as compressed_sensing
from .frames import convex_relaxation as convex_relaxation
from .frames import equiangular_target as equiangular_target
from .frames import frame_cost as frame_cost
from .frames import frame_misfit as frame_misfit
from .laplace import harmonic as harmonic
from .laplace import poisson as poisson
from .sensing import gains as gains
from .sensing import information as information
from .sensing import pagerank_matrix as pagerank_matrix
from .sensing import sparse_sensing as sparse_sensing
from .variance import sigma_optimal as sigma_optimal
from .variance import v_optimal as v_optimal

# isort: split
# The default classifier and selector.
from .defaults import centroid as centroid
from .defaults import class_pulls as class_pulls
from .defaults import constant_mode as constant_mode
from .defaults import core_nodes as core_nodes
from .defaults import coverage as coverage
from .defaults import fingerprint_cosines as fingerprint_cosines
from .defaults import fingerprint_filter as fingerprint_filter
from .defaults import without_islands as without_islands
