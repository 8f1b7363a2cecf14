"""The default: the nearest class by fingerprint, then a vote among neighbours."""

import numpy as np

from gsptutor.classification.fit import Fit, assign
from gsptutor.classification.labels import Labels, group_sums, impulse
from gsptutor.diffusion.fingerprints import CONSTANT_SHARE, apply_filter
from gsptutor.graph.core import Graph
from gsptutor.graph.hops import farthest
from gsptutor.graph.operators import walk_weights
from gsptutor.graph.types import Floats, Ints

#: Lazy steps in the vote.
VOTE_HOPS = 3


def centroid(g: Graph, labels: Labels) -> Fit:
    """Let each node back the class whose labels' summed fingerprints point most its own way.

    The score of a class is then its share of the backers that a lazy walk of three steps ends on,
    where a walk that meets a label stops. No class crosses between components.

    >>> gt.classify(nx.barbell_graph(5, 0), {0: "a", 9: "b"}).scores[:, 0].round(2)
    array([1.  , 0.97, 0.97, 0.97, 0.84, 0.16, 0.03, 0.03, 0.03, 0.  ])
    """
    g = g.to_undirected()
    _, reach = farthest(g.adjacency, labels.positions)
    masses = _masses(g, labels, reach)
    scores = _vote(g, labels, _backed_classes(g, labels, masses, reach))

    def by_label(position: int) -> Floats:
        """Share each class's votes among its labels, by how alike they and this node are."""
        likeness = impulse(len(g), position)
        for _ in range(2):
            apply_filter(g, likeness, reach)
        is_near = g.components[labels.positions] == g.components[position]
        pull = np.maximum(likeness[labels.positions, 0], 1e-12) * masses * is_near
        if position in labels.positions:
            pull = (labels.positions == position).astype(float)
        totals = np.bincount(labels.codes, pull)[labels.codes]
        return np.asarray(scores[position, labels.codes] * pull / np.where(totals, totals, 1))

    return Fit(scores, by_label)


def _masses(g: Graph, labels: Labels, reach: float) -> Floats:
    """Weigh each label by 1/(Φ y_c)_j, so that a huddle counts as little more than one label."""
    crowding = labels.matrix()
    apply_filter(g, crowding, reach)
    return 1 / np.maximum(crowding[labels.positions, labels.codes], 1e-3)


def _backed_classes(g: Graph, labels: Labels, masses: Floats, reach: float) -> Ints:
    """Return the class c with the largest (K y_c)_i / √(y_cᵀ K y_c), where K = Φ²."""
    parts, degrees, at = g.components, walk_weights(g)[1], labels.positions
    count, homes = parts.max() + 1, parts[at]
    constant = np.sqrt(degrees / np.bincount(parts, degrees)[parts])
    known = np.eye(len(labels.classes))[labels.codes] * masses[:, None]
    # Filter the labels without their constant mode, and add it afterwards at its lower level.
    constant_parts = group_sums(known * constant[at, None], homes, count)
    likeness = labels.matrix(masses)
    likeness -= constant[:, None] * constant_parts[parts]
    for _ in range(2):
        apply_filter(g, likeness, reach)
    energy = np.bincount(homes, masses * likeness[at, labels.codes], count)
    squared_energy = np.bincount(parts, np.einsum("nc,nc->n", likeness, likeness))
    level = CONSTANT_SHARE * squared_energy / np.maximum(energy, 1e-12) + 1e-12
    likeness += (level[parts] * constant)[:, None] * constant_parts[parts]
    lengths = np.sqrt(group_sums(known * likeness[at], homes, count).clip(1e-300))
    likeness /= lengths[parts]
    # A class with no label in a component cannot win there.
    likeness[(constant_parts == 0)[parts]] = -1e300
    backed = assign(likeness, labels)
    return np.where(np.isin(parts, homes), backed, -1)


def _vote(g: Graph, labels: Labels, backed: Ints) -> Floats:
    weights, degrees = walk_weights(g)
    votes: Floats = (backed[:, None] == np.arange(len(labels.classes))).astype(float)
    known = votes[labels.positions]
    for _ in range(VOTE_HOPS):
        heard = weights @ votes
        heard /= degrees[:, None]
        votes += heard
        votes /= 2
        votes[labels.positions] = known
    return votes
