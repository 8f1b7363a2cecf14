"""Graphs with known classes, of the kinds that people classify, for judging the defaults."""

import networkx as nx
import numpy as np
from scipy import sparse

import gsptutor as gt

PUBLIC = ("cora", "citeseer", "polblogs", "football", "polbooks", "facebook", "pubmed")


def public():
    return {name: gt.datasets.load(name).largest_component() for name in PUBLIC}


def from_folder(folder):
    """Read GML files whose nodes hold their class in ``gt``."""
    graphs = {path.stem: nx.read_gml(path, label="id") for path in sorted(folder.glob("*.gml"))}
    return {name: gt.Graph(g, truth=dict(g.nodes(data="gt"))) for name, g in graphs.items()}


def class_codes(rng, size, classes, skew):
    """Draw classes whose sizes fall as rank^-skew."""
    shares = np.arange(1, classes + 1) ** -float(skew)
    return np.sort(rng.choice(classes, size, p=shares / shares.sum()))


def drawn(rng, rates, degree, truth, *, weighted=False):
    """Draw edges in proportion to their rates."""
    counts = np.triu(rng.poisson(rates * degree * len(rates) / rates.sum()), 1)
    weights = counts + counts.T if weighted else (counts + counts.T > 0) * 1.0
    order = rng.permutation(len(truth))
    return gt.Graph(weights[np.ix_(order, order)], truth=truth[order]).largest_component()


def within(groups, activity):
    """Edge rates that stay inside groups, with each node's total equal to its activity."""
    totals = np.bincount(groups, activity)[groups]
    return (groups[:, None] == groups) * np.outer(activity / totals, activity)


def blocks(seed, size, classes, degree, mixing, *, skew=0.0, spread=0.0, circles=0):
    """A block model. ``spread`` varies the degrees, and ``circles`` splits classes into cliques."""
    rng = np.random.default_rng(seed)
    truth, activity = class_codes(rng, size, classes, skew), rng.lognormal(0, spread, size)
    inside = within(truth, activity)
    if circles:
        circle = (rng.random(size) ** 2 * (np.bincount(truth)[truth] // circles + 1)).astype(int)
        inside = 0.3 * inside + 0.7 * within(truth * size + circle, activity)
    return drawn(rng, (1 - mixing) * inside + mixing * within(0 * truth, activity), degree, truth)


def school(seed, size, classes, *, weighted):
    """Contacts in a school: mostly within a class, then within a year, and very uneven."""
    rng = np.random.default_rng(seed)
    truth, activity = class_codes(rng, size, classes, 0), rng.lognormal(0, 0.5, size)
    rates = sum(
        share * within(groups, activity)
        for share, groups in ((0.75, truth), (0.15, truth // 2), (0.1, 0 * truth))
    )
    return drawn(rng, rates * rng.lognormal(0, 1.5, rates.shape), 250, truth, weighted=weighted)


def citations(seed, size, classes, degree, *, skew=0.5, separation=1.2):
    """Papers cite popular papers on nearby topics, and fields overlap."""
    rng = np.random.default_rng(seed)
    truth, fame = class_codes(rng, size, classes, skew), rng.lognormal(0, 0.8, size)
    topics = separation * rng.normal(size=(classes, 6))[truth] + rng.normal(size=(size, 6))
    nearness = np.array([np.linalg.norm(topics - t, axis=1).argsort().argsort() for t in topics])
    rates = (nearness > 0) * (nearness + 3.0) ** -1.5 * np.outer(fame, fame)
    return drawn(rng, rates + rates.T, degree, truth)


def lfr(seed, size, mixing):
    g = nx.LFR_benchmark_graph(
        size, 2.5, 1.5, mixing, average_degree=10, max_degree=50,
        min_community=30, max_community=200, seed=seed,
    )  # fmt: skip
    g.remove_edges_from(list(nx.selfloop_edges(g)))
    return gt.Graph(g, truth={v: min(g.nodes[v]["community"]) for v in g}).largest_component()


def neighbours(points, truth, count=10):
    from sklearn.neighbors import kneighbors_graph

    nearest = sparse.csr_array(kneighbors_graph(points, count))
    return gt.Graph(nearest.maximum(nearest.T), truth=truth).largest_component()


def blobs(seed, size, classes, dimensions, *, skew, separation):
    rng = np.random.default_rng(seed)
    truth = rng.permutation(class_codes(rng, size, classes, skew))
    shapes = rng.normal(size=(classes, dimensions, dimensions)) / dimensions**0.5
    noise = np.einsum("nij,nj->ni", shapes[truth], rng.normal(size=(size, dimensions)))
    return neighbours(separation * rng.normal(size=(classes, dimensions))[truth] + noise, truth)


def tables():
    """Nearest-neighbour graphs of the tables that come with scikit-learn."""
    from sklearn import datasets
    from sklearn.preprocessing import scale

    graphs = {"digits": neighbours(*datasets.load_digits(return_X_y=True))}
    for name in ("wine", "breast_cancer"):
        points, truth = getattr(datasets, f"load_{name}")(return_X_y=True)
        graphs[name.replace("_", " ")] = neighbours(scale(points), truth)
    return graphs


def generated(seed):
    seeds = iter(range(100 * seed, 100 * seed + 100))
    return {
        "equal blocks": blocks(next(seeds), 600, 6, 12, 0.35),
        "unequal blocks": blocks(next(seeds), 800, 8, 14, 0.25, skew=1.2),
        "sparse blocks": blocks(next(seeds), 1200, 4, 5, 0.2, spread=0.7),
        "blocks with hubs": blocks(next(seeds), 900, 5, 20, 0.35, skew=0.7, spread=1.2),
        "40 departments": blocks(next(seeds), 1000, 40, 40, 0.55, skew=0.8, spread=1.0),
        "friend circles": blocks(next(seeds), 1500, 15, 8, 0.13, skew=1, spread=1, circles=40),
        "LFR, mixing 0.15": lfr(next(seeds), 1000, 0.15),
        "LFR, mixing 0.3": lfr(next(seeds), 1000, 0.3),
        "school": school(next(seeds), 240, 10, weighted=False),
        "school, weighted": school(next(seeds), 330, 9, weighted=True),
        "citations, 4 fields": citations(next(seeds), 1200, 4, 5),
        "citations, 12 fields": citations(next(seeds), 1200, 12, 8, separation=1.6),
        "unequal blobs": blobs(next(seeds), 1000, 8, 8, skew=1, separation=0.9),
        "20 blobs": blobs(next(seeds), 1200, 20, 12, skew=0, separation=0.7),
        "sensor": gt.datasets.load("sensor", seed=next(seeds)),
        "two moons": gt.datasets.load("two_moons", seed=next(seeds)),
    }


def large(seed):
    """Graphs on which the default's fingerprints are approximate."""
    seeds = iter(range(100 * seed + 50, 100 * seed + 100))
    return {
        "42 departments": blocks(next(seeds), 3000, 42, 30, 0.5, skew=0.8, spread=1.0),
        "18 countries": blocks(next(seeds), 5000, 18, 7, 0.13, skew=1, spread=1, circles=40),
        "citations, 8 fields": citations(next(seeds), 4000, 8, 6, separation=1.6),
        "26 blobs": blobs(next(seeds), 8000, 26, 12, skew=0.3, separation=0.9),
    }
