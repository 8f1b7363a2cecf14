"""Tables as people publish them, from text files, workbooks and DataFrames alike.

Reading takes two steps. ``finding`` finds the table in a grid of cells, by the ``pattern`` of its
rows. Then its columns get their roles: in ``edges``, ``adjacency`` or ``points`` for a graph, and
in ``gsptutor.io.series`` for a series. Each decision becomes a note, and where a table could be
read in two ways, the error names the keyword that settles it.
"""
