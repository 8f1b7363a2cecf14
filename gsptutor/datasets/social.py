"""Two small social networks that NetworkX carries."""

from gsptutor.graph.core import Graph


def karate() -> Graph:
    """Return Zachary's karate club, unweighted. The classes are the clubs after the split."""
    import networkx as nx

    return Graph(nx.karate_club_graph(), weight=None, truth="club", name="karate")


def les_miserables() -> Graph:
    """Return Knuth's network of the novel's characters, weighted by how often they meet."""
    import networkx as nx

    return Graph(nx.les_miserables_graph(), name="les_miserables")
