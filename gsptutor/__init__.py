"""Signal processing and learning on graphs, with live explorers for Jupyter.

Each name is imported when first used, so that the engine loads no widget library.
"""

import lazy_loader

__version__ = "0.2.0"

# The public names are listed once, in __init__.pyi, where editors find them too.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
