"""From input to painted frame in real JupyterLab: ``python -m benchmarks.interaction [GRAPH ...]``.

Every control of every explorer is timed beside a slider that only sets a label. The walk is also
drawn with ``interact`` and ``nx.draw``, with and without its charts. The peers are given the
layout, so a first picture is timed both with and without it.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.browser import chromium, jupyter, settled, watched_page

EXPLORERS = {
    "WalkExplorer": "graph",
    "WienerExplorer": "spectra",
    "DiffusionExplorer": "classes",
    "SeriesExplorer": "graph",
    "SelectionExplorer": "gains",
}
#: Controls that open another graph or scene are first pictures; the rest change no picture.
UNTIMED = {"graph", "view", "game", "oracle", "brush", "moving", "clear"}
LIVE = """
p = gt.landing_probabilities(g, g.nodes[0], 20, laziness=0.5)
gt.live(lambda step=9: gt.draw(g, p[step], limits=(1e-6, 1), log=True), step=(0, 20))"""

_PEER = """
import ipywidgets as w, matplotlib.pyplot as plt, networkx as nx, numpy as np
G, pos = g.to_networkx(), dict(zip(g.nodes, gt.layout(g)))
style = dict(node_size=8, cmap="YlGnBu")
def colours(laziness):
    p = gt.landing_probabilities(g, g.nodes[0], 12, laziness=laziness)[-1]
    return np.log10(p + 1e-6)
slider = w.FloatSlider(0, min=0, max=0.95, step=0.05)
"""
PEERS = {
    "label": """
import ipywidgets as w
slider, label = w.FloatSlider(0, max=9), w.Label("0").add_class("probe-label")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label])""",
    "interact, graph only": f"""%matplotlib inline{_PEER}
@w.interact(laziness=slider)
def draw(laziness):
    plt.figure(figsize=(5, 4.5))
    nx.draw(G, pos, node_color=colours(laziness), width=0.5, edge_color="grey", **style)
    plt.show()""",
    "interact, all panels": f"""%matplotlib inline{_PEER}
hops = nx.shortest_path_length(G, g.nodes[0])
hops, settled = np.array([hops.get(v, 0) for v in G]), gt.stationary_distribution(g, g.nodes[0])
@w.interact(laziness=slider)
def draw(laziness):
    p = gt.landing_probabilities(g, g.nodes[0], 60, laziness=laziness)
    _, axes = plt.subplot_mosaic("gh;gd", figsize=(9.4, 4.4))
    nx.draw(G, pos, axes["g"], node_color=np.log10(p[3] + 1e-6), width=0.5, **style)
    plt.colorbar(axes["g"].collections[0], label="log probability")
    axes["h"].bar(range(hops.max() + 1), np.bincount(hops, p[3]))
    axes["h"].plot(np.bincount(hops, settled))
    axes["d"].semilogy(np.abs(p - settled).sum(axis=1) / 2)
    plt.show()""",
}


class Bench:
    """A notebook on a new kernel."""

    def __init__(self, lab, browser, name, cells=None, before=""):
        self.page = watched_page(browser)
        self.page.set_default_timeout(300_000)
        self.page.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.notebook = lab.open(self.page, name, cells)
        self.notebook.python("1", before=before)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.notebook.shut_down()
        self.page.context.close()

    def median(self, control, stack="explorer", count=12):
        call = "(control, args) => probe.times(control, ...args)"
        control.scroll_into_view_if_needed()
        return statistics.median(control.evaluate(call, [stack.partition(",")[0], count]))


def on_graph(lab, browser, graph, cell, *, laid_out=True):
    before = f"import gsptutor as gt; g = gt.datasets.load({graph!r})"
    before += "; g = gt.Graph(g, positions=gt.layout(g))" * laid_out
    return Bench(lab, browser, "bench.ipynb", [cell], before)


def time_peer(lab, browser, graph, stack):
    """Return the milliseconds to answer its slider, and to its first picture."""
    with on_graph(lab, browser, graph, PEERS[stack]) as bench:
        first = (
            bench.notebook.run_cell(0)
            if stack == "label"
            else bench.page.evaluate("probe.firstPicture()")
        )
        bench.page.locator(".noUi-handle").wait_for()
        bench.page.wait_for_timeout(1500)
        return bench.median(bench.page.locator(".widget-slider"), stack, 24), first


def time_figure(lab, browser, graph, cell, panel=None):
    """Return the milliseconds to answer each control, and to the first picture."""
    with on_graph(lab, browser, graph, cell) as bench:
        page, medians = bench.page, {}
        first = page.evaluate("probe.firstPicture()")
        timed = {c.get_attribute("data-control"): c for c in page.locator(".gsp-control").all()}
        timed |= {"click": page.locator(f"[data-panel={panel}]")} if panel else {}
        for name in (name for name in timed if name not in UNTIMED):
            page.get_by_role("button", name="Reset").click()
            settled(page)
            medians[name] = bench.median(timed[name])
        assert not page.faults, page.faults
        return medians, first


def report(lab, browser, graph):
    peers = {
        s: time_peer(lab, browser, graph, s) for s in (PEERS if graph == "cora" else ["label"])
    }
    floor, _ = peers.pop("label")
    yield f"\n### {graph}\n\nA slider that sets a label takes {floor:.0f} ms.\n"
    yield "| figure | median ms (times the bare slider) | first picture, s |\n|---|---|---|"
    for stack, (ms, first) in peers.items():
        yield f"| {stack} | {ms:.0f} ({ms / floor:.1f}) | {first / 1e3:.2f} |"
    figures = {"gt.live": (LIVE, None)} | {k: (f"gt.{k}(g)", v) for k, v in EXPLORERS.items()}
    for name, (cell, panel) in figures.items():
        medians, first = time_figure(lab, browser, graph, cell, panel)
        with on_graph(lab, browser, graph, cell, laid_out=False) as bench:
            bare = bench.page.evaluate("probe.firstPicture()")
        cells = ", ".join(f"{label} {ms:.0f} ({ms / floor:.1f})" for label, ms in medians.items())
        yield f"| {name} | {cells} | {first / 1e3:.2f}; {bare / 1e3:.2f} with no layout given |"


def lines(graphs=("cora", "pubmed")):
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as lab, chromium() as browser:
        for graph in graphs:
            yield from report(lab, browser, graph)


if __name__ == "__main__":
    for line in lines(*filter(None, [sys.argv[1:]])):
        print(line, flush=True)
