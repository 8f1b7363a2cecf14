# Walks and filters.
from .walks import walk_matrix as walk_matrix

# isort: split
# Time series.

# isort: split
# Classifying and selecting.
from .adaptive import adaptive_cost as adaptive_cost
from .adaptive import adaptive_filter as adaptive_filter
from .classifying import class_scores as class_scores
from .classifying import decide as decide
from .classifying import error_share as error_share
from .classifying import heat_class_scores as heat_class_scores
from .classifying import pagerank_class_scores as pagerank_class_scores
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
