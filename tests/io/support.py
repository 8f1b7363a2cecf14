"""Small files written on the spot, and graphs in a form that is easy to compare."""

import gsptutor as gt


def written(folder, content, name="graph.txt"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(folder, content, name="graph.txt", **keywords):
    return gt.read_graph(written(folder, content, name), **keywords)


def edges(g):
    """Each edge as "a-b" or "a>b", with ":weight" unless that is 1, in sorted order."""
    found = []
    for (i, j), weight in g.adjacency.todok().items():
        ends = [str(g.nodes[i]), str(g.nodes[j])]
        if g.directed or i <= j:
            edge = ">".join(ends) if g.directed else "-".join(sorted(ends))
            found.append(edge if weight == 1 else f"{edge}:{weight:g}")
    return " ".join(sorted(found))
