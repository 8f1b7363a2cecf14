# Walks and filters.
from .walks import walk_matrix as walk_matrix

# isort: split
# Time series.

# isort: split
# Classifying and selecting.

# isort: split
# The default classifier and selector.
