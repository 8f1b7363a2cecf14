"""Each formula of the course as it would be written on a board.

These functions take a dense weight matrix ``W``, and have no options and no checks. Read them to
learn what the library computes. The tests compare the fast, careful engine with them.

>>> import inspect
>>> source = inspect.getsource(gt.textbook.walk_matrix)
"""

import lazy_loader

# The names are listed in __init__.pyi, by topic.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
