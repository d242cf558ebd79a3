"""The t-SNE panels of Zhang et al.'s Figure 4: do nodes gather by kind, or by network?"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from scipy.spatial.distance import cdist
from sklearn.manifold import TSNE

from netchron.core.seeds import random_stream
from netchron.reproduction.claims import Claim
from netchron.reproduction.figures.accuracy import NETWORK_COLOURS

Vectors = Mapping[str, np.ndarray]
"""One embedding of each network, by the network's name."""
NODES_PER_NETWORK = 150
PERPLEXITY = 30


def map_nodes(
    axes: Sequence[Axes], embeddings: Mapping[str, Vectors], kinds: Mapping[str, str], seed: int
) -> Iterator[Claim]:
    """The claims are tested in the embedding itself, since t-SNE does not keep distances."""
    for panel, (embedding, vectors) in zip(axes, embeddings.items(), strict=True):
        random = random_stream(seed, "node map")
        samples = [random.permutation(rows)[:NODES_PER_NETWORK] for rows in vectors.values()]
        points, networks = np.vstack(samples), np.repeat(list(vectors), list(map(len, samples)))
        labels = np.array([kinds[name] for name in networks])
        perplexity = min(PERPLEXITY, len(points) - 1)
        places = TSNE(perplexity=perplexity, random_state=seed % 2**32).fit_transform(points)
        _scatter(panel, places, labels)

        gaps = cdist(points, points) + np.diag(np.full(len(points), np.inf))
        own, kin = networks[:, None] == networks, labels[:, None] == labels
        if embedding == "topological":
            akin = np.mean(labels[np.where(own, np.inf, gaps).argmin(axis=1)] == labels)
            chance = np.mean((kin & ~own).sum(axis=1) / (~own).sum(axis=1))
            statement = "d: nodes whose nearest in another network is of their kind"
            ours = f"{akin:.0%}; chance {chance:.0%}"
            yield Claim(statement, "kinds gather", ours, "twice chance", akin > 2 * chance)
        else:
            _name_clusters(panel, places, networks)
            share = np.mean(networks[gaps.argmin(axis=1)] == networks)
            statement = "e: nodes whose nearest is in their own network"
            yield Claim(statement, "networks stay apart", f"{share:.0%}", "over 90%", share > 0.9)
    axes[0].legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, markerscale=3)


def _scatter(axes: Axes, places: np.ndarray, kinds: np.ndarray) -> None:
    for colour, kind in zip(cycle(NETWORK_COLOURS), np.unique(kinds), strict=False):
        x, y = places[kinds == kind].T
        axes.scatter(x, y, s=5, lw=0, color=colour, label=kind, rasterized=True)
    axes.set(xticks=[], yticks=[])


def _name_clusters(axes: Axes, places: np.ndarray, networks: np.ndarray) -> None:
    """Each name goes where its nodes lie thickest."""
    for network in np.unique(networks):
        own = places[networks == network]
        centre = own[np.quantile(cdist(own, own), 0.2, axis=1).argmin()]
        axes.annotate(network, centre, fontsize=7, ha="center", va="center")
