"""The default: the nearest class by fingerprint, then a vote among neighbours, with no islands."""

import numpy as np

from gsptutor.classification.fit import Fit, assign
from gsptutor.classification.islands import without_islands
from gsptutor.classification.labels import Labels, impulse
from gsptutor.diffusion.fingerprints import Filter, fingerprint_filter
from gsptutor.graph.core import Graph
from gsptutor.graph.hops import farthest
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.parts import group_sums
from gsptutor.graph.progress import stage, track
from gsptutor.graph.types import Floats

#: Lazy steps in the vote.
VOTE_HOPS = 3


def centroid(g: Graph, labels: Labels) -> Fit:
    """Let each node back the class whose labels' summed fingerprints point most its own way.

    The score of a class is then its share of the backers that a lazy walk of three steps ends on,
    where a walk that meets a label stops. Every node that gets a class is joined to a label of
    that class by nodes of that class. Twin: ``gt.textbook.centroid``.

    >>> gt.classify(nx.barbell_graph(5, 0), {0: "a", 9: "b"}).scores[:, 0].round(2)
    array([1.  , 0.97, 0.97, 0.97, 0.84, 0.16, 0.03, 0.03, 0.03, 0.  ])
    """
    g = g.to_undirected()
    _, reach = farthest(g.adjacency, labels.positions)
    with stage(0, 0.3):
        phi = fingerprint_filter(g, reach)
        # A label weighs 1/(Φ y_c)_j, so that a huddle counts as little more than one label.
        masses = 1 / np.maximum(phi(labels.matrix())[labels.positions, labels.codes], 1e-3)
    with stage(0.3, 0.9):
        backed = assign(_pulls(g, labels, masses, phi), labels)
    with stage(0.9, 1):
        backers = (backed[:, None] == np.arange(len(labels.classes))).astype(float)
        votes = _vote(g, labels, without_islands(g, labels, backers))
        scores = without_islands(g, labels, votes)

    def by_label(position: int) -> Floats:
        """Share each class's score among its labels, by how alike they and this node are."""
        phi = fingerprint_filter(g, reach)  # Made again, so that a result does not keep it.
        likeness = phi(phi(impulse(len(g), position)))[labels.positions, 0]
        is_near = g.components[labels.positions] == g.components[position]
        pull = np.maximum(likeness, 1e-12) * masses * is_near
        if position in labels.positions:
            pull = (labels.positions == position).astype(float)
        totals = np.bincount(labels.codes, pull)[labels.codes]
        return np.asarray(scores[position, labels.codes] * pull / np.where(totals, totals, 1))

    return Fit(scores, by_label)


def _pulls(g: Graph, labels: Labels, masses: Floats, phi: Filter) -> Floats:
    """Return (K m_c)_i / √(m_cᵀ K m_c) for each node i and class c, each component on its own.

    K is Φ², with the constant mode turned down to the level of a typical mode in the labels.
    """
    parts, degrees, at = g.components, walk_weights(g)[1], labels.positions
    count, homes = parts.max() + 1, parts[at]
    constant = np.sqrt(degrees / np.bincount(parts, degrees)[parts])
    known = np.eye(len(labels.classes))[labels.codes] * masses[:, None]
    # Filter the labels without their constant mode, and add it afterwards at its lower level.
    constant_parts = group_sums(known * constant[at, None], homes, count)
    pulls = labels.matrix(masses)
    pulls -= constant[:, None] * constant_parts[parts]
    for _ in track(range(2)):
        phi(pulls)
    energy = np.bincount(homes, masses * pulls[at, labels.codes], count)
    squared_energy = np.bincount(parts, np.einsum("nc,nc->n", pulls, pulls))
    level = squared_energy / np.maximum(energy, 1e-12) + 1e-12
    pulls += (level[parts] * constant)[:, None] * constant_parts[parts]
    pulls /= np.sqrt(group_sums(known * pulls[at], homes, count).clip(1e-300))[parts]
    # A class with no label in a component cannot win there.
    pulls[(constant_parts == 0)[parts]] = -1e300
    return pulls


def _vote(g: Graph, labels: Labels, votes: Floats) -> Floats:
    weights, degrees = walk_weights(g)
    known = votes[labels.positions]
    for _ in range(VOTE_HOPS):
        votes = (votes + weights @ votes / degrees[:, None]) / 2
        votes[labels.positions] = known
    return votes
