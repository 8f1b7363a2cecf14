"""The graph, its operators, its spectrum and its layout."""
