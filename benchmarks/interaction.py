"""From input to painted frame in real JupyterLab: ``python -m benchmarks.interaction [GRAPH ...]``.

Every control of every explorer is timed beside a slider that only sets a label. The walk is also
drawn with ``interact`` and ``nx.draw``, with and without its charts, and its graph with ipympl.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from tests.browser import chromium, jupyter, watched_page

#: Each explorer, the panel to click in, and a slider to drag.
EXPLORERS = {
    "WalkExplorer": ("graph", "Laziness"),
    "WienerExplorer": ("spectra", "Noise"),
    "DiffusionExplorer": ("classes", "Damping"),
    "SeriesExplorer": ("graph", "α"),
    "SelectionExplorer": ("gains", "Budget"),
}
#: Controls that open another graph or view are first pictures; the rest change no picture.
UNTIMED = {"Graph", "Upload…", "Reset", "Click", "Click moves", "Beat the greedy"}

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
    "ipympl": f"""%matplotlib widget{_PEER}
with plt.ioff():
    figure = plt.figure(figsize=(5, 4.5))
nx.draw_networkx_edges(G, pos, width=0.5, edge_color="grey")
dots = nx.draw_networkx_nodes(G, pos, node_color=colours(0), **style)
slider.observe(lambda c: (dots.set_array(colours(c.new)), figure.canvas.draw_idle()), "value")
w.VBox([slider, figure.canvas])""",
}


class Bench:
    """A notebook with one cell, on a new kernel that has loaded a graph."""

    def __init__(self, lab, browser, graph, cell):
        self.page = watched_page(browser)
        self.page.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.notebook = lab.open(self.page, f"{id(self)}.ipynb", [cell])
        self.notebook.python("1", before=f"import gsptutor as gt; g = gt.datasets.load({graph!r})")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.notebook.shut_down()
        self.page.context.close()

    def median(self, control, stack="explorer", count=18):
        call = "(control, args) => probe.times(control, ...args)"
        arguments = [stack.partition(",")[0], count]
        return statistics.median(control.evaluate(call, arguments, timeout=300_000))

    def reset(self):
        self.page.get_by_role("button", name="Reset").click()
        self.page.wait_for_timeout(400)
        self.page.locator(".gsp-picture[data-preloaded=true]").wait_for(timeout=300_000)
        self.page.locator(".gsp-busy").wait_for(state="hidden", timeout=300_000)


def time_peer(lab, browser, graph, stack):
    with Bench(lab, browser, graph, PEERS[stack]) as bench:
        bench.notebook.run_cell(0)
        bench.page.locator(".noUi-handle").wait_for()
        bench.page.wait_for_timeout(4000)
        return bench.median(bench.page.locator(".widget-slider"), stack, 24)


def time_explorer(lab, browser, graph, name):
    """Return the medians by control, and the other figures."""
    panel, dragged = EXPLORERS[name]
    with Bench(lab, browser, graph, f"gt.{name}(g)") as bench:
        page = bench.page
        cold = page.evaluate("probe.firstPicture()")
        bench.reset()
        # A new copy of the graph has no layout or spectrum yet, but the libraries are imported.
        bench.notebook.python("1", before="g = gt.Graph(g)")
        warm = page.evaluate("probe.firstPicture()")
        controls = page.locator(".gsp-controls > .jupyter-widgets")
        labels = [text.strip().splitlines()[0] for text in controls.all_inner_texts()]
        timed = {label: controls.nth(k) for k, label in enumerate(labels) if label not in UNTIMED}
        if name == "SeriesExplorer":
            del timed["Show"]
        timed["main slider"] = page.locator(".gsp-transport")
        timed["click"] = page.locator(f"[data-panel={panel}]")
        medians = {}
        for label, control in timed.items():
            bench.reset()
            medians[label] = bench.median(control)
        bench.reset()
        settling = timed[dragged].evaluate("control => probe.drag(control)")
        bench.reset()
        rates = [page.evaluate(f"probe.delay({ms}), probe.stepping()") for ms in (0, 150)]
        assert not page.faults, page.faults
        return medians, [
            f"{cold / 1e3:.2f}",
            f"{warm / 1e3:.2f}",
            f"{settling:.0f}",
            *(f"{r:.0f}" for r in rates),
        ]


def report(lab, browser, graph):
    stacks = ["label"] if graph == "pubmed" else PEERS
    peers = {stack: time_peer(lab, browser, graph, stack) for stack in stacks}
    floor = peers.pop("label")
    others = "".join(f"; {stack}: {ms:.0f} ms" for stack, ms in peers.items())
    yield f"\n### {graph}\n\nA slider that sets a label takes {floor:.0f} ms{others}.\n"
    columns = ["median ms (times the bare slider)", "first picture, s", "with imports done, s"]
    columns += ["drag settles, ms", "frames a second", "with 150 ms added"]
    yield f"| explorer | {' | '.join(columns)} |\n{'|---' * 7}|"
    for name in EXPLORERS:
        medians, figures = time_explorer(lab, browser, graph, name)
        cells = ", ".join(f"{label} {ms:.0f} ({ms / floor:.1f})" for label, ms in medians.items())
        yield f"| {name.removesuffix('Explorer')} | {cells} | {' | '.join(figures)} |"
        if name == "WalkExplorer":
            ratios = [
                f"{ms / medians['Laziness']:.1f}x faster than {stack}"
                for stack, ms in peers.items()
            ]
    if ratios:
        yield f"\nThe walk's laziness slider is {'; '.join(ratios)}."


def lines(graphs=("sensor", "cora", "pubmed")):
    with tempfile.TemporaryDirectory() as folder, jupyter(folder) as lab, chromium() as browser:
        for graph in graphs:
            yield from report(lab, browser, graph)


if __name__ == "__main__":
    for line in lines(*filter(None, [sys.argv[1:]])):
        print(line, flush=True)
